// The dialog in which a labyrinth's mask is painted or typed.
import type { ClewError } from "../clew.js";
import type { App, Request } from "./app.js";
import { byId, contextOf, notify } from "./dom.js";
import { amended, areRows } from "./fields.js";
import { aspectOf, FINEST, figured, isCell, largestPatch, maskOf, paint } from "./mask-shape.js";
import { without } from "./state.js";

export function showMask(app: App, rows: string[], options?: Partial<Request>): Promise<Error | undefined> {
  return app.showRecipe(amended(figured(app.latestRecipe), "mask", JSON.stringify(rows)), options);
}

/** The dialog's text is the mask, and its canvas shows that text. */
const text = (): HTMLTextAreaElement => byId("mask-rows");
const cellsOf = (): string[][] =>
  text()
    .value.split("\n")
    .map((row) => [...row]);

function write(rows: string[] = cellsOf().map((row) => row.join(""))): void {
  if (text().value !== rows.join("\n")) text().value = rows.join("\n");
  byId("mask-fault").textContent = "";
  byId("mask-mend").hidden = true;
  const canvas = paint(byId("mask-canvas"), cellsOf());
  for (const [name, count] of Object.entries({ columns: canvas.width, rows: canvas.height }))
    canvas.style.setProperty(`--${name}`, String(count));
}

const earlier: string[] = [];

/** Keeps the mask as it is, for Undo. */
function remember(): void {
  earlier.push(text().value);
  byId<HTMLButtonElement>("mask-undo").disabled = false;
}

function replace(rows: string[]): void {
  remember();
  write(rows);
}

function undo(): void {
  write(earlier.pop()?.split("\n"));
  byId<HTMLButtonElement>("mask-undo").disabled = !earlier.length;
}

/** A stroke paints if it begins off the mask, and rubs out if it begins on it. */
function paintByPointer(canvas: HTMLCanvasElement): void {
  const spotOf = ({ offsetX, offsetY }: PointerEvent): number[] => [
    Math.floor((offsetX / canvas.clientWidth) * canvas.width),
    Math.floor((offsetY / canvas.clientHeight) * canvas.height),
  ];
  canvas.onpointerdown = (first) => {
    remember();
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
  // Walking would show only the cells around the start, and not the shape.
  const view = { ...without(app.state.view, "step", "solution"), mode: "view" };
  if (byId<HTMLDialogElement>("mask-dialog").open) replace(rows);
  else if (!(await showMask(app, rows, { view })))
    notify("file", "This is the picture’s largest shape, without any parts that do not touch it.");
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
    replace(cellsOf().map((row) => Array.from({ length: canvas.width }, (_, x) => sign(row[x])).join("")));
  const picker = byId<HTMLInputElement>("mask-file");
  paintByPointer(canvas);
  text().oninput = () => write();
  Object.assign(byId("mask-undo"), { onclick: undo, disabled: !earlier.length });
  dialog.onkeydown = ({ ctrlKey, metaKey, key, target }) => {
    if ((ctrlKey || metaKey) && key.toLowerCase() === "z" && target !== text()) undo();
  };
  byId("mask-clear").onclick = () => refill(() => ".");
  byId("mask-invert").onclick = () => refill((old) => (isCell(old) ? "." : "#"));
  byId("mask-mend").onclick = () =>
    replace(largestPatch(contextOf(canvas).getImageData(0, 0, canvas.width, canvas.height), recipe));
  byId("mask-picture").onclick = () => picker.click();
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    await takePicture(app, file).catch(({ message }) => complain({ message: `${file.name} was not used: ${message}` }));
    picker.value = "";
  };
  byId("mask-use").onclick = async () => {
    const fault = await showMask(app, text().value.split("\n"));
    app.element.forgetRefusal();
    if (fault) complain(fault);
    else dialog.close();
  };
  dialog.showModal();
}
