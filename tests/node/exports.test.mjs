import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { generate, init, load, pieces, presets } from "../../dist/clew.js";
import { difference, missing, renderSvg, renderTiled, scratch } from "./readers.mjs";

await init();
const GENERATORS = ["maze", "dungeon", "ship", "chain"];
const HOSTILE = '"><blink>&amp; \\N \\" ]]> \u0001';
const validator = (name) =>
  new Ajv({ strictTypes: false }).compile(JSON.parse(readFileSync(`dist/schemas/${name}.schema.json`)));

function hostileLevel() {
  const file = generate({ generator: "dungeon", rooms: 12, seed: HOSTILE }).toJSON();
  file.rooms[0].kind = HOSTILE;
  file.rooms[0].items = [{ kind: "key", name: HOSTILE }];
  return load(file);
}

test("the schemas accept what Clew writes, and refuse what it refuses", () => {
  const levels = [
    ...GENERATORS.map((generator) => ({ generator })),
    ...Object.keys(presets()).map((preset) => ({ generator: "dungeon", preset })),
  ];
  const cases = [
    ["level", levels.map((recipe) => generate(recipe).toJSON()), load],
    ["grammar", Object.values(presets()), (rules) => generate({ generator: "dungeon", rules })],
    ["pieces", [pieces()], (own) => generate({ generator: "chain", pieces: own })],
  ];
  for (const [name, files, read] of cases) {
    const accepts = validator(name);
    for (const file of files) {
      assert.ok(accepts(file), JSON.stringify(accepts.errors));
      const spoiled = JSON.parse(JSON.stringify(file).replace(/"(walls|cells|shapes|rows)":\[/, '"$1":[true,'));
      assert.ok(!accepts(spoiled));
      assert.throws(() => read(spoiled));
    }
  }
});

test("librsvg draws an SVG with hostile names, and the solution adds to it", { skip: missing("rsvg-convert") }, () => {
  const [plain, solved] = ["svg", "svg-solution"].map((format) => hostileLevel().export(format));
  assert.ok(!plain.includes("<blink") && plain.includes("&lt;blink"));
  assert.ok(difference(...[plain, solved].map((svg) => renderSvg(svg, { width: 500, height: 500 }))) > 0.001);
});

test("each key and its locks share a letter that no other key has", () => {
  const level = generate({ generator: "dungeon", preset: "classic", rooms: 200 });
  const { rooms, doors } = level.toJSON();
  const uses = new Map();
  const keys = rooms.flatMap(({ items = [] }) => items).filter(({ kind }) => kind === "key");
  for (const name of [...keys.map(({ name }) => name), ...doors.flatMap(({ needs = [] }) => needs.flat())])
    uses.set(name, (uses.get(name) ?? 0) + 1);
  const letters = [...level.export("svg", { legend: false }).matchAll(/>([A-Z]\d*)<\/text>/g)].map(
    ([, letter]) => letter,
  );
  const counts = [...new Set(letters)].map((letter) => letters.filter((each) => each === letter).length);
  assert.ok(uses.size > 20);
  assert.deepEqual(counts.sort(), [...uses.values()].sort());
});

test("Graphviz reads every room and door, and names stay text", { skip: missing("dot") }, () => {
  const read = (level) =>
    JSON.parse(execFileSync("dot", ["-Tjson"], { input: level.export("dot"), maxBuffer: 1 << 26 }));
  for (const generator of GENERATORS) {
    const level = generate({ generator });
    const [{ objects, edges }, { rooms, doors }] = [read(level), level.toJSON()];
    assert.deepEqual([objects.length, edges.length], [rooms?.length ?? 25, doors?.length ?? 24]);
  }
  const drawn = read(hostileLevel()).objects[0]._ldraw_.flatMap(({ text }) => text ?? []);
  assert.equal(drawn[0].trim(), `0 ${HOSTILE.slice(0, -2)}`);
});

const FAR = {
  format: "clew-level",
  version: 1,
  grid: "hex",
  start: 0,
  goal: 1,
  doors: [],
  rooms: [
    {
      cells: [
        [-7, -3],
        [-7, -2],
      ],
    },
    { cells: [[2600, 2601]] },
  ],
};

test("Tiled draws each floor tile under its objects, whatever the coordinates", {
  skip: missing("tmxrasterizer"),
}, (t) => {
  const folder = scratch(t);
  const recipes = [
    ...GENERATORS.map((generator) => ({ generator })),
    ...[1, 2, 3].map((seed) => ({ generator: "dungeon", rooms: 12, seed })),
  ];
  for (const level of recipes.map(generate)) {
    const [text, file] = [level.export("tiled"), level.toJSON()];
    const map = JSON.parse(text);
    writeFileSync(join(folder, "map.tmj"), text);
    cpSync(`dist/${map.tilesets[0].image}`, join(folder, map.tilesets[0].image));
    const draw = (...flags) => {
      const { data, width } = renderTiled(join(folder, "map.tmj"), ...flags);
      return ({ x, y }) => data.readUInt32BE(4 * (Math.round(y) * width + Math.round(x))).toString(16);
    };
    const [floor, walls] = [draw("--show-layer", "floor"), draw("--show-layer", "walls")];
    const objects = (name) => map.layers.find((layer) => layer.name === name)?.objects ?? [];
    assert.deepEqual(objects("ends").map(floor), [
      file.recipe.generator === "ship" ? "232b45ff" : "a8d8a0ff",
      "f0a79cff",
    ]);
    assert.ok(objects("items").every((item) => floor(item) !== "0"));
    assert.equal(objects("doors").length, file.doors?.length ?? 0);
    for (const {
      x,
      y,
      polyline: [, end],
    } of objects("doors")) {
      const sides = [1, -1].map((side) => ({
        x: x + end.x / 2 + (side * end.y) / 4,
        y: y + end.y / 2 - (side * end.x) / 4,
      }));
      assert.ok(
        sides.every((side) => floor(side) !== "0"),
        "a door has floor on both sides",
      );
    }
    const inner = objects("walls")
      .filter(({ x, y }) => x > 40 && y > 40 && y < 32 * (map.height - 1))
      .slice(0, 5);
    assert.ok(inner.length && inner.every((wall) => walls({ x: wall.x - 0.4, y: wall.y - 0.4 }) !== "0"));
  }
});

test("a vast sparse level is an infinite Tiled map, with its tiles in chunks", () => {
  const { infinite, layers } = JSON.parse(load(FAR).export("tiled"));
  assert.deepEqual([infinite, layers[0].chunks.flatMap(({ data }) => data).filter(Boolean)], [true, [3, 3, 4]]);
});

test("a 2,000 × 2,000 labyrinth is solved and exported", () => {
  const level = generate({ generator: "maze", columns: 2000, rows: 2000 });
  assert.ok(level.prove().route.length > 100_000);
  for (const format of ["json", "svg", "dot", "tiled"]) assert.ok(level.export(format).length > 8e6, format);
});
