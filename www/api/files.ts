import { core } from "./core.js";
import { refusal } from "./errors.js";

/** A file's text, or its bytes: UTF-8, or UTF-16 with a byte-order mark. */
export type FileText = string | ArrayBuffer | ArrayBufferView;

const LARGEST_FILE = 256 << 20;

function bytesOf(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return value instanceof ArrayBuffer ? new Uint8Array(value) : undefined;
}

/** @internal The text of a file that is given as text, as bytes or as the value that it holds. */
export function textOf(file: unknown, path: string): string {
  if (typeof file === "string") return file;
  const bytes = bytesOf(file);
  if (file instanceof Promise || file instanceof Blob || file instanceof Response)
    throw refusal("invalid", path, "is still to be read; await its text or its bytes first");
  if (!bytes) return JSON.stringify(file) ?? "null";
  if (bytes.length > LARGEST_FILE) throw refusal("limit", path, "larger than the limit of 256 MB");
  const decoder = new TextDecoder(core().RawClew.encoding(bytes.subarray(0, 3)), { fatal: true });
  try {
    return decoder.decode(bytes);
  } catch {
    throw refusal("encoding", path, "is not in UTF-8 or UTF-16; save it again as UTF-8");
  }
}

/** @internal The same for a recipe, whose fields may hold the bytes of other files. */
export function recipeText(recipe: unknown): string {
  if (typeof recipe !== "object" || !recipe || Array.isArray(recipe) || bytesOf(recipe))
    return textOf(recipe, "recipe");
  const fields = Object.entries(recipe).map(([name, value]) => [name, bytesOf(value) ? textOf(value, name) : value]);
  return JSON.stringify(Object.fromEntries(fields));
}
