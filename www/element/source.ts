// From an element's markup, or a file, to a level on a screen.
import type { RawLevel, RawScreen } from "../../target/bindings/clew.js";
import {
  core,
  type FileText,
  fileKind,
  generate,
  generateAsync,
  init,
  initNow,
  Level,
  load,
  nextTask,
  once,
  textOf,
} from "../clew.js";
import { fetchFile, fetchFileNow } from "./fetch-file.js";

/** All that could say which level an element shows. Which of its attributes do is known only to the wasm. */
export interface Markup {
  attributes: Record<string, string>;
  inline: string | undefined;
}

export function markupOf(host: Element): Markup {
  return {
    attributes: Object.fromEntries([...host.attributes].map(({ name, value }) => [name, value])),
    inline:
      host.querySelector('script:is([type="application/json"], [type="text/vnd.graphviz"])')?.textContent ?? undefined,
  };
}

interface Source {
  src?: string;
  text?: string;
  /** If the file is a recipe's graph: the rest of that recipe. */
  recipe?: Record<string, string>;
}

/** The address or the text that the markup gives. */
function sourceOf({ attributes, inline }: Markup): Source {
  const given = ["generator", ...core().RawClew.fieldNames()].filter((name) => name in attributes);
  const recipe = Object.fromEntries(given.map((name) => [name, attributes[name]]));
  const rest = recipe.generator?.trim().toLowerCase() === "graph" ? { recipe } : {};
  if ("src" in attributes) return { src: attributes.src, ...rest };
  return inline === undefined ? { text: JSON.stringify(recipe) } : { text: inline, ...rest };
}

export const givesSameLevel = (one: Markup, other: Markup): boolean =>
  JSON.stringify(sourceOf(one)) === JSON.stringify(sourceOf(other));

const within = ({ recipe }: Source, file: FileText): FileText =>
  recipe ? JSON.stringify({ ...recipe, graph: textOf(file, "graph") }) : file;

export async function fileOf(markup: Markup, signal: AbortSignal): Promise<FileText> {
  const source = sourceOf(markup);
  return within(source, source.text ?? (await fetchFile(source.src ?? "", signal)));
}

export async function startWasm(): Promise<void> {
  await init().catch((cause: unknown) => {
    const hint =
      cause instanceof WebAssembly.CompileError ? " A Content Security Policy must allow 'wasm-unsafe-eval'." : "";
    throw new Error(`Clew's WebAssembly could not start.${hint} (${cause})`);
  });
}

type Watching = { signal: AbortSignal; onProgress: (percent: number) => void };

/** A saved game gets its steps back by growing its recipe again. */
async function resumed(save: string, watching: Watching): Promise<RawScreen> {
  const game = core().RawGame.resume(save);
  const saved = game.level();
  const recipe = saved.recipe();
  // The save is whole without its recipe, which may be cancelled, edited or from a newer Clew.
  const grown = recipe && (await generateAsync(recipe, watching).catch(() => null));
  const screen = core().RawScreen.resuming(game, grown ? (grown.raw as RawLevel) : saved);
  saved.free();
  grown?.free();
  return screen;
}

/** A file's kind and its text. A graph becomes the recipe that lays it out. */
function classified(file: FileText | object): [string, string] {
  const text = textOf(file, "file");
  if (core().RawClew.isGraph(text)) return ["recipe", JSON.stringify({ generator: "graph", graph: text })];
  return [/"format"\s*:/i.test(text) ? fileKind(text) : "recipe", text];
}

/** The level of the markup, before returning, even if the wasm has yet to be loaded. */
export function levelNow(markup: Markup): Level {
  initNow(fetchFileNow);
  const source = sourceOf(markup);
  const [kind, text] = classified(within(source, source.text ?? fetchFileNow(source.src ?? "")));
  if (kind !== "clew-save") return kind === "recipe" ? generate(text) : load(text);
  return new Level(once(core().RawGame.resume(text), (game) => game.level()));
}

/** A screen for a recipe, a level or a save. */
export async function screenOf(file: FileText | object, watching: Watching): Promise<RawScreen> {
  const [kind, text] = classified(file);
  if (kind === "clew-save") return resumed(text, watching);
  const level = kind === "recipe" ? await generateAsync(text, watching) : load(text);
  // Showing it is a task's worth of work by itself.
  await nextTask();
  const screen = core().RawScreen.showing(level.raw as RawLevel);
  // So is finding what lies at each cell.
  await nextTask();
  level.roomAt([0, 0]);
  level.free();
  await nextTask();
  return screen;
}
