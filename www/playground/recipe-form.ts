import type { Field } from "../clew.js";
import { make } from "../markup.js";
import type { App } from "./app.js";
import { button, byId, offerBack } from "./dom.js";
import { amended, areRows, faultOfRecipe, generatorNamed, hasOwnFile, refusedField } from "./fields.js";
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
  const [seed, form] = [byId<HTMLInputElement>("seed"), byId<HTMLFormElement>("fields")];
  /** Rings take no mask, so it waits here for other cells. */
  let shapeSetAside: Values = {};
  const change = async (name: string, value: string): Promise<void> => {
    let old = app.latestRecipe;
    if (name === "cells" && old.cells === "polar") old = { ...old, ...shapeSetAside };
    else if (name === "cells") shapeSetAside = old.mask ? only(old, ["cells", "mask", "columns", "rows"]) : {};
    const recipe = amended(name === "mask" ? figured(old) : name === "cells" ? fittedTo(old, value) : old, name, value);
    const hadEdits = Boolean(app.edited);
    const fault = await app.showRecipe(recipe);
    if (!fault && hadEdits) offerBack("Your edits are one step back.");
    if (!fault && areRows(old.mask) && !areRows(recipe.mask)) offerBack("Your own shape is one step back.");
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

  const render = (): void => {
    const generator = generatorNamed(app.latestRecipe.generator);
    if (form.dataset.generator !== generator?.name) form.replaceChildren(...(generator?.fields.flatMap(control) ?? []));
    form.dataset.generator = generator?.name;
    const { recipe } = app.state;
    for (const input of form.querySelectorAll<HTMLInputElement>("[name]")) {
      const value = recipe[input.name] ?? "";
      const disabled = !hasEffect(recipe, input.name);
      Object.assign(input, { value: areRows(value) ? OWN_ROWS : value, ariaInvalid: null, disabled });
    }
    for (const option of form.querySelectorAll<HTMLOptionElement>("[name=algorithm] option:not([hidden])"))
      option.disabled = !option.selected && Boolean(faultOfRecipe({ ...recipe, algorithm: option.value }));
    for (const blank of form.querySelectorAll<HTMLOptionElement>("option[hidden]"))
      blank.textContent = blank.value === OWN_ROWS ? "yours" : hasOwnFile(recipe) ? "your own" : "";
    seed.value = recipe.seed ?? "clew";
  };

  byId("reroll").onclick = reroll;
  seed.onchange = () => change("seed", seed.value);
  form.onchange = ({ target }) => change((target as HTMLInputElement).name, (target as HTMLInputElement).value);
  for (const each of [form, byId("seed-form")]) each.onsubmit = (event) => event.preventDefault();
  app.element.addEventListener("clew-command", ({ detail }) => detail === "reroll" && reroll());
  app.element.addEventListener("clew-error", (event) => {
    // A refused value stays, to be mended; one that was cancelled does not.
    if (!app.element.level || app.following || !event.detail.code) render();
    byId(`field-${refusedField(event.detail)}`)?.setAttribute("aria-invalid", "true");
  });
  app.addEventListener("level", render);
}
