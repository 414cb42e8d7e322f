// The wasm as a module, which every bundler carries along.
import bytes from "clew-wasm";

export default bytes;
