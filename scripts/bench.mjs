// Builds the package, then times it beside its peers and through each of its interfaces.
// `npm run bench -- peers` runs one part: peers, features, page or native.
import { run, setUpBrowser } from "./setup.mjs";

const PARTS = ["peers", "features", "page", "native"];
const asked = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const unknown = asked.find((part) => !PARTS.includes(part));
if (unknown) throw new Error(`"${unknown}" is not one of ${PARTS.join(", ")}`);

await import("./build.mjs");
if (asked.includes("page")) await setUpBrowser();
if (asked.includes("native")) run("cargo", "build", "--release", "--quiet");
for (const part of asked) await import(`../benches/${part}.mjs`);
