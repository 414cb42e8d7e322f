// Watching a level grow, and editing while it does.
import {
  clew,
  click,
  downloaded,
  expect,
  mapPixels,
  openLevel,
  openSection,
  query,
  rowOfRooms,
  test,
  typeAtEnd,
} from "./fixtures.mjs";

const CLASSIC = { generator: "dungeon", preset: "classic", rooms: 20, mode: "steps" };

function rulesWithPits() {
  const rules = clew.presets().classic;
  rules.rules.pit = {
    match: { rooms: { a: {} } },
    make: { rooms: { b: { kind: "vault" } }, doors: { ab: { from: "a", to: "b", kind: "one-way" } } },
  };
  rules.phases.splice(1, 0, { name: "oops", require: ["room", "room", "pit", "room", "pit", "pit"], times: 0 });
  return rules;
}

test("a ship's stages are named, numbered and marked, and the legend explains the rings", async ({
  page,
  playground,
}) => {
  const ship = clew.generate({ generator: "ship" });
  const step = Array.from({ length: ship.steps }, (_, index) => ship.step(index + 1).rule).indexOf("space") + 1;
  const level = await playground({ generator: "ship", mode: "steps", step });
  await expect(page.locator("#caption")).toContainText("Stage 2 of 8, open space.");
  await expect(level.locator("#milestones span")).toHaveCount(8);
  await page.keyboard.press("?");
  await expect(page.locator("#legend")).toContainText(/What this step worked on.*What it added/);
});

test("a chain's bags cover none of it", async ({ page, playground }) => {
  const level = await playground({ generator: "chain", mode: "steps" });
  const map = await level.locator("#canvas").boundingBox();
  expect((await page.locator("#hud .chip").first().boundingBox()).y).toBeGreaterThanOrEqual(map.y + map.height);
});

test("rooms out of reach are counted, though the level is safe", async ({ page, playground }) => {
  await playground({ generator: "maze" });
  const file = rowOfRooms(Array(30).fill([]), { goal: 9 });
  file.doors[9].kind = "blocked";
  await openLevel(page, file);
  await expect(page.getByRole("button", { name: "20 rooms out of reach" })).toBeVisible();
  await expect(page.locator("#caption")).toContainText("20 of its 30 rooms");
});

test("the step that is blamed made the door that is marked", async ({ page, playground }) => {
  const level = await playground({ generator: "maze", mode: "view" });
  const marked = async () =>
    /between rooms (\d+) and (\d+)/
      .exec(await page.locator("#caption").textContent())
      ?.slice(1)
      .map(Number);
  for (let seed = 0; seed < 12; seed++) {
    await level.evaluate(
      async (element, recipe) => {
        element.removeAttribute("step");
        await element.open(JSON.stringify(recipe));
      },
      { generator: "dungeon", seed, rooms: 24, rules: rulesWithPits() },
    );
    await expect.poll(marked).toBeDefined();
    const rooms = await marked();
    await click(page, /Since step/);
    await expect.poll(marked).toEqual(rooms);
    const has = ({ doors }) => doors.some(({ from, to, kind }) => `${[from, to]}` === `${rooms}` && kind === "one-way");
    expect(
      (await level.evaluate(({ level, step }) => [level.at(step - 1), level.at(step)])).map(has),
      `seed ${seed}`,
    ).toEqual([false, true]);
  }
});

test("the map shows the numbers of the rooms that can be chosen", async ({ page, playground }) => {
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = new Set();
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      window.written.add(text);
      fillText.call(this, text, ...place);
    };
  });
  const level = await playground({ ...CLASSIC, step: 3, edit: "" });
  const numbers = await level.evaluate(({ shown }) => shown.toJSON().rooms.map((_, room) => `${room}`));
  await expect.poll(() => page.evaluate(() => [...window.written])).toEqual(expect.arrayContaining(numbers));
});

test("the editor holds still as the flowchart grows", async ({ page, playground }) => {
  const level = await playground({ generator: "dungeon", mode: "steps", step: 0, edit: "" });
  const top = () => page.locator(".cm-editor").evaluate((editor) => editor.offsetTop);
  const [before, areas] = [await top(), await page.locator("#flow li").count()];
  await level.evaluate((element) => Object.assign(element, { step: 999 }).step);
  await expect.poll(() => page.locator("#flow li").count()).toBeGreaterThan(areas + 3);
  expect(await top()).toBe(before);
});

test("an edit during autoplay shows the whole new level", async ({ page, playground }) => {
  const level = await playground({ generator: "dungeon", mode: "steps", edit: "" });
  await click(page, "Play or pause");
  await typeAtEnd(page, " ");
  await expect(page).toHaveURL(/#rules=/);
  await expect.poll(() => level.evaluate(({ step, level }) => step === level.steps)).toBe(true);
});

test("a step's rings come back after the chooser has ringed rooms", async ({ page, playground }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const level = await playground({ ...CLASSIC, step: 2, edit: "" });
  const lastStep = async () => {
    await page.getByRole("slider").press("End");
    await page.waitForTimeout(600);
    return mapPixels(level);
  };
  await expect(page.getByLabel("Where it applies")).toBeVisible();
  const ringed = await lastStep();
  await page.getByRole("slider").fill("2");
  await page.getByLabel("Where it applies").selectOption({ index: 1 });
  expect(await lastStep()).toBe(ringed);
});

test("a failed download of the editor is said, and can be tried again", async ({ page, playground }) => {
  await playground(CLASSIC);
  await page.route("**/playground-*", (route) => route.abort(), { times: 1 });
  await openSection(page, "Edit the rules");
  await click(page, "Try again");
  await expect(page.locator(".cm-content")).toBeVisible();
});

test("a typed Spread outlives a change of Rooms, and one that was filled in follows it", async ({
  page,
  playground,
}) => {
  for (const [given, spread] of [
    [{ spread: 1 }, "1"],
    [{}, "7"],
  ]) {
    await playground({ generator: "ship", ...given });
    await page.getByLabel("rooms", { exact: true }).fill("400");
    await page.keyboard.press("Tab");
    await expect.poll(() => query(page)).toMatchObject({ rooms: "400", spread });
  }
});

test("a download during autoplay is the whole level, and one of a step says so in its name", async ({
  page,
  playground,
}) => {
  await playground({ generator: "dungeon", mode: "steps" });
  await openSection(page, "Embed and export");
  await click(page, "Play or pause");
  expect(JSON.parse(await downloaded(page, page.getByRole("button", { name: "JSON" }))).rooms).toHaveLength(50);
  await page.getByRole("slider").fill("7");
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "JSON")]);
  expect(download.suggestedFilename()).toBe("clew-dungeon-clew-step-7.json");
});
