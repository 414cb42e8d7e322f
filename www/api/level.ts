import type { RawLevel } from "../../target/bindings/clew.js";
import type * as T from "../types.js";
import { core } from "./core.js";
import { type FileText, textOf } from "./files.js";
import { Game } from "./game.js";
import { Handle, once } from "./handle.js";
import { inquire, type Watching } from "./slices.js";

/** @internal Where a level came from: a way to make it again, and the length of the text that this holds. */
export interface Source {
  make(): RawLevel;
  length: number;
}

export interface Tiles extends T.TilePlaces {
  /** Row by row: 0 nothing, 1 floor, 2 wall, 3 door. */
  tiles: Uint8Array;
  /** The room of each floor tile; -1 for corridors, labyrinths and all else. */
  rooms: Int32Array;
}

export class Level<JSONForm extends T.LevelJSON = T.LevelJSON> extends Handle {
  readonly #source?: Source;

  /** @internal */
  constructor(raw: RawLevel, source?: Source) {
    super(raw, () => source?.make, source?.length ?? 0);
    this.#source = source;
  }

  get #level(): RawLevel {
    return this.raw as RawLevel;
  }

  /** How many steps built it; none if it was loaded. */
  get steps(): number {
    return this.#level.steps();
  }

  /** Its complete recipe, if it has one. */
  get recipe(): T.Recipe | null {
    return this.#level.recipe();
  }

  get grid(): T.Grid {
    return this.#level.grid();
  }

  /** The shape of its cells. Only a labyrinth's can be other than its grid's. */
  get cells(): T.Cells {
    return this.#level.cells();
  }

  /** @internal Otherwise it is a labyrinth. */
  get hasRooms(): boolean {
    return this.#level.hasRooms();
  }

  /** The `level` of its pickups' seeds. */
  get key(): string {
    return this.#level.key();
  }

  /** Faults that do not stop play, such as two pickups with one persistence key. */
  get warnings(): string[] {
    return this.#level.warnings();
  }

  toJSON(): JSONForm {
    return this.#level.toJSON() as JSONForm;
  }

  /** The wall bits of a whole rectangle of squares, row by row: north 1, east 2, south 4, west 8. The array is the caller's own. */
  walls(): Uint8Array {
    return this.#level.walls();
  }

  /** A labyrinth's cells and passages, whatever their shape. */
  graph(): T.MazeGraph {
    return this.#level.graph();
  }

  /** Its figures, such as the length of its route and the forks on it. */
  stats(): T.Stats {
    return this.#level.stats();
  }

  /** The index of the room at a cell; `null` for a corridor, a labyrinth or no floor at all. */
  roomAt(cell: Readonly<T.Cell>): number | null {
    return this.#level.roomAt(cell?.[0], cell?.[1]) ?? null;
  }

  /** The number that maps and keys give each room; `null` for one with no floor. */
  roomNumbers(): (number | null)[] {
    return this.#level.roomNumbers();
  }

  /** One of its steps, counted from 1. */
  step(number: number): T.Step {
    return this.#level.step(number);
  }

  /** Its JSON after so many steps. */
  at(steps: number): JSONForm {
    return once(this.#level.at(steps ?? Number.NaN), (then) => then.toJSON() as JSONForm);
  }

  prove(options: T.ProofOptions = {}): T.Proof {
    return core().RawInquiry.ofLevel(this.#level, false, JSON.stringify(options)).finish();
  }

  /** What is wrong with it, or may be, and why. */
  review(options: T.ProofOptions = {}): T.Finding[] {
    return core().RawInquiry.ofLevel(this.#level, true, JSON.stringify(options)).finish();
  }

  /** As `prove`, but in slices. Its progress is the share of its budget that is spent. */
  proveAsync(options: T.ProofOptions & Watching = {}): Promise<T.Proof> {
    return inquire((given) => core().RawInquiry.ofLevel(this.#level, false, given), options);
  }

  /** As `review`, but in slices. */
  reviewAsync(options: T.ProofOptions & Watching = {}): Promise<T.Finding[]> {
    return inquire((given) => core().RawInquiry.ofLevel(this.#level, true, given), options);
  }

  /** A new level with these changes, each made on the result of the last. It has no recipe and no steps. */
  edit(edits: T.Edit[] | FileText): Level<T.PlanJSON> {
    const edited = this.#level.edit(textOf(edits, "edits"));
    const text = edited.export("json", "{}");
    return new Level(edited, { make: () => core().RawLevel.load(text), length: text.length });
  }

  /** For a graph that was laid out: the `places` that would keep its rooms where they are. */
  places(): T.RoomPlace[] {
    return this.#level.places();
  }

  /** The moves that play the proof's `route` or `trap`, if it has one. */
  moves(walk: "route" | "trap" = "route"): T.Direction[] | null {
    return this.#level.moves(String(walk));
  }

  /** Which key opens which area, in an order that they can be opened in. */
  flow(): T.Area[] {
    return this.#level.flow();
  }

  /** For a generated dungeon: how often each rule fired, and why one did not. */
  report(): T.RuleReport[] {
    return this.#level.report();
  }

  /** For a generated dungeon: what a recipe's `choices` could name for a step. */
  offers(step: number): T.Offer[] {
    return this.#level.offers(step);
  }

  /** A sentence on what its generator made. */
  summary(): string {
    return this.#level.summary();
  }

  export(format: T.Format, options?: T.ExportOptions): string {
    return this.#level.export(String(format), JSON.stringify(options ?? {}));
  }

  /** The file name of the picture that a `tiled` or `tmx` export with these options needs beside it. */
  tileset(options?: T.ExportOptions): string {
    return this.#level.tileset(JSON.stringify(options ?? {}));
  }

  /** A level on squares as tiles, with walls one tile thick. The arrays are the caller's own. */
  tiles(options?: T.TileOptions): Tiles {
    const [places, tiles, rooms] = this.#level.tiles(JSON.stringify(options ?? {}));
    return { ...places, tiles, rooms };
  }

  /** Begins a game, or goes on with a saved game of this level. */
  play(saved?: FileText | object | null): Game {
    const raw = saved == null ? this.#level.play() : this.#level.resume(textOf(saved, "save"));
    return new Game(raw, this.#source);
  }
}
