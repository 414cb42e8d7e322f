// The address holds the recipe and the view. Files of the user's own go compressed into its fragment, which no
// server sees and so none can refuse for its length.

import { fileFieldNames } from "./fields.js";

export type Values = Record<string, string>;

const LARGEST_FILE = 1 << 20;

async function pack(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

async function unpack(packed: string): Promise<string> {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      size += chunk.length;
      if (size > LARGEST_FILE) throw new Error("too large");
      out.enqueue(chunk);
    },
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(limit),
  ).text();
}

export async function readAddress(): Promise<Values> {
  const values = Object.fromEntries(new URLSearchParams(location.search));
  for (const [name, packed] of new URLSearchParams(location.hash.slice(1))) {
    if (!fileFieldNames().includes(name)) continue;
    values[name] = await unpack(packed).catch(() => {
      throw new Error(`The ${name} in this link are damaged, cut short or over 1 MB.`);
    });
  }
  return values;
}

export async function addressOf(values: Values): Promise<string> {
  const files = fileFieldNames();
  const [query, fragment] = [new URLSearchParams(), new URLSearchParams()];
  for (const [name, value] of Object.entries(values)) {
    if (files.includes(name)) fragment.set(name, await pack(value));
    else query.set(name, value);
  }
  return Object.assign(new URL(location.href), { search: query, hash: fragment }).href;
}
