import instantiate, * as wasm from "../../target/bindings/clew.js";
import { type ClewError, refusal } from "./errors.js";

/** Spelt out, since Node's types have no `BufferSource`. */
type Bytes = ArrayBuffer | ArrayBufferView<ArrayBuffer>;
type WasmSource = string | URL | Bytes;

let loading: Promise<unknown> | undefined;
let memory: WebAssembly.Memory | undefined;
let lastSource: WasmSource | undefined;

const wasmSource = (): WasmSource => lastSource ?? new URL("./clew.wasm", import.meta.url);

/** Node cannot fetch a file. Asking for its module this way keeps bundlers from trying to include it. */
async function load(source: WasmSource): Promise<wasm.InitOutput> {
  const files = globalThis.process?.getBuiltinModule?.("node:fs");
  const text = typeof source === "string" || source instanceof URL ? String(source) : "";
  if (!files || !text || /^(https?|data|blob):/i.test(text)) return instantiate({ module_or_path: source });
  return instantiate({ module_or_path: files.readFileSync(text.startsWith("file:") ? new URL(text) : text) });
}

/** Some bundlers move `clew.js` and leave the wasm behind. They all follow an import, at a third more to download. */
async function loadOwn(): Promise<wasm.InitOutput> {
  try {
    return await load(wasmSource());
  } catch (error) {
    const { default: bytes } = await import("../clew-wasm.js").catch(() => Promise.reject(error));
    lastSource = bytes;
    return load(bytes);
  }
}

/** Loads the wasm, once. It finds its own, unless `source` gives its address, its bytes or, in Node, its path. */
export async function init(source?: WasmSource): Promise<void> {
  loading ??= (async () => {
    lastSource = source;
    ({ memory } = await (source ? load(source) : loadOwn()));
    for (const binding of [
      wasm.RawClew,
      wasm.RawJob,
      wasm.RawInquiry,
      wasm.RawLevel,
      wasm.RawGame,
      wasm.RawScreen,
      wasm.RawInput,
    ]) {
      explainPanics(binding);
      explainPanics(binding.prototype);
    }
  })();
  await loading.catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
}

/** @internal Loads it before returning, with a way to fetch that blocks. Only printing cannot wait. */
export function initNow(fetchNow: (address: string | URL) => Bytes): void {
  if (memory) return;
  const from = wasmSource();
  ({ memory } = wasm.initSync({ module: typeof from === "string" || from instanceof URL ? fetchNow(from) : from }));
}

/** @internal The bindings. */
export function core(): typeof wasm {
  if (!memory) throw new Error("Clew is not ready: call `await init()` first.");
  return wasm;
}

/** How large the wasm's memory has grown. It never shrinks, but what is freed is used again. */
export function memoryBytes(): number {
  return memory?.buffer.byteLength ?? 0;
}

const panics = new WeakMap<object, ClewError>();
const panicListeners = new WeakMap<object, (error: ClewError) => void>();

/** @internal Calls back if a method of this binding panics. */
export function onPanic(binding: object, listener: (error: ClewError) => void): void {
  panicListeners.set(binding, listener);
}

/**
 * A panic reaches JavaScript as a bare trap, and leaves the object that it happened in half changed. This gives the
 * trap its words, and gives that object up. All others go on working.
 */
function explainPanics(owner: object): void {
  for (const [name, { value: method }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
    if (typeof method !== "function" || name === "constructor" || name.startsWith("__")) continue;
    function explained(this: object, ...args: unknown[]): unknown {
      if (panics.has(this)) {
        if (name === "free") return;
        throw panics.get(this);
      }
      try {
        return method.apply(this, args);
      } catch (cause) {
        if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
        const words = wasm.RawClew.takePanic() ?? `it may have run out of memory (${cause.message})`;
        const error = refusal("panic", "", `Clew met a fault of its own: ${words.replaceAll("\n", " ")}`);
        if (this !== owner) panics.set(this, error);
        panicListeners.get(this)?.(error);
        throw error;
      }
    }
    Object.assign(owner, { [name]: explained });
  }
}
