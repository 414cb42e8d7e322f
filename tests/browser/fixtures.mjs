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
        if (request.url.endsWith("/phaser.min.js"))
          return Boolean(response.end(readFileSync("node_modules/phaser/dist/phaser.min.js")));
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
const BUTTONS = { ...D_PAD, a: [0], b: [1], x: [2], y: [3], lb: [4], rb: [5], view: [8], menu: [9] };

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
