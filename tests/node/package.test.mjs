// The packed package, as its users meet it: outside the project, in Node, TypeScript, a plain page and Vite.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { build as bundle } from "esbuild";
import { build, createServer } from "vite";
import { serve } from "../../scripts/server.mjs";
import { scratch } from "./readers.mjs";

const APP = `import { generate, init, type MazeJSON } from "clew-levels";
import "clew-levels/element";
await init();
const maze: MazeJSON = generate({ generator: "maze" }).toJSON();
const rooms: number = generate({ generator: "ship" }).toJSON().rooms.length;
// @ts-expect-error: a labyrinth has no rooms.
export const wrong = () => maze.rooms.length + rooms;
// @ts-expect-error: there is no such field.
export const misspelt = () => generate({ generator: "maze", colums: 9 });
const element = document.createElement("clew-level");
element.setAttribute("generator", "chain");
document.body.append(element);
await element.ready;
element.addEventListener("clew-move", ({ detail }) => detail.moves.toFixed());
document.addEventListener("clew-error", ({ detail }) => detail.line?.toFixed());
// @ts-expect-error: there is no such command.
export const unknown = () => element.command("redo");
export const found = generate({ generator: "maze" }).play().move("east").events.map((event) => event.kind === "found" && event.item.name);
document.title = [maze.walls.length, element.level?.prove().verdict].join();
`;

const COMPONENT = `import "clew-levels/react";
import { generate } from "clew-levels";
export const Figure = () => <clew-level generator="ship" rooms={30} mode="steps" autoplay onclew-win={({ detail }) => detail.won} />;
// @ts-expect-error: there is no such mode.
export const Wrong = () => <clew-level mode="walk" />;
export function steps() {
  using level = generate({ generator: "maze" });
  return level.steps;
}
`;

test("the package works once installed", async (t) => {
  const [source, folder] = [scratch(t), scratch(t)];
  const npm = (cwd, ...args) =>
    execFileSync("npm", args, { cwd, encoding: "utf8", shell: process.platform === "win32" });
  // Packing a copy without its scripts keeps `prepare` from rebuilding under the other tests.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync("package.json"));
  writeFileSync(join(source, "package.json"), JSON.stringify(manifest));
  cpSync("dist", join(source, "dist"), { recursive: true });
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  npm(folder, "install", "--offline", join(source, npm(source, "pack", "--silent").trim()));
  mkdirSync(join(folder, "app"));
  writeFileSync(join(folder, "app/main.ts"), APP);
  writeFileSync(join(folder, "app/index.html"), '<!doctype html><body><script type="module" src="./main.ts"></script>');
  const browser = await chromium.launch({ executablePath: process.env.CLEW_BROWSER });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const expectTitle = async (url, title) => {
    await page.goto(url);
    await page.waitForFunction((expected) => document.title === expected, title);
  };

  await t.test("in Node, where importing the element does no harm", () => {
    const script =
      'import "clew-levels/element"; import { init, generate } from "clew-levels"; await init(); console.log(generate({ generator: "ship" }).prove().verdict)';
    assert.equal(
      execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: folder, encoding: "utf8" }),
      "safe\n",
    );
  });

  await t.test("in Node, from a path or a file: address", () => {
    const path = join(folder, "node_modules/clew-levels/dist/clew.wasm");
    const script = 'import { init, seedNumber } from "clew-levels"; await init(process.argv[1]); seedNumber("")';
    const start = (source) =>
      execFileSync(process.execPath, ["--input-type=module", "-e", script, source], { cwd: folder, stdio: "pipe" });
    for (const source of [path, "node_modules/clew-levels/dist/clew.wasm", pathToFileURL(path).href]) start(source);
    assert.throws(() => start("lost.wasm"), /ENOENT.*lost\.wasm/);
  });

  await t.test("in a bundle that leaves the wasm behind", async (t) => {
    const outdir = join(folder, "bundle");
    await bundle({ entryPoints: [join(folder, "app/main.ts")], bundle: true, format: "esm", outdir });
    writeFileSync(join(outdir, "index.html"), '<!doctype html><body><script type="module" src="main.js"></script>');
    const server = await serve(outdir);
    t.after(server.close);
    await expectTitle(server.url, "25,safe");
  });

  await t.test("with full types", () => {
    const tsc = [resolve("node_modules/typescript/bin/tsc"), "--noEmit", "--strict", "--module", "nodenext"];
    const check = (...flags) => execFileSync(process.execPath, [...tsc, ...flags], { cwd: folder, stdio: "inherit" });
    check("--target", "es2022", "app/main.ts");
    for (const name of ["@types/react", "csstype"])
      cpSync(`node_modules/${name}`, join(folder, "node_modules", name), { recursive: true });
    writeFileSync(join(folder, "figure.tsx"), COMPONENT);
    check("--target", "esnext", "--jsx", "react-jsx", "figure.tsx");
  });

  await t.test("as a playground, from the installed files", async (t) => {
    const server = await serve(folder);
    t.after(server.close);
    await expectTitle(`${server.url}/node_modules/clew-levels/dist/index.html`, "Dungeon “clew” · Clew");
  });

  await t.test("in Vite, served and built", async (t) => {
    const config = { root: join(folder, "app"), logLevel: "error", configFile: false };
    const dev = await (await createServer({ ...config, server: { host: "127.0.0.1" } })).listen();
    t.after(() => dev.close());
    await expectTitle(dev.resolvedUrls.local[0], "25,safe");
    await build(config);
    const server = await serve(join(folder, "app/dist"));
    t.after(server.close);
    await expectTitle(server.url, "25,safe");
  });
});
