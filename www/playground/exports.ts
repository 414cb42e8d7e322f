import { type ExportOptions, type Format, generators, type Level } from "../clew.js";
import type { App } from "./app.js";
import { byId, download, guarded, notify } from "./dom.js";
import { keepForm } from "./tab-store.js";

const ENDINGS: Record<string, string> = { tiled: "tmj", godot: "tscn", key: "md", uvtt: "dd2vtt", pack: "zip" };

export const fileStem = (name: string): string =>
  (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-").slice(0, 60);

/** That of an unfinished level says at which step it is. `marks` tell it from other files of the same level. */
export function fileName({ state: { recipe, view } }: App, ending: string, marks: string[] = []): string {
  const isUsual = generators().some(({ defaults }) => "preset" in defaults && defaults.preset === recipe.preset);
  // The seed would give players the master's map.
  const seed = marks.includes("players") ? "" : (recipe.seed ?? "");
  const name = `clew-${(!isUsual && recipe.preset) || (recipe.generator ?? "level")}-${seed}`;
  return `${[fileStem(name), ...(view.step ? ["step", view.step] : []), ...marks].join("-")}.${ending}`;
}

/** Uses the level that is shown, or the one that its steps are leading to. */
export function withShown<Result>({ element }: App, use: (level: Level) => Result): Result | undefined {
  if (element.playing) element.step = Infinity;
  const level = element.shown;
  try {
    return level ? use(level) : undefined;
  } finally {
    level?.free();
  }
}

type Made = BlobPart | Promise<BlobPart | null>;

/** Makes each button in a part of the page download the format that is its value. */
export function offerDownloads(
  app: App,
  id: string,
  file: (level: Level, format: string) => Made,
  marks: (format: string) => string[] = () => [],
): void {
  byId(id).onclick = guarded(async ({ target }: Event) => {
    const format = (target as HTMLButtonElement).value;
    if (!format) return;
    notify("file", "");
    const content = await withShown(app, (level) => file(level, format));
    if (!content) return;
    download(fileName(app, ENDINGS[format] ?? format, marks(format)), content);
    if (format === "tiled" || format === "tmx") byId("tileset").click();
  });
}

/** The buttons that download a level, and their options. */
export function setUpExports(app: App): void {
  const [walls, scale, tileSize] = ["walls", "scale", "tile-size"].map((id) => byId<HTMLSelectElement>(id));
  const tileset = byId<HTMLAnchorElement>("tileset");
  const cells = (): string => app.element.level?.cells ?? "square";

  const tileOptions = (format: string): ExportOptions => {
    if (cells() !== "square") return {};
    const sizes = { scale: Number(scale.value), tileSize: Number(tileSize.value) };
    if (format === "godot") return sizes;
    return walls.value === "tiles" ? { ...sizes, walls: "tiles" } : { tileSize: sizes.tileSize };
  };

  const render = (): void => {
    const hasTiles = cells() === "square" || cells() === "hex";
    byId("tile-options").hidden = cells() !== "square";
    byId("engine-exports").hidden = byId("tileset-note").hidden = !hasTiles;
    byId("cells-note").hidden = cells() === "square";
    byId("cells-note").textContent = hasTiles
      ? "This level is on hexes, so its walls are lines. For solid walls, or for Godot, choose square cells, or the preset temple or castle."
      : "No tile map has triangles or rings. Choose square cells, or download the JSON.";
    scale.disabled = walls.value === "lines";
    for (const godot of byId("engine-exports").querySelectorAll<HTMLButtonElement>("[value=godot]"))
      godot.disabled = cells() !== "square" || scale.disabled;
    if (app.element.level && hasTiles) tileset.href = app.element.level.tileset(tileOptions("tiled"));
  };
  keepForm(byId("tile-options"));
  byId("tile-options").onchange = render;
  app.addEventListener("level", render);

  offerDownloads(app, "exports", (level, format) => level.export(format as Format));
  offerDownloads(app, "engine-exports", (level, format) => level.export(format as Format, tileOptions(format)));
}
