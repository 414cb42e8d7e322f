// What the page prints.
import { byId } from "./dom.js";

/** A page that is printed once, in place of the level. */
let other: string | undefined;

/** `level` gives the level's printable page. */
export function setUpPrinting(level: () => string, isForPlayers: () => boolean): void {
  let restore: (() => void) | undefined;
  /** A browser prints the page's title and address in the margins, and both have the seed. */
  const disguise = (as: string): void => {
    const [{ title }, { state }, { href, pathname }] = [document, history, location];
    restore ??= () => {
      document.title = title;
      history.replaceState(state, "", href);
    };
    document.title = as;
    history.replaceState(state, "", pathname);
  };
  const fill = (event: Event): void => {
    // The element would paint a figure of its own.
    event.stopImmediatePropagation();
    const parsed = new DOMParser().parseFromString(other ?? level(), "text/html");
    byId("sheet").replaceChildren(...parsed.querySelectorAll("head > style, article"));
    if (!other && isForPlayers()) disguise(parsed.title);
  };
  addEventListener("beforeprint", fill, { capture: true });
  addEventListener("afterprint", () => {
    restore?.();
    other = restore = undefined;
    byId("sheet").replaceChildren();
  });
}

export function printPage(page: string): void {
  other = page;
  print();
}
