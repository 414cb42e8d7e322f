// What a player meets on the way: results, the focus, pads, small screens and other keyboards.
import {
  click,
  expect,
  frames,
  mapPixels,
  openLevel,
  PHONE,
  player,
  plugInPad,
  press,
  pressPad,
  query,
  rowOfRooms,
  sendKey,
  shownJson,
  swipe,
  tapCell,
  test,
} from "./fixtures.mjs";

const CORRIDOR = { generator: "maze", columns: 9, rows: 1 };
const TREASURE = { kind: "treasure", name: "cup" };
const GUARDED = rowOfRooms([[], [{ ...TREASURE, maze: true }], []]);
const state = (level) => level.evaluate((element) => element.state);

test("a result stays when the player steps past the goal, and can be called back", async ({ page, playground }) => {
  const level = await playground(CORRIDOR);
  await openLevel(page, rowOfRooms([[], [], [], []], { goal: 1 }));
  await press(page, ["east", "east"]);
  await expect(page.locator("#headline")).toBeVisible();
  await click(page, "Look around");
  await click(page, "Result");
  await expect(page.locator("#headline")).toHaveText("You made it");
  await click(page, "Retry");
  await tapCell(page, level, [3, 0]);
  await page.waitForTimeout(600);
  await expect(page.locator("#headline")).toBeVisible();
});

test("the timer is explained, and a win after it is still a win", async ({ page, playground }) => {
  await page.clock.install();
  await playground(CORRIDOR);
  await openLevel(page, rowOfRooms([[], [TREASURE], [], []], { start: 2, goal: 0 }));
  await press(page, ["east"]);
  await expect(page.locator("#toast")).toContainText("The timer is only for treasure");
  await page.clock.fastForward(200_000);
  await expect(page.locator("#headline")).toHaveText("Time is up");
  await press(page, ["west", "west", "west"]);
  await expect(page.locator("#headline")).toHaveText("You made it");
});

test("bringing treasure out is announced", async ({ page, playground }) => {
  await playground(CORRIDOR);
  await openLevel(page, rowOfRooms([[], [TREASURE], []]));
  await press(page, ["east", "west"]);
  await expect(page.locator("#toast")).toHaveText("1 treasure brought out.");
});

test("after a click on a button, Enter and the arrows are the level's", async ({ page, playground }) => {
  const level = await playground(CORRIDOR);
  await openLevel(page, GUARDED);
  await click(page, "Restart");
  await press(page, ["east"]);
  await page.keyboard.press("Enter");
  expect((await state(level)).puzzle?.seed).toBeTruthy();
  await page.keyboard.press("Escape");
  await click(page, "Options");
  await press(page, ["west"]);
  expect((await player(level)).moves).toBe(2);
});

test("no tap solves a treasure's labyrinth, but one walks along a passage in sight", async ({ page, playground }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const level = await playground(CORRIDOR);
  await openLevel(page, GUARDED);
  await press(page, ["east"]);
  const { x, y, width, height } = await level.locator("#canvas").boundingBox();
  const pitch = Math.min(width, height) / 6.2;
  const ends = new Set();
  for (let cell = 0; cell < 25; cell++) {
    await level.evaluate((element) => ["leave", "open"].map((name) => element.command(name)));
    await page.mouse.click(
      x + width / 2 + ((cell % 5) - 2) * pitch,
      y + height / 2 + (Math.floor(cell / 5) - 2) * pitch,
    );
    await expect
      .poll(async () => {
        const before = await state(level);
        await page.waitForTimeout(130);
        return `${(await state(level)).puzzle?.cell}` === `${before.puzzle?.cell}`;
      })
      .toBe(true);
    const { collected, puzzle } = await state(level);
    expect(collected).toEqual([]);
    ends.add(`${puzzle.cell}`);
  }
  expect(ends.size).toBeGreaterThan(1);
});

test("an arrow goes back through the door that the player came by", async ({ page, playground }) => {
  const level = await playground({ generator: "dungeon" });
  await press(page, ["northwest", "northwest", "northwest", "southwest"]);
  const { cell } = await player(level);
  await press(page, ["southwest", "north"]);
  expect((await player(level)).cell).toEqual(cell);
});

test("a gamepad retries, and undoing to the start winds the clock back", async ({ page, playground }) => {
  await plugInPad(page);
  const level = await playground(CORRIDOR);
  await pressPad(page, ["west"]);
  await expect.poll(async () => (await state(level)).milliseconds).toBeGreaterThan(500);
  await pressPad(page, ["b"]);
  expect(await state(level)).toMatchObject({ moves: 0, milliseconds: 0 });
  await pressPad(page, ["west", "west", "stick"]);
  expect((await player(level)).moves).toBe(0);
});

test("a device of unknown layout presses nothing, and walks only if its axes rest at their centre", async ({
  page,
  playground,
}) => {
  await plugInPad(page);
  await page.addInitScript(() => Object.assign(window.pad, { mapping: "", index: 1, axes: [-1, -1] }));
  const level = await playground(CORRIDOR);
  await page.waitForTimeout(500);
  expect((await player(level)).moves).toBe(0);
  await pressPad(page, ["y", [-1, 0]]);
  expect([query(page).seed, (await player(level)).moves]).toEqual(["clew", 1]);
});

test("the page says the aim, and the legend lists the level's keys and the keyboard's", async ({
  page,
  playground,
}) => {
  const level = await playground({ generator: "dungeon" });
  await expect(page.locator("#caption")).toContainText("Reach the flag");
  await click(page, "Legend and keys");
  const keys = (await shownJson(level)).rooms.flatMap(({ items = [] }) => items).filter(({ kind }) => kind === "key");
  for (const words of [...keys.map(({ name }) => name), "undo", "Q E Z C"])
    await expect(page.locator("#legend")).toContainText(words, { ignoreCase: true });
});

test("Cmd lets go of keys, another alphabet has shortcuts, and a held toggle toggles once", async ({
  page,
  playground,
}) => {
  const level = await playground(CORRIDOR);
  await sendKey(level, "keydown", { code: "ArrowRight", key: "ArrowRight" });
  for (const type of ["keydown", "keyup"]) await sendKey(level, type, { code: "MetaLeft", key: "Meta" });
  await press(page, ["west", "west"]);
  expect(await player(level)).toMatchObject({ cell: [6, 0], moves: 2 });
  await sendKey(level, "keydown", { code: "KeyU", key: "г" });
  expect((await player(level)).moves).toBe(1);
  for (const repeat of [false, true, true, true]) await sendKey(level, "keydown", { code: "KeyT", key: "t", repeat });
  await expect(page.getByRole("button", { name: "Solution" })).toHaveAttribute("aria-pressed", "true");
});

test("a storm of changes stays within Safari's limit on history calls, and the address catches up", async ({
  page,
  playground,
}) => {
  const level = await playground(CORRIDOR);
  const calls = await level.evaluate(async (element) => {
    let count = 0;
    navigation.addEventListener("currententrychange", () => count++);
    for (let press = 0; press < 151; press++) {
      element.command("solution");
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    return count;
  });
  expect(calls).toBeLessThan(50);
  await expect(page).toHaveURL(/solution/);
});

test("the arrows scroll a legend that is too long", async ({ page, playground }) => {
  await page.setViewportSize({ width: 800, height: 420 });
  await playground({ generator: "dungeon" });
  await page.keyboard.press("?");
  await page.keyboard.press("ArrowDown");
  await expect.poll(() => page.locator("#legend").evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(0);
});

test.describe("on a phone", () => {
  test.use({ ...PHONE });

  test("a swipe after a tap on Options runs the clock", async ({ page, playground }) => {
    const level = await playground({ generator: "maze", columns: 30, rows: 1 });
    await page.getByRole("button", { name: "Options" }).tap();
    await page.getByLabel("columns").focus();
    await swipe(page, [250, 150], [-110, 0]);
    await expect.poll(async () => (await state(level)).milliseconds).toBeGreaterThan(500);
  });

  test("nothing in hand covers the map, and labels and the step count can be read", async ({ page, playground }) => {
    const level = await playground({ generator: "dungeon", mode: "steps" });
    await expect(page.locator("#count")).toBeVisible();
    await openLevel(
      page,
      rowOfRooms([
        [
          { kind: "key", name: "amber" },
          { ...TREASURE, maze: true },
        ],
        [],
      ]),
    );
    await page.getByRole("button", { name: "Solve its labyrinth" }).tap();
    const map = await level.locator("#canvas").boundingBox();
    for (const part of [level.locator("#hud"), page.getByRole("button", { name: "Leave for now" })])
      expect((await part.boundingBox()).y).toBeGreaterThanOrEqual(map.y + map.height);
    await expect(level.getByText("Undo", { exact: true })).toHaveCSS("font-size", "12px");
  });

  test("Fit can be undone, and a tap on a key lights it", async ({ page, playground }) => {
    const level = await playground({ generator: "dungeon" });
    const pitch = async () => {
      await frames(page);
      return level.evaluate((element) => element.locate([1, 0])[0] - element.locate([0, 0])[0]);
    };
    const [followed, fit] = [await pitch(), page.getByRole("button", { name: "Fit" })];
    await fit.tap();
    expect(await pitch()).toBeLessThan(followed / 2);
    await fit.tap();
    expect(await pitch()).toBeCloseTo(followed);
    // A program's command fits, however often it is given.
    await level.evaluate((element) => ["fit", "fit"].map((name) => element.command(name)));
    expect(await pitch()).toBeLessThan(followed / 2);

    await playground({ generator: "dungeon", rooms: 14, mode: "view" });
    const key = (await shownJson(level)).rooms.flatMap(({ items = [] }) => items).find(({ kind }) => kind === "key");
    const unlit = await mapPixels(level, "#canvas");
    await tapCell(page, level, key.cell);
    await page.waitForTimeout(300);
    expect(await mapPixels(level, "#canvas")).not.toBe(unlit);
  });
});

test("a phone on its side keeps a map beside the options", async ({ page, playground }) => {
  await page.setViewportSize({ width: 667, height: 375 });
  const level = await playground({ generator: "dungeon" });
  await click(page, "Options");
  expect((await level.locator("#canvas").boundingBox()).height).toBeGreaterThan(170);
});
