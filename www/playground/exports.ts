import type { ExportOptions, Format, Level } from "../clew.js";
import type { App } from "./app.js";
import { byId, download, guarded, notify } from "./dom.js";

const ENDINGS: Record<string, string> = { tiled: "tmj", godot: "tscn" };

/** That of an unfinished level says at which step it is. */
export function fileName({ state: { recipe, view } }: App, ending: string): string {
  const words = `clew-${recipe.generator ?? "level"}-${recipe.seed ?? ""}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return `${words.join("-").slice(0, 60)}${view.step ? `-step-${view.step}` : ""}.${ending}`;
}

/** The buttons that download a level, and their options. */
export function setUpExports(app: App): void {
  const [walls, scale, tileSize] = ["walls", "scale", "tile-size"].map((id) => byId<HTMLSelectElement>(id));
  const tileset = byId<HTMLAnchorElement>("tileset");
  const isOnHexes = (): boolean => app.element.level?.grid === "hex";

  const tileOptions = (format: string): ExportOptions => {
    if (isOnHexes()) return {};
    const sizes = { scale: Number(scale.value), tileSize: Number(tileSize.value) };
    if (format === "godot") return sizes;
    return walls.value === "tiles" ? { ...sizes, walls: "tiles" } : { tileSize: sizes.tileSize };
  };

  const render = (): void => {
    byId("tile-options").hidden = isOnHexes();
    byId("hexes-note").hidden = !isOnHexes();
    scale.disabled = walls.value === "lines";
    for (const godot of byId("engine-exports").querySelectorAll<HTMLButtonElement>("[value=godot]"))
      godot.disabled = isOnHexes() || scale.disabled;
    if (app.element.level) tileset.href = app.element.level.tileset(tileOptions("tiled"));
  };
  byId("tile-options").onchange = render;
  app.addEventListener("level", render);

  const onClick = (id: string, file: (level: Level, format: string) => Promise<Blob | string>): void => {
    byId(id).onclick = guarded(async ({ target }: Event) => {
      const format = (target as HTMLButtonElement).value;
      if (format && app.element.playing) app.element.step = Infinity;
      const level = format && app.element.shown;
      if (!level) return;
      try {
        notify("file", "");
        download(fileName(app, ENDINGS[format] ?? format), await file(level, format));
        if (format === "tiled" || format === "tmx") tileset.click();
      } finally {
        level.free();
      }
    });
  };
  onClick("exports", async (level, format) => {
    const solution = byId<HTMLInputElement>("with-solution").checked;
    if (format === "png") return (await app.element.png(solution)) ?? "";
    return level.export(format === "svg" && solution ? "svg-solution" : (format as Format));
  });
  onClick("engine-exports", async (level, format) => level.export(format as Format, tileOptions(format)));
}
