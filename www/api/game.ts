import type { RawGame } from "../../target/bindings/clew.js";
import type * as T from "../types.js";
import { textOf } from "./files.js";
import { Handle, once, type Shelve } from "./handle.js";
import { Level, type Source } from "./level.js";

/** A game is put away as its moves, and replayed on its level. */
function shelveOn(source?: Source): Shelve {
  return (raw) => {
    const snapshot = source && (raw as RawGame).snapshot();
    return snapshot ? () => once(source.make(), (level) => level.restore(snapshot)) : undefined;
  };
}

export class Game extends Handle {
  readonly #source?: Source;

  /** @internal `source` is that of its level. */
  constructor(raw: RawGame, source?: Source) {
    super(raw, shelveOn(source), source?.length ?? 0);
    this.#source = source;
  }

  get #game(): RawGame {
    return this.raw as RawGame;
  }

  get level(): Level {
    return new Level(this.#game.level(), this.#source);
  }

  get state(): T.GameState {
    return this.#game.state();
  }

  /** The moves so far, which replay this walk on a new game. */
  get moves(): T.Direction[] {
    return this.#game.moves();
  }

  /** Steps one cell. On hexes, it takes the nearest open direction. */
  move(direction: T.Direction): T.Outcome {
    return this.#game.go(String(direction));
  }

  undo(): boolean {
    return this.#game.undo();
  }

  restart(): void {
    this.#game.restart();
  }

  /** The next move of a winning walk; `null` if the game is won, or can no longer be. */
  hint(): T.Direction | null {
    return this.#game.hint() ?? null;
  }

  /** The player's surroundings in words. */
  describe(): string {
    return this.#game.describe();
  }

  /** The text of a save file, which holds the level too. */
  save(): string {
    return this.#game.save();
  }

  /** Lets time pass, by whole milliseconds or parts of one. A game has no clock of its own. */
  tick(milliseconds: number): void {
    this.#game.tick(milliseconds);
  }

  configure(settings: T.Settings): void {
    this.#game.configure(textOf(settings, "settings"));
  }

  /** Opens the labyrinth of a treasure in this room. Moves go to it until it is solved or left. */
  openPuzzle(): boolean {
    return this.#game.openPuzzle();
  }

  leavePuzzle(): boolean {
    return this.#game.leavePuzzle();
  }
}
