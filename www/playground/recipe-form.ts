import { type Field, generators } from "../clew.js";
import { make } from "../markup.js";
import type { App } from "./app.js";
import { button, byId, notify } from "./dom.js";
import { amended, areRows, fits, hasOwnFile, isDesign, refusedField } from "./fields.js";
import { paintMask } from "./mask.js";
import { figured, fittedTo } from "./mask-shape.js";
import { only, type Values } from "./state.js";

const FIRST = "ash bright cold deep elder far grey hollow iron lost moss night old pale quiet salt".split(" ");
const SECOND = "barrow cairn dell fen gate hall keep lamp maw moon reach spire stair thorn vault well".split(" ");

/** What a list shows for rows of one's own. */
const OWN_ROWS = "own";

/** Rows of one's own have their own size, and rings have no width. */
function hasEffect({ mask, cells }: Values, name: string): boolean {
  if (areRows(mask)) return name !== "columns" && name !== "rows";
  return name !== "columns" || cells !== "polar";
}

function randomSeed(): string {
  const [first, second, number] = crypto.getRandomValues(new Uint16Array(3));
  return `${FIRST[first % FIRST.length]}-${SECOND[second % SECOND.length]}-${number % 1000}`;
}

/** The controls for a recipe, made from the fields that each generator declares. */
export function setUpRecipeForm(app: App): void {
  const [all, seed, form] = [generators(), byId<HTMLInputElement>("seed"), byId<HTMLFormElement>("fields")];
  const current = (): number => all.findIndex(({ name }) => name === app.latestRecipe.generator?.trim().toLowerCase());

  const offerBack = (text: string): void =>
    notify(
      "left",
      text,
      button("Go back", () => history.back()),
    );
  /** Rings take no mask, so it waits here for other cells. */
  let shapeSetAside: Values = {};
  const change = async (name: string, value: string): Promise<void> => {
    let old = app.latestRecipe;
    if (name === "cells" && old.cells === "polar") old = { ...old, ...shapeSetAside };
    else if (name === "cells") shapeSetAside = old.mask ? only(old, ["cells", "mask", "columns", "rows"]) : {};
    const recipe = amended(name === "mask" ? figured(old) : name === "cells" ? fittedTo(old, value) : old, name, value);
    const fault = await app.showRecipe(recipe);
    if (!fault && areRows(old.mask) && !areRows(recipe.mask)) offerBack("Your own shape is one step back.");
  };
  /** What each tab's own controls last held. */
  const lastChosen: Record<string, Values> = {};
  /** The edited level that each tab was left with. */
  const lastEdited: Values = {};
  const choose = (index: number): void => {
    const generator = all[index % all.length].name;
    const text = app.state.file?.level;
    const editedFrom: string | undefined = text && app.state.isEdit ? JSON.parse(text).editedFrom : undefined;
    if (text && editedFrom) lastEdited[editedFrom] = text;
    const edited = editedFrom === generator ? undefined : lastEdited[generator];
    const recipe = {
      ...((index !== current() || isDesign(generator)) && lastChosen[generator]),
      generator,
      seed: seed.value,
    };
    const wasDesign = isDesign(app.latestRecipe.generator);
    // A design's tab opens on its text, beside the whole map.
    const view = isDesign(generator) ? { view: { ...only(app.state.view, ["fit", "controls"]), mode: "view" } } : {};
    const hadEdits = app.state.isEdit || app.state.draft?.applied === false;
    (edited ? app.showEdit(edited) : app.showRecipe(recipe, view)).then((fault) => {
      if (!fault && hadEdits) offerBack("Your edits are one step back.");
      if (!fault && wasDesign !== isDesign(generator)) app.update({ editing: !wasDesign });
    });
  };
  const reroll = (): void => void change("seed", randomSeed());

  const control = (field: Field): HTMLElement[] => {
    const shared = { id: `field-${field.name}`, name: field.name, title: field.help };
    const label = make("label", { htmlFor: shared.id }, field.name);
    if (field.type === "number")
      return [label, make("input", { ...shared, type: "number", min: `${field.least}`, max: `${field.most}` })];
    if (field.type !== "choice" && field.type !== "rows") return [];
    const choices = field.choices.map((choice) => make("option", {}, choice));
    if (field.type === "choice")
      return [label, make("select", shared, make("option", { value: "", hidden: true }), ...choices)];
    const others = [make("option", { value: OWN_ROWS, hidden: true }), make("option", { value: "" }, "none")];
    const paint = button("Paint…", () => paintMask(app));
    return [label, make("span", { className: "pair" }, make("select", shared, ...others, ...choices), paint)];
  };

  const tabs = all.map(({ title }, index) => button(title, () => choose(index)));
  const render = (): void => {
    const generator = all[current()];
    for (const [index, tab] of tabs.entries()) tab.ariaPressed = String(index === current());
    if (form.dataset.generator !== generator?.name) form.replaceChildren(...(generator?.fields.flatMap(control) ?? []));
    form.dataset.generator = generator?.name;
    const { recipe } = app.state;
    for (const input of form.querySelectorAll<HTMLInputElement>("[name]")) {
      const value = recipe[input.name] ?? "";
      const disabled = !hasEffect(recipe, input.name);
      Object.assign(input, { value: areRows(value) ? OWN_ROWS : value, ariaInvalid: null, disabled });
    }
    for (const option of form.querySelectorAll<HTMLOptionElement>("[name=algorithm] option:not([hidden])"))
      option.disabled = !option.selected && !fits({ ...recipe, algorithm: option.value });
    for (const blank of form.querySelectorAll<HTMLOptionElement>("option[hidden]"))
      blank.textContent = blank.value === OWN_ROWS ? "yours" : hasOwnFile(recipe) ? "your own" : "";
    seed.value = recipe.seed ?? "clew";
  };

  byId("generators").append(...tabs);
  byId("reroll").onclick = reroll;
  seed.onchange = () => change("seed", seed.value);
  form.onchange = ({ target }) => change((target as HTMLInputElement).name, (target as HTMLInputElement).value);
  for (const each of [form, byId("seed-form")]) each.onsubmit = (event) => event.preventDefault();
  app.element.addEventListener("clew-command", (event) =>
    event.detail === "reroll" ? reroll() : choose(current() + 1),
  );
  app.element.addEventListener("clew-error", (event) => {
    // A refused value stays, to be mended; one that was cancelled does not.
    if (!app.element.level || app.following || !event.detail.code) render();
    byId(`field-${refusedField(event.detail)}`)?.setAttribute("aria-invalid", "true");
  });
  app.addEventListener("level", () => {
    const { file, recipe } = app.state;
    render();
    if (!file) delete lastEdited[recipe.generator];
    if (isDesign(recipe.generator)) lastChosen[recipe.generator] = recipe;
    else if (!file && !hasOwnFile(recipe)) lastChosen[recipe.generator] = only(recipe, [...new FormData(form).keys()]);
    document.title = file ? "Clew" : `${all[current()]?.title} “${app.state.recipe.seed}” · Clew`;
    for (const topic of ["file", "left"]) notify(topic, "");
    const level = app.element.level;
    byId("summary").textContent = file
      ? app.state.isEdit
        ? "This level has been edited."
        : "This level came from a file."
      : "";
    // In a task of its own: a labyrinth's summary measures a route.
    if (!file) setTimeout(() => level === app.element.level && level && byId("summary").append(level.summary()));
    const [warning, ...others] = level?.warnings ?? [];
    notify("warnings", warning ? `${warning}${others.length ? ` There are ${others.length} more.` : ""}` : "");
  });
}
