import { make } from "../markup.js";

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export const contextOf = (canvas: HTMLCanvasElement): CanvasRenderingContext2D =>
  canvas.getContext("2d") as CanvasRenderingContext2D;

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return make("button", { type: "button", onclick }, label);
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Shows a line above the level. It replaces the last on the same topic, and with no text only removes that. */
export function notify(topic: string, text: string, ...actions: HTMLElement[]): void {
  const id = `notice-${topic}`;
  byId(id)?.remove();
  if (!text) return;
  const notice = make(
    "div",
    { id, className: "notice" },
    make("span", {}, text),
    ...actions,
    button("Close", () => notice.remove()),
  );
  byId("notices").append(notice);
}

export const dated = (time: number): string =>
  time ? new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }) : "";

/** Runs the last call of a burst. */
export function debounce(milliseconds: number, call: () => void): () => void {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(call, milliseconds);
  };
}

/** A handler whose failure is shown as a notice. */
export function guarded<Args extends unknown[]>(act: (...args: Args) => Promise<unknown>): (...args: Args) => unknown {
  return (...args) => act(...args).catch(({ message }: Error) => notify("file", message));
}

/** Says that something was left behind in the history, and offers the way there. */
export function offerBack(text: string): void {
  const back = button("Go back", () => history.back());
  notify("left", text, back);
}
