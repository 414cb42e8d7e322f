// All that the playground knows. The address, the history, the element and the controls follow from it.
import type { RawLevel } from "../../target/bindings/clew.js";
import type { ClewError, Level } from "../clew.js";

export type Values = Record<string, string>;

/** The text in the editor, once the visitor has made it their own. */
export interface Draft {
  generator: string;
  text: string;
  /** Its name in the store. */
  slot: string;
  /** The preset that it began as. */
  preset?: string;
  /** Whether the level was made from this very text. */
  applied: boolean;
  /** Until it is applied: the draft that the level was made from, if any. */
  before?: Draft;
  /** Why it could not be applied. */
  fault?: Partial<ClewError>;
}

export interface State {
  /** Complete, unless it was refused. For a level from a file, the one that it holds, or held before it was edited. */
  recipe: Values;
  /** For a level that is not grown from its recipe: its address as `src`, or its text as `level`. */
  file?: Values;
  /** The element's attributes that are named in `VIEW`. */
  view: Values;
  settings: Values;
  editing: boolean;
  /** Whether the level is an edit of the one that Back leads to. */
  isEdit?: boolean;
  /** Whether Forward leads to an edit of it. */
  hasEditAhead?: boolean;
  draft?: Draft;
  /** The slots of the games on this level, by the steps that they are played at. */
  games: Values;
}

/** A level that has been edited here. */
export interface Edited {
  level: string;
  /** What its tab's controls hold, for the next level. */
  recipe: Values;
}

export const VIEW = ["mode", "step", "fog", "solution", "distances", "fit", "controls"];

export function only(values: Values, names: string[]): Values {
  return Object.fromEntries(names.filter((name) => name in values).map((name) => [name, values[name]]));
}

export function without(values: Values, ...names: string[]): Values {
  return Object.fromEntries(Object.entries(values).filter(([name]) => !names.includes(name)));
}

export function recipeOf(level: Level): Values {
  const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  return Object.fromEntries(
    Object.entries(level.recipe ?? (level.raw as RawLevel).recipeSinceEdits() ?? {}).map(([name, value]) => [
      name,
      asText(value),
    ]),
  );
}
