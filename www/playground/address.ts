// The address holds the recipe and the view. Files of the user's own go compressed into its fragment, which no
// server sees and so none can refuse for its length.
import { deflateSync, strToU8 } from "fflate";
import { areRows, fileFieldNames, rowsFieldNames } from "./fields.js";
import type { Values } from "./state.js";

const LARGEST_FILE = 1 << 20;

const fileNames = (): string[] => [...fileFieldNames(), "level", "places"];

export const fitsInLink = (text: string): boolean =>
  text.length <= LARGEST_FILE && strToU8(text).length <= LARGEST_FILE;

let lastPacked = { text: "", packed: "" };

/** At once, since the browser may be at another entry of its history by the time that a promise is kept. */
function pack(text: string): string {
  if (text === lastPacked.text) return lastPacked.packed;
  const bytes = fitsInLink(text) ? deflateSync(strToU8(text)) : [];
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  lastPacked = { text, packed: base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") };
  return lastPacked.packed;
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

export const readQuery = (): Values => Object.fromEntries(new URLSearchParams(location.search));

export async function readFragment(): Promise<Values> {
  const files: Values = {};
  for (const [name, packed] of new URLSearchParams(location.hash.slice(1))) {
    if (![...fileNames(), ...rowsFieldNames()].includes(name)) continue;
    files[name] = await unpack(packed).catch(() => "");
    if (files[name]) continue;
    if (name === "level" && !packed)
      throw new Error("This level came from a file too large for a link. Open that file again.");
    throw new Error(`What this link holds as its ${name} is damaged, cut short or over 1 MB.`);
  }
  return files;
}

export function addressOf(values: Values): string {
  const files = fileNames();
  const [query, fragment] = [new URLSearchParams(), new URLSearchParams()];
  for (const [name, value] of Object.entries(values)) {
    if (files.includes(name) || (rowsFieldNames().includes(name) && areRows(value))) fragment.set(name, pack(value));
    else query.set(name, value);
  }
  return Object.assign(new URL(location.href), { search: query, hash: fragment }).href;
}
