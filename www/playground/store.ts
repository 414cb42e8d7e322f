// localStorage, which may be forbidden, full or hold what a newer Clew wrote. Nothing unreadable is ever overwritten.
import { notify } from "./dom.js";

export const PREFIX = "clew:";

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

/** What could not be stored lasts as long as the page, so that Back and Forward still find it. */
const unstored = new Map<string, string>();

export function readText(name: string): string | null {
  try {
    return unstored.get(name) ?? localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/** Returns whether it was stored. If not, what was there before is still there. */
export function writeText(name: string, text: string): boolean {
  try {
    localStorage.setItem(PREFIX + name, text);
    unstored.delete(name);
    return true;
  } catch {
    unstored.set(name, text);
    return false;
  }
}

export function remove(name: string): void {
  unstored.delete(name);
  if (names(name).includes(name)) localStorage.removeItem(PREFIX + name);
}

/** A name that no other tab will choose. */
export const newSlot = (kind: string): string => `${kind}:${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;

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
