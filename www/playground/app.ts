import { type FileKind, generators } from "../clew.js";
import type { ClewLevel } from "../clew-element.js";
import { addressOf, readAddress, type Values } from "./address.js";
import { debounce, notify } from "./dom.js";
import { fieldNames } from "./fields.js";

/** The attributes that the address holds besides the recipe. */
const VIEW = ["mode", "step", "fog", "solution", "fit", "controls"];

/** Keeps the element, the address and the browser's history in step. It fires `change` for each new level. */
export class App extends EventTarget {
  readonly element = document.querySelector("clew-level") as ClewLevel;
  /** What was last asked for: the complete recipe, unless it was refused. */
  recipe: Values = {};
  /** Whether the level came from a file, and so is not what any address would give. */
  loaded = false;
  /** More for the address to hold. */
  extras: () => Values = () => ({});
  #shown: Values | null = null;
  #entry: "push" | "replace" = "replace";
  #writing = Promise.resolve();

  constructor() {
    super();
    this.element.addEventListener("clew-ready", () => this.#arrived());
    const soon = debounce(250, () => this.writeAddress());
    const changed = (records: MutationRecord[]): void =>
      records.every(({ attributeName }) => attributeName === "step") ? soon() : this.writeAddress();
    new MutationObserver(changed).observe(this.element, { attributeFilter: VIEW });
  }

  /** Shows what the address says. */
  async follow(): Promise<void> {
    const values: Values = await readAddress().catch(({ message }: Error) => {
      notify("link", message);
      return Object.fromEntries(new URLSearchParams(location.search));
    });
    const opening = !("generator" in values || "mode" in values || "src" in values);
    const generator = values.generator ?? generators()[0].name;
    const fields = fieldNames(generator).filter((name) => name in values);
    const recipe: Values =
      "src" in values
        ? { src: values.src }
        : { generator, ...Object.fromEntries(fields.map((name) => [name, values[name]])) };
    this.show(recipe, "replace", opening);
    this.#set(VIEW, { mode: opening ? "steps" : "play", ...values });
  }

  /**
   * Asks for a level. In steps mode it then plays from the start, or else stays at the step that is set.
   * Resolves to whether it was accepted.
   */
  show(recipe: Values, entry: "push" | "replace" = "push", autoplay = entry === "push"): Promise<boolean> {
    [this.recipe, this.#entry, this.loaded] = [recipe, entry, "src" in recipe];
    this.#set(["src", ...generators().flatMap(({ name }) => fieldNames(name))], recipe);
    this.element.toggleAttribute("autoplay", autoplay);
    if (autoplay || this.element.step === this.element.level?.steps) this.element.removeAttribute("step");
    notify("file", "");
    return this.element.ready.then(
      () => true,
      () => false,
    );
  }

  /** Shows a level, recipe or save file. */
  async open(text: string, kind: FileKind): Promise<void> {
    const before = { recipe: this.recipe, loaded: this.loaded };
    [this.recipe, this.#entry, this.loaded] = [{}, "push", kind !== "recipe"];
    const opened = this.element.open(text);
    this.element.removeAttribute("step");
    this.element.removeAttribute("autoplay");
    await opened.catch((error: unknown) => {
      Object.assign(this, before);
      throw error;
    });
    if (kind !== "recipe") this.element.setAttribute("mode", "play");
  }

  #set(names: string[], values: Values): void {
    for (const name of names) {
      if (name in values) this.element.setAttribute(name, values[name]);
      else this.element.removeAttribute(name);
    }
  }

  #arrived(): void {
    const asText = ([name, value]: [string, unknown]): string[] => [
      name,
      typeof value === "string" ? value : JSON.stringify(value),
    ];
    const complete: Values = Object.fromEntries(Object.entries(this.element.level?.recipe ?? {}).map(asText));
    const source: Values = "src" in this.recipe ? { src: this.recipe.src } : {};
    const isNew = JSON.stringify(complete) !== JSON.stringify(this.#shown);
    this.#shown = this.loaded ? source : complete;
    this.recipe = complete;
    this.dispatchEvent(new Event("change"));
    this.writeAddress(isNew && this.#entry === "push");
  }

  /** The recipe of the level that is shown, and how it is shown. */
  get values(): Values {
    const { element } = this;
    const held = (name: string): boolean =>
      element.hasAttribute(name) && (name !== "step" || (element.step !== element.level?.steps && !element.playing));
    return {
      ...this.#shown,
      ...Object.fromEntries(VIEW.filter(held).map((name) => [name, element.getAttribute(name) ?? ""])),
    };
  }

  writeAddress(push = false): void {
    if (!this.#shown || (!push && this.element.busy)) return;
    const values = { ...this.values, ...this.extras() };
    this.#writing = this.#writing
      .then(async () => {
        const address = await addressOf(values);
        if (push || address !== location.href) history[push ? "pushState" : "replaceState"](null, "", address);
      })
      // A sandboxed frame may not change its address.
      .catch(() => {});
  }
}
