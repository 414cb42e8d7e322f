import {
  type Cell,
  type ClewError,
  type FileText,
  type GameState,
  type KeyStyle,
  Level,
  onPanic,
  type Player,
  type Settings,
} from "../clew.js";
import { listenToButtons } from "./buttons.js";
import type { Command } from "./interface.js";
import { Panel } from "./panel.js";
import { listenToPointers } from "./pointers.js";
import { type Action, Session } from "./session.js";
import { fileOf, isPresentation, screenOf, startWasm } from "./source.js";
import { Stage } from "./stage.js";

const Base: typeof HTMLElement = globalThis.HTMLElement ?? class {};

/** `<clew-level>`: a level to watch, walk or look at. */
export class ClewLevel extends Base {
  static observedAttributes = ["mode", "step", "fog", "solution", "timer", "fit"];

  readonly #panel = new Panel(this);
  readonly #stage = new Stage(
    this.#panel.get("canvas"),
    this.#panel.get("map"),
    (elapsed) => this.#session?.advance(elapsed) ?? false,
  );
  readonly #markup = new MutationObserver((records) => this.#markupChanged(records));
  #session?: Session;
  #level?: Level;
  #settings: Settings = {};
  #connection?: AbortController;
  #building?: AbortController;
  #seen = false;
  #pollPads = (): void => {};
  #lit?: string;
  /** The last error shown. */
  #fault?: Partial<ClewError>;
  #ready!: Promise<void>;
  #settle?: [() => void, (error: unknown) => void];

  constructor() {
    super();
    this.#expect();
    this.#panel.root.addEventListener("click", ({ target }) => {
      const name = (target as Element).closest("button")?.name;
      if (target === this.#panel.get("error") && this.#session) this.#panel.say("error", "");
      else if (name === "cancel") this.cancel();
      else if (name) this.#session?.command(name as Action);
    });
    this.#panel
      .get("scrub")
      .addEventListener("input", ({ target }) => this.#session?.seek(Number((target as HTMLInputElement).value)));
  }

  /** Settles when the level of the present attributes is shown, or refused. */
  get ready(): Promise<void> {
    this.#markupChanged(this.#markup.takeRecords());
    return this.#ready;
  }

  /** As from `generate`; `null` until ready. It stays usable after the element has moved on. */
  get level(): Level | null {
    if (this.#session && !this.#level?.live) this.#level = new Level(this.#session.screen.level(true));
    return this.#level ?? null;
  }

  /** The level as it stands at `step`. The caller may free it. */
  get shown(): Level | null {
    return this.#session ? new Level(this.#session.screen.level(false)) : null;
  }

  get step(): number {
    return this.#session?.status.step ?? Math.max(0, Number(this.getAttribute("step")) || 0);
  }

  set step(step: number) {
    if (this.#session && !this.#settle) this.#session.seek(Math.trunc(step) || 0);
    else this.setAttribute("step", String(step));
  }

  /** Whether a level is awaited. */
  get busy(): boolean {
    this.#markupChanged(this.#markup.takeRecords());
    return Boolean(this.#settle);
  }

  /** Whether steps are playing by themselves. */
  get playing(): boolean {
    return this.#session?.playing ?? false;
  }

  /** `null` until ready. Outside `play` mode, it is where the player was left or would start. */
  get player(): Player | null {
    return this.#session?.status.player ?? null;
  }

  /** All about the game, in `play` mode. */
  get state(): GameState | null {
    return this.#session?.status.game ?? null;
  }

  /** Shows a level, recipe or save given as its text or bytes, until the attributes next change. */
  open(file: FileText): Promise<void> {
    this.#markup.takeRecords();
    this.#seen = true;
    this.#build(file);
    return this.#ready;
  }

  /** Stops a long build, and keeps the level that is shown. */
  cancel(): void {
    if (!this.#settle) return;
    this.#building?.abort();
    this.#fail(new Error("Cancelled."));
  }

  /** The text of a save file, if a game has begun. */
  save(): string | null {
    return this.#session?.screen.save() ?? null;
  }

  configure(settings: Settings): void {
    this.#session?.present(settings);
    this.#settings = { ...this.#settings, ...settings };
  }

  /** Does what one of its buttons does, or walks in a direction. */
  command(name: Command): void {
    this.#session?.command(name);
  }

  /** Lights up a key with its locks, and rings some rooms. With no arguments, it clears both. */
  light(key?: string, rooms: number[] = []): void {
    this.#session?.screen.light(key, Uint32Array.from(rooms));
    this.#stage.redraw();
  }

  /** The letter and the colours that a key shares with its locks. */
  keyStyle(key: string): KeyStyle | undefined {
    return this.#session?.keyStyle(key);
  }

  /** Where a cell's centre is, in CSS pixels from the element's top left corner. */
  locate([x, y]: Cell): number[] {
    return [...(this.#session?.screen.locate(x, y) ?? [])];
  }

  /** The picture of the SVG export, as a PNG. */
  async png(solution = false): Promise<Blob | null> {
    const canvas = document.createElement("canvas");
    this.#session?.screen.poster(canvas.getContext("2d") as CanvasRenderingContext2D, solution);
    return new Promise((resolve) => canvas.toBlob(resolve));
  }

  /** @internal */
  connectedCallback(): void {
    if (this.#connection) return;
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    const defaults = {
      tabindex: "0",
      role: "application",
      "aria-label": "Level. Arrow keys walk it, or step through its building.",
    };
    for (const [name, value] of Object.entries(defaults)) if (!this.hasAttribute(name)) this.setAttribute(name, value);
    // A script may have set this before the element was defined.
    const early = Object.getOwnPropertyDescriptor(this, "step");
    if (early && Reflect.deleteProperty(this, "step")) this.step = early.value;

    this.#stage.watch(signal);
    this.#listen(signal);
    this.#markup.observe(this, { attributes: true, childList: true, subtree: true, characterData: true });
    const sight = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      sight.disconnect();
      if (!this.#seen) this.#build();
      this.#seen = true;
    });
    sight.observe(this);
    signal.addEventListener("abort", () => sight.disconnect());
  }

  /** @internal */
  disconnectedCallback(): void {
    // An element that is only being moved keeps its game.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#connection?.abort();
      this.#building?.abort();
      this.#markup.disconnect();
      this.#dropLevel();
      this.#connection = undefined;
      this.#seen = false;
      this.#expect();
    });
  }

  /** @internal */
  attributeChangedCallback(): void {
    this.#markupChanged(this.#markup.takeRecords());
    if (this.#settle) return;
    try {
      this.#session?.present(this.#settings);
      if (this.#fault?.path === "mode" || this.#fault?.path === "step") this.#clearFault();
    } catch (error) {
      this.#fail(error);
    }
  }

  #listen(signal: AbortSignal): void {
    const command = (name: Action): void => this.#session?.command(name);
    const diagonals = (): boolean | undefined => this.#session?.screen.diagonals();
    const padSeen = (): void => this.#panel.get("pad").removeAttribute("hidden");
    this.#pollPads = listenToButtons(this, { diagonals, command, padSeen }, signal);
    const gestures: Parameters<typeof listenToPointers>[2] = {
      walks: () => Boolean(this.state),
      swipe: command,
      adjust: (...how) => {
        this.#session?.screen.adjust(...how);
        this.#stage.redraw();
      },
      tap: (x, y) => {
        this.#session?.screen.tap(x, y);
        this.#stage.redraw();
        gestures.hover(x, y);
      },
      hover: (x, y) => {
        const key = this.#session?.screen.keyAt(x, y);
        if (key === this.#lit) return;
        this.#lit = key;
        this.light(key);
        this.#session?.emit("point", { key });
      },
    };
    listenToPointers(this, this.#panel.get("canvas"), gestures, signal);
  }

  #markupChanged(records: MutationRecord[]): void {
    if (this.#seen && records.some(({ attributeName }) => !isPresentation(attributeName ?? ""))) this.#build();
  }

  /** Makes `ready` pending, if it is not already. */
  #expect(): void {
    if (this.#settle) return;
    this.#ready = new Promise((...settle) => {
      this.#settle = settle;
    });
    // A refusal is shown in the element, whether or not anyone waits for it.
    this.#ready.catch(() => {});
  }

  async #build(file?: FileText): Promise<void> {
    this.#building?.abort();
    this.#building = new AbortController();
    const { signal } = this.#building;
    this.#session?.pause();
    this.#expect();
    try {
      await startWasm();
      signal.throwIfAborted();
      const screen = await screenOf(file ?? (await fileOf(this, signal)), signal, (percent) =>
        this.#panel.progress(percent),
      );
      if (signal.aborted) return screen.free();
      if (this.#session) this.dispatchEvent(new Event("clew-leave", { bubbles: true, composed: true }));
      this.#session?.end();
      onPanic(screen, (error) => this.#lose(error));
      this.#stage.show(screen);
      const session = new Session(this, this.#panel, this.#stage, screen);
      [this.#session, this.#level] = [session, undefined];
      try {
        session.present(this.#settings, true);
      } finally {
        this.#stage.measure();
      }
      this.#panel.progress(null);
      this.#clearFault();
      this.#settle?.[0]();
      this.#settle = undefined;
      session.emit("ready");
      if (this.hasAttribute("autoplay") && session.status.mode === "steps" && !this.#stage.calm)
        session.command("autoplay");
      this.#pollPads();
    } catch (error) {
      if (!signal.aborted && error !== this.#fault) this.#fail(error);
    }
  }

  #dropLevel(): void {
    this.#session?.end();
    this.#stage.show(null);
    this.#session = this.#level = undefined;
  }

  /** After a panic its level is gone, and the element is as good as new for the next. */
  #lose(error: ClewError): void {
    this.#dropLevel();
    this.#panel.clear();
    this.#fail(error);
  }

  #clearFault(): void {
    this.#fault = undefined;
    this.#panel.say("error", "");
  }

  #fail(error: unknown): void {
    const { message, code, path, line } = error as ClewError;
    this.#fault = error as ClewError;
    this.#panel.progress(null);
    this.#panel.say("error", message);
    this.#settle?.[1](error);
    this.#settle = undefined;
    const detail = code ? { message, code, path, line } : { message };
    this.dispatchEvent(new CustomEvent("clew-error", { bubbles: true, composed: true, detail }));
  }
}
