import { examples } from "../node/examples.mjs";
import { expect, test } from "./fixtures.mjs";

for (const { where, code } of examples("html").filter(({ code }) => !code.includes("Phaser"))) {
  test(`${where} shows its levels`, async ({ page, post, site }) => {
    await post(`<base href="${site}">${code}`, { script: "" });
    const levels = page.frames().at(-1).locator("clew-level");
    await expect(levels.first()).toBeVisible();
    for (const level of await levels.all()) {
      await level.scrollIntoViewIfNeeded();
      await expect.poll(() => level.evaluate((element) => element.level?.prove().verdict)).toBe("safe");
    }
  });
}
