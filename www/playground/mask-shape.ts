// A mask's rows from a picture, and from one kind of cell to another. The canvas does the scaling.
import { core } from "../clew.js";
import { make } from "../markup.js";
import { contextOf } from "./dom.js";
import { areRows } from "./fields.js";
import type { Values } from "./state.js";

/** The fewest cells each way in which a figure can be told, and as many for a picture. */
const FIGURE = 21;
const PICTURE = 48;
/** A finer grid could not be painted on. */
export const FINEST = 256;
/** How much wider than high a column is against a row. */
const ASPECTS: Record<string, number> = { hex: 1.155, triangle: 0.577 };
export const aspectOf = ({ cells }: Values): number => ASPECTS[cells] ?? 1;

/** A labyrinth's recipe with cells that take a mask, and enough of them. */
export function figured(recipe: Values, side = FIGURE): Values {
  const maze: Values = recipe.generator === "maze" ? { ...recipe } : { generator: "maze", seed: recipe.seed ?? "clew" };
  if (maze.cells === "polar") maze.cells = "square";
  if (Math.min(Number(maze.columns ?? 0), Number(maze.rows ?? 0)) >= (side * 2) / 3) return maze;
  return { ...maze, columns: String(Math.round(side / aspectOf(maze))), rows: String(side) };
}

export function largestPatch({ data, width }: ImageData, { cells = "square" }: Values): string[] {
  return core().RawClew.maskOfPicture(new Uint8Array(data.buffer), width, cells);
}

export const isCell = (sign = "."): boolean => !/[.\s]/.test(sign);

/** A pixel for each sign. */
export function paint(canvas: HTMLCanvasElement, cells: (string | string[])[]): HTMLCanvasElement {
  const width = Math.min(FINEST, Math.max(1, ...cells.map((row) => row.length)));
  const context = contextOf(Object.assign(canvas, { width, height: Math.min(FINEST, cells.length) }));
  for (const [y, row] of cells.slice(0, FINEST).entries())
    for (const [x, sign] of [...row].entries()) if (isCell(sign)) context.fillRect(x, y, 1, 1);
  return canvas;
}

function patchAt(picture: CanvasImageSource, [width, height]: number[], recipe: Values): string[] {
  const context = contextOf(make("canvas", { width, height }));
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, width, height);
  return largestPatch(context.getImageData(0, 0, width, height), recipe);
}

function cropped(rows: string[]): string[] {
  const used = rows.filter((row) => row.includes("#"));
  const left = Math.min(...used.map((row) => row.indexOf("#")));
  const right = Math.max(...used.map((row) => row.lastIndexOf("#")));
  return used.map((row) => row.slice(left, right + 1));
}

const sizeOf = (wide: number, longest: number): number[] =>
  [Math.min(1, wide), Math.min(1, 1 / wide)].map((share) => Math.ceil(longest * share));

/** The shape is found at a fine grain first, so that it can fill the labyrinth whatever margins it had. */
export async function maskOf(picture: File, recipe: Values): Promise<string[]> {
  const image = make("img", { src: URL.createObjectURL(picture) });
  try {
    await image.decode();
  } catch {
    throw new Error("this browser cannot read it as a picture");
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const shape = cropped(patchAt(image, sizeOf(image.naturalWidth / image.naturalHeight, FINEST), {}));
  if (!shape.length) throw new Error("it has no shape in it");
  const longest = Math.min(FINEST, Math.max(PICTURE, Number(recipe.columns), Number(recipe.rows)));
  const size = sizeOf(shape[0].length / shape.length / aspectOf(recipe), longest);
  return patchAt(paint(make("canvas", {}), shape), size, recipe);
}

/** A recipe made ready for other cells. Triangles are narrow, so a shape takes more of them to keep its proportions. */
export function fittedTo(recipe: Values, cells: string): Values {
  if (!recipe.mask || cells === "polar" || ![recipe.cells, cells].includes("triangle")) return recipe;
  const columns = Math.round((Number(recipe.columns) * aspectOf(recipe)) / aspectOf({ cells }));
  if (Math.max(columns, Number(recipe.columns), Number(recipe.rows)) > FINEST) return recipe;
  if (!areRows(recipe.mask)) return { ...recipe, columns: String(columns) };
  const shape = paint(make("canvas", {}), JSON.parse(recipe.mask));
  return { ...recipe, mask: JSON.stringify(patchAt(shape, [columns, shape.height], { cells })) };
}

/** Whether a file is rows of the usual signs. */
export const isMaskText = (text: string): boolean => /^[#XxOo*@.\s]+$/.test(text) && /\S/.test(text);
