// The playground in Chromium: the first picture, the script of each frame, and the longest task.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { serve } from "../scripts/server.mjs";
import { freshSeed, median, ms, table } from "./timing.mjs";

const LEVELS = {
  "`delve` 50": { generator: "dungeon" },
  "`delve` 2,000": { generator: "dungeon", rooms: 2000 },
  "ship 2,000": { generator: "ship", rooms: 2000, fog: "off" },
  "labyrinth 1,000²": { generator: "maze", columns: 1000, rows: 1000 },
  "wilson 1,000²": { generator: "maze", columns: 1000, rows: 1000, algorithm: "wilson" },
  "labyrinth 4,096²": { generator: "maze", columns: 4096, rows: 4096 },
  "`nested` 100,000": { generator: "dungeon", preset: "nested", rooms: 100_000 },
};

/** Runs in the page before its own scripts, and times every frame callback and long task. */
function instrument() {
  window.bench = { frames: [], longest: 0 };
  const request = window.requestAnimationFrame;
  window.nextFrame = () => new Promise((done) => request(() => setTimeout(done)));
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      const began = performance.now();
      callback(now);
      window.bench.frames.push(performance.now() - began);
      window.bench.first ??= document.querySelector("clew-level").level ? performance.now() : undefined;
    });
  // Only script counts. Painting in software, as here, is far slower than on any GPU.
  new PerformanceObserver((list) => {
    for (const { scripts } of list.getEntries())
      window.bench.longest = Math.max(window.bench.longest, ...scripts.map(({ duration }) => duration));
  }).observe({ type: "long-animation-frame" });
}

/** Runs in the page. Each figure is the slowest of 19 frames in 20. */
async function exercise() {
  const element = document.querySelector("clew-level");
  const wheel = (deltaY) =>
    element.shadowRoot
      .querySelector("#canvas")
      .dispatchEvent(new WheelEvent("wheel", { deltaY, clientX: 450, clientY: 380 }));
  const during = async (count, act) => {
    const times = [];
    for (let turn = 0; turn < count; turn++) {
      window.bench.frames = [];
      const began = performance.now();
      act(turn);
      const own = performance.now() - began;
      await window.nextFrame();
      times.push(own + Math.max(0, ...window.bench.frames));
    }
    return times.sort((a, b) => a - b)[Math.floor(count * 0.95) - 1];
  };
  const walk = await during(60, () =>
    element.command(element.state.exits[Math.floor(Math.random() * element.state.exits.length)]),
  );
  element.setAttribute("mode", "view");
  await during(30, () => {});
  const [zoom, pan] = [[], []];
  // From the whole level in to single cells, panning at each scale on the way.
  for (let scale = 0; scale < 5; scale++) {
    zoom.push(await during(20, () => wheel(-35)));
    pan.push(await during(20, (turn) => element.command(turn < 10 ? "east" : "west")));
  }
  element.setAttribute("mode", "steps");
  const { steps } = element.level;
  const scrub = await during(20, () => Object.assign(element, { step: Math.floor(Math.random() * steps) }));
  const step = await during(20, () => Object.assign(element, { step: element.step + 1 }));
  return [window.bench.first, walk, Math.max(...pan), Math.max(...zoom), step, scrub, window.bench.longest];
}

const server = await serve("dist");
const browser = await chromium.launch({ executablePath: process.env.CLEW_BROWSER });
const rows = [];
for (const [name, recipe] of Object.entries(LEVELS)) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(instrument);
  await page.goto(`${server.url}/?${new URLSearchParams({ ...recipe, seed: freshSeed(), mode: "play" })}`);
  await page.waitForFunction(() => window.bench.first, null, { timeout: 120_000 });
  await page.waitForTimeout(1000);
  const times = await page.evaluate(exercise);
  rows.push([name, ...times.map((value) => (value ? ms(value) : "under 50 ms"))]);
  await page.close();
}
server.close();
table("In the page", [["Level", "First picture", "Walk", "Pan", "Zoom", "Step", "Scrub", "Longest task"], ...rows]);

const TYPES = { js: "text/javascript", wasm: "application/wasm" };
const files = Object.fromEntries(
  ["clew-element.js", "clew.js", "clew.wasm"].map((name) => [`/${name}`, gzipSync(readFileSync(`dist/${name}`))]),
);
const host = await serve("dist", {
  intercept({ url = "" }, response) {
    const type = TYPES[url.split(".").pop()];
    const post = `<script type="module" src="clew-element.js"></script><clew-level generator="dungeon" seed="${freshSeed()}"></clew-level>`;
    response.writeHead(
      200,
      files[url] ? { "Content-Type": type, "Content-Encoding": "gzip" } : { "Content-Type": "text/html" },
    );
    return Boolean(response.end(files[url] ?? post));
  },
});

/** From navigation, with nothing cached. */
async function firstPicture(/** @type {number} */ latency) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const network = await page.context().newCDPSession(page);
  const conditions = { offline: false, latency, downloadThroughput: 9e6 / 8, uploadThroughput: -1 };
  await network.send("Network.enable");
  await network.send("Network.emulateNetworkConditions", conditions);
  await page.addInitScript(instrument);
  await page.goto(host.url);
  const first = await (await page.waitForFunction(() => window.bench.first, null, { polling: 200 })).jsonValue();
  await page.close();
  return first;
}

const throttled = [];
for (const latency of [0, 20]) {
  const times = [];
  while (times.length < 7) times.push(await firstPicture(latency));
  throttled.push([`${latency} ms`, ms(median(times)), "1000 ms"]);
}
await browser.close();
host.close();
table("An embed at 9 Mbit/s", [["Latency", "First picture", "Target"], ...throttled]);
