import { core } from "./api/core.js";
import { checkOptions } from "./api/errors.js";
import { type FileText, recipeText, textOf } from "./api/files.js";
import { Game } from "./api/game.js";
import { once } from "./api/handle.js";
import { Level, type Source } from "./api/level.js";
import { inquire, inSlices, type Watching } from "./api/slices.js";
import type * as T from "./types.js";

export { init, memoryBytes } from "./api/core.js";
export type { ClewError } from "./api/errors.js";
/** @internal */
export * from "./api/internal.js";
export type { Tiles } from "./api/level.js";
export type * from "./types.js";
export { type FileText, Game, Level };

/** A recipe in which each field that holds a file may hold its bytes. */
type Given<Recipe> = Recipe extends unknown
  ? { [Name in keyof Recipe]: Extract<Recipe[Name], object> extends never ? Recipe[Name] : Recipe[Name] | FileText }
  : never;
type RoomsRecipe = Exclude<T.Recipe, T.MazeRecipe>;

function recipeSource(recipe: string): Source {
  return { make: () => core().RawLevel.generate(recipe), length: recipe.length };
}

/** Builds the level of a recipe, given as an object or as JSON. */
export function generate(recipe: T.MazeRecipe): Level<T.MazeJSON>;
export function generate(recipe: Given<RoomsRecipe>): Level<T.PlanJSON>;
export function generate(recipe: Given<T.Recipe> | FileText): Level;
export function generate(recipe: unknown): Level {
  const source = recipeSource(recipeText(recipe));
  return new Level(source.make(), source);
}

/** As `generate`, but in slices, so that a page stays responsive and can show progress or cancel. */
export function generateAsync(recipe: T.MazeRecipe, watching?: Watching): Promise<Level<T.MazeJSON>>;
export function generateAsync(recipe: Given<RoomsRecipe>, watching?: Watching): Promise<Level<T.PlanJSON>>;
export function generateAsync(recipe: Given<T.Recipe> | FileText, watching?: Watching): Promise<Level>;
export async function generateAsync(recipe: unknown, watching: Watching = {}): Promise<Level> {
  checkOptions(watching, ["signal", "onProgress"]);
  const text = recipeText(recipe);
  const job = core().RawJob.begin(text);
  await inSlices(job, watching);
  return new Level(job.finish(), recipeSource(text));
}

/** Proves a graph, in DOT or JSON, or a level, with no layout. */
export function prove(graph: FileText | object, options: T.ProofOptions = {}): T.Proof {
  return core().RawInquiry.ofFile(textOf(graph, "graph"), false, JSON.stringify(options)).finish();
}

/** Says what is wrong with a graph or a level, or may be, and why. */
export function review(graph: FileText | object, options: T.ProofOptions = {}): T.Finding[] {
  return core().RawInquiry.ofFile(textOf(graph, "graph"), true, JSON.stringify(options)).finish();
}

/** As `prove`, but in slices. Its progress is the share of its budget that is spent. */
export function proveAsync(graph: FileText | object, options: T.ProofOptions & Watching = {}): Promise<T.Proof> {
  return inquire((given) => core().RawInquiry.ofFile(textOf(graph, "graph"), false, given), options);
}

/** As `review`, but in slices. */
export function reviewAsync(graph: FileText | object, options: T.ProofOptions & Watching = {}): Promise<T.Finding[]> {
  return inquire((given) => core().RawInquiry.ofFile(textOf(graph, "graph"), true, given), options);
}

/** Reads a level from its file. It is checked, never regenerated, and has no steps. */
export function load(file: FileText | object): Level {
  const text = textOf(file, "level");
  const source = { make: () => core().RawLevel.load(text), length: text.length };
  return new Level(source.make(), source);
}

/** Goes on with a saved game, on the level that the save holds. */
export function resume(saved: FileText | object): Game {
  const text = textOf(saved, "save");
  const source = { make: () => once(core().RawGame.resume(text), (game) => game.level()), length: text.length };
  return new Game(core().RawGame.resume(text), source);
}

/** A puzzle book of labyrinths, as one HTML file to print. */
export function book(options?: T.BookOptions): string {
  return core().RawClew.book(JSON.stringify(options ?? {}));
}

/** Which of Clew's files this is. */
export function fileKind(file: FileText | object): T.FileKind {
  return core().RawClew.fileKind(textOf(file, "file"));
}

/** Unreal's `FCrc::StrCrc32` of the ASCII-lowercased text, unsigned. */
export function seedNumber(seed: string | number): number {
  return core().RawClew.seedNumber(String(seed));
}

/** The seed of a pickup's labyrinth. */
export function pickupSeed(pickup: T.Pickup): string {
  const fresh = pickup?.scope?.toLowerCase?.() === "attempt" ? { attempt: pickup.attempt ?? Math.random() } : {};
  return core().RawClew.pickupSeed(JSON.stringify({ ...pickup, ...fresh }));
}

/** The built-in grammars, in the form that a recipe's `rules` takes. */
export function presets(): Record<T.Preset, T.Grammar> {
  return core().RawClew.presets();
}

/** The built-in piece library, in the form that a recipe's `pieces` takes. */
export function pieces(): T.Pieces {
  return core().RawClew.pieces();
}

/** Each generator, with the fields of its recipes and their defaults. */
export function generators(): T.Generator[] {
  return core().RawClew.generators();
}

/** @internal */
export { nextTask } from "./api/slices.js";
