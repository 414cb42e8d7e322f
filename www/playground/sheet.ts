// What the page prints.
import { byId } from "./dom.js";

/** A page that is printed once, in place of the level. */
let other: string | undefined;

/** `level` gives the level's printable page. */
export function setUpPrinting(level: () => string): void {
  const fill = (event: Event): void => {
    // The element would paint a figure of its own.
    event.stopImmediatePropagation();
    const parsed = new DOMParser().parseFromString(other ?? level(), "text/html");
    byId("sheet").replaceChildren(...parsed.querySelectorAll("head > style, article"));
  };
  addEventListener("beforeprint", fill, { capture: true });
  addEventListener("afterprint", () => {
    other = undefined;
    byId("sheet").replaceChildren();
  });
}

export function printPage(page: string): void {
  other = page;
  print();
}
