// What the page knows of generators, all of it from what they declare.
import { type ClewError, core, type Field, type FileKind, type Generator, generators } from "../clew.js";
import { type Values, without } from "./state.js";

let table: Generator[] | undefined;

/** It never changes, and every change of the state asks for it. */
export function allGenerators(): Generator[] {
  table ??= generators();
  return table;
}

export function generatorNamed(name = ""): Generator | undefined {
  return allGenerators().find((generator) => generator.name === name.trim().toLowerCase());
}

/** The names that a recipe of this generator may have. */
export function fieldNames(generator: string): string[] {
  return ["generator", ...(generatorNamed(generator)?.fields.map(({ name }) => name) ?? [])];
}

export const formatOf = (field: Field): FileKind | undefined => (field.type === "json" ? field.format : undefined);

/** A generator's field that holds a file of the user's own, if it has one. */
export function fileField(generator?: string): Field | undefined {
  return generatorNamed(generator)?.fields.find(formatOf);
}

/** Whether a generator lays out a design of the user's own, which is then what its tab is about. */
export function isDesign(generator?: string): boolean {
  const field = fileField(generator);
  return field !== undefined && formatOf(field) === "clew-level";
}

/** Its name, or an empty one. */
export const fileFieldName = (generator?: string): string => fileField(generator)?.name ?? "";

export const hasOwnFile = (recipe: Values): boolean => fileFieldName(recipe.generator) in recipe;

/** With its defaults filled in. Throws if it is refused. */
const completed = (recipe: Values): object => core().RawClew.completeRecipe(JSON.stringify(recipe));

/** Why it is refused, if it is. */
export function faultOfRecipe(recipe: Values): ClewError | undefined {
  try {
    completed(recipe);
  } catch (error) {
    return error as ClewError;
  }
}

/** The names of all the fields that hold files. */
export function fileFieldNames(): string[] {
  return allGenerators().flatMap(({ name }) => fileField(name)?.name ?? []);
}

/** The names of all the fields that hold a figure's name, or rows of one's own. */
export function rowsFieldNames(): string[] {
  return allGenerators().flatMap(({ fields }) => fields.filter(({ type }) => type === "rows").map(({ name }) => name));
}

/** Whether the value of such a field is rows. */
export const areRows = (value = ""): boolean => value.startsWith("[");

/** The field of a recipe that a refusal is about. */
export function refusedField({ path }: Partial<ClewError>): string | undefined {
  const [source, field] = path?.split(".") ?? [];
  return source === "recipe" ? field : undefined;
}

/** Whether a number in a recipe is other than Clew would have filled in. */
function isTyped(recipe: Values, name: string): boolean {
  if (generatorNamed(recipe.generator)?.fields.find((field) => field.name === name)?.type !== "number") return false;
  try {
    const usual: Record<string, unknown> = { ...completed(without(recipe, name)) };
    return String(usual[name]) !== recipe[name];
  } catch {
    return false;
  }
}

/** A recipe with one field changed, less the fields that it resets and any that no longer fits. */
export function amended(recipe: Values, name: string, value: string): Values {
  const changed: Values = { generator: allGenerators()[0].name, ...recipe, [name]: value };
  const field = generatorNamed(changed.generator)?.fields.find((each) => each.name === name);
  for (const reset of field?.resets ?? []) if (!isTyped(recipe, reset)) delete changed[reset];
  if (field?.type === "rows" && !value) delete changed[name];
  // A new loop could cut the way between ends that were found before it down to a move or two.
  if (name === "braid" && Number(value) > 0 && (changed.ends ?? "longest") === "longest") changed.ends = "farthest";
  const unfit = refusedField(faultOfRecipe(changed) ?? {});
  if (unfit && unfit !== name && unfit !== "generator") delete changed[unfit];
  return changed;
}
