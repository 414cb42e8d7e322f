// A tab for each generator. Each opens on what it was left with.
import type { App } from "./app.js";
import { button, byId, offerBack } from "./dom.js";
import { allGenerators, generatorNamed, hasOwnFile, isDesign } from "./fields.js";
import { type Edited, only, type Values } from "./state.js";
import { keepInTab, keptInTab } from "./tab-store.js";

/** The names of the fields that have a control. */
function controlled(generator: string): string[] {
  const fields = generatorNamed(generator)?.fields ?? [];
  return fields.filter(({ type }) => ["number", "choice", "rows"].includes(type)).map(({ name }) => name);
}

export function setUpTabs(app: App): void {
  const all = allGenerators();
  const current = (): number => all.findIndex(({ name }) => name === app.latestRecipe.generator?.trim().toLowerCase());
  /** What each tab's own controls last held. */
  const lastChosen = keptInTab<Values>("chosen");
  /** The edited level that each tab was left with. */
  const lastEdited = keptInTab<Edited>("edited");
  const choose = (index: number): void => {
    const generator = all[index % all.length].name;
    const edited = index === current() ? undefined : lastEdited[generator];
    const recipe = {
      ...((index !== current() || isDesign(generator)) && lastChosen[generator]),
      generator,
      seed: byId<HTMLInputElement>("seed").value,
    };
    const wasDesign = isDesign(app.latestRecipe.generator);
    // A design's tab opens on its text, beside the whole map.
    const view = isDesign(generator) ? { view: { ...only(app.state.view, ["fit", "controls"]), mode: "view" } } : {};
    const hadEdits = app.edited || app.state.draft?.applied === false;
    (edited ? app.showEdit(edited, false) : app.showRecipe(recipe, view)).then((fault) => {
      if (!fault && hadEdits) offerBack("Your edits are one step back.");
      if (!fault && wasDesign !== isDesign(generator)) app.update({ editing: !wasDesign });
    });
  };

  const tabs = all.map(({ title }, index) => button(title, () => choose(index)));
  const render = (): void => {
    for (const [index, tab] of tabs.entries()) tab.ariaPressed = String(index === current());
  };

  byId("generators").append(...tabs);
  app.element.addEventListener("clew-command", ({ detail }) => detail !== "reroll" && choose(current() + 1));
  app.element.addEventListener("clew-error", (event) => {
    if (!app.element.level || app.following || !event.detail.code) render();
  });
  app.addEventListener("level", () => {
    const { file, recipe } = app.state;
    render();
    if (app.edited) lastEdited[recipe.generator] = app.edited;
    else if (!file) delete lastEdited[recipe.generator];
    if (isDesign(recipe.generator)) lastChosen[recipe.generator] = recipe;
    else if (!file && !hasOwnFile(recipe)) lastChosen[recipe.generator] = only(recipe, controlled(recipe.generator));
  });
  addEventListener("pagehide", () => {
    keepInTab("chosen", lastChosen);
    keepInTab("edited", lastEdited);
  });
}
