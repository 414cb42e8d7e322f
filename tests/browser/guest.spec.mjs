// The element on other people's pages.
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { clew, click, expect, frames, openSection, PHONE, player, press, ready, swipe, test } from "./fixtures.mjs";

const MAZE = '<clew-level generator="maze"></clew-level>';
const TALL = '<div style="height:3000px"></div>';

/** Sets or removes attributes, and gives the refusal that `ready` then has, if any. */
const change = (level, attributes) =>
  level.evaluate((element, all) => {
    for (const [name, value] of Object.entries(all))
      value === null ? element.removeAttribute(name) : element.setAttribute(name, value);
    return element.ready.then(
      () => null,
      ({ message }) => message,
    );
  }, attributes);

const colours = (level) =>
  level
    .locator("#map")
    .evaluate(
      (map) =>
        new Set(new Uint32Array(map.getContext("2d").getImageData(0, 0, map.width, map.height).data.buffer)).size,
    );

for (const width of [358, 1200]) {
  test(`centred by flex or grid, it has a size that fits ${width} px and leaves room for its map`, async ({
    page,
    post,
  }) => {
    await page.setViewportSize({ width, height: 760 });
    const layouts = ["display:flex;justify-content:center;align-items:center", "display:grid;place-items:center", ""];
    const levels = await post(
      `<body style="margin:0">${layouts.flatMap((style) => [MAZE, `<figure style="margin:0">${MAZE}</figure>`].map((inner) => `<div style="${style}">${inner}</div>`)).join("")}`,
    );
    await page.waitForFunction(() => customElements.get("clew-level"));
    for (const level of await levels.all()) {
      const box = await level.boundingBox();
      expect([box.width >= Math.min(width, 580), box.width <= width]).toEqual([true, true]);
      await level.scrollIntoViewIfNeeded();
      await level.evaluate((element) => element.ready);
      expect((await level.locator("#canvas").boundingBox()).height).toBeGreaterThan(270);
    }
  });
}

test.describe("on a phone", () => {
  test.use({ ...PHONE });

  test("it shows that it holds the scrolling, and gives it back", async ({ page, post }) => {
    await post(MAZE + TALL);
    await ready(page);
    await page.touchscreen.tap(100, 150);
    await page.getByRole("button", { name: "Back to the page" }).tap();
    await frames(page);
    await swipe(page, [100, 250], [0, -150]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(40);
  });
});

test("Escape closes the legend, and then the host's dialog", async ({ page, post }) => {
  const level = await post(
    `<dialog style="width:600px">${MAZE}</dialog><script>document.querySelector("dialog").showModal()</script>`,
  );
  await ready(page);
  await level.press("?");
  await page.keyboard.press("Escape");
  await expect(page.locator("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.locator("dialog")).toBeHidden();
});

test("an iframe keeps a step sent as it loads", async ({ page, post, site }) => {
  await post(
    `<iframe onload="this.contentWindow.postMessage({ step: 7 }, '*')" src="${site}index.html?generator=dungeon&mode=steps&embed"></iframe>`,
    { script: "" },
  );
  await ready(page.frames()[1]);
  expect(
    await page
      .frames()[1]
      .locator("clew-level")
      .evaluate(({ step }) => step),
  ).toBe(7);
});

test("an iframe whose rules are cut short says so, and shows no other level", async ({ page, post, site }) => {
  const link = readFileSync("tests/fixtures/v1/link.txt", "utf8").trim().replace("?", "?embed&").slice(0, -40);
  await post(`<iframe src="${site}${link}"></iframe>`, { script: "" });
  await expect(page.frames()[1].getByRole("alert")).toContainText("cut short");
  expect(
    await page
      .frames()[1]
      .locator("clew-level")
      .evaluate(({ level }) => level),
  ).toBe(null);
});

test("snippets keep the theme and the timer, and show a link until the level is there", async ({
  page,
  playground,
  post,
}) => {
  await playground({ generator: "ship", theme: "dark" });
  await openSection(page, "Embed and export");
  await click(page, "Embed…");
  const [element, frame] = [
    await page.getByLabel("The element").inputValue(),
    await page.getByLabel("An iframe").inputValue(),
  ];
  const looks = (where) =>
    where.locator("clew-level").evaluate((level) => [level.getAttribute("theme"), level.state.timeLimit > 0]);
  await post(frame, { script: "" });
  await ready(page.frames()[1]);
  expect(await looks(page.frames()[1])).toEqual(["dark", true]);
  await post(element, { script: "" });
  await ready(page);
  expect(await looks(page)).toEqual(["dark", true]);
  await expect(page.getByRole("link")).toBeHidden();
  for (const file of ["clew{.wasm,-wasm.js}", "clew-element.js"]) {
    await page.route(`**/${file}`, (route) => route.abort());
    await post(element, { script: "" });
    await expect(page.getByRole("link")).toHaveAttribute("href", /generator=ship/);
    await page.getByRole("link").click({ trial: true });
  }
});

test("removing, adding and mending attributes does what the manual says", async ({ page, post }) => {
  const level = await post('<clew-level generator="dungeon" timer step="3" mode="wlak"></clew-level>');
  await expect(page.getByRole("alert")).toContainText("wlak");
  expect(await change(level, { mode: "play" })).toBe(null);
  await expect(page.getByRole("alert")).toBeHidden();
  await change(level, { timer: null, step: null });
  expect(await level.evaluate(({ state, step, level }) => [state.timeLimit, step === level.steps])).toEqual([
    null,
    true,
  ]);
  const playing = () => level.evaluate((element) => element.playing);
  await change(level, { mode: "steps", autoplay: "" });
  expect(await playing()).toBe(true);
  await change(level, { step: null });
  expect(await playing()).toBe(false);
  await change(level, { autoplay: "false", seed: "other" });
  expect(await playing()).toBe(false);
});

test("a bad fog, theme or fit is refused by name", async ({ page, post }) => {
  const level = await post(MAZE);
  await ready(page);
  for (const name of ["fog", "theme", "fit"]) {
    expect(await change(level, { [name]: "thick" })).toMatch(new RegExp(`^${name}: "thick" is not one of`));
    expect(await change(level, { [name]: null })).toBe(null);
  }
});

test("clew-step has its record in every mode", async ({ page, post }) => {
  const level = await post('<clew-level generator="dungeon" mode="view"></clew-level>');
  await ready(page);
  const detail = await level.evaluate(
    (element) =>
      new Promise((resolve) => {
        element.addEventListener("clew-step", (event) => resolve(event.detail));
        element.step = 4;
      }),
  );
  expect(detail).toEqual({ ...clew.generate({ generator: "dungeon" }).step(4), step: 4 });
});

test("png() has the level before it is scrolled to", async ({ page, post }) => {
  const level = await post(TALL + MAZE);
  await page.waitForFunction(() => customElements.get("clew-level"));
  const bytes = await level.evaluate(async (element) => [...new Uint8Array(await (await element.png()).arrayBuffer())]);
  expect(new Set(PNG.sync.read(Buffer.from(bytes)).data).size).toBeGreaterThan(20);
});

test("in forced colours the player can be seen", async ({ page, post }) => {
  await page.emulateMedia({ forcedColors: "active" });
  const level = await post(MAZE);
  await ready(page);
  const reds = await level.locator("#canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && red > 150 && data[at + 1] < 90).length;
  });
  expect(reds).toBeGreaterThan(200);
});

test("the map is drawn again after its canvas was lost", async ({ page, post }) => {
  const level = await post(MAZE);
  await ready(page);
  await page.waitForTimeout(400);
  await level.locator("#map").evaluate((map) => {
    map.getContext("2d").reset();
    map.dispatchEvent(new Event("contextrestored"));
  });
  await expect.poll(() => colours(level)).toBeGreaterThan(20);
});

test("it works where Trusted Types are required and no policy is allowed", async ({ post }) => {
  const level = await post(MAZE, {
    headers: { "Content-Security-Policy": "require-trusted-types-for 'script'; trusted-types 'none'" },
  });
  await level.getByRole("button", { name: "Legend" }).click();
  await expect(level.locator("#legend")).toContainText("Goal");
});

test("moved to another document, it keeps its look and its game", async ({ page, post }) => {
  await post(
    '<clew-level generator="maze" columns="9" rows="1" style="width:600px"></clew-level><iframe width="700" height="600"></iframe>',
  );
  await ready(page);
  await page.evaluate(() => {
    const element = document.querySelector("clew-level");
    element.command("west");
    window.frames[0].document.body.append(element);
  });
  const level = page.frames()[1].locator("clew-level");
  await expect(level.locator("#root")).toHaveCSS("position", "absolute");
  await level.focus();
  await press(page, ["west"]);
  expect((await player(level)).moves).toBe(2);
  expect(await colours(level)).toBeGreaterThan(20);
});

test("the example post shows rooms sliding where it speaks of that", async ({ page, site }) => {
  await page.goto(`${site}examples/post.html`);
  const step = Number(await page.getByText("slide away").getAttribute("data-step"));
  await page.locator("#rules").scrollIntoViewIfNeeded();
  const { moved } = await page
    .locator("#rules")
    .evaluate((figure, step) => figure.ready.then(() => figure.level.step(step)), step);
  expect(moved.length).toBeGreaterThan(2);
});
