import { json } from "@codemirror/lang-json";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { Decoration, EditorView, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { minimalSetup } from "codemirror";
import { type ClewError, type Grammar, type Preset, pieces, presets, type Rule, type RuleReport } from "../clew.js";
import type { Values } from "./address.js";
import type { App } from "./app.js";
import { chooser } from "./chooser.js";
import { button, byId, counted, debounce, download, make, notify } from "./dom.js";
import { amended, fileField, formatOf } from "./fields.js";
import { layOut, setField } from "./json-text.js";
import { rulePicture } from "./rule-picture.js";
import { readRecord, writeRecord } from "./store.js";

const COLORS = HighlightStyle.define([
  { tag: tags.string, color: "var(--blue)" },
  { tag: [tags.number, tags.bool], color: "var(--accent)" },
]);

/** The text of a dungeon's rules or a chain's pieces, which regrows the level as one types. */
export class Editor {
  readonly #app: App;
  readonly #view: EditorView;
  readonly #fault = make("p", { className: "fault", role: "status" });
  readonly #restore = button("Restore my last edits", () => this.#type(this.#draft.text));
  readonly #chooser = make("div", { className: "chooser" });
  readonly #rules = make("div", { className: "rules" });
  readonly #grammarOnly = make(
    "div",
    {},
    make("h2", {}, "Choose the next step"),
    this.#chooser,
    make("h2", {}, "Rules"),
    this.#rules,
  );
  #generator = "";
  /** What the text was last in step with: a preset's name, or the recipe's own file. */
  #basis = "";
  /** The last recipe shown that had no file of its own. */
  #builtIn: Values = {};
  #faultyLine = 0;
  #typing = false;
  #filling = false;

  constructor(app: App) {
    this.#app = app;
    const regrow = debounce(250, () => this.#apply());
    const marked = Decoration.line({ class: "faulty-line" });
    const markFault = ({ state: { doc } }: EditorView): ReturnType<typeof Decoration.set> =>
      Decoration.set(
        this.#faultyLine && this.#faultyLine <= doc.lines ? marked.range(doc.line(this.#faultyLine).from) : [],
      );
    this.#view = new EditorView({
      extensions: [
        minimalSetup,
        lineNumbers(),
        json(),
        syntaxHighlighting(COLORS),
        EditorView.decorations.of(markFault),
        EditorView.contentAttributes.of({ "aria-label": "Text of the file", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged }) => {
          if (!docChanged || this.#filling) return;
          this.#keepDraft();
          regrow();
        }),
      ],
    });
    const save = button("Download", () => download(`clew-${this.#field}.json`, this.#text));
    const reset = button("Back to the built-in", () => this.#reset());
    const actions = make("div", { className: "buttons" }, save, reset, this.#restore);
    byId("editor").append(this.#view.dom, this.#fault, actions, this.#grammarOnly);

    const refreshChooser = debounce(150, () => this.#isGrammar && this.#chooser.replaceChildren(...chooser(app)));
    new MutationObserver(refreshChooser).observe(app.element, { attributeFilter: ["step", "mode"] });
    app.element.addEventListener("clew-error", ({ detail }) => this.#showFault(detail));
    app.addEventListener("change", () => {
      this.#follow();
      refreshChooser();
    });
    this.#follow();
    refreshChooser();
  }

  get #field(): string {
    return fileField(this.#generator)?.name ?? "";
  }

  /** Otherwise it is a piece library. */
  get #isGrammar(): boolean {
    const field = fileField(this.#generator);
    return field !== undefined && formatOf(field) === "clew-grammar";
  }

  get #text(): string {
    return this.#view.state.doc.toString();
  }

  get #draft(): Record<string, string> {
    return readRecord(`draft:${this.#generator}`);
  }

  /** Takes a file that was dropped or picked. */
  take(generator: string, text: string): void {
    if (generator !== this.#app.recipe.generator)
      this.#app.recipe = { generator, seed: this.#app.recipe.seed ?? "clew" };
    this.#generator = generator;
    this.#type(text.replace(/^\ufeff/, ""));
  }

  #type(insert: string): void {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
  }

  #keepDraft(): void {
    const kept = writeRecord(`draft:${this.#generator}`, { basis: this.#basis, text: this.#text });
    notify(
      "draft",
      kept
        ? ""
        : "This browser's storage is full or switched off. Edits that work are kept in the address; others are not.",
    );
    this.#restore.hidden = true;
  }

  async #apply(): Promise<void> {
    const { recipe } = this.#app;
    this.#typing = true;
    await this.#app.show(amended(recipe, this.#field, this.#text), this.#field in recipe ? "replace" : "push", false);
    this.#typing = false;
  }

  #reset(): void {
    const { generator, seed } = this.#app.recipe;
    this.#basis = "";
    this.#app.show({ generator, ...this.#builtIn, ...(seed !== undefined && { seed }) }, "push", false);
  }

  /** Brings the text and the cards in step with the level that is shown. */
  #follow(): void {
    const { recipe } = this.#app;
    if (!fileField(recipe.generator)) return;
    const opening = !this.#generator;
    this.#generator = recipe.generator;
    const own = recipe[this.#field];
    if (!own || this.#builtIn.generator !== this.#generator) this.#builtIn = own ? {} : recipe;
    const basis = own ?? recipe.preset ?? "built-in";
    const file = own ? parsed(own) : this.#isGrammar ? presets()[recipe.preset as Preset] : pieces();
    const changed = basis !== this.#basis;
    this.#basis = basis;
    this.#showFault({});
    if (this.#typing) {
      this.#keepDraft();
    } else if (changed) {
      const draft = this.#draft;
      const resumes = opening && draft.basis === basis;
      this.#filling = !resumes || own === JSON.stringify(parsed(draft.text));
      this.#type(resumes ? draft.text : file ? layOut(file) : own);
      this.#filling = false;
      this.#restore.hidden = resumes || !draft.text;
    }
    this.#grammarOnly.hidden = !this.#isGrammar;
    if (this.#isGrammar) this.#showRules(file as Grammar | null);
  }

  #showFault({ message = "", path, line }: Partial<ClewError>): void {
    this.#fault.textContent = message;
    this.#faultyLine = path?.split(".")[0] === this.#field ? (line ?? 0) : 0;
    this.#view.dispatch({});
  }

  #showRules(grammar: Grammar | null): void {
    const focused = this.#rules.contains(document.activeElement) ? document.activeElement?.id : "";
    const reports = this.#app.element.level?.report() ?? [];
    this.#rules.replaceChildren(
      ...reports.map((report, index) => this.#card(report, grammar?.rules?.[report.rule], index)),
    );
    if (focused) byId(focused)?.focus({ preventScroll: true });
  }

  /** `rule` is missing or partial if the file spells its fields in another letter case; the card then has no picture. */
  #card({ rule: name, fired, reason }: RuleReport, rule: Rule | undefined, index: number): HTMLElement {
    const set = (field: string, value: unknown): void =>
      this.#view.dispatch({ changes: setField(this.#text, ["rules", name], field, value) ?? [] });
    const enabled = make("input", {
      id: `rule-on-${index}`,
      type: "checkbox",
      checked: rule?.enabled !== false,
      onchange: () => set("enabled", enabled.checked),
    });
    const weight = make("input", {
      id: `rule-weight-${index}`,
      type: "number",
      min: "0",
      max: "1000",
      value: `${rule?.weight ?? 1}`,
      ariaLabel: `weight of ${name}`,
    });
    weight.onchange = () => set("weight", Number(weight.value));
    const head = make(
      "div",
      { className: "head" },
      make("label", { className: "check" }, enabled, name),
      make("label", {}, "weight ", weight),
    );
    const tally = make(
      "p",
      { className: "tally" },
      reason ? `Never fired: it ${reason}.` : `Fired ${counted(fired, "time")}.`,
    );
    const picture = rule?.match?.rooms && rule.make ? [rulePicture(name, rule)] : [];
    return make("div", { className: "rule" }, head, ...picture, tally, make("p", {}, rule?.caption ?? ""));
  }
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
