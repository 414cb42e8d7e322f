import type { Gauge, KeyStyle, Status } from "../clew.js";
import { counted, keyBadge, make } from "../markup.js";
import { clock } from "./words.js";

const MOST_KEYS = 12;

const chip = (text: string, title = ""): HTMLElement => make("span", { className: "chip", title }, text);

function gaugeChip({ name, left, size }: Gauge): HTMLElement {
  const amount = size > 12 ? `${left}/${size}` : "●".repeat(left) + "○".repeat(size - left);
  return make("span", { className: "chip gauge" }, `${name} ${amount}`);
}

/** The clock, the moves and what is in hand, or the generator's gauges at a step. */
export function chipsOf(
  { game, shortest, gauges, timerRule }: Status,
  styleOf: (key: string) => KeyStyle,
): HTMLElement[] {
  if (!game) return gauges.map(gaugeChip);
  const chips: HTMLElement[] = [];
  const seconds = Math.floor(game.milliseconds / 1000);
  if (game.timeLimit)
    chips.push(chip(game.outOfTime ? "Time is up" : `${clock(game.timeLimit - seconds)} left`, timerRule ?? ""));
  chips.push(chip(counted(game.moves, "move")));
  if (shortest !== null) chips.push(chip(`shortest ${shortest}`), chip(clock(seconds)));
  // The newest first, since the row may be too short for all.
  for (const key of game.keys.slice(-MOST_KEYS).reverse())
    chips.push(make("span", { className: "chip key", title: key }, keyBadge(styleOf(key)), make("span", {}, key)));
  if (game.keys.length > MOST_KEYS) chips.push(chip(counted(game.keys.length - MOST_KEYS, "earlier key")));
  if (game.smallKeys) chips.push(chip(counted(game.smallKeys, "small key")));
  if (game.collected.length)
    chips.push(chip(counted(game.collected.length, "treasure") + (game.broughtOut ? `, ${game.broughtOut} out` : "")));
  for (const tool of new Set(game.tools)) chips.push(chip(tool));
  return chips;
}
