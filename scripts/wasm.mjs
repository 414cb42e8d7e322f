// Compiles the crate to wasm, binds it to JavaScript and makes it as small as it goes.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { run, WASM } from "./setup.mjs";

/** Each saves a few kilobytes. They are not in every compiler, so only those that this one accepts are used. */
const SIZE_FLAGS = [
  "-Zlocation-detail=none",
  "-Zfmt-debug=none",
  "-Cllvm-args=-opt-disable=licm",
  "-Cllvm-args=-disable-lsr",
  "-Cllvm-args=-max-store-memcpy=1",
  "-Ctarget-feature=+simd128",
  "-Clink-arg=-zstack-size=262144",
];

/** A panic aborts without a word in wasm, so the code that would put its message together is dead weight. */
const PANICS =
  /panicking|_fail(ed)?(_rt)?\b|handle_(alloc_)?error|capacity_overflow|panic_(already|access)|fmt::Debug>::fmt/;

/** Returns the path of the finished wasm. Set CLEW_NAMES to keep function names, for a profiler. */
export async function compile() {
  process.env.RUSTC_BOOTSTRAP = "clew";
  const accepts = (/** @type {string} */ flag) =>
    spawnSync("rustc", ["--crate-name=clew", "--print=sysroot", flag, "-"], {
      input: "",
      env: { ...process.env, RUSTC_BOOTSTRAP: "1" },
    }).status === 0;
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  const remap = `--config=target.${WASM}.rustflags=${JSON.stringify(["--remap-path-prefix", `${cargoHome}=cargo`])}`;
  // Naming the one crate type here, and not in Cargo.toml, is what lets Cargo optimise across crates.
  const target = [
    "--lib",
    "--crate-type=cdylib",
    `--target=${WASM}`,
    "--profile=web",
    "--features=web",
    "--target-dir=target",
  ];
  run("cargo", "rustc", ...target, "--locked", remap, "--", ...SIZE_FLAGS.filter(accepts));
  delete process.env.RUSTC_BOOTSTRAP;

  const compiled = `target/${WASM}/web/clew.wasm`;
  const inputs = [readFileSync(compiled), readFileSync(new URL(import.meta.url)), process.env.CLEW_NAMES ?? ""];
  const finished = `target/bindings/${inputs.reduce((hash, input) => hash.update(input), createHash("sha256")).digest("hex")}.wasm`;
  if (!existsSync(finished)) {
    rmSync("target/bindings", { recursive: true, force: true });
    run("wasm-bindgen", compiled, "--target=web", "--out-dir=target/bindings", "--omit-default-module-path");
    writeFileSync(finished, await shrink(readFileSync("target/bindings/clew_bg.wasm")));
  }
  return finished;
}

async function shrink(/** @type {Uint8Array} */ wasm) {
  const { default: binaryen } = await import("binaryen");
  const module = binaryen.readBinary(wasm);
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const func = module.getFunctionByIndex(index);
    const { name, body } = binaryen.getFunctionInfo(func);
    // @ts-expect-error: binaryen's typings leave out its Function wrapper.
    if (body && /core|std|alloc/.test(name) && PANICS.test(name)) binaryen.Function.setBody(func, module.unreachable());
  }
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  binaryen.setDebugInfo(Boolean(process.env.CLEW_NAMES));
  // The stack comes first and grows down, so the lowest kilobyte is reached only by an overflow.
  binaryen.setLowMemoryUnused(true);
  // These shorten the file but lengthen its gzip, since they break up repeats.
  for (const pass of ["local-cse", "code-folding", "merge-similar-functions"]) binaryen.addPassToSkip(pass);
  module.optimize();
  module.runPasses(["flatten", "rereloop", "strip-producers", "strip-target-features"]);
  module.optimize();
  module.optimize();
  return module.emitBinary();
}
