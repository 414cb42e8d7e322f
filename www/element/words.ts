// What the element says of a level and its game.
import type { Judgement, Status } from "../clew.js";
import { counted } from "../markup.js";

export const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

function stepCaption({ made, milestones, step }: Status): string {
  if (!made) return "Before the first step.";
  const stage = milestones.findLastIndex((milestone) => milestone.step <= step);
  return stage < 0
    ? made.caption
    : `Stage ${stage + 1} of ${milestones.length}, ${milestones[stage].name}. ${made.caption}`;
}

export function captionOf(status: Status, summary: string, judgement?: Judgement): string {
  const warning = judgement && !judgement.flawless ? judgement.text : "";
  if (status.mode === "steps") return `${stepCaption(status)} ${warning}`.trim();
  if (status.mode === "view") return warning || summary;
  if (status.demo) return judgement?.text ?? "";
  return warning || `${status.aim}${status.game?.moves ? "" : " Walk with the arrow keys, or tap where to go."}`;
}

/** How a game that has been won, or has run out of time, stands. */
export function resultOf({ game, shortest }: Status): { headline: string; score: string } {
  if (!game) return { headline: "", score: "" };
  const moves = counted(game.moves, "move");
  const haul = `Treasure brought out: ${game.broughtOut}.`;
  if (shortest !== null) {
    const score = `${moves} in ${clock(game.milliseconds / 1000)}. The shortest way takes ${shortest}.`;
    return { headline: "You made it", score };
  }
  if (!game.won)
    return { headline: "Time is up", score: `${haul} No more will count, but you can still reach the goal.` };
  if (game.outOfTime && !game.finished)
    return { headline: "You made it", score: `${moves}. The timer ran out, so only earlier treasure counts. ${haul}` };
  if (!game.finished)
    return { headline: "Goal reached", score: `${moves}. Carry your treasure back out by the hatch.` };
  return { headline: "You made it", score: `${moves}. ${game.collected.length || game.timeLimit ? haul : ""}`.trim() };
}

export function padHelp({ mode }: Status): string {
  const own =
    mode === "play"
      ? "A open or leave · B undo · X hint · press the left stick to retry · LB fog · RB solution"
      : "LB RB step · A play or pause";
  return `${own} · Y new level · View next kind · Menu walk or watch · LT RT zoom`;
}

/** The keyboard's keys, with what each does. */
export function shortcuts({ mode }: Status, hexes: boolean): string[][] {
  const byMode = {
    play: [
      ["Arrows, WASD", "walk"],
      ...(hexes ? [["Q E Z C", "walk the diagonals"]] : []),
      ["U, R", "undo, restart"],
      ["H, T", "hint, solution"],
      ["Ctrl-A", "fog"],
      ["Enter, Esc", "open or leave a treasure's labyrinth"],
    ],
    steps: [
      ["← →, Home, End", "go to a step"],
      ["Space", "play or pause"],
    ],
    view: [["Arrows", "move the map"]],
  };
  return [...byMode[mode], ["M", "walk or watch"], ["+ −, F", "zoom, fit"]];
}
