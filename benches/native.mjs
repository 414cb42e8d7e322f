// The Rust library under criterion, beside its peer, and the command from start to exit.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { run } from "../scripts/setup.mjs";
import { freshSeed, ms, race, table } from "./timing.mjs";

run("cargo", "bench", "--quiet", "--bench", "native", "--", "--noplot");
const estimate = (/** @type {string} */ name) =>
  JSON.parse(readFileSync(`target/criterion/${name}/new/estimates.json`, "utf8")).median.point_estimate / 1e6;
const [ours, theirs] = [estimate("maze-1000"), estimate("irrgarten-1000")];
table("Native", [
  ["Work", "Clew", "Peer", "Its time", "Ratio", "Target"],
  ["labyrinth 1,000²", ms(ours), "`irrgarten`, 2,001² tiles", ms(theirs), `${(theirs / ours).toFixed(1)}×`, "3×"],
  ...["delve-100", "delve-1000", "nested-10000", "ship-100"].map((name) => [
    `${name}, with its proof`,
    ms(estimate(name)),
    "",
    "",
    "",
    "",
  ]),
]);

const COMMANDS = [
  "maze",
  "maze --columns 1000 --rows 1000",
  "dungeon --format svg",
  "dungeon --preset nested --rooms 10000",
];
const command = (/** @type {string} */ line) => () =>
  execFileSync("target/release/clew", [...line.split(" "), "--seed", freshSeed()], { stdio: "ignore" });
table("The command", [
  ["Command", "Time"],
  ...race(COMMANDS.map(command)).map((time, index) => [`\`clew ${COMMANDS[index]}\``, ms(time)]),
]);
