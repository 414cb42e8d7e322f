import type { RawScreen } from "../../target/bindings/clew.js";
import {
  type Direction,
  type Judgement,
  type KeyStyle,
  type Mode,
  type Outcome,
  type PadCommand,
  refusal,
  type Status,
} from "../clew.js";
import type { ClewEventMap, Command } from "./interface.js";
import type { Panel } from "./panel.js";
import type { Stage } from "./stage.js";

/** How long a whole build plays for, and the most that one step lasts, in milliseconds. */
const SHOW = 16_000;
const SLOWEST_STEP = 550;

/** All that the page, a button, a key or a gamepad can ask for. */
export type Action =
  | Command
  | PadCommand
  | "legend"
  | "first"
  | "last"
  | "watch"
  | "culprit"
  | "solution"
  | "fog"
  | "leave"
  | "open"
  | "dismiss";

/** How far an arrow moves the picture when there is nobody to walk, in CSS pixels. */
const PAN = 60;
const DIRECTIONS: Record<Direction, [number, number]> = {
  north: [0, -1],
  northeast: [1, -1],
  east: [1, 0],
  southeast: [1, 1],
  south: [0, 1],
  southwest: [-1, 1],
  west: [-1, 0],
  northwest: [-1, -1],
};

type Detail<Type extends string> =
  ClewEventMap[`clew-${Type}` & keyof ClewEventMap] extends CustomEvent<infer Is> ? Is : never;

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
    this.status = this.screen.status();
    panel.clear();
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

  emit<Type extends "ready" | "step" | "move" | "win" | "point" | "command">(type: Type, detail?: Detail<Type>): void {
    // Later, so that a listener that changes the element never finds it half updated.
    queueMicrotask(() =>
      this.#host.dispatchEvent(new CustomEvent(`clew-${type}`, { bubbles: true, composed: true, detail })),
    );
  }

  keyStyle = (key: string): KeyStyle => this.screen.keyStyle(key);

  /** Shows what the attributes say. */
  present(settings: object, first = false): void {
    const attribute = (name: string): string | undefined => this.#host.getAttribute(name)?.trim().toLowerCase();
    const flag = (name: string): boolean | undefined =>
      this.#host.hasAttribute(name) ? !/^(off|false)$/.test(attribute(name) ?? "") : undefined;
    const { screen, status: before } = this;
    const step = Number(attribute("step") || Infinity);
    if (Number.isNaN(step)) throw refusal("invalid", "step", "must be a whole number");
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
      this.#judgement = this.screen.judge();
      // In a task of its own, since for a labyrinth it measures two routes.
      this.#judging = window.setTimeout(() => {
        this.#summary = this.screen.summary();
        this.#render();
      });
      if (this.#judgement?.verdict !== "safe") this.#panel.announce(this.#judgement?.text ?? "");
      this.#stage.redraw();
      this.#render();
    }, 80);
  }

  #update(): void {
    this.status = this.screen.status();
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
    this.status = this.screen.status();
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

  command(given: Action): void {
    const { screen, status } = this;
    const name = String(given).trim().toLowerCase() as Action;
    const [host, panel, { mode, step, steps, game }] = [this.#host, this.#panel, status];
    const setMode = (to: Mode): void => host.setAttribute("mode", to);
    const ended = !panel.get("result").hidden;
    const aliases: Partial<Record<Action, Action>> = game
      ? { back: "fog", forward: "solution", act: ended || game.puzzle?.seed ? "dismiss" : "open" }
      : { act: "autoplay", ...(mode === "steps" && { west: "back", east: "forward" }) };
    const command = aliases[name] ?? name;
    const zoom = (factor: number) => () =>
      screen.adjust(host.clientWidth / 2, panel.get("canvas").clientHeight / 2, factor, 0, 0);
    const silently = (act: () => void) => () =>
      this.#played(() => {
        act();
        return "";
      });
    const actions: Record<Exclude<Action, Direction | "act">, () => void> = {
      "zoom-in": zoom(1.3),
      "zoom-out": zoom(1 / 1.3),
      fit: () => screen.fit(),
      legend: () => panel.legend(panel.get("legend").hidden ? screen.legend() : null),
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
        this.#played(() => screen.walkProof());
      },
      solution: () => host.toggleAttribute("solution", !status.thread),
      fog: () => host.setAttribute("fog", status.fog ? "off" : "on"),
      undo: silently(() => screen.undo()),
      restart: silently(() => screen.restart()),
      leave: silently(() => screen.leavePuzzle()),
      open: () => this.#played(() => (screen.openPuzzle() ? "Reach the flag to free it." : "")),
      hint: () => this.#played(() => screen.hint()),
      dismiss: () => {
        panel.get("result").hidden = true;
        panel.legend(null);
        panel.say("error", "");
        this.command("leave");
      },
      reroll: () => this.emit("command", "reroll"),
      generator: () => this.emit("command", "generator"),
    };
    if (Object.hasOwn(actions, command)) actions[command as keyof typeof actions]();
    else this.#head(command as Direction);
    this.#stage.redraw();
  }

  /** Walks, or else pans. */
  #head(direction: Direction): void {
    if (!Object.hasOwn(DIRECTIONS, direction))
      throw refusal("unknown", "command", `"${direction}" is no direction and no command`);
    const [x, y] = DIRECTIONS[direction];
    if (this.status.game) this.#played(() => said(this.screen.go(direction)));
    else this.screen.adjust(0, 0, 1, -PAN * x, -PAN * y);
  }
}

const said = ({ moved, message }: Outcome): string => message || (moved ? "" : "Wall.");
