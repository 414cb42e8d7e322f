// One press can leave a text field, which makes an edit, and go on to any other control. This keeps the two in order.

export class EditQueue {
  #last = Promise.resolve();
  #waiting = 0;
  /** An edit redraws the page, so it waits for this: a button that moves is never clicked, and a list would shut. */
  #press = Promise.resolve();
  #endPress = (): void => {};

  /** `form` holds the controls that make edits. */
  constructor(form: HTMLElement) {
    const listen = (type: string, handle: (event: Event, target: Element) => void): void =>
      addEventListener(type, (event) => handle(event, event.composedPath()[0] as Element), { capture: true });
    /** The form's list that was pressed, which stays open until it changes or is left. */
    let list: Element | null = null;

    listen("pointerdown", (_, target) => {
      this.#endPress();
      list = form.contains(target) ? target.closest("select") : null;
      if (target.closest("select") && !list) return;
      this.#press = new Promise((done) => {
        // A task later, its click has come.
        this.#endPress = () => void setTimeout(done);
      });
    });
    listen("pointerup", () => list || this.#endPress());
    for (const type of ["pointercancel", "keyup"]) listen(type, () => this.#endPress());
    for (const type of ["change", "focusout"]) listen(type, (_, target) => target === list && this.#endPress());

    listen("click", (event, target) => {
      const button = target.closest("button");
      if (!this.#waiting || !button || form.contains(button)) return;
      event.stopImmediatePropagation();
      event.preventDefault();
      this.#last.then(() => button.dispatchEvent(new MouseEvent("click", event)));
    });
  }

  /** `edit` must not reject. */
  add(edit: () => Promise<void>): void {
    this.#waiting++;
    this.#last = this.#last.then(async () => {
      await this.#press;
      await edit();
      this.#waiting--;
    });
  }
}
