/** The element's `ready`: a promise that is replaced whenever what it told no longer holds. */
export class Readiness {
  promise!: Promise<void>;
  #settle?: [() => void, (error: unknown) => void];

  constructor() {
    this.expect();
  }

  get pending(): boolean {
    return Boolean(this.#settle);
  }

  expect(): void {
    if (this.#settle) return;
    this.promise = new Promise((...settle) => {
      this.#settle = settle;
    });
    // A refusal is shown in the element, whether or not anyone waits for it.
    this.promise.catch(() => {});
  }

  settle(fault?: Error): void {
    this.expect();
    if (fault) this.#settle?.[1](fault);
    else this.#settle?.[0]();
    this.#settle = undefined;
  }
}
