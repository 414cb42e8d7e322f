import type { RawLevel, RawScreen } from "../../target/bindings/clew.js";
import {
  type Cell,
  type ClewError,
  type ExportOptions,
  type FileText,
  type GameState,
  type KeyStyle,
  Level,
  once,
  onPanic,
  type Player,
  type Settings,
} from "../clew.js";
import { PRESENTATION_ATTRIBUTES, presentationOf } from "./attributes.js";
import { type Action, perform } from "./commands.js";
import { Controls, type Tool } from "./controls.js";
import type { Command } from "./interface.js";
import { Panel } from "./panel.js";
import { paintWhenPrinted } from "./printing.js";
import { Readiness } from "./readiness.js";
import { Session } from "./session.js";
import { fileOf, givesSameLevel, levelNow, type Markup, markupOf, screenOf, startWasm } from "./source.js";
import { Stage } from "./stage.js";

const Base: typeof HTMLElement = globalThis.HTMLElement ?? class {};

/**
 * `<clew-level>`: a level to watch, walk or look at.
 *
 * Its attributes are its state. Its own buttons, `configure` and an opened save all set them, and every change goes
 * through `#follow`.
 */
export class ClewLevel extends Base {
  static observedAttributes: string[] = PRESENTATION_ATTRIBUTES;

  readonly #panel = new Panel(this);
  readonly #stage = new Stage(
    this.#panel.get("canvas"),
    this.#panel.get("map"),
    (elapsed) => this.#session?.advance(elapsed) ?? false,
  );
  readonly #controls = new Controls(this, this.#panel, this.#stage, () => this.#session);
  readonly #observer = new MutationObserver((records) => this.#follow(records));
  readonly #readiness = new Readiness();
  #session?: Session;
  #level?: Level;
  /** Those that have no attribute. */
  #settings: Settings = {};
  #connection?: AbortController;
  #building?: AbortController;
  /** The markup when a level was last asked for; none until the element has been seen. */
  #asked?: Markup;
  #hasWasm = false;
  /** Why the level last asked for is not shown. */
  #sourceFault?: Error;
  /** The one that is shown: that, or an attribute's. */
  #fault?: Error;

  /** Settles when the level of the present attributes is shown, or refused. */
  get ready(): Promise<void> {
    this.#follow();
    return this.#readiness.promise;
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
    if (this.#session && !this.busy) this.#session.seek(Math.trunc(step) || 0);
    else this.setAttribute("step", String(step));
  }

  /** Whether a level is awaited. */
  get busy(): boolean {
    this.#follow();
    return this.#readiness.pending;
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

  /** @internal Tells the game that `save` holds from the level's others, once it has moves. */
  get gameNumber(): number | null {
    return this.#session?.status.gameNumber ?? null;
  }

  /** @internal */
  get settings(): Settings {
    return this.#session?.screen.settings() ?? {};
  }

  /** Shows a level, recipe or save, until the attributes next ask for another. */
  open(file: FileText | object | Promise<FileText | object>): Promise<void> {
    this.#build(file);
    return this.#readiness.promise;
  }

  /** Stops a long build, and keeps the level that is shown. */
  cancel(): void {
    if (!this.#building) return;
    this.#building.abort();
    this.#finishBuild(new Error("Cancelled."));
  }

  /** @internal Takes a saved game of the level that is shown, at any step. Returns its number, if it could. */
  restore(save: string): number | undefined {
    const number = this.#session?.screen.restore(save);
    if (!this.#session) return number;
    this.#present(this.#session);
    this.#panel.announce(this.#session.status.surroundings ?? "");
    return number;
  }

  /** @internal Shows no level, until it is asked for one. */
  forgetLevel(): void {
    this.#dropLevel();
  }

  /** @internal Stops saying that a level was refused, since it is no longer wanted. */
  forgetRefusal(): void {
    if (this.#session && !this.#building) this.#finishBuild();
  }

  /** The text of a save file, if a game has begun. */
  save(): string | null {
    return this.#session?.screen.save() ?? null;
  }

  configure(settings: Settings): void {
    const { timer, ...others } = settings;
    this.#session?.configure(others);
    this.#settings = { ...this.#settings, ...others };
    if (timer != null) this.setAttribute("timer", String(timer));
  }

  /** Does what one of its buttons does, or walks in a direction. */
  command(name: Command): void {
    if (this.#session) perform(this.#session, String(name).trim().toLowerCase() as Action);
  }

  /** Lights up a key with its locks, and rings some rooms and doors. With no arguments, it clears all. */
  light(key?: string, rooms: number[] = [], doors: number[] = []): void {
    this.#session?.screen.light(key);
    this.#session?.screen.ring(Uint32Array.from(rooms), Uint32Array.from(doors));
    this.#stage.redraw();
  }

  /** @internal While it has one, a camera that was moved by hand stays put from level to level. */
  useTool(tool?: Tool): void {
    this.#controls.tool = tool;
  }

  /** @internal Shows each room's number, or stops. */
  numberRooms(numbered: boolean): void {
    this.#session?.screen.numberRooms(numbered);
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

  /**
   * The picture of the SVG export, as a PNG; `true` stands for `{ solution: true }`. It waits for the level, and builds
   * it even if it is out of sight.
   */
  async png(options: ExportOptions | boolean = {}): Promise<Blob | null> {
    if (!this.#asked) this.#build();
    await this.ready.catch((fault: unknown) => {
      if (!this.#session) throw fault;
    });
    const canvas = document.createElement("canvas");
    const given = JSON.stringify(typeof options === "object" ? (options ?? {}) : { solution: Boolean(options) });
    const paint = (level: RawLevel): void => level.paint(canvas.getContext("2d") as CanvasRenderingContext2D, given);
    if (this.#session) once(this.#session.screen.level(false), paint);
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

    this.#panel.adoptStyles();
    this.#stage.watch(signal);
    this.#controls.listen(signal);
    const finished = (): Level =>
      this.#session && !this.#building ? new Level(this.#session.screen.level(true)) : levelNow(markupOf(this));
    paintWhenPrinted(this, this.#panel, finished, signal);
    this.#observer.observe(this, { attributes: true, childList: true, subtree: true, characterData: true });
    const sight = new this.#stage.window.IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      sight.disconnect();
      if (!this.#asked) this.#build();
    });
    sight.observe(this);
    signal.addEventListener("abort", () => sight.disconnect());
  }

  /** @internal Its styles, frames and listeners belong to a window, so they are set up again in the new one. */
  adoptedCallback(): void {
    this.#connection?.abort();
    this.#connection = undefined;
  }

  /** @internal */
  disconnectedCallback(): void {
    // An element that is only being moved keeps its game.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#connection?.abort();
      this.#building?.abort();
      this.#observer.disconnect();
      this.#dropLevel();
      this.#connection = this.#building = this.#asked = undefined;
      this.#readiness.expect();
    });
  }

  /** @internal */
  attributeChangedCallback(): void {
    this.#follow();
    if (!this.#building && this.#session) this.#present(this.#session);
  }

  /** Builds another level, if the markup now gives one. */
  #follow(records = this.#observer.takeRecords()): void {
    const mayMatter = records.some(({ attributeName }) => !ClewLevel.observedAttributes.includes(attributeName ?? ""));
    if (!this.#asked || !mayMatter) return;
    // Without the wasm nothing can be compared: a build that waits for it will, and a failed one is tried again.
    if (this.#hasWasm ? !givesSameLevel(this.#asked, markupOf(this)) : !this.#building) this.#build();
  }

  #present(session: Session): void {
    const { presentation, fault } = presentationOf(this, session.presentation);
    session.present(presentation);
    this.#report(this.#sourceFault ?? fault);
  }

  async #build(file?: Parameters<ClewLevel["open"]>[0]): Promise<void> {
    this.#building?.abort();
    this.#building = new AbortController();
    const { signal } = this.#building;
    const markup = markupOf(this);
    this.#asked = markup;
    this.#session?.pause();
    this.#readiness.expect();
    try {
      const [given] = await Promise.all([file, startWasm()]);
      this.#hasWasm = true;
      signal.throwIfAborted();
      if (!givesSameLevel(markup, markupOf(this))) return this.#build();
      const onProgress = (percent: number): void => this.#panel.progress(percent);
      const screen = await screenOf(given === undefined ? await fileOf(markup, signal) : given, { signal, onProgress });
      if (signal.aborted) return screen.free();
      this.#show(screen);
      this.#finishBuild();
    } catch (error) {
      if (!signal.aborted && error !== this.#fault) this.#finishBuild(error as Error);
    }
  }

  #show(screen: RawScreen): void {
    if (this.#session) this.dispatchEvent(new Event("clew-leave", { bubbles: true, composed: true }));
    if (this.#session && this.#controls.tool) screen.takeCameraOf(this.#session.screen);
    this.#session?.end();
    onPanic(screen, (error) => {
      // Its level is gone, and the element is as good as new for the next.
      this.#dropLevel();
      this.#finishBuild(error);
    });
    this.#stage.show(screen);
    this.#session = new Session(this, this.#panel, this.#stage, screen);
    this.#level = undefined;
    if (this.#session.status.mode === "play") this.#takeSettingsOf(this.#session);
    else this.#session.configure(this.#settings);
  }

  /** A saved game goes on as it was played. */
  #takeSettingsOf({ screen, status }: Session): void {
    const fog = screen.fog();
    this.configure(screen.settings());
    if (fog !== undefined) this.setAttribute("fog", fog ? "on" : "off");
    if (presentationOf(this).presentation.mode !== "play") return;
    if (status.step < status.steps) this.setAttribute("step", String(status.step));
    else this.removeAttribute("step");
  }

  #finishBuild(fault?: Error): void {
    this.#building = undefined;
    this.#sourceFault = fault;
    this.#panel.progress(null);
    if (!this.#session) {
      this.#report(fault);
      return;
    }
    this.#present(this.#session);
    this.#stage.measure();
    this.#controls.pollPads();
  }

  #dropLevel(): void {
    this.#session?.end();
    this.#stage.show(null);
    this.#panel.clear();
    this.#session = this.#level = undefined;
  }

  /** Tells the page, and the reader, whether all is as the attributes ask. It tells nothing twice. */
  #report(fault?: Error): void {
    if (!this.#readiness.pending && fault?.message === this.#fault?.message) return;
    this.#fault = fault;
    this.#panel.say("error", fault?.message);
    this.#readiness.settle(fault);
    if (!fault) {
      this.#session?.emit("ready");
      return;
    }
    const { message, code, path, line } = fault as ClewError;
    const detail = code ? { message, code, path, line } : { message };
    this.dispatchEvent(new CustomEvent("clew-error", { bubbles: true, composed: true, detail }));
  }
}
