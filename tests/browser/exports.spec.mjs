import { PNG } from "pngjs";
import { difference, missing, renderSvg } from "../node/readers.mjs";
import { clew, downloaded, expect, openSection, test } from "./fixtures.mjs";

for (const generator of ["maze", "dungeon", "ship", "chain"]) {
  test(`librsvg draws the ${generator}'s SVG as the canvas draws its PNG`, async ({ page, playground }) => {
    test.skip(Boolean(missing("rsvg-convert")), "rsvg-convert is not installed");
    await playground({ generator, mode: "view" });
    await openSection(page, "Embed and export");
    await page.getByLabel("Draw the solution").check();
    const canvas = PNG.sync.read(await downloaded(page, page.getByRole("button", { name: "PNG" })));
    const svg = await downloaded(page, page.getByRole("button", { name: "SVG" }));
    const [same, other] = [svg, clew.generate({ generator, seed: "other" }).export("svg")].map((text) =>
      difference(canvas, renderSvg(text, canvas)),
    );
    expect(same).toBeLessThan(0.01);
    expect(other).toBeGreaterThan(3 * same);
  });
}

test("the Phaser example loads a hex dungeon, collides with its walls and opens a lock", async ({ page, site }) => {
  await page.goto(`${site}examples/phaser.html`);
  const scene = await page.waitForFunction(() => window.game?.scene.scenes[0]?.player && window.game.scene.scenes[0]);
  const onFloor = () =>
    scene.evaluate(({ player, children }) => {
      const floor = children.list.find((child) => child.layer?.name === "floor");
      return floor
        .getTilesWithin()
        .some((tile) => tile.index > 0 && Math.hypot(tile.pixelX + 28 - player.x, tile.pixelY + 32 - player.y) < 30);
    });
  const hold = async (key) => {
    await page.keyboard.down(key);
    let last = "";
    await expect
      .poll(
        async () => {
          const [before, now] = [
            last,
            await scene.evaluate(({ player }) => `${Math.round(player.x / 4)},${Math.round(player.y / 4)}`),
          ];
          last = now;
          return before === now;
        },
        { intervals: [500] },
      )
      .toBe(true);
    await page.keyboard.up(key);
  };
  for (const key of ["ArrowUp", "ArrowLeft", "ArrowDown"]) {
    await hold(key);
    expect(await onFloor()).toBe(true);
  }

  // Set down beside the first lock, then on its key, then beside the lock again.
  const visit = async (what) => {
    await scene.evaluate(({ player, locks: [{ bar, needs }], loot }, what) => {
      const { x, y } =
        what === "key"
          ? loot.find(({ name }) => name === needs[0][0])
          : { x: bar.x + 16 * Math.sin(bar.rotation), y: bar.y - 16 * Math.cos(bar.rotation) };
      player.setPosition(x, y);
    }, what);
    await page.waitForTimeout(600);
    return scene.evaluate(({ locks: [{ bar }] }) => bar.active);
  };
  expect([await visit("lock"), await visit("key"), await visit("lock")]).toEqual([true, true, false]);
});
