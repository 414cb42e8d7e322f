import { readFileSync } from "node:fs";
import { clew, expect, frames, player, plugInPad, press, pressPad, ready, shownJson, test } from "./fixtures.mjs";

const CORRIDOR = '<clew-level generator="maze" columns="9" rows="1" style="width:340px;height:300px"></clew-level>';
const TALL = '<div style="height:3000px"></div>';

test("the example post runs with its script from a second origin, and drives a figure as it scrolls", async ({
  page,
  post,
  site,
}) => {
  const levels = await post(readFileSync("examples/post.html", "utf8").replaceAll('"../', `"${site}`), { script: "" });
  for (const level of await levels.all()) {
    await level.scrollIntoViewIfNeeded();
    await level.evaluate((element) => element.ready);
  }
  expect(new Set(await levels.evaluateAll((all) => all.map(({ level }) => level.recipe.generator))).size).toBe(4);
  const [figure, origins] = [page.locator("#rules"), new Set()];
  for (const step of [1, 2, 3, 4]) {
    await page
      .locator(`[data-step="${step}"]`)
      .evaluate((paragraph) => scrollBy(0, paragraph.getBoundingClientRect().top - innerHeight * 0.64));
    await expect.poll(() => figure.evaluate((element) => element.step)).toBe(step);
    await page.waitForTimeout(200);
    origins.add(`${await figure.evaluate((element) => element.locate([0, 0]))}`);
  }
  expect(origins.size).toBe(1);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("ten embeds share one download, wait to be seen, and cost nothing when idle", async ({ page, post }) => {
  const fetched = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && fetched.push(request.url()));
  await page.addInitScript(() => {
    window.calls = 0;
    for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) {
      const original = window[name];
      window[name] = (...args) => ++window.calls && original(...args);
    }
  });
  const levels = await post(TALL + '<clew-level generator="dungeon"></clew-level>'.repeat(10));
  await page.waitForFunction(() => customElements.get("clew-level"));
  await frames(page);
  expect(fetched).toEqual([]);
  for (const level of await levels.all()) {
    await level.scrollIntoViewIfNeeded();
    await level.evaluate((element) => element.ready);
  }
  expect(fetched).toHaveLength(1);
  expect(await shownJson(levels.last())).toEqual(await shownJson(levels.first()));
  await levels.last().focus();
  await page.waitForTimeout(1000);
  const calls = await page.evaluate(() => window.calls);
  await page.waitForTimeout(1200);
  expect(await page.evaluate(() => window.calls)).toBe(calls);
});

test("removed and rerolled elements give their memory back", async ({ page, post, site }) => {
  await post("");
  const [before, after] = await page.evaluate(async (address) => {
    const { memoryBytes } = await import(address);
    const sizes = [];
    for (let round = 0; round < 40; round++) {
      document.body.innerHTML = '<clew-level generator="maze" columns="500" rows="500"></clew-level>';
      const element = document.body.firstChild;
      await element.ready;
      element.setAttribute("seed", round);
      await element.ready;
      sizes.push(memoryBytes());
    }
    return [sizes[7], sizes.at(-1)];
  }, `${site}clew.js`);
  // The 64 levels in between would hold over 140 MB.
  expect(after).toBeLessThan(before + 7e6);
});

test("attributes, properties and events behave as the manual says", async ({ page, post }) => {
  const level = await post(`<script>
    window.heard = [];
    for (const type of ["ready", "step", "move", "win", "error"]) document.addEventListener("clew-" + type, () => heard.push(type));
  </script><clew-level generator="maze" columns="2" rows="1" mode="steps"></clew-level><script>document.querySelector("clew-level").step = 3</script>`);
  await ready(page);
  const steps = await level.evaluate((element) => [
    element.step,
    ...[999, -4].map((step) => Object.assign(element, { step }).step),
  ]);
  expect(steps).toEqual([3, clew.generate({ generator: "maze", columns: 2, rows: 1 }).steps, 0]);
  const { width, height } = await level.boundingBox();
  expect([width, Math.round(height)]).toEqual([1184, 888]);
  await level.evaluate((element) => element.setAttribute("mode", "PLAY"));
  await level.focus();
  await press(page, ["west"]);
  expect(await player(level)).toEqual({ cell: [0, 0], moves: 1, won: true });
  const refusal = await level.evaluate((element) => {
    element.setAttribute("rows", "<b>many</b>");
    return element.ready.catch(({ message }) => message);
  });
  await expect(page.getByRole("alert")).toHaveText(refusal);
  expect(refusal).toMatch(/rows.*<b>many/);
  expect(await page.evaluate(() => window.heard)).toEqual(["ready", "step", "step", "step", "move", "win", "error"]);
});

test("a level or recipe comes from src or from a child script", async ({ page, post }) => {
  const file = clew.generate({ generator: "chain" }).export("json");
  await page.route("**/level.json", (route) => route.fulfill({ body: `\ufeff${file}` }));
  await page.route("**/missing.json", (route) => route.fulfill({ status: 404 }));
  const levels = await post(`<style>clew-level { width: 200px }</style><clew-level src="level.json"></clew-level>
    <clew-level controls="none"><script type="application/json">{ "generator": "chain" }</script></clew-level><clew-level src="missing.json"></clew-level>`);
  await expect(page.getByRole("alert")).toHaveText("src: missing.json could not be fetched (404)");
  for (const index of [0, 1])
    await expect.poll(() => levels.nth(index).evaluate(({ level }) => level?.export("json"))).toBe(file);
  await expect(levels.nth(1).getByRole("button")).toHaveCount(0);
});

test("only the focused embed gets keys, the wheel and the gamepad, and Tab leaves it", async ({ page, post }) => {
  await plugInPad(page);
  const levels = await post(`<input id="before" value="text">${CORRIDOR}${CORRIDOR}<input id="after">${TALL}`);
  const moves = () => levels.evaluateAll((all) => all.map(({ player }) => player?.moves));
  await expect.poll(moves).toEqual([0, 0]);
  await page.locator("#before").press("End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("a");
  await expect(page.locator("#before")).toHaveValue("texat");
  await levels.last().focus();
  await press(page, ["west", "south", "south"]);
  await pressPad(page, ["west"]);
  expect([await moves(), await page.evaluate(() => scrollY)]).toEqual([[0, 2], 0]);
  for (let tabs = 0; tabs < 15 && !(await page.locator("#after:focus").count()); tabs++)
    await page.keyboard.press("Tab");
  await expect(page.locator("#after")).toBeFocused();
  await page.mouse.move(150, 100);
  await page.mouse.wheel(0, 300);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("it takes no styles from the page but its custom properties, and leaks none", async ({ page, post }) => {
  const level = await post(
    `<style>* { font: italic 40px cursive; letter-spacing: 9px } button { display: none }</style>${CORRIDOR}<p>text</p>`,
  );
  await ready(page);
  await expect(level.getByRole("button", { name: "Undo" })).toHaveCSS("letter-spacing", "normal");
  await expect(level.locator("#stage")).toHaveCSS("font-size", "14px");
  await expect(page.getByText("text", { exact: true })).toHaveCSS("margin-top", "40px");
  await level.evaluate((element) => element.style.setProperty("--clew-paper", "rebeccapurple"));
  await expect
    .poll(() => level.locator("#map").evaluate((canvas) => `${canvas.getContext("2d").getImageData(0, 0, 1, 1).data}`))
    .toBe("102,51,153,255");
});

for (const deviceScaleFactor of [1.25, 2, 3]) {
  test.describe(() => {
    test.use({ deviceScaleFactor });
    test(`an embed that starts hidden draws sharply when shown, at pixel ratio ${deviceScaleFactor}`, async ({
      page,
      post,
    }) => {
      const level = await post(`<details><summary>show</summary>${CORRIDOR}</details>`);
      await page.getByText("show", { exact: true }).click();
      await ready(page);
      const canvas = await level.locator("#map").evaluate((canvas) => ({
        density: canvas.width / canvas.getBoundingClientRect().width,
        colours: new Set(
          new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer),
        ).size,
      }));
      expect(canvas.density).toBeCloseTo(deviceScaleFactor, 3);
      expect(canvas.colours).toBeGreaterThan(20);
    });
  });
}

test("the wasm loads with the wrong MIME type, and a policy that forbids it is named", async ({ page, post, site }) => {
  await post(CORRIDOR, { script: new URL("/wrong-type/clew-element.js", site).href });
  await ready(page);
  const origin = new URL(site).origin;
  await post(CORRIDOR, { headers: { "Content-Security-Policy": `default-src ${origin} 'wasm-unsafe-eval'` } });
  await ready(page);
  await post(CORRIDOR, { headers: { "Content-Security-Policy": `default-src ${origin}` } });
  await expect(page.getByRole("alert")).toContainText("must allow 'wasm-unsafe-eval'");
});

test("the one-file script needs no other request", async ({ page, post, site }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await post(`<script src="${site}clew-standalone.js"></script>${CORRIDOR}`, { script: "" });
  await ready(page);
  expect(await page.evaluate(() => Clew.seedNumber("bp_pickup_test_c_1"))).toBe(2125975711);
});

test("an iframe shows the element alone and takes its step from its parent", async ({ page, post, site }) => {
  await post(`<iframe src="${site}index.html?generator=dungeon&mode=steps&embed" width="600" height="450"></iframe>`, {
    script: "",
  });
  const frame = page.frames()[1];
  await ready(frame);
  await expect(frame.locator("header")).toBeHidden();
  await page.evaluate(() => frames[0].postMessage({ step: 7 }, "*"));
  await expect.poll(() => frame.locator("clew-level").evaluate(({ step }) => step)).toBe(7);
  expect(await frame.evaluate(() => localStorage.length)).toBe(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a swipe scrolls the post until the embed is tapped", async ({ page, post }) => {
    const level = await post(
      `<clew-level generator="maze" columns="1" rows="9" style="height:600px;width:100%"></clew-level>${TALL}`,
    );
    await ready(page);
    const touch = await page.context().newCDPSession(page);
    const swipeUp = async () => {
      await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 100, y: 300 }] });
      for (let y = 290; y >= 200; y -= 10)
        await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 100, y }] });
      await page.waitForTimeout(200);
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await page.waitForTimeout(400);
      return [await page.evaluate(() => scrollY), (await player(level)).moves];
    };
    const [scrolled, unmoved] = await swipeUp();
    expect([scrolled > 40, unmoved]).toEqual([true, 0]);
    await page.touchscreen.tap(100, 200);
    await expect(level).toBeFocused();
    await frames(page);
    const [still, moves] = await swipeUp();
    expect([still, moves > 0]).toEqual([scrolled, true]);
  });
});

test("a panic says what happened, and the element goes on to show another level", async ({ page, post }) => {
  const level = await post(CORRIDOR);
  await level.evaluate((element) => element.ready);
  // The theme is read again whenever a transition ends, which must not meet the fault that is meant for the next level.
  await level.evaluate(({ shadowRoot }) => {
    shadowRoot.addEventListener("transitionend", (event) => event.stopPropagation(), { capture: true });
  });
  // Giving the wasm no colours for its theme makes it index past their end.
  const detail = await level.evaluate(async (element) => {
    const refused = new Promise((resolve) => element.addEventListener("clew-error", (event) => resolve(event.detail)));
    Uint32Array.from = () => new Uint32Array();
    element.setAttribute("seed", "other");
    return refused.finally(() => delete Uint32Array.from);
  });
  expect(detail).toMatchObject({ code: "panic", message: expect.stringContaining("index out of bounds") });
  await expect(level.locator("#error")).toContainText("Clew met a fault of its own");
  await level.evaluate((element) => {
    element.setAttribute("seed", "third");
    return element.ready;
  });
  await level.focus();
  const start = await player(level);
  await press(page, [start.cell[0] ? "west" : "east"]);
  expect((await player(level)).moves).toBe(1);
  await expect(level.locator("#error")).toBeHidden();
});

test("a nested level cut down to two rooms is shown with fog, from its bytes in UTF-16", async ({ page, post }) => {
  const file = clew.generate({ generator: "dungeon", preset: "nested" }).toJSON();
  const cut = JSON.stringify({ ...file, goal: 1, rooms: file.rooms.slice(0, 2), doors: [] });
  const level = await post('<clew-level generator="maze" fog="on"></clew-level>');
  await level.evaluate(
    (element, bytes) => element.open(new Uint8Array(bytes)),
    [...Buffer.from(`\ufeff${cut}`, "utf16le")],
  );
  await frames(page);
  expect((await shownJson(level)).rooms.length).toBe(2);
  await expect(level.locator("#error")).toBeHidden();
  await expect(level.evaluate((element) => element.command("redo"))).rejects.toThrow('command: "redo"');
});
