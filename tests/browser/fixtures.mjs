// What the browser tests share. Clew is served under a sub-path, and posts from a second origin.
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import * as clew from "../../dist/clew.js";
import { serve } from "../../scripts/server.mjs";

await clew.init();

export { clew, expect };

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const intercept = (request, response) => {
        if (request.url.startsWith("/wrong-type/clew.wasm")) response.setHeader("Content-Type", "text/plain");
        request.url = request.url.replace(/^\/(some\/path|wrong-type)\//, "/");
      };
      const server = await serve("dist", { intercept });
      await use(`${server.url}/some/path/`);
      server.close();
    },
    { scope: "worker" },
  ],

  /** Any uncaught error fails the test. */
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    await use(page);
    expect(errors).toEqual([]);
  },

  /** Opens the playground on a recipe. */
  playground: async ({ page, site }, use) => {
    await use(async (values, tab = page) => {
      await tab.goto(`${site}index.html?${new URLSearchParams(values)}`);
      await ready(tab);
      return tab.locator("clew-level");
    });
  },

  /** Opens a page on another origin, which loads the element from the site. */
  post: async ({ page, site }, use) => {
    const servers = [];
    await use(async (body, { script = `${site}clew-element.js`, headers = {} } = {}) => {
      const html = `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">${script && `<script type="module" src="${script}"></script>`}${body}`;
      const intercept = (_, response) =>
        Boolean(response.writeHead(200, { "Content-Type": "text/html", ...headers }).end(html));
      servers.push(await serve("dist", { intercept }));
      await page.goto(servers.at(-1).url);
      return page.locator("clew-level");
    });
    for (const server of servers) server.close();
  },
});

export async function ready(page) {
  await page.waitForFunction(
    () => document.querySelector("clew-level")?.level && !document.querySelector("clew-level").busy,
  );
  await frames(page);
}

export const frames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
export const player = (element) => element.evaluate((level) => level.player);
export const shownJson = (element) => element.evaluate((level) => level.level.toJSON());

export const ARROWS = { north: "ArrowUp", east: "ArrowRight", south: "ArrowDown", west: "ArrowLeft" };
export const KEYS = { ...ARROWS, northwest: "KeyQ", northeast: "KeyE", southwest: "KeyZ", southeast: "KeyC" };

export async function press(page, moves) {
  for (const move of moves) await page.keyboard.press(KEYS[move]);
}

/** Gives the page a gamepad, among empty slots as browsers have. */
export function plugInPad(page) {
  return page.addInitScript(() => {
    window.pad = {
      mapping: "standard",
      connected: true,
      axes: [0, 0, 0, 0],
      buttons: Array.from({ length: 17 }, () => ({ pressed: false })),
    };
    navigator.getGamepads = () => [null, window.pad, null, null];
  });
}

const D_PAD = {
  north: [12],
  south: [13],
  west: [14],
  east: [15],
  northwest: [12, 14],
  northeast: [12, 15],
  southwest: [13, 14],
  southeast: [13, 15],
};
const BUTTONS = { ...D_PAD, a: [0], b: [1], x: [2], y: [3], lb: [4], rb: [5], view: [8], menu: [9], stick: [10] };

/** Holds each for one reading of the pad: a button's name, or a position of the left stick. */
export function pressPad(page, presses) {
  return page.evaluate(
    async (states) => {
      const read = () =>
        new Promise((done) => {
          const getGamepads = navigator.getGamepads;
          navigator.getGamepads = () => {
            navigator.getGamepads = getGamepads;
            done();
            return getGamepads();
          };
        });
      for (const { buttons = [], axes = [0, 0] } of states.flatMap((state) => [state, {}])) {
        Object.assign(window.pad, {
          axes,
          buttons: window.pad.buttons.map((_, index) => ({ pressed: buttons.includes(index) })),
        });
        await read();
      }
    },
    presses.map((each) => (Array.isArray(each) ? { axes: each } : { buttons: BUTTONS[each] })),
  );
}

/** The moves of a shortest walk, on a game in Node, to the first state that passes a test. */
export function movesUntil(game, test) {
  const key = ({ cell, keys, tools }) => JSON.stringify([cell, keys.toSorted(), tools.toSorted()]);
  const [seen, queue] = [new Set([key(game.state)]), [[]]];
  for (const moves of queue) {
    for (const move of moves) game.move(move);
    for (const exit of game.state.exits) {
      if (!game.move(exit).moved) continue;
      const { state } = game;
      if (test(state)) return [...moves, exit];
      if (!seen.has(key(state))) queue.push([...moves, exit]);
      seen.add(key(state));
      game.undo();
    }
    for (const _ of moves) game.undo();
  }
  throw new Error("no walk gets there");
}

export async function dropFile(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFileSync(await download.path());
}

export const openSection = (page, title) => page.locator("summary", { hasText: title }).click();
export const click = (page, name) => page.getByRole("button", { name }).first().click();
export const query = (page) => Object.fromEntries(new URL(page.url()).searchParams);
export const stored = (page) => page.evaluate(() => ({ ...localStorage }));

export async function savedMoves(page) {
  const saves = Object.entries(await stored(page)).filter(([key]) => key.includes("save"));
  return saves.map(([, text]) => JSON.parse(text).moves).sort();
}

export async function retype(page, text) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

export async function typeAtEnd(page, text) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(text);
}

/** The editor draws only the lines in sight, so its whole text is taken as a user would. */
export const editorText = async (page) =>
  `${await downloaded(page, page.locator("#editor").getByRole("button", { name: "Download" }))}`;

/** What the map's canvas holds, to compare with itself later. */
export const mapPixels = (level, canvas = "#map") => level.locator(canvas).evaluate((each) => each.toDataURL());

/** Sends a key as a layout or a system would, and does not release it. */
export const sendKey = (level, type, init) =>
  level.evaluate((element, [type, init]) => element.dispatchEvent(new KeyboardEvent(type, init)), [type, init]);

export async function tapCell(page, level, cell) {
  const [[x, y], box] = [
    await level.evaluate((element, cell) => element.locate(cell), cell),
    await level.boundingBox(),
  ];
  const isTouch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  await (isTouch ? page.touchscreen.tap(box.x + x, box.y + y) : page.mouse.click(box.x + x, box.y + y));
}

export async function swipe(page, [x, y], [dx, dy]) {
  const touch = await page.context().newCDPSession(page);
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  for (let tenth = 1; tenth <= 10; tenth++) {
    const touchPoints = [{ x: x + (dx * tenth) / 10, y: y + (dy * tenth) / 10 }];
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** Rooms of one cell in a row from west to east, each with these items. */
export function rowOfRooms(items, more = {}) {
  const rooms = items.map((each, x) => ({ cells: [[x, 0]], items: each }));
  const doors = rooms
    .slice(1)
    .map((room, from) => ({ from, to: from + 1, kind: "open", path: [[from, 0], room.cells[0]] }));
  return {
    format: "clew-level",
    version: 1,
    id: "row",
    grid: "square",
    start: 0,
    goal: rooms.length - 1,
    rooms,
    doors,
    ...more,
  };
}

export async function openLevel(page, file) {
  await dropFile(page, "level.json", JSON.stringify(file));
  await expect.poll(async () => (await shownJson(page.locator("clew-level"))).id).toBe(file.id);
  await frames(page);
}

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, reducedMotion: "reduce" };
