// From an element's markup, or a file, to a level on a screen.
import type { RawLevel, RawScreen } from "../../target/bindings/clew.js";
import {
  core,
  type FileText,
  fileKind,
  generate,
  generateAsync,
  generators,
  init,
  initNow,
  Level,
  load,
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
    inline: host.querySelector('script[type="application/json"]')?.textContent ?? undefined,
  };
}

/** The address or the text that the markup gives. */
function sourceOf({ attributes, inline }: Markup): { src?: string; text?: string } {
  if ("src" in attributes) return { src: attributes.src };
  if (inline !== undefined) return { text: inline };
  const names = generators().flatMap(({ fields }) => fields.map(({ name }) => name));
  const given = ["generator", ...names].filter((name) => name in attributes);
  return { text: JSON.stringify(Object.fromEntries(given.map((name) => [name, attributes[name]]))) };
}

export function givesSameLevel(one: Markup, other: Markup): boolean {
  const [a, b] = [sourceOf(one), sourceOf(other)];
  return a.src === b.src && a.text === b.text;
}

export async function fileOf(markup: Markup, signal: AbortSignal): Promise<FileText> {
  const { src = "", text } = sourceOf(markup);
  return text ?? fetchFile(src, signal);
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

const kindOf = (text: string): string => (/"format"\s*:/i.test(text) ? fileKind(text) : "recipe");

/** The level of the markup, before returning, even if the wasm has yet to be loaded. */
export function levelNow(markup: Markup): Level {
  initNow(fetchFileNow);
  const { src = "", text: given } = sourceOf(markup);
  const text = textOf(given ?? fetchFileNow(src), "file");
  const kind = kindOf(text);
  if (kind !== "clew-save") return kind === "recipe" ? generate(text) : load(text);
  return new Level(once(core().RawGame.resume(text), (game) => game.level()));
}

/** A screen for a recipe, a level or a save. */
export async function screenOf(file: FileText | object, watching: Watching): Promise<RawScreen> {
  const text = textOf(file, "file");
  const kind = kindOf(text);
  if (kind === "clew-save") return resumed(text, watching);
  const level = kind === "recipe" ? await generateAsync(text, watching) : load(text);
  // Showing it is a task's worth of work by itself.
  await new Promise((resolve) => setTimeout(resolve));
  const screen = core().RawScreen.showing(level.raw as RawLevel);
  level.free();
  return screen;
}
