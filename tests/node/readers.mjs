// Other people's programs, which judge the exports.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PNG } from "pngjs";
import { which } from "../../scripts/setup.mjs";

/** Why a test is skipped, if it is. */
export const missing = (program) => !which(program) && `skipped: ${program} is not installed`;

export const missingPython = (module) =>
  spawnSync("python3", ["-c", `import ${module}`]).status !== 0 && `skipped: Python has no ${module}`;

/** A Tiled map's file as Tiled draws it. */
export function renderTiled(file, ...flags) {
  const env = { ...process.env, QT_QPA_PLATFORM: "offscreen" };
  execFileSync("tmxrasterizer", [...flags, file, `${file}.png`], { env, stdio: "ignore" });
  return PNG.sync.read(readFileSync(`${file}.png`));
}

export function renderSvg(input, { width, height }) {
  return PNG.sync.read(execFileSync("rsvg-convert", ["-w", width, "-h", height], { input, maxBuffer: 1 << 28 }));
}

/** The share of pixels that differ plainly. */
export function difference(a, b) {
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4)
    count += [0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > 48);
  return count / (a.data.length / 4);
}

/** An empty folder outside the project, removed when the test ends. */
export function scratch(test) {
  const folder = mkdtempSync(join(tmpdir(), "clew-"));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A PDF's sheets as Poppler reads them, each with its words and its picture. */
export function readPdf(pdf) {
  const run = (program, ...flags) => execFileSync(program, flags, { input: pdf, maxBuffer: 1 << 28 });
  const texts = String(run("pdftotext", "-", "-"))
    .split("\f")
    .slice(0, -1);
  return texts.map((text, index) => ({
    text: text.replace(/\s+/g, " "),
    picture: PNG.sync.read(run("pdftoppm", "-png", "-r", 80, "-f", index + 1, "-singlefile", "-")),
  }));
}

/** The box around all that is not white, as left, top, right and bottom. */
export function inkBox({ data, width, height }, [from, to] = [0, height]) {
  const box = [width, height, 0, 0];
  for (let y = from; y < to; y++) {
    for (let x = 0; x < width; x++) {
      if (data[4 * (y * width + x) + 2] > 200) continue;
      box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y));
    }
  }
  return box;
}
