import type { Status } from "../clew.js";
import { make } from "../markup.js";
import { chipsOf } from "./hud.js";
import { Legend } from "./legend.js";
import type { Session } from "./session.js";
import styles from "./shell.css";
import { ICONS, shell } from "./shell.js";
import { captionOf, padHelp, resultOf } from "./words.js";

/** Everything in the shadow tree but the picture. */
export class Panel {
  readonly root: ShadowRoot;
  readonly legend: Legend;
  #toastTimer = 0;
  #mode = "";
  #hasEnded = false;

  constructor(host: HTMLElement) {
    this.root = host.attachShadow({ mode: "open" });
    this.root.append(...shell());
    this.legend = new Legend(this.get("legend"), this.button("legend"));
  }

  /** A sheet can be used only in the document whose window made it. */
  adoptStyles(): void {
    const view = this.root.ownerDocument.defaultView;
    if (!view) return;
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(styles);
    this.root.adoptedStyleSheets = [sheet];
  }

  get<Kind extends HTMLElement>(id: string): Kind {
    return this.root.getElementById(id) as Kind;
  }

  button(name: string): HTMLElement {
    return this.root.querySelector(`[name=${name}]`) as HTMLElement;
  }

  /** Shows a part, or a button, with this text; or hides it if there is none. */
  say(name: string, text: string | false | undefined): void {
    Object.assign(this.get(name) ?? this.button(name), { hidden: !text, textContent: text || "" });
  }

  announce(text: string): void {
    const live = this.get("live");
    // The same words again would not be spoken.
    live.textContent = live.textContent === text ? `${text}\u00a0` : text;
  }

  toast(text: string): void {
    clearTimeout(this.#toastTimer);
    this.say("toast", text);
    if (text) this.#toastTimer = window.setTimeout(() => this.say("toast", ""), 2500 + 40 * text.length);
  }

  /** Hides all that belongs to a level, and shows the element's children in its place. */
  clear(): void {
    for (const name of ["bar", "strip", "tools", "result"]) this.get(name).hidden = true;
    this.get("fallback").hidden = false;
    this.legend.hide();
    this.toast("");
  }

  progress(percent: number | null): void {
    this.get("busy").hidden = percent === null;
    this.get<HTMLProgressElement>("progress").value = percent ?? 0;
  }

  showResult(shown: boolean): void {
    this.get("result").hidden = !shown;
    this.button("result").hidden = shown || !this.#hasEnded;
  }

  render(session: Session): void {
    const { status, judgement } = session;
    const { mode } = status;
    for (const part of this.root.querySelectorAll<HTMLElement>("[data-mode]"))
      part.hidden = !part.dataset.mode?.includes(mode);
    this.get("bar").hidden = this.get("tools").hidden = false;
    this.get("fallback").hidden = true;
    if (mode !== this.#mode && !this.legend.card.hidden) this.legend.fill(session);
    this.#mode = mode;

    this.get("caption").textContent = captionOf(status, session.summary, judgement);
    const verdict = session.proofSpent === undefined ? judgement?.label : `Proving, ${session.proofSpent}%: stop`;
    const hasPlay = judgement?.verdict === "safe" || judgement?.verdict === "trap";
    this.get("verdict").textContent = verdict ?? "";
    const title = `${judgement?.text ?? ""}${hasPlay ? " Press to watch it played." : ""}`;
    Object.assign(this.button("prove"), { hidden: !verdict, title });
    this.say("culprit", judgement?.culprit != null && `Since step ${judgement.culprit}`);
    this.button("solution").ariaPressed = String(status.thread);
    this.button("fog").ariaPressed = String(status.fog);
    Object.assign(this.button("distances"), {
      hidden: status.distances === null,
      ariaPressed: String(status.distances),
    });
    this.button("toggle-fit").ariaPressed = String(session.screen.isFitted());
    this.get("pad").textContent = padHelp(status);
    this.#renderSteps(status, session.playing);
    this.#renderGame(session);
  }

  #renderSteps({ mode, step, steps, judgeable, milestones }: Status, playing: boolean): void {
    Object.assign(this.get("scrub"), { max: steps, value: step });
    this.get("count").textContent = `${step} / ${steps}`;
    const marks = milestones.map((milestone, index) => {
      const mark = make("span", { title: `${index + 1}. ${milestone.name}` });
      mark.style.left = `${(100 * milestone.step) / steps}%`;
      return mark;
    });
    this.get("milestones").replaceChildren(...marks);
    this.button("autoplay")
      .querySelector("path")
      ?.setAttribute("d", playing ? ICONS.pause : ICONS.autoplay);
    const unfinished = step < steps && !playing && judgeable;
    this.say("mode", mode === "play" ? steps > 0 && "Watch it grow" : unfinished ? `Walk step ${step}` : "Walk it");
    this.button("mode").className = mode === "play" ? "" : "main";
  }

  #renderGame({ status, keyStyle, host }: Session): void {
    const { game, demo } = status;
    const chips = chipsOf(status, keyStyle);
    this.get("hud").replaceChildren(...chips);
    this.get("strip").hidden = !chips.length;
    // Where there is a strip, it need not cover the map.
    const [release, place] = [this.button("release"), this.get(game ? "strip" : "stage")];
    if (release.parentElement !== place) place.append(release);
    this.button("open").hidden = demo || !game?.puzzle || game.puzzle.seed !== null;
    this.button("leave").hidden = !game?.puzzle?.seed;
    this.say("end-demo", demo && (status.gameNumber === null ? "Let me try" : "Back to my game"));
    this.#hasEnded = !demo && Boolean(game?.won || game?.outOfTime);
    this.showResult(this.#hasEnded && !this.get("result").hidden);
    const { headline, score } = resultOf(status);
    this.get("headline").textContent = headline;
    this.get("score").textContent = score;
    this.button("reroll").hidden = !host.hasAttribute("standalone");
  }
}
