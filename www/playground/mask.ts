// A labyrinth's mask, painted, typed or taken from a picture.
import { type ClewError, core } from "../clew.js";
import { make } from "../markup.js";
import type { App } from "./app.js";
import { byId, contextOf } from "./dom.js";
import { amended, areRows } from "./fields.js";
import type { Values } from "./state.js";

/** The fewest cells each way in which a figure can be told, and as many for a picture. */
const FIGURE = 21;
const PICTURE = 48;
/** A finer grid could not be painted on. */
const FINEST = 256;
/** How much wider than high a column is against a row. */
const ASPECTS: Record<string, number> = { hex: 1.155, triangle: 0.577 };
const aspectOf = ({ cells }: Values): number => ASPECTS[cells] ?? 1;

/** A labyrinth's recipe with cells that take a mask, and enough of them. */
export function figured(recipe: Values, side = FIGURE): Values {
  const maze: Values = recipe.generator === "maze" ? { ...recipe } : { generator: "maze", seed: recipe.seed ?? "clew" };
  if (maze.cells === "polar") maze.cells = "square";
  if (Math.min(Number(maze.columns ?? 0), Number(maze.rows ?? 0)) >= (side * 2) / 3) return maze;
  return { ...maze, columns: String(Math.round(side / aspectOf(maze))), rows: String(side) };
}

function largestPatch({ data, width }: ImageData, { cells = "square" }: Values): string[] {
  return core().RawClew.maskOfPicture(new Uint8Array(data.buffer), width, cells);
}

async function maskOf(picture: File, recipe: Values): Promise<string[]> {
  const image = make("img", { src: URL.createObjectURL(picture) });
  try {
    await image.decode();
  } catch {
    throw new Error("this browser cannot read it as a picture");
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const wide = image.naturalWidth / image.naturalHeight / aspectOf(recipe);
  const longest = Math.min(FINEST, Math.max(PICTURE, Number(recipe.columns), Number(recipe.rows)));
  const [width, height] = [Math.min(1, wide), Math.min(1, 1 / wide)].map((share) => Math.ceil(longest * share));
  const context = contextOf(make("canvas", { width, height }));
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  return largestPatch(context.getImageData(0, 0, width, height), recipe);
}

function show(app: App, rows: string[]): Promise<Error | undefined> {
  return app.showRecipe(amended(figured(app.latestRecipe), "mask", JSON.stringify(rows)));
}

/** The dialog's text is the mask, and its canvas shows that text. */
const text = (): HTMLTextAreaElement => byId("mask-rows");
const cellsOf = (): string[][] =>
  text()
    .value.split("\n")
    .map((row) => [...row]);
const isCell = (sign = "."): boolean => !/[.\s]/.test(sign);

function write(rows: string[] = cellsOf().map((row) => row.join(""))): void {
  if (text().value !== rows.join("\n")) text().value = rows.join("\n");
  byId("mask-fault").textContent = "";
  byId("mask-mend").hidden = true;
  const cells = cellsOf().slice(0, FINEST);
  const width = Math.min(FINEST, Math.max(1, ...cells.map((row) => row.length)));
  const canvas = Object.assign(byId<HTMLCanvasElement>("mask-canvas"), { width, height: cells.length });
  const context = contextOf(canvas);
  for (const [y, row] of cells.entries())
    for (const [x, sign] of row.entries()) if (isCell(sign)) context.fillRect(x, y, 1, 1);
  for (const [name, count] of Object.entries({ columns: width, rows: cells.length }))
    canvas.style.setProperty(`--${name}`, String(count));
}

/** A stroke paints if it begins off the mask, and rubs out if it begins on it. */
function paintByPointer(canvas: HTMLCanvasElement): void {
  const spotOf = ({ offsetX, offsetY }: PointerEvent): number[] => [
    Math.floor((offsetX / canvas.clientWidth) * canvas.width),
    Math.floor((offsetY / canvas.clientHeight) * canvas.height),
  ];
  canvas.onpointerdown = (first) => {
    const cells = cellsOf();
    let [x, y] = spotOf(first);
    const sign = isCell(cells[y]?.[x]) ? "." : "#";
    const reach = byId<HTMLInputElement>("mask-broad").checked ? [-1, 0, 1] : [0];
    const dab = (): void => {
      for (const row of reach.map((down) => cells[y + down]).filter(Boolean))
        for (const column of reach.map((across) => x + across))
          if (column >= 0 && column < canvas.width) row[column] = sign;
    };
    const stroke = (event: PointerEvent): void => {
      const [toX, toY] = spotOf(event);
      // Never corner to corner, which would leave a line in pieces.
      for (dab(); x !== toX || y !== toY; dab()) {
        if (Math.abs(toX - x) > Math.abs(toY - y)) x += Math.sign(toX - x);
        else y += Math.sign(toY - y);
      }
      write(cells.map((row) => Array.from(row, (each) => each ?? ".").join("")));
    };
    canvas.setPointerCapture(first.pointerId);
    canvas.onpointermove = stroke;
    stroke(first);
  };
  canvas.onlostpointercapture = () => {
    canvas.onpointermove = null;
  };
}

/** Into the dialog if that is open, and otherwise straight into a labyrinth. */
export async function takePicture(app: App, picture: File): Promise<void> {
  const rows = await maskOf(picture, figured(app.latestRecipe));
  if (byId<HTMLDialogElement>("mask-dialog").open) write(rows);
  else await show(app, rows);
}

/** The recipe that the dialog's text began from. Until that changes, closing the dialog loses nothing. */
let begunFrom = "";

export function paintMask(app: App): void {
  const [dialog, canvas] = [byId<HTMLDialogElement>("mask-dialog"), byId<HTMLCanvasElement>("mask-canvas")];
  const recipe = figured(app.latestRecipe);
  const [columns, rows] = [recipe.columns, recipe.rows].map((count) => Math.min(FINEST, Number(count)));
  const level = app.element.level;
  const shown: string[] | undefined = recipe.mask && level ? (level.toJSON() as { mask?: string[] }).mask : undefined;
  const source = [recipe.mask, columns, rows].join();
  const blank = Array(rows).fill(".".repeat(columns));
  write(source === begunFrom ? undefined : areRows(recipe.mask) ? JSON.parse(recipe.mask) : (shown ?? blank));
  begunFrom = source;
  canvas.style.setProperty("--aspect", String(aspectOf(recipe)));

  const complain = ({ message, code }: Partial<ClewError>): void => {
    byId("mask-fault").textContent = message?.replace(/^recipe.*?mask: /, "The mask ") ?? "";
    byId("mask-mend").hidden = code !== "geometry";
  };
  const refill = (sign: (old: string) => string): void =>
    write(cellsOf().map((row) => Array.from({ length: canvas.width }, (_, x) => sign(row[x])).join("")));
  const picker = byId<HTMLInputElement>("mask-file");
  paintByPointer(canvas);
  text().oninput = () => write();
  byId("mask-clear").onclick = () => refill(() => ".");
  byId("mask-invert").onclick = () => refill((old) => (isCell(old) ? "." : "#"));
  byId("mask-mend").onclick = () =>
    write(largestPatch(contextOf(canvas).getImageData(0, 0, canvas.width, canvas.height), recipe));
  byId("mask-picture").onclick = () => picker.click();
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    await takePicture(app, file).catch(({ message }) => complain({ message: `${file.name} was not used: ${message}` }));
    picker.value = "";
  };
  byId("mask-use").onclick = async () => {
    const fault = await show(app, text().value.split("\n"));
    app.element.forgetRefusal();
    if (fault) complain(fault);
    else dialog.close();
  };
  dialog.showModal();
}
