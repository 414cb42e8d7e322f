// One classic script with the wasm inside, for hosts that refuse .wasm files and for pages opened from disk.
import { init } from "./clew.js";
import "./clew-element.js";
import bytes from "./clew-wasm.js";

export * from "./clew.js";

// An element that fails to start says why itself.
init(bytes).catch(() => {});
