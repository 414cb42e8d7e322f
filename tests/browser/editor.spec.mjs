import { readFileSync } from "node:fs";
import { clew, downloaded, dropFile, expect, openSection, ready, retype, shownJson, test } from "./fixtures.mjs";

const CLASSIC = { generator: "dungeon", preset: "classic", rooms: 30, mode: "steps" };
const card = (page, name) => page.locator(".rule", { has: page.getByLabel(name, { exact: true }) });

test("switches and weights regrow the dungeon, and the edits travel by link and as a file", async ({
  page,
  playground,
  browser,
}) => {
  const scripts = [];
  page.on("request", (request) => scripts.push(request.url()));
  const level = await playground(CLASSIC);
  const before = scripts.length;
  await openSection(page, "Edit the rules");
  await expect(card(page, "circuit").locator(".tally")).toHaveText(/Fired \d+ times?\./);
  expect(scripts.length).toBeGreaterThan(before);
  await expect(card(page, "circuit").locator("circle")).toHaveCount(2 + 3);
  await card(page, "circuit").getByRole("checkbox").uncheck();
  await expect(card(page, "circuit")).toContainText("Never fired: it is switched off.");
  await page.getByLabel("weight of treasure").fill("9");
  await page.keyboard.press("Tab");
  const rules = clew.presets().classic;
  Object.assign(rules.rules.circuit, { enabled: false });
  Object.assign(rules.rules.treasure, { weight: 9 });
  const expected = clew.generate({ generator: "dungeon", rooms: 30, rules }).toJSON();
  await expect.poll(() => shownJson(level)).toEqual(expected);
  expect(JSON.parse(await downloaded(page, page.locator("#editor").getByRole("button", { name: "Download" })))).toEqual(
    rules,
  );

  const fresh = await browser.newPage();
  await fresh.goto(page.url());
  await ready(fresh);
  expect(await shownJson(fresh.locator("clew-level"))).toEqual(expected);
  await fresh.close();
});

test("a wrong grammar names its rule and line, keeps the level, and its text survives a reload", async ({
  page,
  playground,
}) => {
  const level = await playground({ ...CLASSIC, edit: "" });
  const good = await shownJson(level);
  const text = readFileSync("tests/fixtures/v1/grammar.json", "utf8").replace('"to": "vault"', '"to": "valut"');
  const line = text.split("\n").findIndex((each) => each.includes("valut")) + 1;
  await retype(page, text);
  for (const _ of ["typed", "reloaded"]) {
    await expect(page.locator("#editor .fault")).toContainText(
      new RegExp(`rules.treasure.make.doors.\\w+.to \\(line ${line}\\): "valut"`),
    );
    expect(await shownJson(level)).toEqual(good);
    expect(`${await downloaded(page, page.locator("#editor").getByRole("button", { name: "Download" }))}`).toBe(text);
    await page.reload();
  }
});

test("dropped rules that make a trap show it, and the step that introduced it", async ({ page, playground }) => {
  const level = await playground({ generator: "maze", mode: "view" });
  const rules = clew.presets().classic;
  rules.rules.pit = {
    match: { rooms: { a: {} } },
    make: { rooms: { b: { kind: "vault" } }, doors: { ab: { from: "a", to: "b", kind: "one-way" } } },
  };
  rules.phases.splice(1, 0, { name: "oops", require: ["room", "pit"], times: 0 });
  await dropFile(page, "rules.json", JSON.stringify(rules));
  await expect(page.getByRole("button", { name: "Watch the trap" })).toBeVisible();
  await page.getByRole("button", { name: /Since step/ }).click();
  expect(await level.evaluate(({ level, step }) => level.step(step).rule)).toBe("pit");
});

test("the next rule and its place can be chosen, and become part of the recipe", async ({ page, playground }) => {
  const level = await playground({ ...CLASSIC, step: 2, edit: "" });
  await page.getByLabel("Rule", { exact: true }).selectOption("room-circuit");
  await page.getByLabel("Where it applies").selectOption("at room 0");
  await page.getByRole("button", { name: "Make it step 3" }).click();
  await expect
    .poll(() => new URL(page.url()).searchParams.get("choices"))
    .toBe('[{"step":3,"rule":"room-circuit","rooms":[0]}]');
  await page.reload();
  await ready(page);
  expect(await level.evaluate(({ level, step }) => [step, level.step(3).rule, level.step(3).matched])).toEqual([
    3,
    "room-circuit",
    [0],
  ]);
});

test("a chain's pieces are edited in the same pane", async ({ page, playground }) => {
  const level = await playground({ generator: "chain", edit: "" });
  const pieces = clew.pieces();
  pieces.bags.game = { mine: { entrance: 0, exit: 1, rows: ["#.", "##"] } };
  await retype(page, JSON.stringify(pieces));
  await expect(page.locator("#editor .fault")).toContainText("pieces.bags.game.mine: it is left to the north");
  pieces.bags.game.mine.exit = 0;
  await retype(page, JSON.stringify(pieces));
  await expect.poll(async () => (await shownJson(level)).rooms[3].piece).toBe("mine");
});

test("a link stored with version 1 opens, and a damaged one says so", async ({ page, site }) => {
  const link = readFileSync("tests/fixtures/v1/link.txt", "utf8").trim();
  await page.goto(site + link);
  await ready(page);
  expect((await shownJson(page.locator("clew-level"))).recipe.rules).toEqual(
    JSON.parse(readFileSync("tests/fixtures/v1/grammar.json")),
  );
  await page.goto(site + link.slice(0, -40).replace("seed=", "seed=2"));
  await expect(page.getByRole("alert")).toContainText("damaged, cut short");
});
