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
table("Features, in milliseconds at each size", [["Feature", ...Object.keys(LEVELS)], ...rows]);

const others = [
  ...["kruskal", "prim", "wilson"].map((algorithm) => [`${algorithm} 1,000²`, maze(1000, algorithm)]),
  ...["classic", "loops", "relics", "small-keys", "forest"].flatMap((preset) =>
    [100, 2000].map((count) => [`\`${preset}\` ${count}`, rooms("dungeon", count, { preset })]),
  ),
  ...[50, 2000].map((count) => [`\`delve\` ${count}`, rooms("dungeon", count)]),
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
