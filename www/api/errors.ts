import type { ErrorCode } from "../types.js";

/** What Clew throws when it refuses something. */
export interface ClewError extends Error {
  /** What kind of thing is wrong. `panic` is a fault in Clew itself. */
  code: ErrorCode | "panic";
  /** The file or argument that is wrong and the way to the place in it, such as `level.doors[3].kind`. */
  path: string;
  /** The line of that place, from 1, if the file has more than one. */
  line: number | null;
}

/** @internal */
export function refusal(code: ClewError["code"], path: string, reason: string): ClewError {
  return Object.assign(new Error(path ? `${path}: ${reason}` : reason), { code, path, line: null });
}

/** @internal Refuses any field of an options object but those that are known. */
export function checkOptions(options: object, known: string[]): void {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) throw refusal("unknown", `options.${unknown}`, `unknown field; the fields are ${known.join(", ")}`);
}
