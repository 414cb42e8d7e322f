import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import * as clew from "../../dist/clew.js";
import { scratch } from "./readers.mjs";

const COMMAND = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug/clew");
const command = (args, input) => spawnSync(COMMAND, args, { input, encoding: "utf8", maxBuffer: 1 << 28 });

test("calling before init says what to do", async () => {
  assert.throws(() => clew.generate({ generator: "maze" }), /call `await init\(\)` first/);
  await clew.init();
});

test("the package and the command give the same file for every catalogue recipe", () => {
  const withFiles = (recipe) =>
    recipe.replace(/"@([\w-]+)"/, (_, name) => readFileSync(`tests/fixtures/files/${name}.json`, "utf8"));
  for (const recipe of readFileSync("tests/fixtures/catalogue.txt", "utf8").match(/{.*/g).map(withFiles))
    assert.ok(command(["export", "-"], recipe).stdout === `${clew.generate(recipe).export("json")}\n`, recipe);
});

test("wrong arguments throw errors that name them, and the module works afterwards", () => {
  const level = clew.generate({ generator: "maze" });
  const wrong = [
    [() => clew.generate(), /recipe: must be an object/],
    [() => clew.generate({ generator: "maze", rows: Number.NaN }), /rows/],
    [() => clew.load(7), /level: must be an object/],
    [() => level.step(0), /step: must be a whole number from 1/],
    [() => level.at(1.5), /step: must be a whole number from 0/],
    [() => level.at(), /step/],
    [() => level.export("pdf"), /format: "pdf" is not one of json, svg/],
    [() => level.play().move("up"), /direction: "up" is not one of north/],
    [() => level.play().configure({ puzzleSize: 9 }), /puzzleSize/],
    [() => level.play("{}"), /save: needs the field "format"/],
    [() => clew.pickupSeed({ level: "crypt" }), /needs its id or name/],
  ];
  for (const [call, message] of wrong)
    assert.throws(call, (error) => error.constructor === Error && message.test(error.message), `${call}`);
  assert.equal(level.prove().verdict, "safe");
});

test("a game outlives its freed level, and freeing twice is harmless", () => {
  const level = clew.generate({ generator: "dungeon" });
  const game = level.play();
  level.free();
  level.free();
  assert.throws(() => level.steps, /freed/);
  assert.ok(game.move(game.hint()).moved);
});

test("each attempt has a new seed unless one is named", () => {
  const seed = (more) => clew.pickupSeed({ scope: "attempt", level: "crypt", name: "Idol", ...more });
  assert.notEqual(seed(), seed());
  assert.equal(seed({ attempt: 3 }), "attempt/crypt/idol/3");
});

test("generating in slices gives the same level, reports progress and can be aborted", async () => {
  const [recipe, percents] = [{ generator: "dungeon", preset: "nested", rooms: 10_000 }, []];
  const level = await clew.generateAsync(recipe, { onProgress: (percent) => percents.push(percent) });
  assert.ok(percents.length > 0 && level.export("json") === clew.generate(recipe).export("json"));
  await assert.rejects(clew.generateAsync(recipe, { signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("memory stays flat over 10,000 rerolls", () => {
  const sizes = Array.from({ length: 10_000 }, (_, seed) => {
    const level = clew.generate({ generator: ["dungeon", "maze", "ship", "chain"][seed % 4], seed });
    level.prove();
    level.free();
    return clew.memoryBytes();
  });
  assert.equal(sizes.at(-1), sizes[2000]);
});

test("the command prints each format, and writes a Tiled map with its tileset", (t) => {
  const level = clew.generate({ generator: "ship", seed: "-7", rooms: 12, route: "linear" });
  const flags = ["ship", "--seed", "-7", "--rooms", "12", "--route", "LINEAR"];
  for (const format of ["svg", "svg-solution", "dot", "tiled"])
    assert.equal(command([...flags, "--format", format]).stdout, level.export(format));
  const folder = scratch(t);
  command([...flags, "-f", "tiled", "-o", join(folder, "ship.tmj")]);
  assert.ok(existsSync(join(folder, "clew-tiles-square.png")));
  const { status, stderr } = command(["maze", "--columns", "0"]);
  assert.deepEqual([status, stderr], [2, 'clew: recipe.columns: must be a whole number from 1 to 4096, not "0"\n']);
});

test("clew check exits by verdict", (t) => {
  const level = (...kinds) => ({
    format: "clew-level",
    version: 1,
    grid: "square",
    start: 0,
    goal: 1,
    rooms: [
      [0, 0],
      [1, 0],
      [0, 1],
    ].map((cell) => ({ cells: [cell] })),
    doors: kinds.map((kind, index) => ({ from: 0, to: index + 1, kind, path: [[0, 0], index ? [0, 1] : [1, 0]] })),
  });
  const file = join(scratch(t), "level.json");
  const status = (text) => writeFileSync(file, text) ?? command(["check", file]).status;
  const files = [level("open", "open"), level("open", "one-way"), level("ajar"), level("blocked")];
  assert.deepEqual(
    files.map((each) => status(JSON.stringify(each))),
    [0, 1, 2, 3],
  );
  assert.equal(command(["check", `${file}.missing`]).status, 2);

  writeFileSync(`${file}.dot`, "digraph { a -> b }");
  const several = command(["check", `${file}.dot`, file, `${file}.missing`]);
  assert.equal(several.status, 3);
  assert.match(`${several.stdout}`, /^.*"safe".*\n.*"unwinnable".*\n$/);
});
