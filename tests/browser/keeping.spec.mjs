// Nothing that a visitor does loses their game or their rules.
import {
  clew,
  click,
  downloaded,
  dropFile,
  editorText,
  expect,
  openLevel,
  openSection,
  player,
  press,
  query,
  ready,
  retype,
  rowOfRooms,
  savedMoves,
  shownJson,
  test,
  typeAtEnd,
} from "./fixtures.mjs";

const DUNGEON = { generator: "dungeon" };
const CLASSIC = { generator: "dungeon", preset: "classic", rooms: 20, mode: "steps", edit: "" };
const CORRIDOR = { generator: "maze", columns: 9, rows: 1 };
const route = (count) => clew.generate(DUNGEON).moves().slice(0, count);
const moves = async (level) => (await player(level))?.moves;
const rulesAbout = (about) => JSON.stringify({ ...clew.presets().classic, about }).replace("{", "{\n  ");
const about = (level) => level.evaluate((element) => element.level?.recipe.rules?.about);
const CHOICES = JSON.stringify(["gate", "treasure", "circuit"].map((rule, index) => ({ step: index + 1, rule })));

test("a game keeps its save while other steps are watched and walked", async ({ page, playground }) => {
  const level = await playground(DUNGEON);
  await press(page, route(120));
  await expect.poll(async () => (await savedMoves(page))[0]?.length).toBe(120);
  await click(page, "Watch it grow");
  await page.getByRole("slider").fill("10");
  await click(page, "Walk step 10");
  await page.reload();
  await ready(page);
  expect((await savedMoves(page)).map(({ length }) => length)).toEqual([120]);

  await press(page, clew.load(clew.generate(DUNGEON).at(10)).moves().slice(0, 2));
  await page.reload();
  await expect.poll(() => level.evaluate(({ step, player }) => [step, player?.moves])).toEqual([10, 2]);
  expect((await savedMoves(page)).map(({ length }) => length).sort()).toEqual([120, 2]);
});

test("chosen steps outlive an edit, and one that they do not fit leaves them in the history", async ({
  page,
  playground,
}) => {
  const level = await playground({ ...CLASSIC, choices: CHOICES });
  await typeAtEnd(page, " ");
  await expect(page).toHaveURL(/#rules=/);
  expect(query(page).choices).toBe(CHOICES);
  await retype(page, JSON.stringify(clew.presets().classic).replaceAll('"gate"', '"portal"'));
  await expect(page.locator("#notices")).toContainText("Back brings them back");
  await page.goBack();
  await expect.poll(() => level.evaluate(({ level }) => level.recipe.choices?.length)).toBe(3);
});

test("quick Back and Forward leave each entry its own rules", async ({ page, playground }) => {
  const level = await playground(CLASSIC);
  await retype(page, rulesAbout("mine"));
  await expect.poll(() => about(level)).toBe("mine");
  await click(page, "New level");
  await expect(page).not.toHaveURL(/seed=clew/);
  const addresses = () => page.evaluate(() => navigation.entries().map(({ url }) => url));
  await page.getByRole("slider").fill("3");
  await expect(page).toHaveURL(/step=3/);
  const before = await addresses();
  // A slow machine, on which anything that waits for a stream is overtaken.
  await page.evaluate(async () => {
    const { arrayBuffer } = Response.prototype;
    Response.prototype.arrayBuffer = function () {
      return new Promise((resolve) => setTimeout(() => resolve(arrayBuffer.call(this)), 160));
    };
    for (const way of [-1, -1, 1, -1, 1, 1, -1, 1]) {
      history.go(way);
      await new Promise((resolve) => setTimeout(resolve, 150));
    }
  });
  await page.waitForTimeout(1000);
  expect(await addresses()).toEqual(before);
});

test("one's own rules stay in the history and the store when others are opened over them", async ({
  page,
  playground,
}) => {
  const level = await playground(CLASSIC);
  await retype(page, rulesAbout("mine"));
  await expect.poll(() => about(level)).toBe("mine");
  await dropFile(page, "other.json", rulesAbout("other"));
  await expect.poll(() => about(level)).toBe("other");
  await page.goBack();
  await expect.poll(() => about(level)).toBe("mine");
  expect(await editorText(page)).toBe(rulesAbout("mine"));

  await playground({ ...CLASSIC, preset: "loops" });
  await typeAtEnd(page, " ");
  await openSection(page, "Earlier edits");
  await page.getByRole("button", { name: "Restore" }).last().click();
  await expect.poll(() => about(level)).toBe("mine");
});

test("a draft stored with version 1 can be restored", async ({ page, playground }) => {
  const draft = JSON.stringify({ version: 1, basis: "classic", text: rulesAbout("old") });
  await page.addInitScript((text) => localStorage.setItem("clew:draft:dungeon", text), draft);
  const level = await playground({ ...CLASSIC, preset: "loops" });
  await openSection(page, "Earlier edits");
  await click(page, "Restore");
  await expect.poll(() => about(level)).toBe("old");
});

test("a typo blocks no new level, shows its fault after Back, and stays away once discarded", async ({
  page,
  playground,
}) => {
  await playground(CLASSIC);
  await typeAtEnd(page, "x");
  await expect(page.locator("#editor .fault")).toContainText("not valid JSON");
  await click(page, "New level");
  await expect(page).not.toHaveURL(/seed=clew/);
  await page.goBack();
  await expect(page.locator("#seed")).toHaveValue("clew");
  await expect(page.locator("#editor .fault")).toContainText("not valid JSON");
  await click(page, "Discard these edits");
  await page.reload();
  await ready(page);
  expect(JSON.parse(await editorText(page))).toEqual(clew.presets().classic);
  await expect(page.getByText("not valid JSON")).toHaveCount(0);
});

test("the built-in rules that come back are those that the edits began from", async ({ page, playground }) => {
  const level = await playground({ ...CLASSIC, choices: CHOICES });
  await retype(page, rulesAbout("mine"));
  await expect(page).toHaveURL(/#rules=/);
  await page.reload();
  await click(page, "Back to the built-in");
  await expect
    .poll(() => level.evaluate(({ level }) => level.recipe))
    .toEqual({ generator: "dungeon", seed: "clew", preset: "classic", rooms: 20 });
});

test("a level file has a link, and comes back from a reload with its game", async ({ page, playground, browser }) => {
  const level = await playground(DUNGEON);
  await openLevel(page, rowOfRooms([[], [], [], []]));
  await press(page, ["east", "east"]);
  await page.reload();
  await expect.poll(() => player(level)).toEqual({ cell: [2, 0], moves: 2, won: false });
  const fresh = await browser.newPage();
  await fresh.goto(page.url());
  await ready(fresh);
  expect((await shownJson(fresh.locator("clew-level"))).id).toBe("row");
  await fresh.close();
});

test("a level file too large for a link still comes back from a reload", async ({ page, playground }) => {
  const level = await playground(DUNGEON);
  await openLevel(page, rowOfRooms([[], []], { padding: "x".repeat(1_100_000) }));
  await page.reload();
  await ready(page);
  expect((await shownJson(level)).id).toBe("row");
});

test("a continued game has its link and its steps, and comes back from a reload", async ({ page, playground }) => {
  await playground(CORRIDOR);
  await press(page, ["west", "west"]);
  const level = await playground(DUNGEON);
  await click(page, "Continue");
  await expect.poll(() => query(page)).toMatchObject({ generator: "maze", columns: "9" });
  await expect(page.getByRole("button", { name: "Watch it grow" })).toBeVisible();
  await page.reload();
  await expect.poll(() => moves(level)).toBe(2);
});

test("a save brings its fog, timer and labyrinth settings to another profile", async ({
  page,
  playground,
  browser,
}) => {
  await playground({ ...DUNGEON, fog: "on", timer: "off", puzzle: 7, scope: "type" });
  await press(page, route(5));
  await openSection(page, "Saved games");
  const save = `${await downloaded(page, page.getByRole("button", { name: "Download this game" }))}`;
  const fresh = await browser.newPage();
  const level = await playground(CORRIDOR, fresh);
  await dropFile(fresh, "save.json", save);
  await expect.poll(() => moves(level)).toBe(5);
  await expect(fresh.getByRole("button", { name: "Fog" })).toHaveAttribute("aria-pressed", "true");
  expect(JSON.parse(await level.evaluate((element) => element.save())).settings).toMatchObject({
    timer: false,
    puzzleSize: 7,
    scope: "type",
  });
  await expect(fresh.locator("#puzzle")).toHaveValue("7");
  await fresh.close();
});

test("the offer is the game under way, and a level's tries are one dated row", async ({ page, playground }) => {
  await playground(CORRIDOR);
  await press(page, ["west", "west"]);
  await page.keyboard.press("r");
  await press(page, clew.generate(CORRIDOR).moves());
  await playground({ ...CORRIDOR, mode: "view" });
  await expect(page.locator("#notices")).toContainText("2 moves");
  await openSection(page, "Saved games");
  await expect(page.locator("#saves").getByRole("button", { name: "Continue" })).toHaveCount(1);
  await expect(page.locator("#saves > li").first()).toContainText(
    new RegExp(`won in 8 moves.*${new Date().getFullYear()}`),
  );
});

test("a deleted save stays deleted", async ({ page, playground }) => {
  await playground(CORRIDOR);
  await press(page, ["west"]);
  await openSection(page, "Saved games");
  page.once("dialog", (dialog) => dialog.accept());
  await click(page, "Delete");
  await page.reload();
  await ready(page);
  expect(await savedMoves(page)).toEqual([]);
});

test("the proof is played while the game waits, and leaves no solution on the next level", async ({
  page,
  playground,
}) => {
  const level = await playground(DUNGEON);
  await press(page, route(4));
  await click(page, "Proved safe");
  await expect.poll(() => moves(level)).toBeGreaterThan(8);
  expect(JSON.parse(await level.evaluate((element) => element.save())).moves).toHaveLength(4);
  await click(page, "Back to my game");
  expect(await moves(level)).toBe(4);
  await click(page, "Solution");
  await click(page, "New level");
  await expect(page.getByRole("button", { name: "Solution" })).toHaveAttribute("aria-pressed", "false");
});

test("an attribute that gives no other level leaves the game alone", async ({ page, post }) => {
  const level = await post('<clew-level generator="maze" columns="9" rows="1"></clew-level>');
  await ready(page);
  const after = await level.evaluate(async (element) => {
    element.command("west");
    for (const [name, value] of Object.entries({ inert: "", lang: "fr", "v-cloak": "", columns: "9" }))
      element.setAttribute(name, value);
    element.append("A corridor");
    await element.ready;
    return element.player.moves;
  });
  expect(after).toBe(1);
});

test("games at two steps both come back from a reload, and watching returns to the one last played", async ({
  page,
  playground,
}) => {
  const level = await playground(DUNGEON);
  await press(page, route(5));
  await click(page, "Watch it grow");
  await page.getByRole("slider").fill("10");
  await click(page, "Walk step 10");
  await press(page, clew.load(clew.generate(DUNGEON).at(10)).moves().slice(0, 2));
  await click(page, "Watch it grow");
  await expect.poll(() => level.evaluate(({ step }) => step)).toBeGreaterThan(10);
  await click(page, "Walk it");
  expect(await moves(level)).toBe(2);
  await page.reload();
  await expect.poll(() => moves(level)).toBe(2);
  await level.evaluate((element) => element.removeAttribute("step"));
  expect(await moves(level)).toBe(5);
  await openSection(page, "Saved games");
  await expect(page.locator("#saves")).toContainText("at step 10, 2 moves");
});

test("a game on edited rules is continued with those rules and their steps", async ({ page, playground }) => {
  await playground({ ...CLASSIC, mode: "play" });
  await retype(page, rulesAbout("mine"));
  await expect(page).toHaveURL(/#rules=/);
  await page.locator("clew-level").focus();
  await press(page, ["east", "west"]);
  const level = await playground(CORRIDOR);
  await click(page, "Continue");
  await expect(page).toHaveURL(/generator=dungeon.*#rules=/);
  expect(await level.evaluate(({ level }) => level.steps)).toBeGreaterThan(0);
});

test("Back to a refused address shows no other level, and a bad mode goes no further", async ({ page, site }) => {
  await page.goto(`${site}?generator=dungeon&rooms=abc&mode=wat`);
  await expect(page.getByRole("alert")).toContainText("abc");
  await click(page, "Ship");
  await expect.poll(() => query(page)).toMatchObject({ generator: "ship", mode: "play" });
  await expect(page.getByRole("alert")).toBeHidden();
  await page.goBack();
  await expect(page.getByRole("alert")).toContainText("abc");
  expect(await page.locator("clew-level").evaluate(({ level }) => level)).toBe(null);
});

test("Back from a refused file gives the text that it was opened over", async ({ page, playground }) => {
  await playground(CLASSIC);
  await retype(page, "{ unfinished");
  await expect(page.locator("#editor .fault")).toContainText("not valid JSON");
  await dropFile(page, "bad.json", '{ "format": "clew-grammar", "version": 1, "bad": 1 }');
  await expect(page.locator("#editor .fault")).toContainText("unknown field");
  await page.goBack();
  await expect(page.locator(".cm-content")).toHaveText("{ unfinished");
});

test("Undo and Restart during the proof only bring the game back", async ({ page, playground }) => {
  const level = await playground(DUNGEON);
  await press(page, route(4));
  for (const name of ["Undo", "Restart"]) {
    await click(page, "Proved safe");
    await click(page, name);
    expect(await moves(level)).toBe(4);
    await expect(page.locator("#toast")).toBeHidden({ timeout: 1000 });
  }
});
