// Remakes the README's pictures from the built site.
import { setUpBrowser } from "./setup.mjs";

await import("./build.mjs");
await setUpBrowser();
const [{ chromium }, { serve }] = await Promise.all([import("@playwright/test"), import("./server.mjs")]);

const { generate, init } = await import("../dist/clew.js");
await init();
const castle = generate({ generator: "dungeon", preset: "castle", seed: "greyhold", rooms: 12 });
const shown = (/** @type {string} */ attributes) =>
  `<clew-level ${attributes} mode="view" controls="none"></clew-level>`;
const FIGURES = `<style>
    body { display: grid; grid: repeat(2, 376px) / repeat(3, 1fr); gap: 8px; margin: 0 }
    body > * { width: 100%; min-width: 0; height: 100%; aspect-ratio: auto; border-radius: 8px; background: white }
  </style>
  <script type="module" src="clew-element.js"></script>
  ${shown('generator="maze" cells="hex" mask="heart" columns="17" rows="18" ends="top-bottom"')}
  ${shown('generator="maze" cells="polar" rows="9" algorithm="wilson" distances')}
  ${shown('generator="ship" seed="kestrel" rooms="24" theme="dark"')}
  ${shown('generator="dungeon" preset="temple" seed="crypt" rooms="14"')}
  ${castle.export("svg", { style: "ink", numbers: true, legend: false, title: "Greyhold" })}
  ${shown('generator="dungeon" preset="forest" seed="ford" rooms="30" solution')}`;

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
await page.goto(`${server.url}/figures.html`);
await shoot("generators");
await browser.close();
server.close();
