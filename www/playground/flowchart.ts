import type { Area } from "../clew.js";
import { counted, keyBadge, make } from "../markup.js";
import type { App } from "./app.js";
import { byId, debounce } from "./dom.js";

/** Beyond this many, side areas are only counted. */
const MOST_SIDE_AREAS = 60;
const MOST_KEYS = 12;

/** Which key opens which area: the way to the goal as a trunk, and side areas as its branches. */
export function setUpFlowchart(app: App): void {
  const [{ element }, list] = [app, byId("flow")];
  const light = (key?: string): void => {
    for (const chip of list.querySelectorAll("button")) chip.classList.toggle("lit", chip.value === key);
  };

  const chip = (key: string): HTMLElement => {
    const point = (name?: string) => (): void => {
      element.light(name);
      light(name);
    };
    const [on, off] = [point(key), point()];
    return make(
      "button",
      {
        type: "button",
        value: key,
        onpointerenter: on,
        onfocus: on,
        onclick: on,
        onpointerleave: ({ pointerType }) => pointerType === "mouse" && off(),
        onblur: off,
      },
      keyBadge(element.keyStyle(key)),
      key,
    );
  };

  const lock = ({ needs }: Area): HTMLElement => {
    const joined = (lists: (Node | string)[][], word: string): (Node | string)[] =>
      lists.flatMap((parts, index) => (index ? [word, ...parts] : parts));
    const keys = joined(
      needs.slice(0, 4).map((names) =>
        joined(
          names.slice(0, 4).map((name) => [chip(name)]),
          "and ",
        ),
      ),
      "or ",
    );
    return make("div", { className: "lock" }, ...(needs.length ? ["needs ", ...keys] : ["needs a small key"]));
  };

  const box = (area: Area, name: string, ...before: HTMLElement[]): HTMLElement => {
    const facts = [
      counted(area.rooms, "room"),
      area.treasure && counted(area.treasure, "treasure"),
      area.smallKeys && counted(area.smallKeys, "small key"),
    ];
    const title = make("h2", {}, name, make("small", {}, ` ${facts.filter(Boolean).join(", ")}`));
    const more = area.keys.length > MOST_KEYS ? `and ${area.keys.length - MOST_KEYS} more` : "";
    const holds = area.keys.length ? [make("div", {}, "holds ", ...area.keys.slice(0, MOST_KEYS).map(chip), more)] : [];
    return make("div", { className: "area" }, ...before, title, ...holds);
  };

  /** Whether rules grew the level, so that locks come and go from step to step. */
  let isGrown = false;

  const render = (): void => {
    const shown = element.shown;
    const areas = shown?.flow() ?? [];
    shown?.free();
    byId("flow-section").hidden = areas.length < 2 && !isGrown;
    const hasZones = areas.some(({ zone }) => zone !== areas[0].zone);
    const trunk = new Set<number>();
    for (
      let at: number | null = Math.max(
        0,
        areas.findIndex(({ goal }) => goal),
      );
      at !== null && areas[at];
      at = areas[at].parent
    )
      trunk.add(at);
    const items = new Map<number, HTMLElement>();
    let [sides, omitted] = [0, 0];
    list.replaceChildren();
    for (const [index, area] of areas.entries()) {
      const [parent, zone] = [items.get(area.parent ?? -1), hasZones ? area.zone : null];
      if (trunk.has(index) && items.size < 200) {
        const name = index === 0 ? "start" : area.goal ? "goal" : (zone ?? "area");
        items.set(index, list.appendChild(make("li", {}, ...(index ? [lock(area)] : []), box(area, name))));
      } else if (parent && sides++ < MOST_SIDE_AREAS) {
        const branches = parent.querySelector(":scope > ol") ?? parent.appendChild(make("ol"));
        items.set(
          index,
          branches.appendChild(make("li", {}, box(area, area.rooms > 4 ? (zone ?? "") : "", lock(area)))),
        );
      } else {
        omitted++;
      }
    }
    if (omitted) list.append(make("li", {}, make("p", {}, `And ${counted(omitted, "more area")}.`)));
  };

  const soon = debounce(120, render);
  app.addEventListener("level", () => {
    isGrown = Boolean(element.level?.report().length);
    soon();
  });
  element.addEventListener("clew-step", () => isGrown && soon());
  element.addEventListener("clew-point", (event) => light(event.detail.key));
}
