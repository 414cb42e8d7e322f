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
