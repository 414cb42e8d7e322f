// Sets up what is missing, then runs every check and test.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { run, runPackage, rustfmt, setUpBrowser, setUpWasmPack, WASM } from "./setup.mjs";

await import("./build.mjs");
setUpWasmPack();
const driver = await setUpBrowser();

function stage(/** @type {string} */ title) {
  console.error(`\n== ${title}`);
}

stage("Linters");
rustfmt("--check");
run("cargo", "clippy", "--quiet", "--locked", "--all-targets", "--", "-D", "warnings");
run(
  "cargo",
  "clippy",
  "--quiet",
  "--locked",
  "--lib",
  "--tests",
  `--target=${WASM}`,
  "--no-default-features",
  "--features=web",
  "--",
  "-D",
  "warnings",
);
runPackage("@biomejs/biome", "biome", "ci", "--error-on-warnings");
runPackage("typescript", "tsc");

stage("Native tests");
run("cargo", "test", "--quiet", "--locked");

stage("The catalogue in Chromium");
const args = [
  "--disable-background-networking",
  "--disable-component-update",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
mkdirSync("target", { recursive: true });
writeFileSync(
  "target/webdriver.json",
  JSON.stringify({ "goog:chromeOptions": { binary: process.env.CLEW_BROWSER, args } }),
);
Object.assign(process.env, {
  WASM_BINDGEN_TEST_WEBDRIVER_JSON: resolve("target/webdriver.json"),
  WASM_BINDGEN_TEST_TIMEOUT: "120",
});
run(
  "wasm-pack",
  "test",
  "--headless",
  "--chrome",
  "--chromedriver",
  driver,
  "--no-default-features",
  "--test",
  "catalogue",
);

stage("The package, the command, the exports and the manual");
run(
  process.execPath,
  "--test",
  "--test-reporter=spec",
  ...readdirSync("tests/node")
    .filter((name) => name.endsWith(".test.mjs"))
    .map((name) => `tests/node/${name}`),
);

stage("The page in Chromium");
runPackage("@playwright/test", "playwright", "test", "--config=tests/browser");

stage("The main journeys in Firefox and WebKit");
run(process.execPath, "--test", "--test-reporter=spec", "tests/engines/journeys.test.mjs");
