// What the benchmarks share: fresh seeds, medians and tables.
const RUN = Date.now().toString(36);
let seeds = 0;

/** A seed that no run has used, so that nothing can have been tuned to it. */
export const freshSeed = () => `${RUN}-${seeds++}`;

export const median = (/** @type {number[]} */ values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Milliseconds that a call takes. */
export function time(/** @type {() => unknown} */ call) {
  const began = performance.now();
  call();
  return performance.now() - began;
}

/**
 * The median time of each job. They take turns, so that a busy moment hits all alike,
 * and the first quarter of the turns only warm up.
 */
export function race(/** @type {(() => unknown)[]} */ jobs, milliseconds = 1500) {
  const turns = [];
  for (const end = performance.now() + milliseconds; turns.length < 4 || performance.now() < end; )
    turns.push(jobs.map(time));
  const kept = turns.slice(turns.length >> 2);
  return jobs.map((_, job) => median(kept.map((turn) => turn[job])));
}

export const ms = (/** @type {number} */ value) => `${value >= 1000 ? Math.round(value) : value.toPrecision(3)} ms`;

export function table(/** @type {string} */ title, /** @type {string[][]} */ [head, ...rows]) {
  const line = (/** @type {string[]} */ cells) => `| ${cells.join(" | ")} |`;
  console.log([`\n${title}\n`, line(head), line(head.map(() => "---")), ...rows.map(line)].join("\n"));
}
