import { make } from "../markup.js";
import type { Session } from "./session.js";
import { shortcuts } from "./words.js";

/** The side of a symbol, in CSS pixels. */
const SYMBOL = 26;

/** The card that explains the map's symbols, its keys and the keyboard's. */
export class Legend {
  constructor(
    readonly card: HTMLElement,
    readonly button: HTMLElement,
  ) {}

  hide(): void {
    this.card.hidden = true;
    this.button.ariaPressed = "false";
  }

  toggle(session: Session): void {
    if (!this.card.hidden) {
      if (this.card.matches(":focus")) session.host.focus({ preventScroll: true });
      this.hide();
      return;
    }
    this.fill(session);
    this.card.hidden = false;
    this.button.ariaPressed = "true";
    // The arrows then scroll it.
    if (this.card.scrollHeight > this.card.clientHeight) this.card.focus({ preventScroll: true });
  }

  fill({ screen, status }: Session): void {
    const side = Math.ceil(SYMBOL * devicePixelRatio);
    const column = make("canvas");
    const { labels } = screen.legend(column.getContext("2d") as CanvasRenderingContext2D, side);
    const symbols = labels.map((label, row) => {
      const symbol = make("canvas", { width: side, height: side });
      symbol.getContext("2d")?.drawImage(column, 0, -row * side);
      return make("div", {}, symbol, label);
    });
    const keyboard = shortcuts(status, screen.diagonals()).map(([name, does]) =>
      make("div", {}, make("kbd", {}, name), does),
    );
    this.card.replaceChildren(
      ...(status.aim ? [make("p", {}, `${status.aim} ${status.timerRule ?? ""}`)] : []),
      ...symbols,
      make("b", {}, "Keyboard"),
      ...keyboard,
    );
  }
}
