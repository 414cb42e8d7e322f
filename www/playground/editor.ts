import { json } from "@codemirror/lang-json";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { Decoration, EditorView, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { minimalSetup } from "codemirror";
import { type Grammar, type Preset, pieces, presets } from "../clew.js";
import { counted, make } from "../markup.js";
import type { App } from "./app.js";
import { chooser } from "./chooser.js";
import { button, byId, dated, debounce, download } from "./dom.js";
import * as drafts from "./drafts.js";
import { fileField, fileFieldName, formatOf, isDesign } from "./fields.js";
import { layOut, parsed, setField } from "./json-text.js";
import { ruleCards } from "./rule-cards.js";
import { remove } from "./store.js";

const COLORS = HighlightStyle.define([
  { tag: tags.string, color: "var(--blue)" },
  { tag: [tags.number, tags.bool], color: "var(--accent)" },
]);

/** The text of a dungeon's rules, a chain's pieces or a graph, which regrows the level as one types. */
export class Editor {
  readonly #app: App;
  readonly #view: EditorView;
  readonly #fault = make("p", { className: "fault", role: "status" });
  readonly #try = button("Try these edits", () => drafts.apply(this.#app));
  readonly #discard = button("Discard these edits", () => drafts.discard(this.#app));
  readonly #earlierList = make("ul", { className: "rows" });
  readonly #earlier = make("details", {}, make("summary", {}, "Earlier edits"), this.#earlierList);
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
  /** The file that the level is made from, and its text when there is no draft. */
  #file = { value: null as unknown, text: "" };
  #faultyLine = 0;
  #filling = false;
  #regrowing = 0;
  #chooserShows = "";

  constructor(app: App) {
    this.#app = app;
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
        EditorView.updateListener.of(({ docChanged }) => docChanged && !this.#filling && this.#typed()),
      ],
    });
    const save = button("Download", () =>
      download(`clew-${this.#field}.${isDesign(this.#generator) && !parsed(this.#text) ? "dot" : "json"}`, this.#text),
    );
    const reset = button("Back to the built-in", () => drafts.backToBuiltIn(app));
    const actions = make("div", { className: "buttons" }, save, reset, this.#try, this.#discard);
    byId("editor").replaceChildren(this.#view.dom, this.#fault, actions, this.#earlier, this.#grammarOnly);

    this.#earlier.ontoggle = () => this.#showEarlier();
    addEventListener("popstate", () => this.#stopRegrowing());
    app.addEventListener("level", () => this.#showLevel());
    app.addEventListener("change", () => this.#render());
    this.#showLevel();
    this.#render();
  }

  get #generator(): string {
    return this.#app.state.draft?.generator ?? this.#app.state.recipe.generator;
  }

  get #field(): string {
    return fileFieldName(this.#generator);
  }

  get #text(): string {
    return this.#view.state.doc.toString();
  }

  /** Takes a file that was dropped or picked. */
  take(generator: string, text: string): void {
    drafts.take(this.#app, generator, text);
  }

  #stopRegrowing(): void {
    clearTimeout(this.#regrowing);
    this.#regrowing = 0;
  }

  #typed(): void {
    this.#stopRegrowing();
    this.#regrowing = window.setTimeout(async () => {
      const timer = this.#regrowing;
      await drafts.apply(this.#app);
      if (timer === this.#regrowing) this.#stopRegrowing();
      this.#render();
    }, 250);
    drafts.edit(this.#app, this.#generator, this.#text);
  }

  #showLevel(): void {
    const { recipe } = this.#app.state;
    const field = fileField(recipe.generator);
    const isGrammar = field !== undefined && formatOf(field) === "clew-grammar";
    const own = recipe[field?.name ?? ""];
    const value = own ? parsed(own) : isGrammar ? presets()[recipe.preset as Preset] : pieces();
    this.#file = {
      value,
      text: value && !(isDesign(recipe.generator) && own?.includes("\n")) ? layOut(value) : (own ?? ""),
    };
    this.#grammarOnly.hidden = !isGrammar || Boolean(this.#app.edited);
    this.#chooserShows = "";

    const focused = this.#rules.contains(document.activeElement) ? document.activeElement?.id : "";
    const set = (rule: string, name: string, to: unknown): void =>
      this.#view.dispatch({ changes: setField(this.#text, ["rules", rule], name, to) ?? [] });
    this.#rules.replaceChildren(
      ...ruleCards(this.#app.element.level?.report() ?? [], this.#file.value as Grammar | null, set),
    );
    if (focused) byId(focused)?.focus({ preventScroll: true });
  }

  #render(): void {
    const { draft, view, editing } = this.#app.state;
    const { element } = this.#app;
    const isWaiting = draft !== undefined && !draft.applied && !this.#regrowing;
    const { message, path, line } = isWaiting ? drafts.faultOf(draft) : {};
    this.#fault.textContent = message ?? (isWaiting ? "The level is not made from this text yet." : "");
    this.#faultyLine = path?.split(".")[0] === this.#field ? (line ?? 0) : 0;
    const insert = draft?.text ?? this.#file.text;
    this.#filling = true;
    this.#view.dispatch(insert === this.#text ? {} : { changes: { from: 0, to: this.#view.state.doc.length, insert } });
    this.#filling = false;
    byId("editor").classList.toggle("dot", isDesign(this.#generator) && !insert.trimStart().startsWith("{"));
    this.#discard.hidden = !isWaiting;
    this.#try.hidden = !isWaiting || Boolean(message);
    this.#showEarlier();

    element.numberRooms(editing && !this.#grammarOnly.hidden && view.mode === "steps" && !element.playing);
    const shows = `${view.mode} ${view.step} ${element.playing}`;
    if (shows === this.#chooserShows) return;
    this.#chooserShows = shows;
    if (!this.#grammarOnly.hidden) element.light();
    this.#refreshChooser();
  }

  /** Finding what could come next is too slow for each frame of a scrub. */
  readonly #refreshChooser = debounce(150, () => {
    if (!this.#grammarOnly.hidden) this.#chooser.replaceChildren(...chooser(this.#app));
  });

  #showEarlier(): void {
    const generator = this.#generator;
    const others = drafts.storedDrafts(generator).filter(({ text }) => text !== this.#text);
    this.#earlier.hidden = !others.length;
    if (!this.#earlier.open) return;
    const row = ({ slot, text, time }: drafts.StoredDraft): HTMLElement => {
      const forget = (): void => {
        if (confirm("Delete this text?")) remove(slot);
        this.#showEarlier();
      };
      const about = [counted(text.split("\n").length, "line"), parsed(text) || isDesign(generator) ? "" : "unfinished"]
        .filter(Boolean)
        .join(", ");
      const label = make("span", {}, about, make("small", {}, dated(time)));
      return make(
        "li",
        {},
        label,
        button("Restore", () => this.take(generator, text)),
        button("Delete", forget),
      );
    };
    this.#earlierList.replaceChildren(...others.map(row));
  }
}
