// The element's shadow tree. A button's name is the command that it gives.
import { make, shape } from "../markup.js";

export const ICONS = {
  "zoom-in": "M4 10h12M10 4v12",
  "zoom-out": "M4 10h12",
  "toggle-fit": "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  legend: "M6 7a4 4 0 1 1 4 4v2M10 17v0",
  back: "M12 4l-6 6 6 6",
  forward: "M8 4l6 6-6 6",
  autoplay: "M6 4l10 6-10 6z",
  pause: "M7 4v12M13 4v12",
  undo: "M7 3L3 7l4 4M3 7h9a5 5 0 0 1 0 10H8",
  restart: "M17 3v5h-5M17 8a7 7 0 1 0-1 6",
  hint: "M8 18h4M7 14V12a5 5 0 1 1 6 0v2z",
  solution: "M3 17h10a3 3 0 0 0 0-7H7a3 3 0 0 1 0-7h10",
  distances: "M10 10v0M10 6l4 4-4 4-4-4zM10 2l8 8-8 8-8-8z",
  fog: "M3 5h11M6 10h11M3 15h11",
};

const icon = (name: keyof typeof ICONS): SVGElement =>
  shape("svg", { viewBox: "0 0 20 20" }, shape("path", { d: ICONS[name] }));

function button(name: string, label = "", className = ""): HTMLButtonElement {
  return make("button", { type: "button", name, className }, label);
}

function iconButton(name: keyof typeof ICONS, title: string, label?: string): HTMLButtonElement {
  const parts = label ? [icon(name), make("i", {}, label)] : [icon(name)];
  return make("button", { type: "button", name, title, ariaLabel: title }, ...parts);
}

const hidden = (part: HTMLElement): HTMLElement => Object.assign(part, { hidden: true });

/** A part that is shown only in these modes. */
function only(modes: string, part: HTMLElement): HTMLElement {
  part.dataset.mode = modes;
  return part;
}

function stage(): HTMLElement {
  const tools = [
    iconButton("zoom-in", "Zoom in (+)"),
    iconButton("zoom-out", "Zoom out (−)"),
    iconButton("toggle-fit", "Fit (F)"),
    iconButton("distances", "Colour by distance from the start"),
    iconButton("legend", "Legend and keys (?)"),
  ];
  const result = [
    make("b", { id: "headline" }),
    make("p", { id: "score" }),
    make(
      "div",
      {},
      button("reroll", "New level", "main"),
      button("restart", "Retry"),
      button("dismiss", "Look around"),
    ),
  ];
  const progress = make("progress", { id: "progress", max: 100, ariaLabel: "Building" });
  return make(
    "div",
    { id: "stage" },
    make("canvas", { id: "map" }),
    make("canvas", { id: "canvas" }),
    make("div", { id: "fallback" }, make("slot")),
    make("div", { id: "tools", className: "control", hidden: true }, ...tools),
    hidden(button("release", "✕ Back to the page")),
    make("p", { id: "toast", className: "card", hidden: true }),
    make("div", { id: "legend", className: "card", role: "group", ariaLabel: "Legend", tabIndex: 0, hidden: true }),
    make("div", { id: "result", className: "card control", hidden: true }, ...result),
    make("div", { id: "busy", className: "card", hidden: true }, progress, button("cancel", "Cancel")),
    make("p", { id: "error", className: "card", role: "alert", hidden: true }),
  );
}

/** What is in hand, and what can be done just now. It has a row of its own, so that it covers none of the map. */
function strip(): HTMLElement {
  return make(
    "div",
    { id: "strip", hidden: true },
    make("div", { id: "hud", role: "group", ariaLabel: "In hand", tabIndex: 0 }),
    button("open", "Solve its labyrinth", "main"),
    button("leave", "Leave for now"),
    button("end-demo", "Back to my game", "main"),
    button("result", "Result", "control"),
  );
}

function bar(): HTMLElement {
  const slider = make("input", { id: "scrub", type: "range", min: "0", ariaLabel: "Step" });
  const stepping = [
    iconButton("back", "Step back (←)"),
    iconButton("autoplay", "Play or pause (Space)"),
    iconButton("forward", "Step forward (→)"),
    make("span", { id: "track" }, make("span", { id: "milestones" }), slider, make("span", { id: "count" })),
  ];
  const walking = [
    only("play", iconButton("undo", "Undo (U)", "Undo")),
    only("play", iconButton("restart", "Restart (R)", "Restart")),
    only("play", iconButton("hint", "Hint (H)", "Hint")),
    iconButton("solution", "Solution (T)", "Solution"),
    only("play", iconButton("fog", "Fog, or show everything (Ctrl-A)", "Fog")),
  ];
  const verdict = make("button", { type: "button", name: "prove" }, make("span", { id: "verdict" }), icon("autoplay"));
  return make(
    "div",
    { id: "bar", className: "control", hidden: true },
    make(
      "div",
      { className: "row" },
      make("p", { id: "caption" }),
      make("div", { id: "judgement" }, button("culprit"), verdict),
    ),
    make(
      "div",
      { className: "row" },
      only("steps", make("span", {}, ...stepping)),
      only("play view", make("span", {}, ...walking)),
      button("mode"),
    ),
    make("p", { id: "pad", hidden: true }),
  );
}

export function shell(): Element[] {
  return [
    // It gives the element a size of its own, where the page gives it none.
    shape("svg", { id: "natural-size", width: 640, "aria-hidden": "true" }),
    make("canvas", { id: "figure", width: 0, hidden: true }),
    make("div", { id: "root" }, stage(), strip(), bar(), make("p", { id: "live", role: "status" })),
  ];
}
