import { fileKind, textOf } from "../clew.js";
import { addressOf } from "./address.js";
import type { App } from "./app.js";
import { byId, download, guarded, notify } from "./dom.js";
import { fileName, setUpExports } from "./exports.js";
import { showMask, takePicture } from "./mask.js";
import { isMaskText } from "./mask-shape.js";
import { setUpPictures } from "./pictures.js";
import { elementSnippet, hasLink, iframeSnippet, wholePage } from "./snippets.js";

const LARGEST_FILE = 256 << 20;

/** Exports, embeds, and files picked or dropped. `edit` takes a grammar, a piece library or a graph. */
export function setUpSharing(app: App, edit: (kind: string, text: string) => void): void {
  setUpExports(app);
  setUpPictures(app);

  byId("embed").onclick = guarded(async () => {
    byId<HTMLTextAreaElement>("element-snippet").value = elementSnippet(app);
    byId<HTMLTextAreaElement>("iframe-snippet").value = iframeSnippet(app);
    byId<HTMLDialogElement>("embed-dialog").showModal();
  });
  for (const area of document.querySelectorAll<HTMLTextAreaElement>("textarea[readonly]"))
    area.onfocus = () => area.select();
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
      if (file.type.startsWith("image/")) return await takePicture(app, file);
      const text = textOf(await file.arrayBuffer(), "file");
      if (isMaskText(text)) return void (await showMask(app, text.split(/\r\n?|\n/)));
      const kind = fileKind(text);
      notify("file", "");
      if (kind === "clew-grammar" || kind === "clew-pieces") return edit(kind, text);
      if (kind === "graph") return edit("clew-level", text);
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
