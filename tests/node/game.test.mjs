// What a game maker relies on: memory, bytes, errors, events and cells.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { test } from "node:test";
import * as clew from "../../dist/clew.js";

await clew.init();
const MEGABYTE = 1 << 20;
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

test("a loop that frees nothing keeps memory flat, and what it made first still works", () => {
  const first = clew.generate({ generator: "ship", seed: "first" });
  const [loaded, game, freed] = [clew.load(first.export("json")), first.play(), first.play()];
  for (const direction of first.moves().slice(0, 30)) game.move(direction);
  game.tick(1234);
  freed.free();
  const snapshot = () => [first.at(5), first.step(3), loaded.export("svg"), game.save(), game.state, game.level.key];
  const before = snapshot();

  const grownBy = (count, make) => {
    const bytes = clew.memoryBytes();
    for (let seed = 0; seed < count; seed++) make(seed);
    return (clew.memoryBytes() - bytes) / MEGABYTE;
  };
  const loops = [
    [1000, (seed) => clew.generate({ generator: "dungeon", seed }).play().move("east")],
    [30, (seed) => clew.generate({ generator: "maze", columns: 1000, rows: 1000, seed })],
  ];
  for (const [count, make] of loops) {
    assert.ok(grownBy(count, make) < 120);
    assert.ok(grownBy(2 * count, make) < 16);
  }
  assert.deepEqual(snapshot(), before);
  assert.ok(game.undo());
  assert.throws(() => freed.state, /has been freed/);
});

test("disposing of a level frees it, and leaves its game alone", () => {
  const level = clew.generate({ generator: "maze" });
  const game = level.play();
  level[Symbol.dispose]();
  assert.throws(() => level.steps, /has been freed/);
  assert.equal(game.move(game.hint()).moved, true);
});

test("every file may come as bytes, to the package and to the command", () => {
  const level = clew.generate({ generator: "chain", seed: "été" });
  const file = level.export("json");
  for (const bytes of [Buffer.from(file), utf16(file), utf16(file).swap16(), new TextEncoder().encode(file).buffer]) {
    assert.equal(clew.load(bytes).export("json"), file);
    assert.equal(clew.fileKind(bytes), "clew-level");
  }
  const pieces = utf16(JSON.stringify(clew.pieces()));
  assert.deepEqual(clew.generate({ ...level.recipe, pieces }).toJSON().rooms, level.toJSON().rooms);
  assert.equal(clew.generate(utf16(JSON.stringify(level.recipe))).export("json"), file);
  assert.equal(clew.resume(utf16(level.play().save())).level.key, level.key);
  assert.throws(() => clew.load(Buffer.from(file, "latin1")), { code: "encoding", path: "level" });

  const command = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug/clew");
  assert.equal(spawnSync(command, ["export", "-"], { input: utf16(file) }).stdout.toString(), `${file}\n`);
});

test("a refusal has a code, a path and a line", async () => {
  const recipe = '{\n  "generator": "maze",\n  "rows": 0\n}';
  assert.throws(() => clew.generate(recipe), { code: "invalid", path: "recipe.rows", line: 3 });
  assert.throws(() => clew.generate({ generator: "maze", row: 1 }), {
    code: "unknown",
    path: "recipe.row",
    line: null,
  });
  await assert.rejects(clew.generateAsync({ generator: "maze" }, { onprogress() {} }), { path: "options.onprogress" });
  const ship = clew.generate({ generator: "ship" });
  assert.throws(() => ship.walls(), { code: "invalid", path: "walls" });
  assert.throws(() => ship.moves("trpa"), { code: "unknown", path: "walk" });
  for (const cell of [[0.5, 0], [1], undefined]) assert.throws(() => ship.roomAt(cell), { path: "cell" });
});

test("walls and rooms come without JSON", () => {
  const maze = clew.generate({ generator: "maze", columns: 9 });
  maze.walls().fill(0);
  assert.deepEqual([...maze.walls()], maze.toJSON().walls);
  const level = clew.generate({ generator: "dungeon" });
  const { rooms, doors } = level.toJSON();
  assert.deepEqual(
    rooms.map(({ cells }) => level.roomAt(cells.at(-1))),
    [...rooms.keys()],
  );
  const corridor = doors.find(({ path }) => path.length > 2).path[1];
  assert.deepEqual([level.roomAt(corridor), level.roomAt([2 ** 40, 0]), maze.roomAt([0, 0])], [null, null, null]);
});

test("the events of a walk tell all that its state does", () => {
  const level = clew.generate({ generator: "dungeon", preset: "relics", rooms: 80 });
  const game = level.play();
  const events = level.moves().flatMap((direction) => game.move(direction).events);
  const ofKind = (wanted) => events.filter(({ kind }) => kind === wanted);
  const keys = ofKind("found").filter(({ item }) => item.kind === "key");
  assert.deepEqual(
    keys.map(({ item }) => item.name),
    game.state.keys,
  );
  assert.deepEqual(
    ofKind("entered").map(({ door }) => door),
    level.prove().route,
  );
  assert.deepEqual([ofKind("moved").at(-1).to, ofKind("won").length], [game.state.cell, 1]);
});

test("a lock finds its key by the same folding as the Rust library's", () => {
  for (const [name, typed] of [
    ["Émeraude", "émeraude"],
    ["cl\u00e9", "cle\u0301"],
    ["ΟΔΟΣ", "οδος"],
  ]) {
    const rooms = [{ cells: [[0, 0]], items: [{ kind: "key", name }] }, { cells: [[1, 0]] }];
    const doors = [
      {
        from: 0,
        to: 1,
        kind: "locked",
        needs: [[typed]],
        path: [
          [0, 0],
          [1, 0],
        ],
      },
    ];
    const level = clew.load({ format: "clew-level", version: 1, grid: "square", start: 0, goal: 1, rooms, doors });
    assert.equal(level.prove().verdict, "safe", typed);
  }
});

test("a save outlives a change of enemies, and a treasure's labyrinth tells its own exits", () => {
  const rooms = [{ cells: [[0, 0]], items: [{ kind: "treasure", maze: true }] }, { cells: [[1, 0]] }];
  const doors = [{ from: 0, to: 1, kind: "open", path: rooms.map(({ cells }) => cells[0]) }];
  const file = { format: "clew-level", version: 1, id: "vault", grid: "square", start: 0, goal: 1, rooms, doors };
  const game = clew.load(file).play();
  game.openPuzzle();
  const { seed, exits } = game.state.puzzle;
  assert.deepEqual(exits, clew.generate({ generator: "maze", seed }).play().state.exits);
  game.leavePuzzle();
  game.move("east");
  rooms[1].items = [{ kind: "enemy" }];
  assert.equal(clew.load(file).play(game.save()).state.won, true);
  assert.throws(() => clew.load(new Blob(["{}"])), /await its text/);
});
