import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { PNG } from "pngjs";
import {
  clew,
  downloaded,
  dropFile,
  expect,
  frames,
  openSection,
  player,
  press,
  query,
  ready,
  shownJson,
  test,
} from "./fixtures.mjs";

const HOSTILE = `"><img src=x onerror="window.hit=1"></script>&amp;`;

test("with no parameters it opens on a dungeon growing, with the focus and one way to walk it", async ({
  page,
  site,
}) => {
  await page.goto(site);
  await ready(page);
  const level = page.locator("clew-level");
  await expect(level).toBeFocused();
  await expect.poll(() => level.evaluate(({ step, playing }) => playing && step > 1)).toBe(true);
  await page.getByRole("button", { name: "Walk it" }).click();
  await expect
    .poll(() => query(page))
    .toEqual({ generator: "dungeon", seed: "clew", preset: "delve", rooms: "50", mode: "play" });
  expect(await level.evaluate(({ shown }) => shown.toJSON().rooms.length)).toBe(50);
});

test("with reduced motion nothing plays by itself", async ({ page, site }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(site);
  await ready(page);
  expect(
    await page.locator("clew-level").evaluate(({ playing, step, level }) => [playing, step === level.steps]),
  ).toEqual([false, true]);
});

test("the address holds every control, and gives the same level and view in a fresh profile", async ({
  page,
  playground,
  browser,
}) => {
  const level = await playground({ generator: "maze", utm_source: "elsewhere" });
  await page.getByRole("button", { name: "Ship" }).click();
  for (const [label, value] of Object.entries({ Seed: "0", rooms: "25", spread: "1", doors: "80" })) {
    await page.getByLabel(label, { exact: true }).fill(value);
    await page.keyboard.press("Enter");
    await page.keyboard.press("Tab");
    await ready(page);
  }
  await page.getByLabel("route").selectOption("linear");
  await ready(page);
  await page.getByRole("button", { name: "Fog" }).click();
  await page.getByRole("button", { name: "Solution" }).click();
  await openSection(page, "Play and accessibility");
  const settings = { timer: "off", puzzle: "7", scope: "type", theme: "dark" };
  for (const [id, value] of Object.entries(settings)) await page.locator(`#${id}`).selectOption(value);
  const recipe = { generator: "ship", seed: "0", rooms: "25", route: "linear", spread: "1", doors: "80" };
  await expect.poll(() => query(page)).toEqual({ ...recipe, mode: "play", fog: "off", solution: "", ...settings });

  const fresh = await browser.newPage();
  await fresh.goto(page.url());
  await ready(fresh);
  expect(await shownJson(fresh.locator("clew-level"))).toEqual(await shownJson(level));
  for (const [id, value] of Object.entries(settings)) await expect(fresh.locator(`#${id}`)).toHaveValue(value);
  await expect(fresh.getByRole("button", { name: "Solution" })).toHaveAttribute("aria-pressed", "true");
  await fresh.close();
});

test("back and forward follow the history of recipes", async ({ page, playground }) => {
  const level = await playground({ generator: "maze", seed: "" });
  const seen = [await shownJson(level)];
  for (const name of ["New level", "Chain"]) {
    const address = page.url();
    await page.locator("header").getByRole("button", { name }).click();
    await expect(page).not.toHaveURL(address);
    seen.push(await shownJson(level));
  }
  expect(seen[0].recipe.seed).toBe("");
  for (const [move, index] of [
    ["goBack", 1],
    ["goBack", 0],
    ["goForward", 1],
    ["goForward", 2],
  ]) {
    await page[move]();
    await expect.poll(() => shownJson(level)).toEqual(seen[index]);
  }
});

test("a bad recipe or file is refused by name, and the level stays", async ({ page, playground }) => {
  const level = await playground({ generator: "maze" });
  const good = await shownJson(level);
  await page.getByLabel("columns").fill("5000");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("alert")).toHaveText(/columns: must be a whole number from 1 to 4096/);
  const text = JSON.stringify(good);
  for (const [file, words] of [
    [text.slice(0, 90), "not valid JSON"],
    [text.replace('"version":1', '"version": 3'), "newer Clew"],
    ["[1]", "must be an object"],
  ]) {
    await dropFile(page, "bad.json", file);
    await expect(page.getByText(words).first()).toBeVisible();
  }
  expect(await shownJson(level)).toEqual(good);
  expect(query(page).columns).toBe("5");
});

test("long work shows progress and can be cancelled", async ({ page, playground }) => {
  const level = await playground({ generator: "dungeon", preset: "nested", mode: "view" });
  await page.getByLabel("rooms", { exact: true }).fill("100000");
  await page.keyboard.press("Tab");
  await page.getByRole("button", { name: "Cancel" }).dispatchEvent("click");
  await expect(page.getByRole("progressbar")).toBeHidden();
  expect(await level.evaluate(({ busy, level }) => [busy, level.recipe.rooms])).toEqual([false, 400]);
  await expect(page.getByLabel("rooms", { exact: true })).toHaveValue("400");
});

test("a downloaded level opens again by the file picker, and duplicate pickup keys are reported", async ({
  page,
  playground,
}) => {
  const level = await playground({ generator: "ship" });
  await openSection(page, "Embed and export");
  const file = JSON.parse(await downloaded(page, page.getByRole("button", { name: "JSON" })));
  expect(file).toEqual(await shownJson(level));
  for (const item of file.rooms.flatMap(({ items = [] }) => items)) item.id = HOSTILE;
  await page.locator("#file").setInputFiles({
    name: "ship.json",
    mimeType: "application/json",
    buffer: Buffer.from(`\ufeff${JSON.stringify(file)}`),
  });
  await expect(page.locator("#notices")).toContainText(`Duplicate pickup key "${HOSTILE}"`);
  expect(await shownJson(level)).toEqual(file);
});

test("a PNG is scaled to what any browser can make, or refused with a reason", async ({ page, playground }) => {
  await playground({ generator: "maze", columns: 300, rows: 20, mode: "view" });
  await openSection(page, "Pictures, print and tabletop");
  const { width } = PNG.sync.read(await downloaded(page, page.getByRole("button", { name: "PNG" })));
  // Each cell has a whole number of pixels.
  expect([width > 4096 - 304, width <= 4096]).toEqual([true, true]);
  await playground({ generator: "maze", columns: 4096, rows: 2, mode: "view" });
  await openSection(page, "Pictures, print and tabletop");
  await page.getByRole("button", { name: "PNG" }).click();
  await expect(page.locator("#notices")).toContainText("too large for a PNG");
});

test("all three embeds work, the file from disk with no network, and a seed stays text in each", async ({
  page,
  playground,
  post,
  context,
}, info) => {
  const recipe = { generator: "maze", seed: HOSTILE };
  await playground(recipe);
  await openSection(page, "Embed and export");
  await page.getByRole("button", { name: "Embed…" }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
  const [element, frame] = [
    await page.getByLabel("The element").inputValue(),
    await page.getByLabel("An iframe").inputValue(),
  ];
  writeFileSync(
    info.outputPath("level.html"),
    await downloaded(page, page.getByRole("button", { name: "one HTML file" })),
  );
  const check = async (where) => {
    await ready(where);
    expect(await shownJson(where.locator("clew-level"))).toEqual(clew.generate(recipe).toJSON());
    expect(await where.evaluate(() => window.hit)).toBeUndefined();
  };
  await check(page);
  await post(element, { script: "" });
  await check(page);
  await post(frame, { script: "" });
  await check(page.frames()[1]);
  await context.setOffline(true);
  await page.goto(pathToFileURL(info.outputPath("level.html")).href);
  await check(page);
  await press(page, clew.generate(recipe).moves());
  expect((await player(page.locator("clew-level"))).won).toBe(true);
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in any generator or mode, ${colorScheme}`, async ({ page, playground }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const audit = async () =>
      expect(
        (await new AxeBuilder({ page }).analyze()).violations.map(({ id, nodes }) => [
          id,
          nodes[0].target,
          nodes[0].failureSummary,
        ]),
      ).toEqual([]);
    for (const [generator, mode] of [
      ["dungeon", "play"],
      ["dungeon", "view"],
      ["ship", "steps"],
      ["chain", "steps"],
      ["maze", "play"],
    ]) {
      await playground({ generator, mode });
      await expect(page.getByRole("button", { name: "Proved safe" })).toBeVisible();
      await audit();
    }
    await press(page, [...clew.generate({ generator: "maze" }).moves()]);
    await page.keyboard.press("?");
    await audit();
    await playground({ generator: "dungeon", preset: "classic", mode: "steps", step: 3, edit: "" });
    await expect(page.locator(".rule").first()).toBeVisible();
    for (const title of ["Embed and export", "Saved games", "Play and accessibility"]) await openSection(page, title);
    await audit();
    await page.getByRole("button", { name: "Embed…" }).click();
    await audit();
  });
}

test("nothing is cut off at 360 px", async ({ page, playground }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  for (const values of [{ mode: "play" }, { mode: "steps", step: 12 }, { mode: "view", edit: "" }]) {
    await playground({ generator: "dungeon", ...values });
    await expect(page.getByRole("button", { name: "Proved safe" })).toBeVisible();
    await frames(page);
    const outside = await page
      .locator("button:visible, input:visible, select:visible")
      .evaluateAll((all) =>
        all
          .filter((each) => each.getBoundingClientRect().left < 0 || each.getBoundingClientRect().right > 360)
          .map((each) => each.outerHTML),
      );
    expect(outside).toEqual([]);
    expect(
      await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
    ).toEqual([360, 640]);
  }
});
