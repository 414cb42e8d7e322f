import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { difference, inkBox, missing, readPdf, renderSvg } from "../node/readers.mjs";
import { clew, downloaded, expect, openSection, test } from "./fixtures.mjs";

test.skip(Boolean(missing("pdftoppm") || missing("rsvg-convert")), "Poppler or librsvg is not installed");

const CASTLE = { generator: "dungeon", preset: "castle", rooms: 15 };
const SECTION = "Pictures, print and tabletop";

async function print(page, more) {
  const margin = { top: "1cm", right: "1cm", bottom: "1cm", left: "1cm" };
  const pdf = await page.pdf({ format: "A4", margin, ...more });
  await test.info().attach("printed", { body: pdf, contentType: "application/pdf" });
  return readPdf(pdf);
}

const shapeOf = ([left, top, right, bottom]) => (right - left) / (bottom - top);

/** The proportions of all that an SVG draws. A cropped copy has others. */
function shapeOfSvg(svg) {
  const [width, height] = /width="(\d+)" height="(\d+)"/.exec(svg).slice(1).map(Number);
  return shapeOf(inkBox(renderSvg(svg, { width, height })));
}

for (const recipe of [{ generator: "ship" }, { generator: "chain", seed: "s11" }]) {
  test(`a ${recipe.generator}'s SVG prints whole on one sheet`, async ({ page, site }) => {
    const svg = clew.generate(recipe).export("svg", { style: "ink" });
    await page.route("**/map.svg", (route) => route.fulfill({ body: svg, contentType: "image/svg+xml" }));
    await page.goto(`${site}map.svg`);
    for (const more of [undefined, { landscape: true }]) {
      const sheets = await print(page, more);
      expect(sheets).toHaveLength(1);
      expect(shapeOf(inkBox(sheets[0].picture)) / shapeOfSvg(svg)).toBeCloseTo(1, 1);
    }
  });
}

test("a post prints three whole figures that were never scrolled to", async ({ page, post }) => {
  const recipes = [{ generator: "ship" }, CASTLE, { generator: "maze", columns: 30, rows: 10 }];
  const markup = (recipe) =>
    Object.entries(recipe)
      .map(([name, value]) => `${name}="${value}"`)
      .join(" ");
  const figures = recipes.map(
    (recipe) => `<clew-level style="break-before:page" autoplay mode="steps" ${markup(recipe)}></clew-level>`,
  );
  const levels = await post(`<style>@media screen{p{height:3000px}}</style><p>Words.</p>${figures.join("")}`);
  await page.waitForFunction(() => customElements.get("clew-level"));
  const [, ...sheets] = await print(page);
  expect(sheets).toHaveLength(3);
  for (const [index, recipe] of recipes.entries()) {
    const whole = shapeOfSvg(clew.generate(recipe).export("svg", { title: "" }));
    expect(shapeOf(inkBox(sheets[index].picture)) / whole).toBeCloseTo(1, 1);
  }
  await levels.last().scrollIntoViewIfNeeded();
  await levels.last().evaluate((level) => level.ready);
});

test("the playground prints the map and its key on one sheet, or the players' map alone", async ({
  page,
  playground,
}) => {
  await playground(CASTLE);
  const sheets = await print(page);
  expect(sheets).toHaveLength(1);
  for (const { name } of clew.generate(CASTLE).toJSON().rooms) expect(sheets[0].text).toContain(name);
  expect(sheets[0].text).not.toContain("New level");

  await openSection(page, SECTION);
  await page.getByLabel("For", { exact: true }).selectOption("players");
  const [players, ...others] = await print(page, {});
  expect(others).toEqual([]);
  expect(players.text).not.toMatch(/\d|Exits|seed/);
});

test("the margins of the players' print do not give the seed away", async ({ page, playground }) => {
  await playground({ ...CASTLE, seed: "xq" });
  const margins = async () => (await print(page, { displayHeaderFooter: true }))[0].text;
  expect(await margins()).toContain("“xq”");
  await openSection(page, SECTION);
  await page.getByLabel("For", { exact: true }).selectOption("players");
  const address = page.url();
  // A print dialog reads the address after this event, but a headless browser reads it before.
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  expect(await margins()).not.toMatch(/xq|generator/);
  await expect(page).toHaveURL(address);
  await expect(page).toHaveTitle(/xq/);
});

test("a tall map whose key would not fit beside it has a sheet of its own", async ({ page, playground }) => {
  const isTall = (seed) => {
    const svg = clew.generate({ ...CASTLE, rooms: 20, seed }).export("svg");
    const [width, height] = /width="(\d+)" height="(\d+)"/.exec(svg).slice(1);
    return width / height > 0.5 && width / height < 0.7;
  };
  await playground({ ...CASTLE, rooms: 20, seed: [...Array(100).keys()].find(isTall) });
  const [map, key] = await print(page);
  const [, top, , bottom] = inkBox(map.picture);
  expect((bottom - top) / map.picture.height).toBeGreaterThan(0.8);
  expect(key.text).toContain("Exits");
});

test("one click gives the game master's pack", async ({ page, playground }) => {
  const recipe = { ...CASTLE, rooms: 40 };
  await playground(recipe);
  await openSection(page, SECTION);
  await page.getByLabel("Style").selectOption("ink");
  await page.locator("#picture-title").fill("Greyhold");
  const files = unzipSync(await downloaded(page, page.getByRole("button", { name: "Game master’s pack" })));
  const text = (name) => String(Buffer.from(files[name]));
  expect(text("key.md")).toMatch(/^# Greyhold\n/);
  const players = PNG.sync.read(Buffer.from(files["players.png"]));
  expect(difference(players, renderSvg(text("players.svg"), players))).toBeLessThan(0.02);
  const { image, resolution } = JSON.parse(text("table.dd2vtt"));
  expect(PNG.sync.read(Buffer.from(image, "base64")).width).toBe(resolution.map_size.x * resolution.pixels_per_grid);

  await page.setContent(text("master.html"));
  const [map, ...key] = await print(page);
  expect(map.text).toContain("Greyhold");
  expect(map.text).not.toContain("Exits");
  expect(key.flatMap((sheet) => sheet.text.match(/Exits:/g) ?? [])).toHaveLength(40);
});

test("each kind of picture has a file name of its own", async ({ page, playground }) => {
  await playground(CASTLE);
  await openSection(page, SECTION);
  const names = [];
  page.on("download", (file) => names.push(file.suggestedFilename()));
  const save = () => downloaded(page, page.getByRole("button", { name: "SVG" }));
  await save();
  await page.getByRole("checkbox", { name: "Solution" }).check();
  await save();
  await page.getByLabel("For", { exact: true }).selectOption("players");
  await save();
  expect(names).toEqual(["clew-castle-clew.svg", "clew-castle-clew-solution.svg", "clew-castle-players.svg"]);
  await page.reload();
  await expect(page.getByLabel("For", { exact: true })).toHaveValue("players");
});
