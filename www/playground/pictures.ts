// Pictures, printing and the game master's files, all from one form.
import { zipSync } from "fflate";
import type { RawLevel } from "../../target/bindings/clew.js";
import type { Audience, ExportOptions, Level, Style } from "../clew.js";
import { make } from "../markup.js";
import type { App } from "./app.js";
import { byId, contextOf, debounce } from "./dom.js";
import { offerDownloads, withShown } from "./exports.js";
import { setUpPrinting } from "./sheet.js";
import { keepForm } from "./tab-store.js";

const PACK = "The pack has the numbered map with its key, the key as Markdown, and the players’ map";

export function setUpPictures(app: App): void {
  const form = byId<HTMLFormElement>("picture-options");
  const section = byId<HTMLDetailsElement>("picture-section");
  const field = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;
  const button = (format: string): HTMLButtonElement => section.querySelector(`[value=${format}]`) as HTMLButtonElement;

  const options = (): ExportOptions => ({
    style: field("style").value as Style,
    audience: field("audience").value as Audience,
    title: field("title").value || undefined,
    scaleBar: field("scaleBar").value,
    legend: field("legend").checked,
    // Left to itself it shows the grid in built rooms, and not on grass or in caves.
    grid: field("grid").checked ? undefined : false,
    numbers: field("numbers").checked,
    solution: field("solution").checked,
    distances: field("distances").checked && !field("distances").disabled,
  });

  const file = (level: Level, format: string): BlobPart | Promise<Blob | null> => {
    const { audience, numbers, ...forPack } = options();
    const { style, grid, title } = forPack;
    const raw = level.raw as RawLevel;
    if (format === "png") return app.element.png(options());
    if (format === "svg") return level.export("svg", options());
    if (format === "key") return level.export("key", { title });
    const context = contextOf(make("canvas", {}));
    if (format === "uvtt") return raw.tabletop(context, JSON.stringify({ audience, style, grid }));
    return zipSync(Object.fromEntries(raw.pack(context, JSON.stringify(forPack))), { level: 1 }) as BlobPart;
  };
  const marks = (format: string): string[] => {
    const { style, audience, solution, distances } = options();
    if (format === "key") return ["key"];
    const isForPlayers = audience === "players" && format !== "pack";
    const isSolved = solution && !isForPlayers && format !== "uvtt";
    return [
      isForPlayers && "players",
      style === "ink" && "ink",
      distances && "distances",
      isSolved && "solution",
    ].filter((mark) => !!mark) as string[];
  };
  offerDownloads(app, "picture-exports", file, marks);

  const paintPreview = debounce(150, () => {
    const preview = byId<HTMLCanvasElement>("preview");
    if (!section.open) return;
    const { element } = app;
    const shown = element.playing ? null : element.shown;
    const level = shown ?? element.level;
    if (level) preview.hidden = !(level.raw as RawLevel).paintPreview(contextOf(preview), JSON.stringify(options()));
    shown?.free();
  });
  const render = (): void => {
    const { level } = app.element;
    const hasRooms = Boolean(level?.hasRooms);
    const isForPlayers = field("audience").value === "players";
    field("numbers").disabled = isForPlayers || !hasRooms;
    field("grid").disabled = !hasRooms;
    field("solution").disabled = isForPlayers;
    field("distances").disabled = hasRooms;
    button("key").hidden = button("pack").hidden = byId("pack-note").hidden = !hasRooms;
    button("key").disabled = isForPlayers;
    button("uvtt").hidden = level?.cells !== "square";
    byId("pack-note").textContent = button("uvtt").hidden
      ? `${PACK}. For a VTT file too, choose the preset castle.`
      : `${PACK}. Its VTT file is for you: it shows the secret rooms.`;
    paintPreview();
  };
  keepForm(form);
  form.oninput = section.ontoggle = render;
  form.onsubmit = (event) => event.preventDefault();
  app.addEventListener("level", render);
  let wasColoured = false;
  app.addEventListener("change", () => {
    // What is coloured on screen is on paper too, until its box says otherwise.
    const isColoured = "distances" in app.state.view;
    if (isColoured !== wasColoured) field("distances").checked = isColoured;
    wasColoured = isColoured;
    paintPreview();
  });

  byId("print").onclick = () => print();
  setUpPrinting(
    () => withShown(app, (level) => level.export("html", options())) ?? "",
    () => options().audience === "players",
  );
}
