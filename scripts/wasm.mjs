// Compiles the crate to wasm and binds it to JavaScript.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { run, runPackage, WASM } from "./setup.mjs";

/** Returns the path of the finished wasm. Set CLEW_NAMES to keep function names, for a profiler. */
export function compile() {
  // A panic names its source file, which should not give away where this machine keeps its crates.
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  const remap = `--config=target.${WASM}.rustflags=${JSON.stringify(["--remap-path-prefix", `${cargoHome}=cargo`])}`;
  // Naming the one crate type here, and not in Cargo.toml, is what lets Cargo optimise across crates.
  const library = ["--lib", "--crate-type=cdylib", "--no-default-features", "--features=web"];
  run("cargo", "rustc", ...library, `--target=${WASM}`, "--release", "--target-dir=target", "--locked", remap);

  const compiled = `target/${WASM}/release/clew.wasm`;
  // Rust has inlined all that is worth it, and in the order of their names, like functions compress better.
  const smaller = ["--skip-pass=inlining-optimizing", "--reorder-functions-by-name"];
  const flags = ["-O3", ...smaller, ...(process.env.CLEW_NAMES ? ["--debuginfo"] : [])];
  // wasm-opt takes a while, so its result is kept for as long as its input is the same.
  const hash = createHash("sha256").update(readFileSync(compiled)).update(flags.join()).digest("hex");
  const finished = `target/bindings/${hash}.wasm`;
  if (!existsSync(finished)) {
    rmSync("target/bindings", { recursive: true, force: true });
    run("wasm-bindgen", compiled, "--target=web", "--out-dir=target/bindings", "--omit-default-module-path");
    runPackage("binaryen", "wasm-opt", "target/bindings/clew_bg.wasm", ...flags, "--output", finished);
  }
  return finished;
}
