import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { marked } from "marked";
import { PNG } from "pngjs";
import { generate, init, load } from "../../dist/clew.js";
import { difference, inkBox, missing, renderSvg, scratch } from "./readers.mjs";

await init();
const COMMAND = "target/debug/clew";
const command = (words, ...more) => execFileSync(COMMAND, [...words.split(" "), ...more], { maxBuffer: 1 << 28 });
const skip = missing("rsvg-convert");

for (const recipe of ["dungeon --preset castle --rooms 20", "dungeon --preset temple --rooms 15", "ship", "maze"]) {
  test(`a tabletop's walls and doors lie on those of its picture: ${recipe}`, () => {
    const file = JSON.parse(command(`${recipe} --format uvtt --style ink --no-grid`));
    const { map_size: size, pixels_per_grid: pixels } = file.resolution;
    const { data, width, height } = PNG.sync.read(Buffer.from(file.image, "base64"));
    assert.deepEqual([width, height], [size.x * pixels, size.y * pixels]);
    const isDark = (x, y) => data[4 * (Math.floor(y * pixels) * width + Math.floor(x * pixels))] < 100;
    const shareOnInk = (lines, shift) => {
      const found = lines.flatMap(([a, b]) => {
        const count = 4 * Math.hypot(b.x - a.x, b.y - a.y);
        const along = (from, to, step) => from + ((to - from) * (step + 0.5)) / count + shift;
        return Array.from({ length: count }, (_, step) => isDark(along(a.x, b.x, step), along(a.y, b.y, step)));
      });
      return found.filter(Boolean).length / found.length;
    };
    assert.ok(shareOnInk(file.line_of_sight, 0) > 0.97, `${shareOnInk(file.line_of_sight, 0)}`);
    assert.ok(shareOnInk(file.line_of_sight, 0.25) < 0.5, "walls that were out of place would be noticed");
    for (const {
      position: { x, y },
      rotation,
    } of file.portals) {
      const across = Array.from({ length: 41 }, (_, step) => (step - 20) / 100);
      assert.ok(
        across.some((by) => (rotation ? isDark(x + by, y) : isDark(x, y + by))),
        "a door is drawn there",
      );
    }
  });
}

test("a tabletop's walls and doors enclose every room", () => {
  const level = generate({ generator: "dungeon", preset: "castle", rooms: 30 });
  const { line_of_sight: walls, portals, resolution } = JSON.parse(level.export("uvtt"));
  const barred = new Set();
  for (const [a, b] of [...walls, ...portals.map(({ bounds }) => bounds)]) {
    const length = Math.hypot(b.x - a.x, b.y - a.y);
    for (let step = 0.5; step < length; step++)
      barred.add(`${a.x + ((b.x - a.x) / length) * step},${a.y + ((b.y - a.y) / length) * step}`);
  }
  const outside = new Set(["0.5,0.5"]);
  const { x: columns, y: rows } = resolution.map_size;
  for (const cell of outside) {
    const [x, y] = cell.split(",").map(Number);
    for (const [dx, dy] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]) {
      const isOnMap = x + dx > 0 && y + dy > 0 && x + dx < columns && y + dy < rows;
      if (isOnMap && !barred.has(`${x + dx / 2},${y + dy / 2}`)) outside.add(`${x + dx},${y + dy}`);
    }
  }
  const bare = level.export("svg", { audience: "table", title: "", legend: false });
  const [left, top] = /viewBox="(\S+) (\S+)/.exec(bare).slice(1).map(Number);
  assert.ok(outside.size > columns * 2);
  for (const [x, y] of level.toJSON().rooms.flatMap(({ cells }) => cells))
    assert.ok(!outside.has(`${x - left / 100},${y - top / 100}`));
});

test("names and notes stay text in Markdown and HTML", () => {
  const nasty = ["# <b>x</b> *y* [z](u) `c` | &amp;", "1. one\n\n    ---\n> two ![i](j) <script>", "- ~~a~~ \\ _b_"];
  const file = generate({ generator: "dungeon", preset: "castle", rooms: 8 }).toJSON();
  for (const [index, text] of nasty.entries()) Object.assign(file.rooms[index], { name: text, note: text });
  const level = load(file);
  const pages = [marked.parse(level.export("key", { title: nasty[0] })), level.export("html", { title: nasty[1] })];
  const entities = { lt: "<", gt: ">", amp: "&", quot: '"', "#39": "'" };
  for (const page of pages) {
    const body = page.replace(/<svg.*<\/svg>|<style>.*?<\/style>/gs, "");
    const tags = new Set([...body.matchAll(/<(\w+)/g)].map(([, tag]) => tag));
    for (const tag of ["script", "a", "em", "code", "img", "ol", "hr", "pre", "blockquote", "del"])
      assert.ok(!tags.has(tag), tag);
    const shown = body.replace(/<[^>]*>/g, "").replace(/&(\w+|#39);/g, (_, name) => entities[name]);
    const words = (text) => text.replace(/\s+/g, " ");
    for (const text of nasty) assert.ok(words(shown).split(words(text)).length > 2, text);
  }
});

test("no title or caption runs off its picture", { skip }, () => {
  const chains = Array.from({ length: 12 }, (_, seed) => ({ generator: "chain", seed: `s${seed}` }));
  const long = ["W".repeat(200), "a long seed ".repeat(20)].map((seed) => ({ generator: "maze", seed }));
  for (const recipe of [...chains, ...long]) {
    const svg = generate(recipe).export("svg", { style: "ink", scaleBar: "M".repeat(60) });
    const [width, height] = /width="(\d+)" height="(\d+)"/.exec(svg).slice(1).map(Number);
    const [left, top, right, bottom] = inkBox(renderSvg(svg, { width, height }));
    assert.ok(left > 1 && top > 1 && right < width - 2 && bottom < height - 2, recipe.seed);
  }
});

test("librsvg draws a labyrinth of 1,200 × 1,200", { skip }, () => {
  const svg = generate({ generator: "maze", columns: 1200, rows: 1200 }).export("svg", {
    style: "ink",
    title: "",
    legend: false,
  });
  const [left, top, right, bottom] = inkBox(renderSvg(svg, { width: 2400, height: 2400 }));
  assert.ok(right - left > 2380 && bottom - top > 2380);
});

test("the command's PNG is the SVG, and a file's name gives its format", { skip }, (t) => {
  const folder = scratch(t);
  for (const ending of ["png", "svg"])
    command("dungeon --preset castle --rooms 10 --numbers --legend false -o", join(folder, `map.${ending}`));
  const png = PNG.sync.read(readFileSync(join(folder, "map.png")));
  const svg = readFileSync(join(folder, "map.svg"), "utf8");
  assert.equal(
    svg,
    generate({ generator: "dungeon", preset: "castle", rooms: 10 }).export("svg", { numbers: true, legend: false }),
  );
  assert.ok(difference(png, renderSvg(svg, png)) < 0.005);
  const [latin, mixed, none] = ["Keep", "Keep 城", "."].map((title) =>
    PNG.sync.read(command("maze -f png --no-legend --title", title)),
  );
  assert.ok(difference(latin, mixed) < difference(latin, none), "a letter of another script leaves the others drawn");
});

test("the command writes a pack, and refuses an option that a format does not take", (t) => {
  const folder = join(scratch(t), "pack");
  command("dungeon --preset castle --rooms 10 --format pack --output", folder);
  assert.deepEqual(readdirSync(folder).sort(), ["key.md", "master.html", "players.png", "players.svg", "table.dd2vtt"]);
  const { status, stderr } = spawnSync(COMMAND, ["maze", "--format", "dot", "--style", "ink"]);
  assert.equal(status, 2);
  assert.match(String(stderr), /style: is not an option of dot/);
});
