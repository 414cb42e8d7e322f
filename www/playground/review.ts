// The review of the level that is shown. Each finding lights up what it is about.
import { type Finding, type FindingCode, reviewAsync } from "../clew.js";
import { make } from "../markup.js";
import type { App } from "./app.js";
import { byId } from "./dom.js";
import { isDesign } from "./fields.js";

/** These may well be meant. */
const MILD: FindingCode[] = ["missable", "skippable-key", "unused-key"];
const MOST_LISTED = 40;

export function setUpReview(app: App): void {
  const { element } = app;
  const [section, list] = [byId<HTMLDetailsElement>("review-section"), byId("findings")];
  let reviewing: AbortController | undefined;
  let wasOwn = false;

  const row = ({ code, message, key, rooms, doors, line }: Finding): HTMLElement => {
    const on = (): void => element.light(key ?? undefined, rooms, doors);
    const off = (): void => element.light();
    const onpointerleave = ({ pointerType }: PointerEvent): unknown => pointerType === "mouse" && off();
    const handlers = { onpointerenter: on, onfocus: on, onclick: on, onblur: off, onpointerleave };
    const where = line ? [make("small", {}, ` Line ${line}.`)] : [];
    return make(
      "li",
      { className: MILD.includes(code) ? "mild" : "grave" },
      make("button", { type: "button", ...handlers }, message, ...where),
    );
  };

  const render = async (): Promise<void> => {
    reviewing?.abort();
    const { level } = element;
    const { recipe, file } = app.state;
    const hasText = isDesign(recipe.generator) && (!file || app.edited);
    if (!section.open || !level?.hasRooms) return;
    reviewing = new AbortController();
    const progress = make("progress", { max: 100, ariaLabel: "Reviewing" });
    const onProgress = (value: number): void => {
      progress.value = value;
      if (!progress.isConnected) list.replaceChildren(make("li", {}, progress));
    };
    const watching = { signal: reviewing.signal, onProgress };
    // A graph's own text gives each finding its line.
    const asked = hasText ? reviewAsync(recipe.graph, watching) : level.reviewAsync(watching);
    const findings = await asked.catch(() => null);
    if (!findings) return;
    const more = findings.length > MOST_LISTED ? `And ${findings.length - MOST_LISTED} more.` : "";
    const last = findings.length ? more : "Nothing was found amiss.";
    list.replaceChildren(...findings.slice(0, MOST_LISTED).map(row), ...(last ? [make("li", {}, last)] : []));
  };

  const stale = make("p", { className: "fault", hidden: true }, "This is about the last text that could be read.");
  list.before(stale);
  app.addEventListener("change", () => {
    stale.hidden = !app.state.draft?.fault;
  });
  section.ontoggle = render;
  app.addEventListener("level", () => {
    const { recipe, file } = app.state;
    const isOwn = Boolean(file) || isDesign(recipe.generator);
    section.hidden = !element.level?.hasRooms;
    if (isOwn !== wasOwn) section.open = isOwn;
    wasOwn = isOwn;
    render();
  });
}
