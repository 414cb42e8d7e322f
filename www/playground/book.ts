import { book, type Challenge } from "../clew.js";
import type { App } from "./app.js";
import { byId, download } from "./dom.js";
import { fileStem } from "./exports.js";
import { printPage } from "./sheet.js";
import { keepForm } from "./tab-store.js";

export function setUpBook(app: App): void {
  const form = byId<HTMLFormElement>("book-options");
  const value = (name: string): string => byId<HTMLInputElement>(`book-${name}`).value;
  keepForm(form);
  form.onsubmit = (event) => {
    event.preventDefault();
    const seed = byId<HTMLInputElement>("seed").value;
    const [count, perSheet] = ["count", "per-sheet"].map((name) => Number(value(name)));
    const challenge = value("challenge") as Challenge;
    const page = book({ count, perSheet, challenge, seed, title: value("title") || undefined });
    if (event.submitter?.id === "book-print") printPage(page);
    else download(`${fileStem(`clew-book-${seed}`)}.html`, page);
  };
  app.addEventListener("level", () => {
    byId("book-section").hidden = Boolean(app.element.level?.hasRooms);
  });
}
