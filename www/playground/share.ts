import { type Format, fileKind, textOf } from "../clew.js";
import { make } from "../markup.js";
import { addressOf } from "./address.js";
import type { App } from "./app.js";
import { byId, download, notify } from "./dom.js";
import { elementSnippet, hasLink, iframeSnippet, wholePage } from "./snippets.js";

const LARGEST_FILE = 256 << 20;
const ENDINGS: Record<string, string> = { png: "png", svg: "svg", json: "json", tiled: "tmj", dot: "dot" };

/** That of an unfinished level says at which step it is. */
export function fileName({ state: { recipe, view } }: App, ending: string): string {
  const words = `clew-${recipe.generator ?? "level"}-${recipe.seed ?? ""}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return `${words.join("-").slice(0, 60)}${view.step ? `-step-${view.step}` : ""}.${ending}`;
}

/** Exports, embeds, and files picked or dropped. `edit` takes a grammar or a piece library. */
export function setUpSharing(app: App, edit: (kind: string, text: string) => void): void {
  const guarded =
    <Args extends unknown[]>(act: (...args: Args) => Promise<unknown>) =>
    (...args: Args) =>
      act(...args).catch(({ message }: Error) => notify("file", message));

  byId("exports").onclick = guarded(async ({ target }: Event) => {
    const format = (target as HTMLButtonElement).value;
    if (format && app.element.playing) app.element.step = Infinity;
    const level = format && app.element.shown;
    if (!level) return;
    const solution = byId<HTMLInputElement>("with-solution").checked;
    const text = (): string => level.export(format === "svg" && solution ? "svg-solution" : (format as Format));
    download(fileName(app, ENDINGS[format]), format === "png" ? ((await app.element.png(solution)) ?? "") : text());
    if (format === "tiled") make("a", { href: `clew-tiles-${level.grid}.png`, download: "" }).click();
    level.free();
  });

  byId("embed").onclick = guarded(async () => {
    byId<HTMLTextAreaElement>("element-snippet").value = elementSnippet(app);
    byId<HTMLTextAreaElement>("iframe-snippet").value = iframeSnippet(app);
    byId<HTMLDialogElement>("embed-dialog").showModal();
  });
  for (const area of document.querySelectorAll("textarea")) area.onfocus = () => area.select();
  byId("download-page").onclick = guarded(async () => download(fileName(app, "html"), await wholePage(app)));
  byId("copy-link").onclick = guarded(async () => {
    if (!hasLink(app)) throw new Error("This level is too large for a link. Share its file instead.");
    await navigator.clipboard.writeText(addressOf(app.link));
    notify("file", "The link is copied.");
  });

  const open = async (file?: File): Promise<void> => {
    if (!file) return;
    try {
      if (file.size > LARGEST_FILE) throw new Error("it is larger than the limit of 256 MB");
      const text = textOf(await file.arrayBuffer(), "file");
      const kind = fileKind(text);
      notify("file", "");
      if (kind === "clew-grammar" || kind === "clew-pieces") return edit(kind, text);
      // The element shows its own refusals.
      if (kind === "clew-save") await app.showSave(text);
      else if (kind === "clew-level") await app.showLevel(text);
      else await app.showRecipe(app.state.recipe, { content: text, autoplay: false });
      app.element.focus();
    } catch (error) {
      notify("file", `${file.name} was not opened: ${(error as Error).message}`);
    }
  };
  const picker = byId<HTMLInputElement>("file");
  byId("open-file").onclick = () => picker.click();
  picker.onchange = () => open(picker.files?.[0]).then(() => Object.assign(picker, { value: "" }));
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(event.dataTransfer.files[0]);
    };
    addEventListener(type, handle, { capture: true });
  }
}
