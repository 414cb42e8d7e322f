// localStorage, which may be forbidden, full or hold what a newer Clew wrote. Nothing unreadable is ever overwritten.
import { notify } from "./dom.js";

const PREFIX = "clew:";

/** Every name that starts with `start`; none if storage is forbidden. */
export function names(start: string): string[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

export function readText(name: string): string | null {
  return names(name).includes(name) ? localStorage.getItem(PREFIX + name) : null;
}

/** Returns whether it was stored. If not, what was there before is still there. */
export function writeText(name: string, text: string): boolean {
  try {
    localStorage.setItem(PREFIX + name, text);
    return true;
  } catch {
    return false;
  }
}

export function remove(name: string): void {
  localStorage.removeItem(PREFIX + name);
}

function parse(text: string): Record<string, string> | null {
  try {
    const { version, ...values } = JSON.parse(text);
    return version === 1 && Object.values(values).every((value) => typeof value === "string") ? values : null;
  } catch {
    return null;
  }
}

/** A record of texts, with a version of its own. */
export function readRecord(name: string): Record<string, string> {
  const text = readText(name);
  const values = text === null ? {} : parse(text);
  if (!values)
    notify(
      "store",
      "Something stored here could not be read; it may come from a newer Clew. It has been left as it is.",
    );
  return values ?? {};
}

export function writeRecord(name: string, values: Record<string, string>): boolean {
  const old = readText(name);
  const safe = old === null || parse(old) !== null || writeText(`unread:${name}:${Date.now()}`, old);
  return safe && writeText(name, JSON.stringify({ version: 1, ...values }));
}
