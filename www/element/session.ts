import type { RawScreen } from "../../target/bindings/clew.js";
import type { KeyStyle, Mode, Outcome } from "../clew.js";
import type { Judgement, Panel, Status } from "./panel.js";
import type { Stage } from "./stage.js";

/** How long a whole build plays for, and the most that one step lasts, in milliseconds. */
const SHOW = 16_000;
const SLOWEST_STEP = 550;

/** One level in an element. It carries commands to the wasm, and what comes of them to the panel and the page. */
export class Session {
  status: Status;
  readonly screen: RawScreen;
  readonly #host: HTMLElement;
  readonly #panel: Panel;
  readonly #stage: Stage;
  #judgement?: Judgement;
  #summary = "";
  /** While steps play: how far into the next one. */
  #playing: number | null = null;
  #judging = 0;
  #ticking = 0;
  #lastTick = 0;

  constructor(host: HTMLElement, panel: Panel, stage: Stage, screen: RawScreen) {
    this.#host = host;
    this.#panel = panel;
    this.#stage = stage;
    this.screen = screen;
    this.status = this.#ask("status");
    panel.get("result").hidden = true;
    panel.legend(null);
    panel.toast("");
  }

  get playing(): boolean {
    return this.#playing !== null;
  }

  /** Stops playing steps. */
  pause(): void {
    this.#playing = null;
  }

  end(): void {
    clearTimeout(this.#judging);
    clearTimeout(this.#ticking);
  }

  emit(type: string, detail?: unknown): void {
    // Later, so that a listener that changes the element never finds it half updated.
    queueMicrotask(() =>
      this.#host.dispatchEvent(new CustomEvent(`clew-${type}`, { bubbles: true, composed: true, detail })),
    );
  }

  #ask<Answer>(topic: string, detail = ""): Answer {
    return JSON.parse(this.screen.ask(topic, detail));
  }

  keyStyle = (key: string): KeyStyle => this.#ask("keyStyle", key);

  /** Shows what the attributes say. */
  present(settings: object, first = false): void {
    const attribute = (name: string): string | undefined => this.#host.getAttribute(name)?.trim().toLowerCase();
    const flag = (name: string): boolean | undefined =>
      this.#host.hasAttribute(name) ? !/^(off|false)$/.test(attribute(name) ?? "") : undefined;
    const { screen, status: before } = this;
    const step = Number(attribute("step") || Infinity);
    if (Number.isNaN(step)) throw new Error("step: must be a whole number");
    screen.configure(JSON.stringify({ timer: flag("timer"), ...settings }), flag("fog"), attribute("fit") === "step");
    screen.show(attribute("mode") ?? "play", Math.max(0, Math.min(step, before.steps)), flag("solution") ?? false);
    this.#update();
    const { mode, step: shown, made, surroundings } = this.status;
    if (mode !== "steps") this.#playing = null;
    if (first || shown !== before.step) this.#judgeSoon();
    if (!first && shown !== before.step) this.emit("step", { ...made, step: shown });
    if (first || shown !== before.step || mode !== before.mode) {
      this.#panel.get("result").hidden = true;
      if (!this.playing) this.#panel.announce(surroundings ?? (made ? `Step ${shown}. ${made.caption}` : ""));
    }
    this.#render();
  }

  #judgeSoon(): void {
    this.#judgement = undefined;
    clearTimeout(this.#judging);
    if (this.playing || !this.status.judgeable) return;
    this.#judging = window.setTimeout(() => {
      this.#judgement = this.#ask<Judgement>("judge");
      // In a task of its own, since for a labyrinth it measures two routes.
      this.#judging = window.setTimeout(() => {
        this.#summary = this.#ask("summary");
        this.#render();
      });
      if (this.#judgement?.verdict !== "safe") this.#panel.announce(this.#judgement?.text ?? "");
      this.#stage.redraw();
      this.#render();
    }, 80);
  }

  #update(): void {
    this.status = this.#ask("status");
    this.#stage.redraw();
  }

  #render(): void {
    const [panel, focused] = [this.#panel, this.#panel.root.activeElement as HTMLElement | null];
    const more = {
      judgement: this.#judgement,
      playing: this.playing,
      hexes: this.screen.diagonals(),
      summary: this.#summary,
    };
    panel.render(this.status, more);
    panel.hud(this.status, this.keyStyle);
    if (focused && !focused.offsetParent) this.#host.focus({ preventScroll: true });
  }

  /** The clock runs from the first move, and only while someone is there to see it. */
  #tick(): void {
    const [now, { game, shortest }] = [performance.now(), this.status];
    if (this.#ticking) this.screen.tick(now - this.#lastTick);
    clearTimeout(this.#ticking);
    const timed = game && !game.finished && !game.outOfTime && (game.timeLimit || shortest !== null);
    const watched = this.#host.matches(":focus-within") && !document.hidden;
    this.#lastTick = now;
    this.#ticking = timed && watched ? window.setTimeout(() => this.#played(() => "", true), 1000) : 0;
  }

  /** Does something to the game, and tells what came of it. */
  #played(act: () => string, quiet = false): void {
    const before = this.status.game;
    this.#tick();
    let news = act();
    this.status = this.#ask("status");
    const { game, player, shortest, surroundings } = this.status;
    if (!game || !before) return;
    const moved = game.moves !== before.moves || game.collected.length !== before.collected.length;
    if (news && news !== "Wall.") this.#panel.toast(news);
    if (moved) this.emit("move", player);
    if (moved) this.#panel.get("result").hidden = true;
    if (game.won && !before.won) this.emit("win", player);
    if ((["won", "finished", "outOfTime"] as const).some((end) => game[end] && !before[end])) {
      this.#panel.toast("");
      news = `${news} ${this.#panel.result(game, shortest, this.#host.hasAttribute("standalone"))}`;
    }
    if (game.moves === 0) {
      clearTimeout(this.#ticking);
      this.#ticking = 0;
    }
    if (news || !quiet) this.#panel.announce(`${news} ${surroundings}`.trim());
    if (!quiet) this.#stage.redraw();
    this.#render();
  }

  /** Lets steps and walks play on. Returns whether they need another frame. */
  advance(milliseconds: number): boolean {
    const news = this.screen.walkOn(milliseconds);
    if (news !== undefined) this.#played(() => news);
    if (this.#playing === null) return false;
    const { step, steps } = this.status;
    this.#playing += milliseconds / Math.min(SLOWEST_STEP, SHOW / steps);
    const next = Math.min(step + Math.floor(this.#playing), steps);
    this.#playing = next < steps ? this.#playing % 1 : null;
    if (next > step) this.#host.setAttribute("step", String(next));
    return this.playing;
  }

  /** Goes to a step, and stops playing them. */
  seek(step: number): void {
    this.pause();
    this.#host.setAttribute("step", String(Math.max(0, Math.min(step, this.status.steps))));
    this.#judgeSoon();
  }

  command(name: string): void {
    const { screen, status } = this;
    const [host, panel, { mode, step, steps, game }] = [this.#host, this.#panel, status];
    const setMode = (to: Mode): void => host.setAttribute("mode", to);
    const ended = !panel.get("result").hidden;
    const aliases: Record<string, string> = game
      ? { back: "fog", forward: "solution", act: ended || game.puzzle?.seed ? "dismiss" : "open" }
      : { act: "autoplay", ...(mode === "steps" && { west: "back", east: "forward" }) };
    const command = aliases[name] ?? name;
    const zoom = (factor: number) => () =>
      screen.adjust(host.clientWidth / 2, panel.get("canvas").clientHeight / 2, factor, 0, 0);
    const act = (done: string) => () => this.#played(() => (screen.act(command, "") === "true" ? done : ""));
    const actions: Record<string, () => void> = {
      "zoom-in": zoom(1.3),
      "zoom-out": zoom(1 / 1.3),
      fit: () => screen.fit(),
      legend: () => panel.legend(panel.get("legend").hidden ? this.#ask("legend") : null),
      back: () => this.seek(step - 1),
      forward: () => this.seek(step + 1),
      first: () => game || this.seek(0),
      last: () => game || this.seek(steps),
      autoplay: () => {
        if (this.playing || !steps) return this.seek(step);
        setMode("steps");
        if (step === steps) this.seek(0);
        this.#playing = 0;
        this.#judgeSoon();
        this.#render();
      },
      mode: () => {
        if (game) return this.command(this.#stage.calm ? "watch" : "autoplay");
        if (this.playing || !status.judgeable) this.seek(steps);
        setMode("play");
      },
      watch: () => steps && setMode("steps"),
      culprit: () => {
        setMode("steps");
        this.seek(this.#judgement?.culprit ?? step);
      },
      prove: () => {
        setMode("play");
        host.toggleAttribute("solution", true);
        this.#played(() => this.#ask("walkProof"));
      },
      solution: () => host.toggleAttribute("solution", !status.thread),
      fog: () => host.setAttribute("fog", status.fog ? "off" : "on"),
      undo: act(""),
      restart: act(""),
      leave: act(""),
      open: act("Reach the flag to free it."),
      hint: () => this.#played(() => this.#ask("hint")),
      dismiss: () => {
        panel.get("result").hidden = true;
        panel.legend(null);
        panel.say("error", "");
        this.command("leave");
      },
      reroll: () => this.emit("command", command),
      generator: () => this.emit("command", command),
    };
    if (actions[command]) actions[command]();
    else if (game) this.#played(() => said(JSON.parse(screen.act("move", command))));
    else
      screen.adjust(
        0,
        0,
        1,
        60 * (+/west/.test(name) - +/east/.test(name)),
        60 * (+/north/.test(name) - +/south/.test(name)),
      );
    this.#stage.redraw();
  }
}

const said = ({ moved, message }: Outcome): string => message || (moved ? "" : "Wall.");
