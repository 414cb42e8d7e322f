// What the element and the playground need beyond the API. They get it through `clew.js`, so that a page has one
// copy of the wasm.
export { core, initNow, onPanic } from "./core.js";
export { refusal } from "./errors.js";
export { textOf } from "./files.js";
export { once } from "./handle.js";
export { inSlices } from "./slices.js";
