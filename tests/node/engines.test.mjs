// Tiles, and the exports for game engines as other people's readers find them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { generate, init, load } from "../../dist/clew.js";
import { difference, missing, missingPython, renderTiled, scratch } from "./readers.mjs";

await init();
const [NOTHING, WALL] = [0, 2];
const HOSTILE = 'a"b\\c <d> & ]\n[node name="x"]\té';
const count = (tiles, wanted) => tiles.filter((tile) => tile === wanted).length;

function castle() {
  const file = generate({ generator: "dungeon", preset: "castle", rooms: 14 }).toJSON();
  Object.assign(file.rooms[0], { name: HOSTILE, properties: { [HOSTILE]: [1, null], light: 0.5 } });
  return load(file);
}

function write(folder, level, format, options) {
  const file = join(folder, format === "tmx" ? "map.tmx" : "map.tmj");
  writeFileSync(file, level.export(format, options));
  cpSync(`dist/${level.tileset(options)}`, join(folder, level.tileset(options)));
  return file;
}

test("tiles are typed arrays of the caller's own, and wrong options are refused by name", () => {
  const level = generate({ generator: "maze", columns: 2, rows: 1 });
  level.tiles().tiles.fill(9);
  const { width, tiles, rooms } = level.tiles();
  assert.deepEqual(
    [width, tiles, rooms],
    [5, Uint8Array.of(2, 2, 2, 2, 2, 2, 1, 1, 1, 2, 2, 2, 2, 2, 2), new Int32Array(15).fill(-1)],
  );
  assert.throws(() => level.tiles({ scael: 2 }), { code: "unknown", message: /scael/ });
  assert.throws(() => level.tiles({ scale: 1.5 }), { code: "invalid", path: "options.scale" });
  assert.throws(() => level.export("tmx", { walls: "solid" }), { path: "options.walls", message: /lines/ });
  assert.throws(() => generate({ generator: "dungeon" }).tiles(), /temple or castle/);
});

test("Tiled draws walls just where the tiles have them, alike from JSON and TMX", {
  skip: missing("tmxrasterizer"),
}, (t) => {
  const folder = scratch(t);
  for (const level of [castle(), generate({ generator: "ship", rooms: 12 }), generate({ generator: "maze" })]) {
    const options = { walls: "tiles", scale: 2, tileSize: 16 };
    const { width, tiles } = level.tiles({ scale: 2 });
    const walls = renderTiled(write(folder, level, "tmx", options), "--show-layer", "walls");
    const isDrawn = (_, at) =>
      walls.data[4 * ((16 * Math.floor(at / width) + 8) * walls.width + 16 * (at % width) + 8) + 3] > 0;
    assert.deepEqual(
      [...tiles].map(isDrawn),
      [...tiles].map((tile) => tile === WALL),
    );
    for (const each of [options, { tileSize: 48 }]) {
      assert.equal(difference(...["tiled", "tmx"].map((format) => renderTiled(write(folder, level, format, each)))), 0);
    }
  }
  const hexes = generate({ generator: "dungeon", rooms: 12 });
  assert.equal(difference(...["tiled", "tmx"].map((format) => renderTiled(write(folder, hexes, format)))), 0);
});

const PYTILED = `
import json, pathlib, sys, pytiled_parser
layers = {layer.name: layer for layer in pytiled_parser.parse_map(pathlib.Path(sys.argv[1])).layers}
walls = layers["walls"]
grids = [] if hasattr(walls, "tiled_objects") else [walls.data] if walls.data else [chunk.data for chunk in walls.chunks]
print(json.dumps({
    "walls": sum(gid > 0 for grid in grids for row in grid for gid in row) or len(walls.tiled_objects),
    "rooms": [[room.name, room.properties.get("light")] for room in getattr(layers.get("rooms"), "tiled_objects", [])],
}))`;

test("pytiled-parser reads every kind of map", { skip: missingPython("pytiled_parser") }, (t) => {
  const folder = scratch(t);
  const recipes = [
    { generator: "maze" },
    { generator: "dungeon" },
    { generator: "ship" },
    { generator: "chain", rooms: 200 },
  ];
  for (const level of [castle(), ...recipes.map(generate)]) {
    const rooms = (level.toJSON().rooms ?? []).map(({ name = "", properties }) => [name, properties?.light ?? null]);
    const lines = JSON.parse(level.export("tiled")).layers[1].objects.length;
    for (const walls of level.grid === "hex" ? ["lines"] : ["lines", "tiles"]) {
      for (const format of ["tiled", "tmx"]) {
        const read = JSON.parse(execFileSync("python3", ["-c", PYTILED, write(folder, level, format, { walls })]));
        assert.deepEqual(read, { walls: walls === "lines" ? lines : count(level.tiles().tiles, WALL), rooms });
      }
    }
  }
});

const GODOT = `
import json, sys, godot_parser
scene = godot_parser.GDFile.parse(sys.stdin.buffer.read().decode())
plain = lambda sections: [{**each.header.attributes, "properties": each.properties} for each in sections]
print(json.dumps({"nodes": plain(scene.get_nodes()), "subResources": plain(scene.get_sub_resources())}, default=lambda made: made.args))`;

test("godot-parser finds the tiles, the picture, and a node for each room, door and item", {
  skip: missingPython("godot_parser"),
}, () => {
  for (const level of [castle(), generate({ generator: "dungeon", preset: "temple", rooms: 40 })]) {
    const [file, map] = [level.toJSON(), level.tiles({ scale: 3 })];
    const input = level.export("godot", { scale: 3, tileSize: 16 });
    const { nodes, subResources } = JSON.parse(execFileSync("python3", ["-c", GODOT], { input, maxBuffer: 1 << 26 }));
    const named = (name, parent = ".") => nodes.find((node) => node.name === name && node.parent === parent).properties;
    const under = (parent) => nodes.filter((node) => node.parent === parent).map(({ properties }) => properties);
    const bytes = (packed) => Buffer.from(packed[0], "base64");
    const tileOf = ({ position: [x, y] }) => [(x - 8) / 16, (y - 8) / 16];

    const atlas = subResources.find(({ id }) => id === "atlas").properties;
    const found = new Uint8Array(map.tiles.length);
    for (const data of ["Floor", "Walls"].map((layer) => bytes(named(layer).tile_map_data))) {
      for (let at = 2; at < data.length; at += 12) {
        const [x, y, , column, row] = [0, 2, 4, 6, 8].map((field) => data.readInt16LE(at + field));
        assert.equal(atlas[`${column}:${row}/0`], 0);
        found[y * map.width + x] += `${column}:${row}/0/physics_layer_0/polygon_0/points` in atlas ? WALL : 1;
      }
    }
    assert.deepEqual(
      found,
      map.tiles.map((tile) => (tile === NOTHING || tile === WALL ? tile : 1)),
    );
    const image = subResources.find(({ id }) => id === "image").properties.data;
    assert.deepEqual(bytes(image.data), PNG.sync.read(readFileSync("dist/clew-tileset-16.png")).data);

    assert.deepEqual([tileOf(named("start")), tileOf(named("goal"))], [map.start, map.goal]);
    assert.deepEqual(
      under("Items").map(tileOf),
      map.items.map(({ tile }) => tile),
    );
    assert.deepEqual(
      under("Doors").map(tileOf),
      map.doors.map(({ tiles }) => tiles[1]),
    );
    for (const [index, { kind, needs }] of file.doors.entries()) {
      const [door, shape] = [named(`Door${index}`, "Doors"), named("Shape", `Doors/Door${index}`)];
      assert.deepEqual([door["metadata/kind"], door["metadata/needs"]], [kind, needs]);
      assert.deepEqual([shape.disabled, shape.one_way_collision].map(Boolean), [kind === "open", kind === "one-way"]);
    }
    const said = under("Rooms").map((room) => [
      room["metadata/name"],
      room["metadata/note"],
      room["metadata/properties"],
    ]);
    assert.deepEqual(
      said,
      file.rooms.map(({ name, note, properties }) => [name, note, properties]),
    );
  }
});
