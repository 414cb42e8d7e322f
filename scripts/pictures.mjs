// Remakes the README's pictures from the built site.
import { setUpBrowser } from "./setup.mjs";

await import("./build.mjs");
await setUpBrowser();
const [{ chromium }, { serve }] = await Promise.all([import("@playwright/test"), import("./server.mjs")]);

const FIGURES = `<style>body { display: flex; gap: 8px; margin: 0 } clew-level { flex: 1; min-width: 0; aspect-ratio: auto; height: 400px; border-radius: 8px }</style>
  <script type="module" src="clew-element.js"></script>
  <clew-level generator="maze" seed="thread" columns="8" rows="8" mode="steps" step="47" controls="none"></clew-level>
  <clew-level generator="ship" seed="kestrel" mode="view" controls="none" theme="dark" style="flex: 1.4"></clew-level>
  <clew-level generator="dungeon" preset="forest" seed="ford" rooms="30" mode="view" controls="none" solution></clew-level>`;

const server = await serve("dist");
const browser = await chromium.launch({ executablePath: process.env.CLEW_BROWSER });
const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, reducedMotion: "reduce" });

async function shoot(/** @type {string} */ name) {
  await page.waitForFunction(() => [...document.querySelectorAll("clew-level")].every((element) => element.level));
  await page.waitForTimeout(800);
  await page.screenshot({ path: `docs/pictures/${name}.png`, omitBackground: true });
}

await page.goto(`${server.url}/?generator=dungeon&seed=barrow&mode=view`);
await shoot("playground");
await page.route("**/figures.html", (route) => route.fulfill({ body: FIGURES, contentType: "text/html" }));
await page.setViewportSize({ width: 1280, height: 400 });
await page.goto(`${server.url}/figures.html`);
await shoot("generators");
await browser.close();
server.close();
