import { PNG } from "pngjs";
import { difference, missing, renderSvg } from "../node/readers.mjs";
import { clew, downloaded, expect, openSection, test } from "./fixtures.mjs";

for (const generator of ["maze", "dungeon", "ship", "chain"]) {
  test(`librsvg draws the ${generator}'s SVG as the canvas draws its PNG`, async ({ page, playground }) => {
    test.skip(Boolean(missing("rsvg-convert")), "rsvg-convert is not installed");
    await playground({ generator, mode: "view" });
    await openSection(page, "Pictures, print and tabletop");
    await page.getByRole("checkbox", { name: "Solution" }).check();
    // The two need not choose the same font.
    for (const name of ["Legend", "Room numbers"])
      await page.getByRole("checkbox", { name }).evaluate((box) => box.click());
    await page.locator("#picture-title").fill(" ");
    const canvas = PNG.sync.read(await downloaded(page, page.getByRole("button", { name: "PNG" })));
    const svg = await downloaded(page, page.getByRole("button", { name: "SVG" }));
    const [same, other] = [
      svg,
      clew.generate({ generator, seed: "other" }).export("svg", { title: "", legend: false }),
    ].map((text) => difference(canvas, renderSvg(text, canvas)));
    expect(same).toBeLessThan(0.01);
    expect(other).toBeGreaterThan(3 * same);
  });
}

test("the page gives a temple to Tiled and Godot as asked, and says what hexes cannot have", async ({
  page,
  playground,
}) => {
  await playground({ generator: "dungeon", mode: "view" });
  await openSection(page, "For a game engine");
  const button = (name) => page.getByRole("button", { name, exact: true });
  await expect(button("Godot")).toBeDisabled();
  await expect(page.getByText("This level is on hexes")).toBeVisible();

  await page.getByLabel("preset").selectOption("temple");
  await page.getByLabel("A cell is").selectOption("2");
  await page.getByLabel("A tile is").selectOption("16");
  const level = clew.generate({ generator: "dungeon", preset: "temple" });
  expect(String(await downloaded(page, button("Godot")))).toBe(level.export("godot", { scale: 2, tileSize: 16 }));

  const names = [];
  page.on("download", (file) => names.push(file.suggestedFilename()));
  const tmx = String(await downloaded(page, button("TMX")));
  expect(tmx).toBe(level.export("tmx", { walls: "tiles", scale: 2, tileSize: 16 }));
  await expect.poll(() => names).toEqual(["clew-temple-clew.tmx", /source="(.+?)"/.exec(tmx)[1]]);
});
