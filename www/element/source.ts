import type { RawLevel, RawScreen } from "../../target/bindings/clew.js";
import { core, type FileText, fileKind, generateAsync, generators, init, type Level, load, textOf } from "../clew.js";

/** Attributes that change how a level is shown, or belong to the page. Any other may change which level it is. */
export const isPresentation = (name: string): boolean =>
  /^(mode|step|controls|theme|fog|solution|timer|autoplay|fit|standalone|class|style|id|slot|title|hidden|tabindex|role|(data|aria)-.*)$/.test(
    name,
  );

/** The recipe or the file that an element's markup gives. */
export async function fileOf(host: HTMLElement, signal: AbortSignal): Promise<FileText> {
  const [src, inline] = [host.getAttribute("src"), host.querySelector('script[type="application/json"]')];
  if (src !== null) {
    const response = await fetch(src, { signal }).catch(() => null);
    if (!response?.ok) throw new Error(`src: ${src} could not be fetched${response ? ` (${response.status})` : ""}`);
    return response.arrayBuffer();
  }
  if (inline) return inline.textContent ?? "";
  const names = generators().flatMap(({ fields }) => fields.map(({ name }) => name));
  const given = ["generator", ...names].filter((name) => host.hasAttribute(name));
  return JSON.stringify(Object.fromEntries(given.map((name) => [name, host.getAttribute(name)])));
}

export async function startWasm(): Promise<void> {
  await init().catch((cause: unknown) => {
    const hint =
      cause instanceof WebAssembly.CompileError ? " A Content Security Policy must allow 'wasm-unsafe-eval'." : "";
    throw new Error(`Clew's WebAssembly could not start.${hint} (${cause})`);
  });
}

/** A screen for a recipe, a level or a save. */
export async function screenOf(
  file: FileText,
  signal: AbortSignal,
  onProgress: (percent: number) => void,
): Promise<RawScreen> {
  const text = textOf(file, "file");
  const kind = /"format"\s*:/i.test(text) ? fileKind(text) : "recipe";
  if (kind === "clew-save") return core().RawScreen.resuming(core().RawGame.resume(text));
  const level: Level = kind === "recipe" ? await generateAsync(text, { signal, onProgress }) : load(text);
  // Showing it is a task's worth of work by itself.
  await new Promise((resolve) => setTimeout(resolve));
  const screen = core().RawScreen.showing(level.raw as RawLevel);
  level.free();
  return screen;
}
