// The main journeys, by real clicks and keys, in the engines that the other browser tests do not use.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import * as clew from "../../dist/clew.js";
import { serve } from "../../scripts/server.mjs";
import { which } from "../../scripts/setup.mjs";
import { ENGINES } from "./drivers.mjs";

await clew.init();
const KEYS = {
  north: "ArrowUp",
  east: "ArrowRight",
  south: "ArrowDown",
  west: "ArrowLeft",
  northwest: "q",
  northeast: "e",
  southwest: "z",
  southeast: "c",
};

/** Runs in the page: the middle of what is visible, in it or in its elements, that starts with a label or fits a selector. */
function middleOf(wanted) {
  const roots = [document, ...[...document.querySelectorAll("clew-level")].map(({ shadowRoot }) => shadowRoot)];
  const isSelector = /^[.#]/.test(wanted);
  const all = roots.flatMap((root) => [...(root?.querySelectorAll(isSelector ? wanted : "button, summary") ?? [])]);
  const found = all.find((each) => each.offsetParent && (isSelector || each.textContent.startsWith(wanted)));
  found?.scrollIntoView({ block: "nearest" });
  const box = found?.getBoundingClientRect();
  return box ? [box.x + box.width / 2, box.y + box.height / 2] : null;
}

/** Runs in the page. */
function look(selector) {
  const element = document.querySelector(selector ?? "clew-level");
  if (!element?.level || element.busy) return {};
  const map = element.shadowRoot.getElementById("map");
  const pixels = new Uint32Array(map.getContext("2d").getImageData(0, 0, map.width, map.height).data.buffer);
  return {
    ...element.player,
    ...element.level.recipe,
    key: element.level.key,
    playing: element.playing,
    isDrawn: new Set(pixels).size > 20,
    isOwn: "rules" in (element.level.recipe ?? {}),
    isRefused: Boolean(document.querySelector(".fault")?.textContent),
  };
}

for (const { name, needs, start } of ENGINES) {
  const missing = needs.find((program) => !which(program));
  describe(name, { skip: missing && !process.env.CI ? `${missing} is not installed` : false, timeout: 300_000 }, () => {
    let browser;
    let server;
    before(async () => {
      browser = await start();
      server = await serve("dist");
    });
    after(async () => {
      server?.close();
      await browser?.close();
    });

    const until = async (script, argument, accepts) => {
      for (const due = Date.now() + 20_000; ; await pause(50)) {
        const value = await browser.run(script, argument);
        if (accepts(value)) return value;
        assert.ok(Date.now() < due, `${argument ?? "the level"} stayed ${JSON.stringify(value)?.slice(0, 400)}`);
      }
    };
    const shows = (wanted, selector) =>
      until(look, selector, (seen) =>
        Object.entries(wanted).every(([field, value]) => isDeepStrictEqual(seen[field], value)),
      );
    const click = async (label) => browser.clickAt(...(await until(middleOf, label, Boolean)));
    const walk = async (moves) => {
      for (const move of moves) await browser.press(KEYS[move]);
    };

    test("a dungeon grows, is walked, outlives a reload, a new level and Back, and is won", async () => {
      const level = clew.generate({ generator: "dungeon", rooms: 14 });
      await browser.goTo(`${server.url}/?rooms=14`);
      await shows({ playing: true, isDrawn: true, key: level.key });
      await click("Walk it");
      await walk(level.moves().slice(0, 4));
      await browser.reload();
      await shows({ moves: 4, isDrawn: true });
      await click("New level");
      await shows({ moves: 0 });
      await browser.run(() => history.back());
      await shows({ moves: 4, key: level.key });
      await walk(level.moves().slice(4));
      await shows({ won: true });
      await click("Retry");
      await shows({ moves: 0 });
    });

    test("a saved game is offered on the next visit", async () => {
      await browser.goTo(`${server.url}/?generator=maze&seed=saved`);
      await shows({ generator: "maze" });
      await walk(clew.generate({ generator: "maze", seed: "saved" }).moves().slice(0, 3));
      await browser.goTo(`${server.url}/?generator=ship`);
      await shows({ generator: "ship", isDrawn: true });
      await click("Continue");
      await shows({ seed: "saved", moves: 3 });
    });

    test("edited rules travel by link, and a typo outlives a reload", async () => {
      await browser.goTo(`${server.url}/?generator=dungeon&preset=classic&rooms=20&edit`);
      await click("#rule-on-1");
      const { key } = await shows({ isOwn: true });
      const link = await until(
        () => location.href,
        null,
        (address) => address.includes("#rules="),
      );
      await click(".cm-editor");
      for (const letter of "x\\q") await browser.press(letter);
      await shows({ isRefused: true });
      await browser.reload();
      await shows({ isRefused: true, key });
      await browser.goTo(`${server.url}/?generator=chain`);
      await browser.goTo(link);
      await shows({ isRefused: false, key });
    });

    test("an embed in a post is drawn, and walked after a click", async () => {
      await browser.goTo(`${server.url}/examples/post.html`);
      await until(middleOf, "#labyrinth", Boolean);
      await shows({ isDrawn: true }, "#labyrinth");
      await click("#labyrinth");
      await walk(clew.generate({ generator: "maze", seed: "minotaur" }).moves());
      await shows({ won: true }, "#labyrinth");
    });
  });
}
