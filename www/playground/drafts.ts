// What the visitor does to the text in the editor. Each text has a slot in the store, which only its own later edits
// write over.
import type { ClewError } from "../clew.js";
import type { App } from "./app.js";
import { notify, offerBack } from "./dom.js";
import { amended, faultOfRecipe, fileFieldName, hasOwnFile, isDesign } from "./fields.js";
import { parsed } from "./json-text.js";
import { type Draft, type State, type Values, without } from "./state.js";
import * as store from "./store.js";

export interface StoredDraft {
  slot: string;
  text: string;
  /** 0 if it is not known. */
  time: number;
}

/** From new to old. */
export function storedDrafts(generator: string): StoredDraft[] {
  const read = (slot: string): StoredDraft => {
    const { text = "", time = "0" } = store.readRecord(slot);
    return { slot, text, time: Number(time) };
  };
  return store
    .names(`draft:${generator}`)
    .map(read)
    .filter(({ text }) => text)
    .sort((a, b) => b.time - a.time);
}

/** Stores a text in the place of `old`, unless another tab or a later entry has changed that since. Returns its slot. */
function keep(generator: string, text: string, old?: Draft): string {
  const isOurs = old && store.readRecord(old.slot).text === old.text;
  const twin = isOurs ? old : storedDrafts(generator).find((stored) => stored.text === text);
  const slot = twin?.slot ?? store.newSlot(`draft:${generator}`);
  const isKept = store.writeRecord(slot, { text, time: String(Date.now()) });
  notify(
    "draft",
    isKept ? "" : "This browser's storage is full or switched off, so your edits last only as long as this tab.",
  );
  return slot;
}

const lastApplied = ({ draft }: State): Draft | undefined => (draft?.applied ? draft : draft?.before);

export function edit(app: App, generator: string, text: string): void {
  const { draft, recipe } = app.state;
  const slot = keep(generator, text, draft);
  app.update({
    draft: {
      generator,
      text,
      slot,
      preset: draft?.preset ?? recipe.preset,
      applied: false,
      before: lastApplied(app.state),
    },
  });
}

/** Takes a file that was opened, or an earlier draft. The text that it replaces stays in the store and the history. */
export function take(app: App, generator: string, file: string): Promise<void> {
  const text = file.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  app.update(
    {
      draft: { generator, text, slot: keep(generator, text), applied: false },
    },
    "push",
  );
  return apply(app, true);
}

/** Goes back to the text that the level was made from. */
export function discard(app: App): void {
  const { draft } = app.state;
  const before = lastApplied(app.state);
  if (before && before.slot === draft?.slot) keep(before.generator, before.text, draft);
  app.update({ draft: before });
}

/** Why a draft is not applied, as far as that can be told without growing it. */
export function faultOf({ generator, text, fault }: Draft): Partial<ClewError> {
  return fault ?? faultOfRecipe({ generator, [fileFieldName(generator)]: text }) ?? {};
}

const isAboutChoices = ({ path = "" }: Partial<ClewError>): boolean => /^(recipe\.)?choices/.test(path);

/** Grows the level from the draft. `hasOwnEntry` if an entry of the history was just made for it. */
export async function apply(app: App, hasOwnEntry = false): Promise<void> {
  const { draft, games, view, file } = app.state;
  if (!draft || draft.applied || app.following) return;
  const { generator, text, before } = draft;
  const field = fileFieldName(generator);
  const latest = app.latestRecipe;
  const applied: Draft = { ...draft, applied: true, before: undefined, fault: undefined };
  if (!file && [text, JSON.stringify(parsed(text))].includes(latest[field])) {
    app.update({ draft: applied });
    return;
  }
  const base = latest.generator === generator ? latest : { generator, seed: latest.seed ?? "clew" };
  const arrive = ({ draft: now }: State): Partial<State> => ({
    draft: now && now.text !== text ? { ...now, before: applied } : applied,
  });
  // A run of edits is one entry of the history, unless it would take the place of something else.
  const grow = (recipe: Values, losesMore: boolean): Promise<Partial<ClewError> | undefined> => {
    const isNew = losesMore || Boolean(file) || Object.keys(games).length > 0 || before?.slot !== draft.slot;
    const entry = isNew && !hasOwnEntry ? "push" : "replace";
    return app.showRecipe(recipe, { entry, view, autoplay: false, arrive, leave: { draft: before } });
  };
  // Rooms stay where they are as one types, but not for another file.
  const places = hasOwnEntry || !isDesign(generator) ? [] : (app.element.level?.places() ?? []);
  const recipe = amended(
    { ...without(base, "places"), ...(places.length && { places: JSON.stringify(places) }) },
    field,
    text,
  );
  const losesEdits = Boolean(app.edited) && !isDesign(generator);
  let fault = await grow(base.choices ? { ...recipe, choices: base.choices } : recipe, false);
  if (fault && isAboutChoices(fault)) {
    const reason = fault.message;
    fault = await grow(without(recipe, "choices"), true);
    if (!fault) notify("file", `Your chosen steps do not fit these rules (${reason}). Back brings them back.`);
  }
  if (!fault && losesEdits) offerBack("Your changes to rooms and doors are one step back.");
  if (fault && app.state.draft?.text === text) {
    const { message, path, line } = fault;
    app.update({ draft: { ...app.state.draft, fault: { message, path, line } } });
  }
}

export function backToBuiltIn(app: App): void {
  const { draft, recipe, view } = app.state;
  if (!hasOwnFile(recipe)) {
    app.update({ draft: undefined });
    return;
  }
  const bare = without(recipe, fileFieldName(recipe.generator), "choices", "places");
  const builtIn = draft?.preset ? amended(bare, "preset", draft.preset) : amended(bare, "generator", recipe.generator);
  app.showRecipe(builtIn, { view, autoplay: false, arrive: () => ({ draft: undefined }) });
}
