// Carries clicks, keys, pads and fingers to the level that an element shows now.
import type { Part } from "../clew.js";
import { listenToButtons } from "./buttons.js";
import { type Action, canDismiss, perform } from "./commands.js";
import type { Panel } from "./panel.js";
import { type Gestures, listenToPointers } from "./pointers.js";
import type { Session } from "./session.js";
import type { Stage } from "./stage.js";

/** What the playground edits a level with. It has the pointer unless a game does. */
export interface Tool {
  pick(part: Part): void;
  canDrag(part: Part): boolean;
  drop(part: Part, onto: Part): void;
}

type Host = HTMLElement & { cancel(): void };

export class Controls {
  pollPads = (): void => {};
  tool?: Tool;
  #lit?: string;

  constructor(
    readonly host: Host,
    readonly panel: Panel,
    readonly stage: Stage,
    readonly session: () => Session | undefined,
  ) {}

  readonly #command = (name: Action): void => {
    const session = this.session();
    if (session) perform(session, name);
  };

  listen(signal: AbortSignal): void {
    const { host, panel, session } = this;
    panel.root.addEventListener("click", (event) => this.#clicked(event as MouseEvent), { signal });
    const slider = panel.get<HTMLInputElement>("scrub");
    slider.addEventListener("input", () => session()?.seek(Number(slider.value)), { signal });
    host.addEventListener("focusout", () => host.matches(":focus-within") || this.#offerRelease(false), { signal });
    const listener = {
      command: this.#command,
      diagonals: () => session()?.screen.diagonals(),
      canDismiss: () => canDismiss(session()),
      padSeen: () => panel.get("pad").removeAttribute("hidden"),
    };
    this.pollPads = listenToButtons(host, this.stage.window, listener, signal);
    listenToPointers(host, panel.get("canvas"), this.#gestures(), signal);
  }

  /** With the focus it takes touch and the wheel from the page, so it shows a way to give them back. */
  #offerRelease(offered: boolean): void {
    this.panel.button("release").hidden = !offered || this.host.hasAttribute("standalone");
  }

  #clicked({ target, detail }: MouseEvent): void {
    const name = (target as Element).closest("button")?.name;
    if (!this.panel.root.contains(target as Node)) return;
    if (name === "release") {
      // Safari does not move the focus to a button.
      this.host.focus({ preventScroll: true });
      this.host.blur();
      return;
    }
    // After a click, Enter and Space are the level's again. Someone tabbing through the buttons keeps their place.
    if (detail && name) this.host.focus({ preventScroll: true });
    if (detail) this.#offerRelease(this.host.matches(":focus-within"));
    if (target === this.panel.get("error") && this.session()) this.panel.say("error", "");
    else if (name === "cancel") this.host.cancel();
    else if (name) this.#command(name as Action);
  }

  #gestures(): Gestures {
    const hover = (x: number, y: number): void => {
      const key = this.session()?.screen.keyAt(x, y);
      if (key === this.#lit) return;
      this.#lit = key;
      this.session()?.screen.light(key);
      this.session()?.emit("point", { key });
      this.stage.redraw();
    };
    const partAt = (x: number, y: number): Part | undefined =>
      this.tool && !this.session()?.status.game ? this.session()?.screen.partAt(x, y) : undefined;
    let held: Part | undefined;
    return {
      hover,
      grabs: (x, y) => {
        held = partAt(x, y);
        return Boolean(held && this.tool?.canDrag(held));
      },
      carry: (...places) => this.session()?.look((screen) => screen.drag(Float64Array.from(places))),
      drop: (x, y) => {
        const onto = partAt(x, y);
        if (held && onto) this.tool?.drop(held, onto);
      },
      walks: () => Boolean(this.session()?.status.game),
      swipe: this.#command,
      canLead: (x, y) => Boolean(this.session()?.screen.canLead(x, y)),
      lead: (x, y) => this.session()?.play((screen) => screen.lead(x, y)),
      stopLeading: () => this.session()?.look((screen) => screen.letGo()),
      tap: (x, y) => {
        const part = partAt(x, y);
        if (part) this.tool?.pick(part);
        else this.session()?.tap(x, y);
      },
      adjust: (...how) => this.session()?.look((screen) => screen.adjust(...how)),
    };
  }
}
