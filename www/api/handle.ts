// The garbage collector frees wasm memory only between tasks, so a loop that frees nothing would fill it. Past a
// budget, the oldest levels and games are therefore put away, and made again from their text if they are used again.

/** @internal */
export interface Binding {
  free(): void;
  /** About how many bytes it holds. */
  weight(): number;
}

/** @internal Gives a way to make a binding again as it now is, if there is one. */
export type Shelve = (raw: Binding) => (() => Binding) | undefined;

/** What holds memory for one handle. */
class Slot {
  raw?: Binding;
  remake?: () => Binding;
  weight = 0;
  shelf?: Shelf;

  constructor(readonly shelve: Shelve) {}

  release(): void {
    this.shelf?.remove(this);
    collector.unregister(this);
    this.raw?.free();
    this.raw = undefined;
  }
}

/** Slots from oldest to newest, within a budget in bytes. */
class Shelf {
  static readonly NEWEST_KEPT = 3;
  readonly #slots = new Set<Slot>();
  #weight = 0;

  constructor(readonly budget: number) {}

  add(slot: Slot): void {
    slot.shelf = this;
    this.#slots.add(slot);
    this.#weight += slot.weight;
    for (const oldest of this.#slots) {
      if (this.#weight <= this.budget || this.#slots.size <= Shelf.NEWEST_KEPT) return;
      this.remove(oldest);
      oldest.remake = oldest.raw && oldest.shelve(oldest.raw);
      if (oldest.remake) oldest.release();
    }
  }

  remove(slot: Slot): void {
    slot.shelf = undefined;
    this.#slots.delete(slot);
    this.#weight -= slot.weight;
  }
}

const fresh = new Shelf(96 << 20);
/** What has been wanted again once is likely to be kept on purpose, so it has far more room. */
const wantedAgain = new Shelf(1024 << 20);
const collector = new FinalizationRegistry<Slot>((slot) => slot.release());

/** A handle on something in wasm memory. Freeing it is never needed, and only gives the memory back sooner. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the member that the interface adds is assigned below it.
export class Handle {
  readonly #slot: Slot;
  /** The size of the text that it came from, which it may hold parts of. */
  readonly #textBytes: number;

  /** @internal */
  constructor(raw: Binding, shelve: Shelve, textBytes: number) {
    this.#slot = new Slot(shelve);
    this.#textBytes = textBytes;
    this.#hold(raw, fresh);
  }

  #hold(raw: Binding, shelf: Shelf): Binding {
    Object.assign(this.#slot, { raw, remake: undefined, weight: raw.weight() + this.#textBytes });
    collector.register(this, this.#slot, this.#slot);
    shelf.add(this.#slot);
    return raw;
  }

  /** @internal */
  get raw(): Binding {
    const { raw, remake } = this.#slot;
    if (raw) return raw;
    if (!remake) throw new Error("This has been freed.");
    return this.#hold(remake(), wantedAgain);
  }

  /** @internal */
  get live(): boolean {
    return Boolean(this.#slot.raw ?? this.#slot.remake);
  }

  /** Gives its memory back now. */
  free(): void {
    this.#slot.remake = undefined;
    this.#slot.release();
  }
}

/** `using level = …` frees it at the end of the block. Without TypeScript's library for that, there is no such member. */
export interface Handle extends Disposing {}
type Disposing = SymbolConstructor extends { dispose: infer Key extends symbol } ? Record<Key, () => void> : object;

if (Symbol.dispose) Object.assign(Handle.prototype, { [Symbol.dispose]: Handle.prototype.free });

/** @internal Uses a binding once, and frees it. */
export function once<Raw extends Binding, Result>(raw: Raw, use: (raw: Raw) => Result): Result {
  try {
    return use(raw);
  } finally {
    raw.free();
  }
}
