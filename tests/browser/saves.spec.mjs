import { chromium } from "@playwright/test";
import {
  clew,
  downloaded,
  dropFile,
  expect,
  movesUntil,
  openSection,
  player,
  press,
  ready,
  savedMoves,
  stored,
  test,
} from "./fixtures.mjs";

const SHIP = { generator: "ship", seed: "salvage", rooms: 30 };
const MAZE = { generator: "maze", columns: 9, rows: 1 };

test("a freed treasure stays collected when the browser restarts, and another keeps its labyrinth", async ({
  site,
  launchOptions,
}, info) => {
  const game = clew.generate(SHIP).play();
  const visit = async (play) => {
    const browser = await chromium.launchPersistentContext(info.outputPath("profile"), launchOptions);
    const page = await browser.newPage();
    await page.goto(`${site}index.html?${new URLSearchParams(SHIP)}`);
    await ready(page);
    await play(page, () => page.locator("clew-level").evaluate(({ state }) => state));
    await browser.close();
  };
  const openNextPuzzle = async (page, state) => {
    await press(
      page,
      movesUntil(game, ({ puzzle }) => puzzle),
    );
    await page.keyboard.press("Enter");
    return clew.generate({ generator: "maze", seed: (await state()).puzzle.seed });
  };

  await visit(async (page, state) => {
    const puzzle = await openNextPuzzle(page, state);
    await press(page, puzzle.moves().slice(0, 2));
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Solve its labyrinth" }).click();
    await press(page, puzzle.moves());
    game.openPuzzle();
    for (const move of puzzle.moves()) game.move(move);
    expect((await state()).collected).toEqual(game.state.collected);
    await expect.poll(async () => (await savedMoves(page))[0]).toMatch(/x$/);
  });
  await visit(async (page, state) => {
    await page.getByRole("button", { name: "Continue" }).click();
    await expect.poll(async () => (await state()).collected).toEqual(game.state.collected);
    const { recipe, walls } = (await openNextPuzzle(page, state)).toJSON();
    expect([recipe.seed, walls.map((cell) => cell.toString(16)).join("")]).toEqual([
      "pickup/f20d75eabbb52bda/treasure-7",
      "d3953bac7a86952a96bac6d46",
    ]);
  });
});

test("two tabs that go on from one save each keep their own", async ({ page, playground, context }) => {
  await playground(MAZE);
  await press(page, ["west"]);
  await expect.poll(() => savedMoves(page)).toEqual(["4"]);
  const tabs = [page, await context.newPage()];
  for (const tab of tabs) {
    await playground(MAZE, tab);
    await tab.getByRole("button", { name: "Continue" }).click();
    await expect.poll(async () => (await player(tab.locator("clew-level"))).moves).toBe(1);
  }
  await press(tabs[0], ["west"]);
  await press(tabs[1], ["east"]);
  await expect.poll(() => savedMoves(page)).toEqual(["44", "46"]);
});

test("a save is downloaded and loaded", async ({ page, playground }) => {
  const level = await playground(MAZE);
  await press(page, ["west", "west"]);
  await openSection(page, "Saved games");
  const save = `${await downloaded(page, page.getByRole("button", { name: "Download this game" }))}`;
  await playground({ generator: "ship", mode: "steps" });
  await dropFile(page, "save.json", save);
  await expect.poll(() => player(level)).toEqual({ cell: [6, 0], moves: 2, won: false });
  await press(page, ["west"]);
  expect((await player(level)).moves).toBe(3);
});

for (const [name, spoil] of [
  ["junk", () => "{{{"],
  ["a newer version", (text) => text.replace('"version":1', '"version":7')],
]) {
  test(`with ${name} in storage the page starts, says so and keeps it`, async ({ page, playground }) => {
    await playground(MAZE);
    await press(page, ["west"]);
    await openSection(page, "Play and accessibility");
    await page.getByLabel("Theme").selectOption("dark");
    await playground({ generator: "maze" });
    const spoiled = Object.fromEntries(Object.entries(await stored(page)).map(([key, text]) => [key, spoil(text)]));
    expect(Object.keys(spoiled).filter((key) => /save|settings/.test(key))).toHaveLength(2);
    await page.evaluate((all) => void Object.assign(localStorage, all), spoiled);
    const level = await playground(MAZE);
    await expect(page.getByText("could not be read")).toHaveCount(2);
    await press(page, ["west", "west"]);
    await page.reload();
    await expect(level).toBeVisible();
    expect(await stored(page)).toMatchObject(spoiled);
  });
}

test("a full store keeps the last good save, and says so", async ({ page, playground }) => {
  await playground(MAZE);
  await press(page, ["west"]);
  await expect.poll(() => savedMoves(page)).toEqual(["4"]);
  await page.evaluate(() => {
    for (let size = 1 << 22, name = 0; size; ) {
      try {
        localStorage.setItem(`${name++}`, "x".repeat(size - 1));
      } catch {
        size >>= 1;
      }
    }
  });
  await press(page, ["west", "east", "west", "east", "west", "east", "west"]);
  await expect(page.locator("#notices")).toContainText("not being saved");
  expect(await savedMoves(page)).toEqual(["4"]);
});

test("in a sandboxed frame with no storage and no gamepads it plays by keyboard", async ({ page, post, site }) => {
  await post(
    `<iframe sandbox="allow-scripts" allow="gamepad 'none'" width="900" height="600" src="${site}index.html?${new URLSearchParams(MAZE)}"></iframe>`,
    { script: "" },
  );
  const frame = page.frames()[1];
  await ready(frame);
  await frame.locator("clew-level").focus();
  await press(page, ["west", "west"]);
  expect((await player(frame.locator("clew-level"))).moves).toBe(2);
  await expect(frame.locator("#notices")).toContainText("not being saved");
});
