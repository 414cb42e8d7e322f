// Finds or installs what building and testing need. It uses only Node's built-ins, since it runs before npm's
// packages are there, and keeps tools in a per-user cache.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const WASM = "wasm32-unknown-unknown";
const CACHE = process.env.CLEW_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "clew");
const CONDA_RUST = "1.96.0";
const WASM_PACK = "0.15.0";
const WINDOWS = process.platform === "win32";

/** Runs a command in the project, and ends this process if it fails. */
export function run(/** @type {string} */ command, /** @type {string[]} */ ...args) {
  const shell = WINDOWS && command === "npm";
  const { status, error } = spawnSync(command, args, { cwd: ROOT, stdio: ["ignore", 2, 2], shell });
  if (status !== 0) fail(`${[command, ...args].join(" ")} failed${error ? `: ${error.message}` : ""}`);
}

/** Runs a command of one of the project's npm packages. */
export function runPackage(/** @type {string} */ name, /** @type {string} */ command, /** @type {string[]} */ ...args) {
  const folder = join(ROOT, "node_modules", name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  run(process.execPath, join(folder, bin[command]), ...args);
}

/** @returns {never} */
function fail(/** @type {string} */ message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/** What a command prints, or nothing if it fails. */
export function output(/** @type {string} */ command, /** @type {string[]} */ ...args) {
  const { status, stdout } = spawnSync(command, args, { cwd: ROOT, encoding: "utf8" });
  return status === 0 ? stdout.trim() : "";
}

/** What the project's own command prints. It is built first if need be, and this process ends if it fails. */
export function clew(/** @type {string[]} */ ...args) {
  const cargo = ["run", "--quiet", "--locked", "--bin=clew", "--target-dir=target", "--", ...args];
  const { status, stdout } = spawnSync("cargo", cargo, { cwd: ROOT, encoding: "utf8", stdio: ["ignore", "pipe", 2] });
  return status === 0 ? stdout.trim() : fail(`clew ${args.join(" ")} failed`);
}

/** The full path of the first of these programs that is on the PATH. */
export function which(/** @type {string[]} */ ...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, WINDOWS ? `${name}.exe` : name)))
    .find(existsSync);
}

function prefer(/** @type {string} */ folder) {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH}`;
}

const buildsWasm = () => existsSync(output("rustc", "--print", "target-libdir", "--target", WASM));

/** Tries the Rust on the PATH, conda's from an earlier run, rustup's, and last a new one from conda-forge. */
function rust() {
  if (buildsWasm()) return;
  const conda = join(CACHE, "conda");
  const condaPrograms = WINDOWS ? join(conda, "Library", "bin") : join(conda, "bin");
  prefer(condaPrograms);
  if (buildsWasm()) return;
  const rustupsOwn = output("rustup", "which", "rustc");
  if (rustupsOwn) {
    run("rustup", "target", "add", WASM);
    prefer(dirname(rustupsOwn));
  } else if (which("micromamba")) {
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM}=${CONDA_RUST}`, "wasm-pack"];
    rmSync(conda, { recursive: true, force: true });
    run("micromamba", "create", "-y", "-q", "-p", conda, "-c", "conda-forge", ...packages);
  }
  if (buildsWasm()) return;
  const remedy = which("rustup") ? "Run `rustup default stable`" : "Install rustup or micromamba";
  fail(`Clew needs Rust with the ${WASM} target. ${remedy}, then try again.`);
}

function cargoInstall(/** @type {string[]} */ ...what) {
  console.error(`Compiling ${what[0]}. This takes a few minutes, once.`);
  run("cargo", "install", ...what, "--locked", "--root", join(CACHE, "cargo"));
}

export function setUpBuild() {
  const installed = statSync(join(ROOT, "node_modules", ".package-lock.json"), { throwIfNoEntry: false });
  const locked = statSync(join(ROOT, "package-lock.json"));
  // Without --ignore-scripts, installing would run `prepare`, which is this build.
  if (!installed || installed.mtimeMs < locked.mtimeMs - 5000) run("npm", "ci", "--ignore-scripts", "--include=dev");
  rust();
  prefer(join(CACHE, "cargo", "bin"));
  // The command and the crate must be of the very same version.
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(readFileSync(join(ROOT, "Cargo.lock"), "utf8"))?.[1];
  if (output("wasm-bindgen", "--version") !== `wasm-bindgen ${version}`) cargoInstall(`wasm-bindgen-cli@${version}`);
}

/** Finds or installs Chromium, and leaves its path in CLEW_BROWSER. Returns the path of a driver of the same version. */
export async function setUpBrowser() {
  const find = () => process.env.CLEW_BROWSER ?? which("chromium", "chromium-browser", "google-chrome", "chrome");
  const driver = () => process.env.CHROMEDRIVER ?? which("chromedriver");
  if (!(find() && driver()) && process.getuid?.() === 0 && which("apt-get")) {
    run("apt-get", "update", "-qq");
    run("apt-get", "install", "-y", "-qq", "chromium", "chromium-driver");
  }
  if (!find()) runPackage("@playwright/test", "playwright", "install", "chromium");
  const { chromium } = await import("@playwright/test");
  process.env.CLEW_BROWSER = find() ?? chromium.executablePath();
  const browser = await chromium.launch({ executablePath: process.env.CLEW_BROWSER });
  const version = browser.version();
  await browser.close();
  const own = driver();
  if (own && output(own, "--version").includes(` ${version.split(".")[0]}.`)) return own;
  const { Browser, install } = await import("@puppeteer/browsers");
  return (await install({ browser: Browser.CHROMEDRIVER, buildId: version, cacheDir: CACHE })).executablePath;
}

/** Runs rustfmt. It does not see the modules that a macro declares, so each generator's is named to it. */
export function rustfmt(/** @type {string[]} */ ...flags) {
  const folders = readdirSync(join(ROOT, "src/generators"), { withFileTypes: true }).filter((each) =>
    each.isDirectory(),
  );
  run("cargo", "fmt", ...flags, "--", ...folders.map(({ name }) => `src/generators/${name}/mod.rs`));
}

export function setUpWasmPack() {
  if (!which("wasm-pack")) cargoInstall(`wasm-pack@${WASM_PACK}`);
}
