// The browser's history. Each entry has an address, and beside it what is no business of a link's.
import type { Draft, Values } from "./state.js";

export interface Entry {
  games?: Values;
  draft?: Draft;
  isEdit?: boolean;
  hasEditAhead?: boolean;
  /** That of an edited level, whose file has none. */
  recipe?: Values;
  /** A level that is too large for the address. */
  level?: string;
}

/** Safari refuses more than 100 calls in 30 seconds. So many may come at once, and one more each `REFILL` ms. */
const BURST = 30;
const REFILL = 500;

export class History {
  #allowance = BURST;
  #countedAt = 0;
  #timer = 0;
  #waiting?: [Entry, string];

  get entry(): Entry {
    return history.state?.version === 1 ? history.state : {};
  }

  push(entry: Entry, address: string): void {
    this.flush();
    this.#write("pushState", entry, address);
  }

  replace(entry: Entry, address: string): void {
    const now = performance.now();
    this.#allowance = Math.min(BURST, this.#allowance + (now - this.#countedAt) / REFILL);
    this.#countedAt = now;
    this.#waiting = [entry, address];
    // The way back to a game must not wait.
    if (this.#allowance >= 1 || JSON.stringify(entry.games) !== JSON.stringify(this.entry.games)) this.flush();
    else this.#timer ||= window.setTimeout(() => this.flush(), REFILL);
  }

  flush(): void {
    const waiting = this.#waiting;
    this.forget();
    if (waiting) this.#write("replaceState", ...waiting);
  }

  /** Drops what was meant for an entry that the browser has left. */
  forget(): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#waiting = undefined;
  }

  #write(how: "pushState" | "replaceState", entry: Entry, address: string): void {
    this.#allowance -= 1;
    try {
      history[how]({ version: 1, ...entry }, "", address);
    } catch {
      // A sandboxed frame may not change its address.
    }
  }
}
