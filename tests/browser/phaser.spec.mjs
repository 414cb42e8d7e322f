import { examples } from "../node/examples.mjs";
import { clew, expect, test } from "./fixtures.mjs";

const [FLOOR, DOOR] = [1, 3];
const STEPS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/**
 * Walks through tiles with the arrow keys, as far as it gets, and gives the tile where it ends. It runs the game's frames
 * itself, since a walk in real time takes minutes.
 */
async function walker(page) {
  await page.waitForFunction(() => window.game?.scene?.scenes[0]?.player);
  await page.evaluate(() => window.game.loop.sleep());
  return (tiles) =>
    page.evaluate((tiles) => {
      const { game } = window;
      const { body } = game.scene.scenes[0].player;
      const frame = () => {
        window.now = (window.now ?? performance.now()) + 1000 / 60;
        game.headlessStep(window.now, 1000 / 60);
      };
      const send = (type, keyCode) => dispatchEvent(new KeyboardEvent(type, { keyCode }));
      for (const [x, y] of tiles) {
        const gap = () => [32 * x + 16 - body.center.x, 32 * y + 16 - body.center.y];
        for (let frames = 0; frames < 40 && gap().some((along) => Math.abs(along) > 4); frames++) {
          const [east, south] = gap();
          const key = Math.abs(east) > Math.abs(south) ? (east > 0 ? 39 : 37) : south > 0 ? 40 : 38;
          send("keydown", key);
          frame();
          send("keyup", key);
        }
      }
      frame();
      return [body.center.x, body.center.y].map((pixel) => Math.floor(pixel / 32));
    }, tiles);
}

/** A player who knows the manual's rules, tries each door from each side, and leaves the goal until last. */
class Explorer {
  keys = new Set();
  smallKeys = 0;
  opened = new Set();
  tried = new Set();

  constructor(level) {
    this.file = level.toJSON();
    this.map = level.tiles();
    this.doors = new Map(this.map.doors.map(({ door, tiles }) => [`${tiles[0]}`, door]));
    this.items = new Map(
      this.map.items.map(({ room, index, tile }) => [`${tile}`, this.file.rooms[room].items[index]]),
    );
    this.at = this.map.start;
  }

  isForward(door, [east, south]) {
    const [before, after] = this.file.doors[door].path.slice(-2);
    return after[0] - before[0] === east && after[1] - before[1] === south;
  }

  passes(door, step) {
    const { kind, needs } = this.file.doors[door];
    if (kind === "locked") return needs.some((keys) => keys.every((key) => this.keys.has(key)));
    if (kind === "small-lock") return this.opened.has(door) || this.smallKeys > 0;
    return kind === "open" || this.opened.has(door) || this.isForward(door, step);
  }

  /** The way to the nearest door that it has not tried as it now would, or else to an item, or else to the goal. */
  next() {
    const ways = new Map([[`${this.at}`, [this.at]]]);
    for (const [place, way] of ways) {
      if (place === `${this.map.goal}`) continue;
      for (const step of STEPS) {
        const ahead = (far) => way.at(-1).map((along, axis) => along + far * step[axis]);
        const tile = this.map.tiles[ahead(1)[1] * this.map.width + ahead(1)[0]];
        const onward = tile === DOOR ? [ahead(1), ahead(2)] : [ahead(1)];
        if (tile === DOOR) {
          const door = this.doors.get(`${ahead(1)}`);
          const passes = this.passes(door, step);
          const trial = `${door} ${step} ${passes}`;
          if (!this.tried.has(trial) && door !== this.file.doors.findIndex(({ to }) => to === this.file.goal))
            return { way, onward, door, passes, trial };
          if (!passes) continue;
        }
        if ([FLOOR, DOOR].includes(tile) && !ways.has(`${onward.at(-1)}`))
          ways.set(`${onward.at(-1)}`, [...way, ...onward]);
      }
    }
    const item = [...this.items.keys()].find((place) => ways.has(place) && this.items.get(place).kind.endsWith("key"));
    return { way: ways.get(item ?? `${this.map.goal}`), isLast: !item };
  }

  follow(way) {
    for (const place of way.map(String)) {
      const item = this.items.get(place);
      if (item?.kind === "key") this.keys.add(item.name);
      if (item?.kind === "small-key") this.smallKeys++;
      this.items.delete(place);
      const door = this.doors.get(place);
      const kind = this.file.doors[door]?.kind;
      if (kind === "small-lock" && !this.opened.has(door)) this.smallKeys--;
      if (kind === "small-lock" || kind === "shortcut") this.opened.add(door);
    }
    this.at = way.at(-1);
  }
}

test("the Phaser example is won through every kind of door, each of which also refuses", async ({ page, site }) => {
  await page.goto(`${site}examples/phaser.html`);
  const walk = await walker(page);
  const explorer = new Explorer(clew.generate({ generator: "dungeon", preset: "temple", rooms: 24, seed: "moss" }));
  const seen = new Set();
  for (;;) {
    const { way, onward, door, passes, trial, isLast } = explorer.next();
    await expect(page.getByRole("status")).not.toContainText("win");
    const end = await walk(way);
    if (isLast) break;
    expect(end).toEqual(way.at(-1));
    explorer.follow(way);
    if (!trial) continue;
    explorer.tried.add(trial);
    expect(await walk(onward), trial).toEqual(passes ? onward[1] : way.at(-1));
    if (passes) explorer.follow(onward);
    seen.add(`${explorer.file.doors[door].kind} ${passes ? "passed" : "refused"}`);
  }
  await expect(page.getByRole("status")).toContainText("You win");
  const shut = ["locked", "one-way", "shortcut", "small-lock"].flatMap((kind) => [`${kind} passed`, `${kind} refused`]);
  expect(seen).toEqual(new Set(["open passed", ...shut]));
});

test("the manual's Phaser game walks, and stops at a wall", async ({ page, site }) => {
  const { code } = examples("html").find(({ code }) => code.includes("Phaser"));
  expect(code.trim().split("\n").length).toBeLessThan(20);
  await page.route(`${site}game.html`, (route) => route.fulfill({ contentType: "text/html", body: code }));
  await page.goto(`${site}game.html`);
  const { start, width, tiles } = clew.generate({ generator: "dungeon", preset: "temple" }).tiles();
  let [x, y] = [start[0] + 1, start[1]];
  const way = [[x, y]];
  while (tiles[y * width + x] === FLOOR) way.push([x, --y]);
  expect(await (await walker(page))(way)).toEqual([x, y + 1]);
});

test("Phaser loads the infinite maps of a long chain whole", async ({ page, site }) => {
  await page.goto(`${site}examples/phaser.html`);
  await walker(page);
  for (const walls of ["lines", "tiles"]) {
    const tiled = JSON.parse(clew.generate({ generator: "chain", rooms: 200 }).export("tiled", { walls }));
    const floor = await page.evaluate((tiled) => {
      const { layers } = Phaser.Tilemaps.Parsers.Parse("map", Phaser.Tilemaps.Formats.TILED_JSON, tiled, 32, 32, true);
      return layers[0].data.flat().filter(Boolean).length;
    }, tiled);
    expect([tiled.infinite, floor]).toEqual([
      true,
      tiled.layers[0].chunks.flatMap(({ data }) => data).filter(Boolean).length,
    ]);
  }
});
