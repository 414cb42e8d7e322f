import type { Choice } from "../clew.js";
import { counted, make } from "../markup.js";
import type { App } from "./app.js";
import { button } from "./dom.js";
import { without } from "./state.js";

/** Controls for picking the next step by hand, which becomes one of the recipe's `choices`. */
export function chooser(app: App): (Node | string)[] {
  const { element } = app;
  const [level, step] = [element.level, element.step + 1];
  const { recipe, view, file } = app.state;
  const made: Choice[] = JSON.parse(recipe.choices ?? "[]");
  const choose = (choices: Choice[], shown: number): void => {
    const chosen = choices.length ? { ...recipe, choices: JSON.stringify(choices) } : without(recipe, "choices");
    app.showRecipe(chosen, { view: { ...view, step: String(shown) }, autoplay: false });
  };
  const clear = made.length ? [button(`Clear ${counted(made.length, "choice")}`, () => choose([], step - 1))] : [];
  const row = (...parts: (Node | string)[]): HTMLElement[] => [
    make("div", { className: "buttons" }, ...parts, ...clear),
  ];

  if (!level || file) return [make("p", {}, "A level from a file has no steps.")];
  if (element.playing) return [make("p", {}, "Pause the steps to choose the next one.")];
  if (view.mode !== "steps" || step > level.steps) {
    const begin = (): void => {
      element.setAttribute("mode", "steps");
      element.step = 0;
    };
    return row(button("Go to the first step", begin));
  }
  const offers = level.offers(step);
  if (!offers.length) return [make("p", {}, `No rule can make step ${step}.`), ...row()];

  const rule = make("select", { ariaLabel: "Rule" }, ...offers.map((offer) => make("option", {}, offer.rule)));
  const site = make("select", { ariaLabel: "Where it applies" });
  const rooms = (): number[] | undefined => offers[rule.selectedIndex].sites[site.selectedIndex - 1];
  site.onchange = () => element.light(undefined, rooms());
  rule.onchange = () => {
    const sites = offers[rule.selectedIndex].sites.map(
      (each) => `at ${each.length > 1 ? "rooms" : "room"} ${each.join(", ")}`,
    );
    site.replaceChildren(...["anywhere", ...sites].map((text) => make("option", {}, text)));
    element.light();
  };
  rule.dispatchEvent(new Event("change"));
  // Later choices were made for a dungeon that this one changes.
  const apply = (): void =>
    choose([...made.filter((choice) => choice.step < step), { step, rule: rule.value, rooms: rooms() }], step);
  return row(rule, site, button(`Make it step ${step}`, apply));
}
