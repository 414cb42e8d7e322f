// Every example in the README and the manual. Its Rust runs as doctests, and its HTML in the browser tests.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import Ajv from "ajv/dist/2020.js";
import { generate, init, load, review } from "../../dist/clew.js";
import { examples } from "./examples.mjs";
import { scratch } from "./readers.mjs";

await init();

for (const { where, code } of examples("js")) {
  test(`${where} gives what it says`, async () => {
    const checked = code
      .replace(/^(.*); \/\/ → (.*)$/gm, "assert.deepEqual($1, $2);")
      .replace("clew-levels", pathToFileURL("dist/clew.js"));
    assert.match(checked, /assert/);
    await import(`data:text/javascript,${encodeURIComponent(`import assert from "node:assert/strict";${checked}`)}`);
  });
}

for (const { where, code } of examples("sh")) {
  test(`${where} runs`, (t) => {
    const PATH = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug") + delimiter + process.env.PATH;
    const cwd = scratch(t);
    const printed = execFileSync("sh", ["-ec", code], { cwd, env: { PATH }, encoding: "utf8" });
    if (code.includes("clew check")) assert.match(printed, /"safe"/);
    else assert.match(readFileSync(resolve(cwd, /--output (\S+)/.exec(code)[1]), "utf8"), /<svg/);
  });
}

for (const { where, code } of examples("dot")) {
  test(`${where} is safe, with nothing amiss`, () => {
    assert.deepEqual([generate({ generator: "graph", graph: code }).prove().verdict, review(code)], ["safe", []]);
  });
}

let grammar;
for (const { where, code } of examples("json")) {
  const given = JSON.parse(code);
  // A fragment adds to the grammar before it.
  const file = given.format ? given : { ...grammar, ...given, rules: { ...grammar.rules, ...given.rules } };
  const kind = file.format.replace("clew-", "");
  if (kind === "grammar") grammar = file;
  test(`${where} fits its schema and is safe, and each of its rules fires`, () => {
    assert.ok(
      new Ajv({ strictTypes: false }).validate(JSON.parse(readFileSync(`dist/schemas/${kind}.schema.json`)), file),
    );
    for (let seed = 0; seed < 20; seed++) {
      const recipe = kind === "grammar" ? { generator: "dungeon", rules: file } : { generator: "chain", pieces: file };
      const level = kind === "level" ? load(file) : generate({ ...recipe, seed });
      assert.equal(level.prove().verdict, "safe");
      if (seed === 0)
        assert.deepEqual(
          level.report().filter(({ fired }) => !fired),
          [],
        );
    }
  });
}
