import { type ClewError, type FileText, generators, type Level } from "../clew.js";
import type { ClewLevel } from "../clew-element.js";
import { fetchFile } from "../element/fetch-file.js";
import { addressOf, fitsInLink, readFragment, readQuery } from "./address.js";
import { fieldNames, fileFieldName } from "./fields.js";
import { type Entry, History } from "./history.js";
import { Settings } from "./settings.js";
import { type Draft, type Edited, only, recipeOf, type State, type Values, VIEW, without } from "./state.js";

/** The longest level file that an entry of the history is asked to hold. */
const LARGEST_KEPT = 4e6;

/** A request for another level. The state changes only if it is accepted. */
export interface Request {
  /** What the element opens. */
  content: Parameters<ClewLevel["open"]>[0];
  entry: "push" | "replace";
  view: Values;
  /** Whether its steps then play, if it is in that mode. */
  autoplay?: boolean;
  /** The rest of what changes with it, from the state as it is by then. */
  arrive?: (state: State, level: Level) => Partial<State>;
  /** What the entry that is left should go back to. */
  leave?: Partial<State>;
}

/**
 * Holds the state, and is the only one to change it, the element or the history.
 *
 * It fires `leave` before it asks for another level, `level` when one has come, and `change` after every change.
 */
export class App extends EventTarget {
  readonly element = document.querySelector("clew-level") as ClewLevel;
  readonly embedded = "embed" in readQuery();
  readonly settings = new Settings(this.embedded);
  state: State = { recipe: {}, view: {}, settings: this.settings.read(readQuery()), editing: false, games: {} };
  /** Whether it is catching up with Back, Forward or a reload. */
  following = false;
  readonly #history = new History();
  /** The recipe that is being built, which a further change starts from. */
  #building?: Values;
  #request?: Request;
  /** Whether the element shows this state. If not, the address is left as it was typed. */
  #isShown = false;
  /** Whether the level of this state claims a recipe. */
  #hasRecipe = false;

  constructor() {
    super();
    new MutationObserver(() => this.#viewChanged()).observe(this.element, { attributeFilter: VIEW });
    addEventListener("pagehide", () => this.#history.flush());
    this.settings.apply(this.state.settings, this.element);
  }

  get latestRecipe(): Values {
    return this.#building ?? this.state.recipe;
  }

  /** The level that is shown, if it has been edited since a generator made it. */
  get edited(): Edited | undefined {
    const { file, recipe } = this.state;
    return file?.level && recipe.generator && !this.#hasRecipe ? { level: file.level, recipe } : undefined;
  }

  /** What a link to this state holds. */
  get link(): Values {
    const { recipe, file, view, settings } = this.state;
    return { ...(file ?? recipe), ...view, ...this.settings.forAddress(settings) };
  }

  /** Changes anything but the level. */
  update(
    changes: Partial<Pick<State, "view" | "settings" | "editing" | "draft" | "games">>,
    entry: Request["entry"] = "replace",
  ): void {
    const hadFault = this.state.draft?.fault;
    if (entry === "push") this.#branch(false);
    this.state = { ...this.state, ...changes };
    if (hadFault && !this.state.draft?.fault) this.element.forgetRefusal();
    if (changes.settings) this.settings.apply(changes.settings, this.element);
    this.#record(entry);
    this.dispatchEvent(new Event("change"));
  }

  /** Grows a recipe. In steps mode it plays from the start, unless a `step` is given to stay at. */
  async showRecipe(recipe: Values, options: Partial<Request> = {}): Promise<Error | undefined> {
    const arrive = (state: State, level: Level): Partial<State> => ({ draft: carried(state, recipeOf(level)) });
    const view = without(this.state.view, "step", "solution");
    return this.#load({ content: recipe, entry: "push", view, autoplay: true, arrive, ...options }, recipe);
  }

  showLevel(level: string): Promise<Error | undefined> {
    const arrive = (): Partial<State> => ({ file: { level }, draft: undefined });
    return this.#load({ content: level, entry: "push", view: this.#walkingView, arrive });
  }

  /** `isEdit` if it is an edit of the level that is shown now. */
  showEdit({ level, recipe }: Edited, isEdit: boolean): Promise<Error | undefined> {
    const arrive = (_: State, shown: Level): Partial<State> => ({
      file: { level },
      recipe: { ...without(recipe, "places"), ...recipeOf(shown) },
      draft: undefined,
      isEdit,
    });
    return this.#load({
      content: level,
      entry: "push",
      view: { ...without(this.state.view, "step"), mode: "view" },
      arrive,
    });
  }

  /** Goes on with a saved game, as it was being played. `slot` is where it is stored, if it is. */
  showSave(save: string, slot?: string): Promise<Error | undefined> {
    const arrive = (state: State, level: Level): Partial<State> => ({
      file: level.steps ? undefined : { level: level.export("json") },
      view: this.#viewShown,
      settings: this.settings.ofGame(state.settings, this.element),
      draft: carried(state, recipeOf(level)),
      games: slot ? { [this.element.step]: slot } : {},
    });
    return this.#load({ content: save, entry: "push", view: this.#walkingView, arrive });
  }

  get #walkingView(): Values {
    return { ...only(this.state.view, ["fit", "controls"]), mode: "play" };
  }

  /** Shows the entry of the history that the browser is at. */
  async follow(): Promise<void> {
    this.#history.forget();
    this.#isShown = false;
    this.dispatchEvent(new Event("leave"));
    const [query, { games = {}, draft, level, recipe, isEdit, hasEditAhead }] = [readQuery(), this.#history.entry];
    const isFirstVisit = !["generator", "mode", "src"].some((name) => name in query) && !location.hash;
    const view = { mode: isFirstVisit ? "steps" : "play", ...only(query, VIEW) };
    const settings = this.settings.read(query);
    this.state = { ...sourceOf(query), view, settings, editing: "edit" in query, draft, games: {} };
    this.settings.apply(settings, this.element);

    let file: Values | undefined;
    const read = async (): Promise<FileText | object> => {
      const source = sourceOf({ ...query, ...(level ? { level } : await readFragment()) });
      file = source.file;
      return file?.level ?? (file ? fetchFile(file.src) : source.recipe);
    };
    const autoplay = isFirstVisit && !("step" in query);
    const arrive = (): Partial<State> => ({ file, games, isEdit, hasEditAhead, ...(file && recipe && { recipe }) });
    await this.#load({ content: read(), entry: "replace", view, autoplay, arrive }, undefined, true);
  }

  /** Resolves to the refusal, if there is one. */
  async #load(request: Request, recipe?: Values, following = false): Promise<Error | undefined> {
    const { element } = this;
    this.dispatchEvent(new Event("leave"));
    this.#history.flush();
    this.#request = request;
    this.#building = recipe;
    this.following = following;
    const before = element.level;
    const ready = element.open(request.content);
    const autoplay =
      request.autoplay && request.view.mode === "steps" && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#setView(autoplay ? { ...request.view, step: "0" } : request.view);
    const fault = await ready.catch((error: ClewError) => error);
    if (request !== this.#request) return;
    this.#request = this.#building = undefined;
    this.following = false;

    const { level } = element;
    if (!level || level === before) {
      // The browser has left the entry of the level that is shown, unless this was only a try at another.
      if (this.#isShown) this.#setView(this.state.view);
      else element.forgetLevel();
      this.update({});
      return fault ?? undefined;
    }
    const left = this.state;
    const changes = request.arrive?.(left, level);
    // What was typed or set while it was being built belongs to the entry that is left, too.
    this.state = { ...left, ...request.leave };
    if (request.entry === "push") this.#branch(Boolean(changes?.isEdit));
    this.#hasRecipe = Boolean(level.recipe);
    this.state = {
      ...left,
      hasEditAhead: false,
      recipe: recipeOf(level),
      file: undefined,
      isEdit: false,
      games: {},
      view: request.view,
      ...changes,
    };
    // A refused attribute is reported for the address that it came in, and goes no further.
    if (fault && !following) this.state.view = { mode: "play", ...without(this.state.view, fault.path) };
    this.#setView(this.state.view);
    this.settings.apply(this.state.settings, element);
    if (autoplay) {
      element.step = 0;
      element.command("autoplay");
    }
    this.state.view = this.#viewShown;
    const hasOtherGames = JSON.stringify(this.state.games) !== JSON.stringify(left.games);
    const isNew =
      this.#address !== location.href || Boolean(this.state.isEdit) || hasOtherGames || this.state.draft !== left.draft;
    this.#isShown = true;
    this.#record(isNew ? request.entry : "replace");
    this.dispatchEvent(new Event("level"));
    this.dispatchEvent(new Event("change"));
  }

  /** Writes the entry that is about to be left for a new one, which takes the place of all that lay ahead. */
  #branch(isEdit: boolean): void {
    this.state = { ...this.state, hasEditAhead: isEdit };
    this.#record("replace");
    this.state.hasEditAhead = false;
  }

  #setView(view: Values): void {
    for (const name of VIEW) {
      if (name in view) this.element.setAttribute(name, view[name]);
      else this.element.removeAttribute(name);
    }
  }

  /** While steps play, it is that of the level that they lead to. */
  get #viewShown(): Values {
    const { element } = this;
    const names = VIEW.filter((name) => element.hasAttribute(name));
    const view: Values = Object.fromEntries(names.map((name) => [name, element.getAttribute(name) ?? ""]));
    const isUnfinished = element.step !== element.level?.steps && !element.playing;
    return isUnfinished ? { ...view, step: String(element.step) } : without(view, "step");
  }

  /** The element's own controls change its attributes. */
  #viewChanged(): void {
    if (this.#request) return;
    const view = this.#viewShown;
    if (JSON.stringify(view) !== JSON.stringify(this.state.view)) this.update({ view });
  }

  get #address(): string {
    return addressOf({ ...this.link, ...(this.embedded && { embed: "" }), ...(this.state.editing && { edit: "" }) });
  }

  #record(how: Request["entry"]): void {
    if (!this.#isShown) return;
    const { games, draft, file, isEdit, hasEditAhead } = this.state;
    const text = file?.level ?? "";
    const entry: Entry = {
      games,
      draft,
      isEdit,
      hasEditAhead,
      recipe: this.edited?.recipe,
      level: fitsInLink(text) || text.length > LARGEST_KEPT ? undefined : text,
    };
    this.#history[how](entry, this.#address);
  }
}

function sourceOf(values: Values): Pick<State, "recipe" | "file"> {
  if ("level" in values) return { recipe: {}, file: { level: values.level } };
  if ("src" in values) return { recipe: {}, file: { src: values.src } };
  const generator = values.generator ?? generators()[0].name;
  return { recipe: { ...only(values, fieldNames(generator)), generator }, file: undefined };
}

/** The editor keeps its text for as long as the level is made by the same rules. */
function carried({ draft, recipe }: State, next: Values): Draft | undefined {
  const names = ["generator", "preset", fileFieldName(next.generator)];
  return draft?.generator === next.generator && names.every((name) => recipe[name] === next[name]) ? draft : undefined;
}
