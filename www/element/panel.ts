import type { GameState, Judgement, KeyStyle, LegendEntry, Status } from "../clew.js";
import styles from "./shell.css";
import markup from "./shell.html";

const ICONS: Record<string, string> = {
  "zoom-in": "M4 10h12M10 4v12",
  "zoom-out": "M4 10h12",
  fit: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  legend: "M6 7a4 4 0 1 1 4 4v2M10 17v0",
  back: "M12 4l-6 6 6 6",
  forward: "M8 4l6 6-6 6",
  autoplay: "M6 4l10 6-10 6z",
  undo: "M7 3L3 7l4 4M3 7h9a5 5 0 0 1 0 10H8",
  restart: "M17 3v5h-5M17 8a7 7 0 1 0-1 6",
  hint: "M8 18h4M7 14V12a5 5 0 1 1 6 0v2z",
  solution: "M3 17h10a3 3 0 0 0 0-7H7a3 3 0 0 1 0-7h10",
  fog: "M3 5h11M6 10h11M3 15h11",
};
const VERDICTS = {
  safe: "✓ Proved safe",
  trap: "⚠ Watch the trap",
  unwinnable: "✕ Unwinnable",
  undecided: "? Undecided",
};
const HOW_TO_WALK = "Walk with the arrow keys or WASD, or tap where to go.";
const HOW_TO_WALK_HEXES = " Q, E, Z and C take the diagonals.";
const PAD_HELP = "Y new level · View next kind · Menu walk or watch · LT RT zoom";

const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Everything in the shadow tree but the picture. Users' text only ever goes in as text. */
export class Panel {
  readonly root: ShadowRoot;
  #toastTimer = 0;

  constructor(host: HTMLElement) {
    this.root = host.attachShadow({ mode: "open" });
    this.root.innerHTML = markup;
    this.root.adoptedStyleSheets = [new CSSStyleSheet()];
    this.root.adoptedStyleSheets[0].replaceSync(styles);
    for (const button of this.root.querySelectorAll<HTMLButtonElement>("[title]")) {
      button.ariaLabel = button.title;
      button.insertAdjacentHTML("afterbegin", `<svg viewBox="0 0 20 20"><path d="${ICONS[button.name]}"/></svg>`);
    }
  }

  /** By id, or else a button by name. */
  get<Kind extends HTMLElement>(name: string): Kind {
    return (this.root.getElementById(name) ?? this.button(name)) as Kind;
  }

  button(name: string): HTMLElement {
    return this.root.querySelector(`[name=${name}]`) as HTMLElement;
  }

  /** Shows a part with this text, or hides it if there is none. */
  say(name: string, text: string | false | undefined): void {
    this.get(name).hidden = !text;
    this.get(name).textContent = text || "";
  }

  announce(text: string): void {
    const live = this.get("live");
    // The same words again would not be spoken.
    live.textContent = live.textContent === text ? `${text}\u00a0` : text;
  }

  toast(text: string): void {
    clearTimeout(this.#toastTimer);
    this.say("toast", text);
    this.#toastTimer = window.setTimeout(() => this.say("toast", ""), 3500);
  }

  /** Hides all that belongs to a level. */
  clear(): void {
    for (const name of ["bar", "result", "open", "leave"]) this.get(name).hidden = true;
    this.get("hud").replaceChildren();
    this.legend(null);
    this.toast("");
  }

  progress(percent: number | null): void {
    this.get("busy").hidden = percent === null;
    this.get<HTMLProgressElement>("progress").value = percent ?? 0;
  }

  legend(entries: LegendEntry[] | null): void {
    const rows = entries?.map(({ label, svg }) => {
      const row = Object.assign(document.createElement("div"), { innerHTML: svg });
      row.append(label);
      return row;
    });
    Object.assign(this.get("legend"), { hidden: !rows, tabIndex: 0 }).replaceChildren(...(rows ?? []));
    this.button("legend").ariaPressed = String(Boolean(rows));
  }

  render(status: Status, more: { judgement?: Judgement; playing: boolean; hexes: boolean; summary: string }): void {
    const { mode, step, steps, made, game } = status;
    const { judgement, playing } = more;
    for (const part of this.root.querySelectorAll<HTMLElement>("[data-mode]"))
      part.hidden = !part.dataset.mode?.includes(mode);
    this.get("bar").hidden = false;
    Object.assign(this.get("scrub"), { max: steps, value: step });
    this.get("count").textContent = `${step} / ${steps}`;
    this.button("autoplay")
      .querySelector("path")
      ?.setAttribute("d", playing ? "M7 4v12M13 4v12" : ICONS.autoplay);
    this.button("solution").ariaPressed = String(status.thread);
    this.button("fog").ariaPressed = String(status.fog);

    const unfinished = step < steps && !playing && status.judgeable;
    this.say("mode", mode === "play" ? steps > 0 && "Watch it grow" : unfinished ? `Walk step ${step}` : "Walk it");
    this.get("mode").className = mode === "play" ? "" : "main";

    const faulty = judgement && judgement.verdict !== "safe" && judgement.text;
    const help = HOW_TO_WALK + (more.hexes ? HOW_TO_WALK_HEXES : "");
    const captions = {
      steps: made?.caption ?? "Before the first step.",
      play: (game?.moves && more.summary) || help,
      view: more.summary,
    };
    this.get("caption").textContent = [mode === "steps" || !faulty ? captions[mode] : "", faulty || ""]
      .join(" ")
      .trim();
    this.say("prove", judgement && VERDICTS[judgement.verdict]);
    this.get("prove").title = `${judgement?.text} Press to watch it played.`;
    this.say("culprit", judgement?.culprit != null && `Since step ${judgement.culprit}`);

    this.button("open").hidden = !game?.puzzle || game.puzzle.seed !== null;
    this.button("leave").hidden = !game?.puzzle?.seed;
    const pad =
      mode === "play" ? "A open or leave · B undo · X hint · LB fog · RB solution" : "LB RB step · A play or pause";
    this.get("pad").textContent = `${pad} · ${PAD_HELP}`;
  }

  /** The clock, the moves and what is in hand, or the generator's gauges at a step. */
  hud({ game, shortest, gauges }: Status, styleOf: (key: string) => KeyStyle): void {
    const chip = (...parts: (string | Node)[]): HTMLElement => {
      const element = Object.assign(document.createElement("span"), { className: "chip" });
      element.append(...parts);
      return element;
    };
    const keyChip = (key: string): HTMLElement => {
      const { label, color, lettering } = styleOf(key);
      const badge = Object.assign(document.createElement("b"), { textContent: label });
      Object.assign(badge.style, { background: color, color: lettering });
      return chip(badge, key);
    };
    const gauge = (left: number, size: number): string =>
      size > 12 ? `${left}/${size}` : "●".repeat(left) + "○".repeat(size - left);
    const texts = gauges.map(({ name, left, size }) => `${name} ${gauge(left, size)}`);
    if (game) {
      const seconds = Math.floor(game.milliseconds / 1000);
      if (game.timeLimit) texts.push(game.outOfTime ? "Time is up" : `${clock(game.timeLimit - seconds)} left`);
      texts.push(counted(game.moves, "move"));
      if (shortest !== null) texts.push(`shortest ${shortest}`, clock(seconds));
      if (game.collected.length) texts.push(counted(game.collected.length, "treasure"));
      if (game.smallKeys) texts.push(counted(game.smallKeys, "small key"));
      if (game.keys.length > 8) texts.push(counted(game.keys.length - 8, "earlier key"));
      texts.push(...new Set(game.tools));
    }
    this.get("hud").replaceChildren(...texts.map((text) => chip(text)), ...(game?.keys.slice(-8).map(keyChip) ?? []));
  }

  /** Shows how a game has ended, and returns that in words. */
  result(game: GameState, shortest: number | null, offersNext: boolean): string {
    const late = game.outOfTime && !game.finished;
    const headline = late ? "Time is up" : game.finished ? "You made it" : "Goal reached";
    const moves = counted(game.moves, "move");
    const haul =
      game.finished || late
        ? `Treasure brought out: ${game.broughtOut}.`
        : "Carry your treasure back out by the hatch.";
    const score =
      shortest === null
        ? `${moves}. ${game.collected.length || game.timeLimit ? haul : ""}`
        : `${moves} in ${clock(game.milliseconds / 1000)}. The shortest way takes ${shortest}.`;
    this.say("headline", headline);
    this.say("score", score);
    this.button("reroll").hidden = !offersNext;
    this.get("result").hidden = false;
    return `${headline}. ${score}`;
  }
}
