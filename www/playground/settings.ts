// The settings of play and theme. An address, or a saved game, overrides what this browser remembers.
import type { Scope } from "../clew.js";
import type { ClewLevel } from "../clew-element.js";
import { byId } from "./dom.js";
import type { Values } from "./state.js";
import { readRecord, writeRecord } from "./store.js";

const token = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export class Settings {
  /** Their first options are the defaults. */
  readonly #selects = [...byId("settings").querySelectorAll("select")];
  readonly #defaults: Values = Object.fromEntries(this.#selects.map(({ name, options }) => [name, options[0].value]));
  readonly #visit = token();
  #remembered: Values;

  constructor(readonly embedded: boolean) {
    if (embedded) this.#defaults.timer = "off";
    this.#remembered = { player: token(), ...(embedded ? {} : readRecord("settings")) };
  }

  read(query: Values): Values {
    const settings: Values = { player: this.#remembered.player };
    for (const { name, options } of this.#selects) {
      const value = (query[name] ?? this.#remembered[name] ?? "").trim().toLowerCase();
      settings[name] = [...options].some((option) => option.value === value) ? value : this.#defaults[name];
    }
    // Who plays has to be the same on the next visit.
    if (settings.scope === "player") this.remember({});
    return settings;
  }

  /** Those of the saved game that the element has just opened. */
  ofGame(settings: Values, element: ClewLevel): Values {
    const { puzzleSize, scope, player, timer } = element.settings;
    return {
      ...settings,
      timer: timer ? "on" : "off",
      puzzle: `${puzzleSize}`,
      scope: `${scope}`,
      player: `${player}`,
    };
  }

  remember(changes: Values): void {
    this.#remembered = { ...this.#remembered, ...changes };
    if (!this.embedded) writeRecord("settings", this.#remembered);
  }

  /** Those that someone would not get without being told, in this browser or another. */
  forAddress(settings: Values): Values {
    const isUsual = (name: string): boolean =>
      settings[name] === this.#defaults[name] && settings[name] === (this.#remembered[name] ?? settings[name]);
    return Object.fromEntries(
      this.#selects.filter(({ name }) => !isUsual(name)).map(({ name }) => [name, settings[name]]),
    );
  }

  apply(settings: Values, element: ClewLevel): void {
    const { timer, puzzle, scope, player, theme } = settings;
    for (const select of this.#selects) select.value = settings[select.name];
    element.configure({
      timer: timer === "on",
      puzzleSize: Number(puzzle),
      scope: scope as Scope,
      player,
      visit: this.#visit,
    });
    element.setAttribute("theme", theme);
    document.documentElement.dataset.theme = theme;
  }
}
