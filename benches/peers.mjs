// The built package, in wasm, beside the JavaScript libraries that do the nearest job.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { generate, init } from "../dist/clew.js";
import { freshSeed, ms, race, table } from "./timing.mjs";

const require = createRequire(import.meta.url);
const ROT = require("rot-js");
const mazeGenerator = require("@sbj42/maze-generator");
// Its bundle looks for a browser's global.
globalThis.window ??= globalThis;
const Dungeon = require("@mikewesthad/dungeon");
await init();

/** A level, its proof if it is a dungeon, and all of it read out into JavaScript, as the peers' levels are. */
const clew = (/** @type {object} */ recipe) => () => {
  const level = generate({ ...recipe, seed: freshSeed() });
  if (recipe.generator === "maze") level.walls();
  else if (level.prove().verdict !== "safe") throw new Error("not safe");
  else if (recipe.preset === "castle") level.tiles();
  else level.toJSON();
  level.free();
};
const maze = (/** @type {number} */ side) => ({ generator: "maze", columns: side, rows: side });
const dungeon = (/** @type {string} */ preset, /** @type {number} */ rooms) => ({
  generator: "dungeon",
  preset,
  rooms,
});
const sideFor = (/** @type {number} */ tiles) => Math.round(Math.sqrt(tiles));

const eller = () => new ROT.Map.EllerMaze(201, 201).create(() => {});
const backtrack = () => mazeGenerator.generate(1000, 1000, { generator: "@sbj42/maze-generator-backtrack" });
const boxes = (/** @type {number} */ rooms) => () => {
  const [side, size] = [sideFor(150 * rooms), { min: 5, max: 9 }];
  return new Dungeon({
    width: side,
    height: side,
    randomSeed: freshSeed(),
    rooms: { width: size, height: size, maxRooms: rooms },
  });
};

const BOXES = "`@mikewesthad/dungeon`";
const RACES = [
  ["labyrinth 100², with `walls()`", maze(100), "rot-js `EllerMaze`", eller, 4],
  ["labyrinth 1,000², with `walls()`", maze(1000), "`@sbj42/maze-generator`", backtrack, 8],
  ["`delve` 1,000, with `toJSON()`", dungeon("delve", 1000), BOXES, boxes(1000), 2],
  ["`castle` 100, with `tiles()`", dungeon("castle", 100), BOXES, boxes(100), 1],
  ["`castle` 1,000, with `tiles()`", dungeon("castle", 1000), BOXES, boxes(1000), 3],
  ["`nested` 10,000, with `toJSON()`", dungeon("nested", 10_000), BOXES, boxes(10_000), 30],
];
const rows = RACES.map(([work, recipe, name, peer, target]) => {
  const [ours, theirs] = race([clew(recipe), peer], 3000);
  return [work, ms(ours), name, ms(theirs), `${(theirs / ours).toFixed(1)}×`, `${target}×`];
});
table("Beside peers", [["Work", "Clew", "Peer", "Its time", "Ratio", "Target"], ...rows]);

/** Wasm memory never shrinks, so in a new process its size is the peak. */
function peakBytes(/** @type {object} */ recipe) {
  const script = `const clew = await import(${JSON.stringify(new URL("../dist/clew.js", import.meta.url))});
    await clew.init(); const before = clew.memoryBytes(); const level = clew.generate(${JSON.stringify(recipe)});
    if (level.grid === "hex") level.prove(); console.log(String(clew.memoryBytes() - before));`;
  return Number(execFileSync(process.execPath, ["--input-type=module", "-e", script]));
}

const [small, large] = race([clew(dungeon("nested", 10_000)), clew(dungeon("nested", 100_000))], 20_000);
table("At scale", [
  ["Measure", "Result", "Target"],
  ["labyrinth 1,000², peak memory", `${(peakBytes(maze(1000)) / 1e6).toFixed(1)} bytes a cell`, "16"],
  ["`nested`, 100,000 rooms against 10,000", `${ms(large)}, ${(large / small).toFixed(1)}×`, "12×"],
  ["`nested`, 100,000 rooms, peak memory", `${Math.round(peakBytes(dungeon("nested", 100_000)) / 1e6)} MB`, "512 MB"],
]);
