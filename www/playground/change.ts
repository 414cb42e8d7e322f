// Editing the level that is shown. Each edit is an entry of the history, so Undo is Back, even after a reload.
import type { Edit, Part, PlanJSON } from "../clew.js";
import type { Tool } from "../element/controls.js";
import type { App } from "./app.js";
import { changeForm, type Picked } from "./change-form.js";
import { byId, notify } from "./dom.js";
import { EditQueue } from "./edit-queue.js";
import { withShown } from "./exports.js";
import { isDesign } from "./fields.js";

export function setUpChanging(app: App): void {
  const { element } = app;
  const [section, form, fault] = [byId<HTMLDetailsElement>("change-section"), byId("change"), byId("change-fault")];
  const [undo, redo] = ["undo-change", "redo-change"].map((id) => byId<HTMLButtonElement>(id));
  let picked: Picked = { room: 0 };
  let plan: PlanJSON | undefined;
  const queue = new EditQueue(form);
  const edit = (change: Edit | Edit[], next?: Picked): void => queue.add(() => apply(change, next));

  const render = (): void => {
    if (!section.open || section.hidden) return;
    plan ??= withShown(app, (level) => level.toJSON() as PlanJSON);
    if (!plan) return;
    if (!("door" in picked ? plan.doors[picked.door] : plan.rooms[picked.room])) picked = { room: plan.start };
    const focused = form.contains(document.activeElement) ? document.activeElement?.id : "";
    form.replaceChildren(...changeForm(plan, picked, pick, edit));
    if (focused) (byId(focused) ?? byId("change-room")).focus({ preventScroll: true });
    if (app.state.view.mode !== "view") return;
    element.light(undefined, "room" in picked ? [picked.room] : [], "door" in picked ? [picked.door] : []);
  };

  function pick(part: Picked): void {
    picked = part;
    fault.textContent = "";
    section.open = true;
    render();
  }

  async function apply(change: Edit | Edit[], next?: Picked): Promise<void> {
    try {
      const { draft, recipe, file } = app.state;
      const edited = withShown(app, (level) => level.edit([change].flat()));
      if (!edited) return;
      const level = edited.export("json");
      edited.free();
      picked = next ?? picked;
      fault.textContent = (await app.showEdit({ level, recipe }, true))?.message ?? "";
      if (draft && !file && isDesign(recipe.generator))
        notify(
          "left",
          "The text is written afresh, without comments or ignored attributes. Yours is under “Earlier edits”.",
        );
    } catch (error) {
      fault.textContent = (error as Error).message.replace(/^edits\S*: /, "");
    }
  }

  const tool: Tool = {
    pick({ door, room }) {
      if (door !== null) pick({ door });
      else if (room !== null) pick({ room });
    },
    canDrag: ({ room, item }: Part) => item !== null || (section.open && "room" in picked && room === picked.room),
    drop({ room: from, item }, { room: to }) {
      if (from === null || to === null || from === to) return;
      if (item !== null) edit({ op: "move-item", room: from, item, to }, { room: to });
      else edit({ op: "add-door", from, to }, { door: plan?.doors.length ?? 0 });
    },
  };
  const offerTool = (): void =>
    element.useTool(!section.hidden && (section.open || isDesign(app.state.recipe.generator)) ? tool : undefined);

  section.ontoggle = () => {
    offerTool();
    if (section.open) {
      // Edits are made on the finished level.
      element.step = element.level?.steps ?? 0;
      element.setAttribute("mode", "view");
    }
    if (section.open) section.scrollIntoView({ block: "nearest" });
    else element.light();
    render();
  };
  undo.onclick = () => history.back();
  redo.onclick = () => history.forward();
  const undoByKey = (event: KeyboardEvent): void => {
    const field = event.target as HTMLInputElement;
    const isUntouched = form.contains(field) && field.value === field.defaultValue;
    const isTyping = field.closest("input, textarea, [contenteditable], dialog") && !isUntouched;
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || isTyping || element.state) return;
    (event.shiftKey ? redo : undo).click();
  };
  addEventListener("keydown", undoByKey, { capture: true });
  const forget = (): void => {
    plan = undefined;
    section.hidden = !element.level?.hasRooms;
    offerTool();
    render();
  };
  app.addEventListener("level", () => {
    if (!app.state.isEdit && !app.state.hasEditAhead) picked = { room: -1 };
    forget();
  });
  let mode = app.state.view.mode;
  app.addEventListener("change", () => {
    undo.disabled = !app.state.isEdit;
    redo.disabled = !app.state.hasEditAhead;
    if (mode === app.state.view.mode) return;
    mode = app.state.view.mode;
    if (section.open) element.light();
    render();
  });
  element.addEventListener("clew-step", () => element.playing || forget());
}
