import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { inkBox, missing, readPdf } from "../node/readers.mjs";
import {
  ARROWS,
  clew,
  click,
  downloaded,
  dropFile,
  expect,
  frames,
  mapPixels,
  openSection,
  PHONE,
  player,
  plugInPad,
  pressPad,
  query,
  ready,
  shownJson,
  tapCell,
  test,
} from "./fixtures.mjs";

/** For each cell, the direction that leads toward the goal. */
function signposts(recipe) {
  const [game, posts] = [clew.generate(recipe).play(), new Map()];
  const explore = (trail) => {
    const { cell, exits, won } = game.state;
    let leadsOn = won;
    for (const exit of exits) {
      game.move(exit);
      const isBack = `${game.state.cell}` === trail;
      if (isBack && !posts.has(`${cell}`)) posts.set(`${cell}`, exit);
      if (!isBack && explore(`${cell}`)) leadsOn = Boolean(posts.set(`${cell}`, exit));
      game.undo();
    }
    return leadsOn;
  };
  explore();
  return posts;
}

for (const cells of ["hex", "triangle", "polar"]) {
  const recipe = { generator: "maze", cells, columns: 7, rows: 5, algorithm: "kruskal", seed: "arrows" };

  test(`a labyrinth of ${cells} cells is won with the four arrows alone`, async ({ page, playground }) => {
    const [level, posts, visits] = [await playground(recipe), signposts(recipe), {}];
    await level.focus();
    for (let presses = 0; presses < 150 && !(await player(level)).won; presses++) {
      const cell = `${(await player(level)).cell}`;
      const arrows = posts.get(cell).match(/north|south|east|west/g);
      visits[cell] = (visits[cell] ?? -1) + 1;
      await page.keyboard.press(ARROWS[arrows[visits[cell] % arrows.length]]);
    }
    expect((await player(level)).won).toBe(true);
  });

  test(`a labyrinth of ${cells} cells is walked by touch and by gamepad`, async ({ browser, site }) => {
    const page = await browser.newPage(PHONE);
    await plugInPad(page);
    await page.goto(`${site}index.html?${new URLSearchParams({ ...recipe, fog: "on" })}`);
    await ready(page);
    const [level, game] = [page.locator("clew-level"), clew.generate(recipe).play()];
    const [first, ...others] = game.level.moves();
    game.move(first);
    await tapCell(page, level, game.state.cell);
    await expect.poll(async () => (await player(level)).cell).toEqual(game.state.cell);
    await pressPad(page, others);
    await expect.poll(async () => (await player(level)).won).toBe(true);
    await page.close();
  });

  test(`a finger traces the way through ${cells} cells`, async ({ browser, site }) => {
    const page = await browser.newPage(PHONE);
    await page.goto(`${site}index.html?${new URLSearchParams(recipe)}`);
    await ready(page);
    const [level, game] = [page.locator("clew-level"), clew.generate(recipe).play()];
    const [touch, box] = [await page.context().newCDPSession(page), await level.boundingBox()];
    const finger = async (type) => {
      const [x, y] = await level.evaluate((element, cell) => element.locate(cell), game.state.cell);
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: box.x + x, y: box.y + y }] });
      await expect.poll(async () => (await player(level)).cell, { intervals: [20] }).toEqual(game.state.cell);
    };
    await finger("touchStart");
    for (const move of game.level.moves()) {
      game.move(move);
      await finger("touchMove");
    }
    expect((await player(level)).won).toBe(true);
    await page.close();
  });
}

test("a large labyrinth holds still under a tracing finger, and follows once it lifts", async ({ browser, site }) => {
  const recipe = { generator: "maze", columns: 40, rows: 40 };
  const page = await browser.newPage(PHONE);
  await page.goto(`${site}index.html?${new URLSearchParams(recipe)}`);
  await ready(page);
  const [level, game] = [page.locator("clew-level"), clew.generate(recipe).play()];
  const [touch, box] = [await page.context().newCDPSession(page), await level.locator("#canvas").boundingBox()];
  const place = (cell) => level.evaluate((element, cell) => element.locate(cell), cell);
  const start = game.state.cell;
  const before = await place(start);
  let type = "touchStart";
  for (const move of game.level.moves()) {
    const [x, y] = await place(game.state.cell);
    if (x < 0 || y < 0 || x > box.width || y > box.height) break;
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: box.x + x, y: box.y + y }] });
    await expect.poll(async () => (await player(level)).cell, { intervals: [20] }).toEqual(game.state.cell);
    type = "touchMove";
    game.move(move);
  }
  expect(await place(start)).toEqual(before);
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(() => place(start)).not.toEqual(before);
  await page.close();
});

test("a painted mask is carved, outlives a reload, and is refused while it is in pieces", async ({
  page,
  playground,
}) => {
  const level = await playground({ generator: "maze", columns: 20, rows: 20 });
  await click(page, "Paint…");
  const { x, y, width, height } = await page.locator("#mask-canvas").boundingBox();
  for (const [from, to, row] of [
    [0.1, 0.9, 0.2],
    [0.1, 0.2, 0.8],
  ]) {
    await page.mouse.move(x + width * from, y + height * row);
    await page.mouse.down();
    await page.mouse.move(x + width * to, y + height * row);
    await page.mouse.up();
  }
  await page.locator("#mask-use").click();
  await expect(page.locator("#mask-fault")).toContainText("in pieces");
  await page.locator("#mask-mend").click();
  await page.locator("#mask-use").click();
  await expect(page.locator("#mask-dialog")).toBeHidden();
  const { mask, walls } = await shownJson(level);
  expect(mask.slice(10).join("")).not.toContain("#");
  expect(walls.length).toBeGreaterThan(15);
  await page.reload();
  await ready(page);
  expect((await shownJson(level)).walls).toEqual(walls);
});

test("a picture's dark shape becomes the mask", async ({ page, playground }) => {
  const picture = new PNG({ width: 200, height: 200 });
  for (let pixel = 0; pixel < 200 * 200; pixel++) {
    const isInCross = [pixel % 200, pixel / 200].some((along) => Math.abs(along - 100) < 25);
    picture.data.set([...Array(3).fill(isInCross ? 20 : 250), 255], pixel * 4);
  }
  const level = await playground({ generator: "dungeon" });
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], "cross.png", { type: "image/png" }));
      return transfer;
    },
    [...PNG.sync.write(picture)],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await expect.poll(async () => (await shownJson(level)).mask?.[0]).toMatch(/^\.{18}#{12}\.{18}$/);
  expect((await shownJson(level)).mask[24]).toBe("#".repeat(48));

  await page.getByLabel("cells", { exact: true }).selectOption("triangle");
  await expect.poll(async () => (await shownJson(level)).mask[24]).toBe("#".repeat(83));
  await expect(page.locator("option", { hasText: "eller" })).toBeDisabled();
  await page.getByLabel("cells", { exact: true }).selectOption("polar");
  await expect(page.getByRole("button", { name: "Go back" })).toBeVisible();
  await page.getByLabel("cells", { exact: true }).selectOption("square");
  await expect.poll(async () => (await shownJson(level)).mask?.[24]).toBe("#".repeat(48));
  await dropFile(page, "mask.txt", "\ufeff#####\r\n#####\r\n");
  await expect.poll(async () => (await shownJson(level)).columns).toBe(5);
});

test("braiding moves the ends, and the colouring by distance is in the link", async ({ page, playground }) => {
  const level = await playground({ generator: "maze", columns: 20, rows: 20, seed: "302", mode: "view" });
  await page.getByLabel("braid").fill("50");
  await page.keyboard.press("Enter");
  await expect.poll(() => query(page)).toMatchObject({ braid: "50", ends: "farthest" });
  await frames(page);
  const plain = await mapPixels(level);
  await click(page, "Colour by distance");
  await expect.poll(() => mapPixels(level)).not.toBe(plain);
  expect(query(page)).toHaveProperty("distances");
});

test("a book prints with every figure on its sheet", async ({ page, playground }) => {
  test.skip(Boolean(missing("pdftoppm")), "Poppler is not installed");
  await playground({ generator: "maze" });
  await openSection(page, "book");
  await page.locator("#book-count").fill("7");
  await page.locator("#book-per-sheet").selectOption("2");
  await page.setContent(
    `${await downloaded(page, page.locator("#book-options").getByRole("button", { name: "Download" }))}`,
  );
  for (const format of ["A4", "Letter"]) {
    const sheets = readPdf(await page.pdf({ format }));
    expect(sheets.map(({ text }) => text.match(/· difficulty|\d moves/g).length)).toEqual([2, 2, 2, 1, 6, 1]);
    for (const { picture } of sheets) {
      const [left, top, right, bottom] = inkBox(picture);
      expect(Math.min(left, top, picture.width - right, picture.height - bottom)).toBeGreaterThan(2);
    }
  }
});

test("the post on algorithms shows eleven, and fits a phone", async ({ browser, site }) => {
  const page = await browser.newPage(PHONE);
  await page.goto(`${site}examples/algorithms.html`);
  await expect(page.locator(".figures", { hasText: "dead ends" })).toHaveCount(11);
  const algorithms = [];
  for (const section of await page.locator("section").all()) {
    await section.scrollIntoViewIfNeeded();
    await section.locator("clew-level").evaluate((element) => element.ready.then(() => {}));
    algorithms.push((await shownJson(section.locator("clew-level"))).recipe.algorithm);
  }
  expect(new Set(algorithms).size).toBe(11);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  await page.getByRole("button", { name: "Watch it carve" }).last().click();
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  await page.close();
});

test("stored links to a graph and to a mask open", async ({ page, site }) => {
  const shown = [];
  for (const link of readFileSync("tests/fixtures/v2/links.txt", "utf8").trim().split("\n")) {
    await page.goto(site + link);
    await ready(page);
    shown.push(await shownJson(page.locator("clew-level")));
  }
  expect(shown[0].doors).toEqual(JSON.parse(readFileSync("tests/fixtures/v2/stairs.json")).doors);
  expect(shown[1]).toMatchObject({ cells: "hex", mask: ["#####", "#...#", "##.##"] });
});
