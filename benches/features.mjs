// Each feature through the JavaScript API, at a usual size and at ten times that.
import { generate, init, load, resume } from "../dist/clew.js";
import { freshSeed, median, ms, table, time } from "./timing.mjs";

await init();
const maze = (/** @type {number} */ side, algorithm = "backtracker") => ({
  generator: "maze",
  columns: side,
  rows: side,
  algorithm,
});
const rooms = (/** @type {string} */ generator, /** @type {number} */ rooms, more = {}) => ({
  generator,
  rooms,
  ...more,
});
const LEVELS = {
  "labyrinth 316², 1,000²": [maze(316), maze(1000)],
  "`delve` 100, 1,000": [100, 1000].map((count) => rooms("dungeon", count)),
  "`nested` 1,000, 10,000": [1000, 10_000].map((count) => rooms("dungeon", count, { preset: "nested" })),
  "`castle` 100, 1,000": [100, 1000].map((count) => rooms("dungeon", count, { preset: "castle" })),
  "ship 100, 1,000": [100, 1000].map((count) => rooms("ship", count)),
  "chain 100, 1,000": [100, 1000].map((count) => rooms("chain", count)),
};

function measure(/** @type {object} */ recipe) {
  let level;
  const times = {
    generate: time(() => (level = generate({ ...recipe, seed: freshSeed() }))),
    prove: time(() => level.prove()),
  };
  const [middle, text, game, moves] = [
    level.steps >> 1,
    level.export("json"),
    level.play(),
    level.moves().slice(0, 500),
  ];
  times["`at`, any step"] = time(() => level.at(middle));
  times["`step`, the next"] = time(() => level.step(middle + 1));
  times.review = time(() => level.review());
  times.stats = time(() => level.stats());
  times.toJSON = time(() => level.toJSON());
  times.load = time(() => load(text).free());
  for (const format of ["svg", "tiled", "dot"]) times[`export ${format}`] = time(() => level.export(format));
  times["first hint"] = time(() => game.hint());
  times["1,000 moves, with sight"] = (1000 / moves.length) * time(() => moves.map((move) => game.move(move)));
  let save;
  times.save = time(() => (save = game.save()));
  times.resume = time(() => resume(save).free());
  game.free();
  level.free();
  return times;
}

function medians(/** @type {object} */ recipe) {
  const runs = Array.from({ length: 9 }, () => measure(recipe)).slice(2);
  return Object.fromEntries(Object.keys(runs[0]).map((feature) => [feature, median(runs.map((run) => run[feature]))]));
}

const results = Object.values(LEVELS).map((sizes) => sizes.map(medians));
const brief = (/** @type {number} */ value) => (value >= 100 ? value.toFixed(0) : `${Number(value.toPrecision(2))}`);
const rows = Object.keys(results[0][0]).map((feature) => [
  feature,
  ...results.map((sizes) => sizes.map((size) => brief(size[feature])).join(", ")),
]);
// In two halves, so that each is narrow enough to read as text.
const whole = [["Feature", ...Object.keys(LEVELS)], ...rows];
for (const first of [1, 4])
  table(
    "Features, in milliseconds at each size",
    whole.map((row) => [row[0], ...row.slice(first, first + 3)]),
  );

const shaped = (/** @type {object} */ more) => ({ ...maze(1000), ...more });
const graph = (/** @type {number} */ count) => ({
  generator: "graph",
  graph: generate(rooms("dungeon", count)).export("dot"),
});
const others = [
  ...["backtracker", "kruskal", "prim", "wilson", "growing-tree", "hunt-and-kill", "eller", "division"].map(
    (algorithm) => [`${algorithm} 1,000²`, maze(1000, algorithm)],
  ),
  ["hexes 1,000²", shaped({ cells: "hex" })],
  ["triangles 1,000²", shaped({ cells: "triangle" })],
  ["560 rings, a million cells", shaped({ cells: "polar", rows: 560 })],
  ...[50, 500].map((count) => [`a graph of ${count} rooms`, graph(count)]),
  ...["classic", "loops", "relics", "small-keys", "forest", "delve", "temple", "castle"].map((preset) => [
    `\`${preset}\` 2,000`,
    rooms("dungeon", 2000, { preset }),
  ]),
];
const built = others.map(([name, recipe]) => {
  const runs = Array.from({ length: 7 }, () => {
    let level;
    const times = [time(() => (level = generate({ ...recipe, seed: freshSeed() }))), time(() => level.prove())];
    level.free();
    return times;
  });
  return [name, ...[0, 1].map((which) => ms(median(runs.map((run) => run[which]))))];
});
table("Other algorithms and presets", [["Level", "generate", "prove"], ...built]);
