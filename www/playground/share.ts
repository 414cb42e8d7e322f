import { type Format, fileKind, textOf } from "../clew.js";
import { addressOf, type Values } from "./address.js";
import type { App } from "./app.js";
import { byId, download, make, notify } from "./dom.js";
import { fieldNames, fileFieldNames } from "./fields.js";

const LARGEST_FILE = 256 << 20;
const ENDINGS: Record<string, string> = { png: "png", svg: "svg", json: "json", tiled: "tmj", dot: "dot" };

export function fileName(app: App, ending: string): string {
  const words =
    `clew-${app.recipe.generator ?? "level"}-${app.recipe.seed ?? ""}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return `${words.join("-").slice(0, 60)}.${ending}`;
}

const attribute = (value: string): string =>
  value.replaceAll("&", "&amp;").replace(/[<>"\r\n]/g, (char) => `&#${char.charCodeAt(0)};`);

/** The markup of an element that shows what the page shows. */
function markup(app: App): string {
  const { level } = app.element;
  const { src: _, ...values }: Values = app.values;
  const inline = app.loaded
    ? level?.export("json")
    : fileFieldNames().some((name) => name in values)
      ? JSON.stringify(level?.recipe)
      : "";
  const recipe = inline ? fieldNames(values.generator ?? "") : [];
  const attributes = Object.entries(values)
    .filter(([name]) => !recipe.includes(name))
    .map(([name, value]) => ` ${name}="${attribute(value)}"`);
  const child = inline ? `<script type="application/json">${inline.replaceAll("<", "\\u003c")}</script>` : "";
  return `<clew-level${attributes.join("")}>${child}</clew-level>`;
}

async function wholePage(app: App): Promise<string> {
  const response = await fetch("clew-standalone.js");
  if (!response.ok) throw new Error("clew-standalone.js could not be fetched.");
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
${make("title", {}, document.title).outerHTML}
<style>body { margin: 0 } clew-level { height: 100dvh; aspect-ratio: auto }</style>
${markup(app)}
<script>${await response.text()}</script>
<script>document.querySelector("clew-level").focus()</script>
</html>`;
}

/** Exports, embeds, and files picked or dropped. `edit` takes a grammar or a piece library. */
export function setUpSharing(app: App, edit: (kind: string, text: string) => void): void {
  const guarded =
    <Args extends unknown[]>(act: (...args: Args) => Promise<unknown>) =>
    (...args: Args) =>
      act(...args).catch(({ message }: Error) => notify("file", message));

  byId("exports").onclick = guarded(async ({ target }: Event) => {
    const [format, level] = [(target as HTMLButtonElement).value, app.element.shown];
    if (!format || !level) return;
    const solution = byId<HTMLInputElement>("with-solution").checked;
    const text = (): string => level.export(format === "svg" && solution ? "svg-solution" : (format as Format));
    download(fileName(app, ENDINGS[format]), format === "png" ? ((await app.element.png(solution)) ?? "") : text());
    if (format === "tiled") make("a", { href: `clew-tiles-${level.grid}.png`, download: "" }).click();
    level.free();
  });

  byId("embed").onclick = guarded(async () => {
    const script = `<script type="module" src="${attribute(new URL("clew-element.js", location.href).href)}"></script>`;
    const frame = `<iframe src="${attribute(await addressOf({ ...app.values, embed: "" }))}" title="Clew level" allow="gamepad" style="width:100%;aspect-ratio:4/3;border:0"></iframe>`;
    byId<HTMLTextAreaElement>("element-snippet").value = `${script}\n${markup(app)}`;
    byId<HTMLTextAreaElement>("iframe-snippet").value =
      app.loaded && !app.values.src
        ? "A level from a file has no address. Download the HTML file, and frame that."
        : frame;
    byId<HTMLDialogElement>("embed-dialog").showModal();
  });
  for (const area of document.querySelectorAll("textarea")) area.onfocus = () => area.select();
  byId("download-page").onclick = guarded(async () => download(fileName(app, "html"), await wholePage(app)));
  byId("copy-link").onclick = guarded(async () => {
    if (app.loaded && !app.values.src) throw new Error("A level from a file has no link. Share the file instead.");
    await navigator.clipboard.writeText(location.href);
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
      await app.open(text, kind).catch(() => {});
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
