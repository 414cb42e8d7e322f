import instantiate, * as wasm from "../target/bindings/clew.js";
import type * as T from "./types.js";

export type * from "./types.js";

let loading: Promise<unknown> | undefined;
let memory: WebAssembly.Memory | undefined;

/** Loads the wasm, once. It is looked for beside this file, unless `source` gives its address or its bytes. */
export async function init(source?: string | URL | BufferSource): Promise<void> {
  loading ??= (async () => {
    const from = source ?? new URL("./clew.wasm", import.meta.url);
    // Node cannot fetch a file. Asking for its module this way keeps bundlers from trying to include it.
    const files = from instanceof URL && from.protocol === "file:" && globalThis.process?.getBuiltinModule("node:fs");
    ({ memory } = await instantiate({ module_or_path: files ? files.readFileSync(from) : from }));
  })();
  await loading.catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
}

/** @internal The bindings, for the element. */
export function core(): typeof wasm {
  if (!memory) throw new Error("Clew is not ready: call `await init()` first.");
  return wasm;
}

/** How large the wasm's memory has grown. It never shrinks, but what is freed is used again. */
export function memoryBytes(): number {
  return memory?.buffer.byteLength ?? 0;
}

function ask<Answer>(topic: string, detail = ""): Answer {
  return JSON.parse(core().ask(topic, detail));
}

function text(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "null");
}

type Freeable = { free(): void };

/** A handle on something in wasm memory. The garbage collector frees it too, in its own time. */
class Handle {
  #raw: Freeable | null;

  /** @internal */
  constructor(raw: Freeable) {
    this.#raw = raw;
  }

  /** @internal */
  get raw(): Freeable {
    if (!this.#raw) throw new Error("This has been freed.");
    return this.#raw;
  }

  /** @internal */
  get live(): boolean {
    return this.#raw !== null;
  }

  /** Gives its memory back now. */
  free(): void {
    this.#raw?.free();
    this.#raw = null;
  }
}

export class Level<JSONForm extends T.LevelJSON = T.LevelJSON> extends Handle {
  get #level(): wasm.RawLevel {
    return this.raw as wasm.RawLevel;
  }

  #ask<Answer>(topic: string, step = 0): Answer {
    return JSON.parse(this.#level.ask(topic, step));
  }

  /** How many steps built it; none if it was loaded. */
  get steps(): number {
    return this.#ask("steps");
  }

  /** Its complete recipe, if it has one. */
  get recipe(): T.Recipe | null {
    return this.#ask("recipe");
  }

  get grid(): T.Grid {
    return this.#ask("grid");
  }

  /** The `level` of its pickups' seeds. */
  get key(): string {
    return this.#ask("key");
  }

  /** Faults that do not stop play, such as two pickups with one persistence key. */
  get warnings(): string[] {
    return this.#level.warnings();
  }

  toJSON(): JSONForm {
    return JSON.parse(this.export("json"));
  }

  /** One of its steps, counted from 1. */
  step(number: number): T.Step {
    return this.#ask("step", number);
  }

  /** Its JSON after so many steps. */
  at(steps: number): JSONForm {
    return this.#ask("at", steps ?? Number.NaN);
  }

  prove(): T.Proof {
    return this.#ask("prove");
  }

  /** The moves that play the proof's `route` or `trap`, if it has one. */
  moves(walk: "route" | "trap" = "route"): T.Direction[] | null {
    return this.#ask(walk === "trap" ? "trap" : "route");
  }

  /** Which key opens which area, in an order that they can be opened in. */
  flow(): T.Area[] {
    return this.#ask("flow");
  }

  /** For a generated dungeon: how often each rule fired, and why one did not. */
  report(): T.RuleReport[] {
    return this.#ask("report");
  }

  /** For a generated dungeon: what a recipe's `choices` could name for a step. */
  offers(step: number): T.Offer[] {
    return this.#ask("offers", step);
  }

  /** A sentence on what its generator made. */
  summary(): string {
    return this.#ask("summary");
  }

  export(format: T.Format): string {
    return this.#level.export(String(format));
  }

  /** Begins a game, or goes on with a saved game of this level. */
  play(saved?: string | object): Game {
    return new Game(this.#level.play(saved == null ? undefined : text(saved)));
  }
}

export class Game extends Handle {
  get #game(): wasm.RawGame {
    return this.raw as wasm.RawGame;
  }

  #act<Answer>(action: string, detail = ""): Answer {
    return JSON.parse(this.#game.act(action, detail));
  }

  get level(): Level {
    return new Level(this.#game.level());
  }

  get state(): T.GameState {
    return this.#act("state");
  }

  /** The moves so far, which replay this walk on a new game. */
  get moves(): T.Direction[] {
    return this.#act("moves");
  }

  /** Steps one cell. On hexes, it takes the nearest open direction. */
  move(direction: T.Direction): T.Outcome {
    return this.#act("move", String(direction));
  }

  undo(): boolean {
    return this.#act("undo");
  }

  restart(): void {
    this.#act("restart");
  }

  /** The next move of a winning walk; `null` if the game is won, or can no longer be. */
  hint(): T.Direction | null {
    return this.#act("hint");
  }

  /** The player's surroundings in words. */
  describe(): string {
    return this.#act("describe");
  }

  /** The text of a save file, which holds the level too. */
  save(): string {
    return this.#game.act("save", "");
  }

  /** Lets time pass. A game has no clock of its own. */
  tick(milliseconds: number): void {
    this.#act("tick", String(Math.round(milliseconds)));
  }

  configure(settings: T.Settings): void {
    this.#act("configure", text(settings));
  }

  /** Opens the labyrinth of a treasure in this room. Moves go to it until it is solved or left. */
  openPuzzle(): boolean {
    return this.#act("open");
  }

  leavePuzzle(): boolean {
    return this.#act("leave");
  }
}

type RoomsRecipe = Exclude<T.Recipe, T.MazeRecipe>;
type Watching = { signal?: AbortSignal; onProgress?: (percent: number) => void };

/** Builds the level of a recipe, given as an object or as JSON. */
export function generate(recipe: T.MazeRecipe): Level<T.MazeJSON>;
export function generate(recipe: RoomsRecipe): Level<T.PlanJSON>;
export function generate(recipe: T.Recipe | string): Level;
export function generate(recipe: T.Recipe | string): Level {
  return new Level(core().RawLevel.generate(text(recipe)));
}

/** How long `generateAsync` works before it lets the page breathe, in milliseconds. */
const SLICE = 12;

/** As `generate`, but in slices, so that a page stays responsive and can show progress or cancel. */
export function generateAsync(recipe: T.MazeRecipe, watching?: Watching): Promise<Level<T.MazeJSON>>;
export function generateAsync(recipe: RoomsRecipe, watching?: Watching): Promise<Level<T.PlanJSON>>;
export function generateAsync(recipe: T.Recipe | string, watching?: Watching): Promise<Level>;
export async function generateAsync(recipe: T.Recipe | string, { signal, onProgress }: Watching = {}): Promise<Level> {
  const job = new (core().RawJob)(text(recipe));
  try {
    let due = performance.now() + SLICE;
    for (let percent = job.advance(); percent !== undefined; percent = job.advance()) {
      if (performance.now() < due) continue;
      onProgress?.(percent);
      await nextTask();
      signal?.throwIfAborted();
      due = performance.now() + SLICE;
    }
    signal?.throwIfAborted();
  } catch (error) {
    job.free();
    throw error;
  }
  return new Level(job.finish());
}

/** Unlike a timer, a message is not delayed, nor throttled in a background tab. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** Reads a level from its JSON. It is checked, never regenerated, and has no steps. */
export function load(json: string | object): Level {
  return new Level(core().RawLevel.load(text(json)));
}

/** Goes on with a saved game, on the level that the save holds. */
export function resume(saved: string | object): Game {
  return new Game(core().RawGame.resume(text(saved)));
}

/** Which of Clew's files a text is. */
export function fileKind(json: string | object): T.FileKind {
  return ask("fileKind", text(json));
}

/** Unreal's `FCrc::StrCrc32` of the ASCII-lowercased text, unsigned. */
export function seedNumber(seed: string | number): number {
  return ask("seedNumber", String(seed));
}

/** The seed of a pickup's labyrinth. */
export function pickupSeed(pickup: T.Pickup): string {
  const fresh = pickup?.scope?.toLowerCase?.() === "attempt" ? { attempt: pickup.attempt ?? Math.random() } : {};
  return ask("pickupSeed", text({ ...pickup, ...fresh }));
}

/** The built-in grammars, in the form that a recipe's `rules` takes. */
export function presets(): Record<T.Preset, T.Grammar> {
  return ask("presets");
}

/** The built-in piece library, in the form that a recipe's `pieces` takes. */
export function pieces(): T.Pieces {
  return ask("pieces");
}

/** Each generator, with the fields of its recipes. */
export function generators(): T.Generator[] {
  return ask("generators");
}
