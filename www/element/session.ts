import type { RawScreen } from "../../target/bindings/clew.js";
import { inSlices, type Judgement, type KeyStyle, type Settings, type Status, type Step } from "../clew.js";
import type { Presentation } from "./attributes.js";
import type { ClewEventMap } from "./interface.js";
import type { Panel } from "./panel.js";
import type { Stage } from "./stage.js";
import { resultOf } from "./words.js";

/** How long a whole build plays for, and the most that one step lasts, in milliseconds. */
const SHOW = 16_000;
const SLOWEST_STEP = 550;
/** How long a result stays, at least, though the player walks on. */
const RESULT_HOLDS = 2500;

type Detail<Type extends string> =
  ClewEventMap[`clew-${Type}` & keyof ClewEventMap] extends CustomEvent<infer Is> ? Is : never;

/** One level in an element. It carries changes to the wasm, and what comes of them to the panel and the page. */
export class Session {
  status: Status;
  presentation?: Presentation;
  judgement?: Judgement;
  /** While a long proof is being made: the percentage of its budget that is spent. */
  proofSpent?: number;
  summary = "";
  /** While steps play: the step that they have come to, and how far into the next. */
  #playhead: number | null = null;
  #judging = 0;
  #proving?: AbortController;
  #colouring?: AbortController;
  #ticking = 0;
  #lastTick = 0;
  #endedAt = 0;

  constructor(
    readonly host: HTMLElement,
    readonly panel: Panel,
    readonly stage: Stage,
    readonly screen: RawScreen,
  ) {
    this.status = screen.status();
    panel.clear();
  }

  get playing(): boolean {
    return this.#playhead !== null;
  }

  /** Stops playing steps. */
  pause(): void {
    this.#playhead = null;
  }

  end(): void {
    this.#stopJudging();
    this.#colouring?.abort();
    clearTimeout(this.#ticking);
  }

  emit<Type extends "ready" | "step" | "move" | "win" | "point" | "command">(type: Type, detail?: Detail<Type>): void {
    // Later, so that a listener that changes the element never finds it half updated.
    queueMicrotask(() =>
      this.host.dispatchEvent(new CustomEvent(`clew-${type}`, { bubbles: true, composed: true, detail })),
    );
  }

  /** Gives the playground a last chance to store the game that `save` holds now. */
  shelveGame(): void {
    if (this.status.gameNumber !== null) this.host.dispatchEvent(new Event("clew-shelve"));
  }

  keyStyle = (key: string): KeyStyle => this.screen.keyStyle(key);

  configure(settings: Settings): void {
    this.screen.configure(JSON.stringify(settings));
  }

  /** Shows what the attributes say. */
  present(presentation: Presentation): void {
    const { screen, status: before, presentation: last } = this;
    const { mode, step, autoplay } = presentation;
    const wanted = Math.min(step, before.steps);
    this.presentation = presentation;
    if (last && wanted !== before.step) this.shelveGame();
    const wasPlaying = this.playing;
    if (mode !== "steps" || wanted !== Math.floor(this.#playhead ?? 0) || (last?.autoplay && !autoplay)) this.pause();
    this.configure({ timer: presentation.timer });
    screen.show(mode, wanted, presentation.solution, presentation.fog, presentation.fit === "step");
    screen.colourByDistance(presentation.distances);
    if (screen.colourOn()) this.#finishColouring();
    this.status = screen.status();

    const { step: shown, made, surroundings, aim } = this.status;
    const isNewStep = shown !== before.step;
    if (!last || isNewStep || wasPlaying !== this.playing) this.#judgeSoon();
    if (last && isNewStep) this.emit("step", { ...(made ?? this.#record(shown)), step: shown });
    if (!last || isNewStep || mode !== before.mode) {
      this.panel.showResult(false);
      const words = surroundings ? `${aim} ${surroundings}` : made ? `Step ${shown}. ${made.caption}` : "";
      if (!this.playing) this.panel.announce(words);
    }
    this.#render();
    this.stage.redraw();
    if (autoplay && !last?.autoplay && mode === "steps" && !this.stage.calm && !this.playing) this.playSteps();
  }

  /** A large labyrinth takes more than one slice. */
  #finishColouring(): void {
    this.#colouring?.abort();
    this.#colouring = new AbortController();
    const work = { advance: (): number | undefined => (this.screen.colourOn() ? 0 : undefined), free() {} };
    const show = (): void => {
      this.stage.redraw();
      this.#render();
    };
    // It is cancelled only by another, or by the end of the level.
    inSlices(work, { signal: this.#colouring.signal }).then(show, () => {});
  }

  #record(step: number): Step | undefined {
    const level = this.screen.level(true);
    const record = step ? level.step(step) : undefined;
    level.free();
    return record;
  }

  #judgeSoon(): void {
    this.judgement = this.proofSpent = undefined;
    this.#stopJudging();
    if (this.playing || !this.status.judgeable) return;
    // A proof that is cancelled on the way has its own ending.
    this.#judging = window.setTimeout(() => this.#judge().catch(() => {}), 80);
  }

  #stopJudging(): void {
    clearTimeout(this.#judging);
    this.#proving?.abort();
  }

  async #judge(): Promise<void> {
    this.#proving = new AbortController();
    const onProgress = (percent: number): void => {
      if (percent === this.proofSpent) return;
      this.proofSpent = percent;
      this.#render();
    };
    await inSlices({ advance: () => this.screen.proveOn(), free() {} }, { signal: this.#proving.signal, onProgress });
    this.proofSpent = undefined;
    this.judgement = this.screen.judge();
    // In a task of its own, since for a labyrinth it measures two routes.
    this.#judging = window.setTimeout(() => {
      this.summary = this.screen.summary();
      this.#render();
    });
    if (!this.judgement.flawless) this.panel.announce(this.judgement.text);
    this.stage.redraw();
    this.#render();
  }

  /** Stops a proof that is under way, or allows one that gave up ten times the work. Returns whether there was either. */
  steerProof(): boolean {
    if (this.proofSpent !== undefined) this.screen.giveUp();
    else if (this.judgement?.verdict === "undecided") this.screen.tryHarder();
    else return false;
    this.#judgeSoon();
    return true;
  }

  #render(): void {
    const focused = this.panel.root.activeElement as HTMLElement | null;
    this.panel.render(this);
    if (focused && !focused.offsetParent) this.host.focus({ preventScroll: true });
  }

  /** Moves the camera. */
  look(move: (screen: RawScreen) => void): void {
    move(this.screen);
    this.stage.redraw();
    this.panel.button("toggle-fit").ariaPressed = String(this.screen.isFitted());
  }

  tap(x: number, y: number): void {
    if (this.status.game) this.play((screen) => screen.tap(x, y));
  }

  /** The clock runs from the first move, and only while someone is there to see it. */
  #tick(): void {
    const [now, { game, shortest }] = [performance.now(), this.status];
    if (this.#ticking) this.screen.tick(now - this.#lastTick);
    clearTimeout(this.#ticking);
    const timed = game && !game.finished && !game.outOfTime && (game.timeLimit || shortest !== null);
    const watched = this.host.matches(":focus-within") && !this.host.ownerDocument.hidden;
    this.#lastTick = now;
    this.#ticking = timed && watched ? window.setTimeout(() => this.play(), 1000) : 0;
  }

  /** Does something to the game, or only lets its time pass, and tells what came of it. `act` may give news. */
  play(act?: (screen: RawScreen) => unknown): void {
    const before = this.status;
    this.#tick();
    const told = act?.(this.screen);
    this.status = this.screen.status();
    const { game, surroundings, timerRule, demo } = this.status;
    if (!game || !before.game) return;
    const isFirstMove = game.moves === 1 && before.game.moves === 0 && !demo;
    let news = (typeof told === "string" && told) || (isFirstMove && timerRule) || "";
    if (before.demo && !demo) this.panel.toast("");
    if (news && news !== "Wall.") this.panel.toast(news);
    if (demo) this.panel.showResult(false);
    else news = `${news} ${this.#followGame(before)}`.trim();
    if (game.moves === 0) {
      clearTimeout(this.#ticking);
      this.#ticking = 0;
    }
    if (news || act) this.panel.announce(`${news} ${surroundings}`.trim());
    if (act) this.stage.redraw();
    this.#render();
  }

  /** Tells the page of the player's own moves, and shows how the game has ended. Returns that in words, if it is new. */
  #followGame({ game: before, demo: wasDemo }: Status): string {
    const { game, player } = this.status;
    if (!game || !before) return "";
    const moved = game.moves !== before.moves || game.collected.length !== before.collected.length;
    if (moved) this.emit("move", player);
    if (game.won && !before.won && !wasDemo) this.emit("win", player);
    if (!wasDemo && (["won", "finished", "outOfTime"] as const).some((end) => game[end] && !before[end])) {
      this.#endedAt = performance.now();
      this.panel.toast("");
      this.panel.showResult(true);
      const { headline, score } = resultOf(this.status);
      return `${headline}. ${score}`;
    }
    const isRead = performance.now() - this.#endedAt > RESULT_HOLDS;
    if (!(game.won || game.outOfTime) || (moved && isRead)) this.panel.showResult(false);
    return "";
  }

  /** Lets steps and walks play on. Returns whether they need another frame. */
  advance(milliseconds: number): boolean {
    const news = this.screen.walkOn(milliseconds);
    if (news !== undefined) this.play(() => news);
    if (this.#playhead === null) return false;
    const { step, steps } = this.status;
    this.#playhead += milliseconds / Math.min(SLOWEST_STEP, SHOW / steps);
    const next = Math.floor(this.#playhead);
    if (next >= steps) this.seek(steps);
    else if (next > step) this.host.setAttribute("step", String(next));
    return this.playing;
  }

  /** Plays the steps from here, or from the first if this is the last. */
  playSteps(): void {
    const { step, steps } = this.status;
    if (!steps) return;
    this.host.setAttribute("mode", "steps");
    this.seek(step === steps ? 0 : step);
    this.#playhead = this.status.step;
    this.#judgeSoon();
    this.#render();
  }

  /** Goes to a step, and stops playing them. */
  seek(step: number): void {
    this.pause();
    this.host.setAttribute("step", String(Math.max(0, Math.min(step, this.status.steps))));
    this.#judgeSoon();
  }
}
