declare module "*.css" {
  const text: string;
  export default text;
}

declare module "clew-wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
