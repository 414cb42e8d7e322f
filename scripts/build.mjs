// Writes dist/, which is both the package and the site.
import { cpSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { clew, ROOT, runPackage, setUpBuild } from "./setup.mjs";
import { compile } from "./wasm.mjs";

const EMBED = ["clew-element.js", "clew.js", "clew.wasm"];

process.chdir(ROOT);
setUpBuild();
const { build } = await import("esbuild");
const { writeSchemas } = await import("./schemas.mjs");

const wasm = compile();

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
cpSync(wasm, "dist/clew.wasm");
cpSync("assets", "dist", { recursive: true });
cpSync("examples", "dist/examples", { recursive: true, filter: (path) => !path.endsWith(".rs") });
cpSync("node_modules/phaser/dist/phaser-arcade-physics.min.js", "dist/examples/phaser.min.js");
cpSync("node_modules/phaser/LICENSE.md", "dist/examples/phaser-LICENSE.md");
for (const size of ["16", "32", "48", "64"]) clew("tileset", "--tile-size", size, "dist");
await writeSchemas();
cpSync("index.html", "dist/index.html");

/** Leaves an entry point out of the other bundles, so that a page has one copy of it, and of the wasm. */
const shared = (/** @type {string[]} */ ...names) => ({
  name: "shared",
  setup(/** @type {import("esbuild").PluginBuild} */ bundler) {
    bundler.onResolve({ filter: /^\.\.?\/clew(-element|-wasm)?\.js$/ }, ({ path, kind }) => {
      const name = path.replace(/^\.+\//, "");
      return kind !== "entry-point" && names.includes(name) ? { path: `./${name}`, external: true } : null;
    });
  },
});
const styles = {
  name: "styles",
  setup(/** @type {import("esbuild").PluginBuild} */ bundler) {
    bundler.onLoad({ filter: /element[\\/].*\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], minify: true, write: false });
      return { contents: outputFiles[0].text, loader: "text" };
    });
  },
};
/** @type {import("esbuild").BuildOptions} */
const common = {
  bundle: true,
  minify: true,
  // Node prints the whole line that an uncaught refusal was thrown on.
  lineLimit: 200,
  format: "esm",
  target: "es2022",
  charset: "utf8",
  outdir: "dist",
  logLevel: "warning",
  loader: { ".wasm": "binary" },
  alias: { "clew-wasm": "./dist/clew.wasm" },
};
await Promise.all([
  build({ ...common, entryPoints: ["www/clew.ts"], plugins: [shared("clew-wasm.js")] }),
  build({ ...common, entryPoints: ["www/clew-wasm.ts"] }),
  build({ ...common, entryPoints: ["www/clew-element.ts"], plugins: [shared("clew.js"), styles] }),
  build({
    ...common,
    entryPoints: { playground: "www/playground/main.ts", "playground-editor": "www/playground/editor.ts" },
    splitting: true,
    chunkNames: "playground-[hash]",
    plugins: [shared("clew.js", "clew-element.js")],
  }),
  build({ ...common, entryPoints: { playground: "www/playground/page.css" } }),
  build({
    ...common,
    entryPoints: ["www/clew-standalone.ts"],
    format: "iife",
    // A classic script is read in its page's encoding, whatever that is.
    charset: "ascii",
    globalName: "Clew",
    define: { "import.meta.url": '""' },
    plugins: [styles],
  }),
]);
runPackage("typescript", "tsc", "-p", "www/tsconfig.types.json");
const API = ["errors", "files", "handle", "level", "game", "core", "slices"].map((name) => `api/${name}`);
for (const file of ["clew", ...API, "clew-element", "element/level-element", "element/interface"]) {
  cpSync(`target/types/${file}.d.ts`, `dist/${file}.d.ts`);
}
cpSync("www/react.d.ts", "dist/react.d.ts");

const sizes = EMBED.map((file) => gzipSync(readFileSync(`dist/${file}`), { level: 9 }).length);
const total = sizes.reduce((sum, size) => sum + size);
const kilobytes = (/** @type {number} */ bytes) => `${(bytes / 1000).toFixed(1)} KB`;
console.error(
  `An embed downloads ${kilobytes(total)} gzipped: ${EMBED.map((file, at) => `${file} ${kilobytes(sizes[at])}`).join(", ")}.`,
);
