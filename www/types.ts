/** `[x, y]` on squares, where north is y − 1; axial `[q, r]` on hexes. */
export type Cell = [number, number];
export type Grid = "square" | "hex";
export type Direction = "north" | "northeast" | "east" | "southeast" | "south" | "southwest" | "west" | "northwest";
export type Format = "json" | "svg" | "svg-solution" | "tiled" | "dot";
export type Preset = "delve" | "classic" | "loops" | "relics" | "small-keys" | "forest" | "nested";
export type Mode = "play" | "steps" | "view";

/** A whole number, which may come as text. */
type Count = number | string;

interface Seeded {
  seed?: string | number;
}

export interface MazeRecipe extends Seeded {
  generator: "maze";
  columns?: Count;
  rows?: Count;
  algorithm?: "backtracker" | "kruskal" | "prim" | "wilson";
  braid?: Count;
}

export interface DungeonRecipe extends Seeded {
  generator: "dungeon";
  rooms?: Count;
  preset?: Preset;
  /** A grammar, or the text of its file. */
  rules?: Grammar | string;
  choices?: Choice[] | string;
}

export interface ShipRecipe extends Seeded {
  generator: "ship";
  rooms?: Count;
  route?: "random" | "linear";
  spread?: Count;
  doors?: Count;
}

export interface ChainRecipe extends Seeded {
  generator: "chain";
  rooms?: Count;
  /** A piece library, or the text of its file. */
  pieces?: Pieces | string;
}

export type Recipe = MazeRecipe | DungeonRecipe | ShipRecipe | ChainRecipe;

export interface Choice {
  step: number;
  rule: string;
  rooms?: number[];
}

type Some<T> = T | T[];
type Expression = string | number;

export interface RoomPattern {
  kind?: Some<string>;
  zone?: Some<string>;
  holds?: string;
  near?: string;
}

export interface DoorPattern {
  from: string;
  to: string;
  kind?: Some<DoorKind>;
  marks?: Some<string>;
  without?: Some<string>;
  look?: string;
  key?: string;
  corridor?: number;
}

export interface RoomChange {
  kind?: Some<string>;
  zone?: Some<string>;
  like?: string;
  split?: string;
  if?: Expression;
  set?: Record<string, Expression>;
  items?: (Pick<Item, "kind" | "relic" | "stuck" | "maze"> & { name?: Some<string>; count?: Expression })[];
}

export interface DoorChange {
  from?: string;
  to?: string;
  like?: string;
  kind?: Some<DoorKind>;
  needs?: string[][];
  look?: string;
  marks?: Some<string>;
}

export interface Change {
  keys?: Record<string, string>;
  rooms?: Record<string, RoomChange>;
  doors?: Record<string, DoorChange>;
  remove?: Some<string>;
  move?: { kind: Item["kind"]; from: string; to: string; count?: Expression }[];
  set?: Record<string, Expression>;
  goal?: string;
}

export interface Rule {
  caption?: string;
  weight?: number;
  enabled?: boolean;
  match: {
    rooms: Record<string, RoomPattern>;
    doors?: Record<string, DoorPattern>;
    where?: Some<Expression>;
    prefer?: Expression;
  };
  make: Change;
}

export interface Phase {
  name: string;
  repeat?: Expression;
  require?: Some<string>[];
  first?: string[];
  rules?: string[];
  until?: Expression;
  times?: Expression;
}

export interface Grammar {
  format: "clew-grammar";
  version: 1;
  about?: string;
  shapes?: Record<string, Cell[] | { hexagon: number }>;
  kinds: Record<string, { shapes: Some<string>; sealed?: boolean }>;
  zones?: Record<string, Zone & { shapes?: Record<string, Some<string>> }>;
  pools?: Record<string, string[]>;
  values?: string[];
  globals?: string[];
  start: Change;
  rules: Record<string, Rule>;
  phases?: Phase[];
  regions?: { rooms?: number; ground?: number; phases?: Phase[] };
}

export type Bag = "start" | "vertical" | "left" | "right" | "game" | "boss";

export interface Pieces {
  format: "clew-pieces";
  version: 1;
  about?: string;
  bags: Record<Bag, Record<string, { rows: string[]; entrance: number; exit: number }>>;
}

export interface Zone {
  color: string;
  style?: "built" | "cave" | "wood";
}

export interface Item {
  kind: "key" | "small-key" | "tool" | "treasure" | "enemy";
  id?: string;
  name?: string;
  relic?: string;
  stuck?: "rooted" | "buried" | "sealed";
  maze?: boolean;
  cell?: Cell;
}

export interface Room {
  cells: Cell[];
  kind?: string;
  items?: Item[];
  shape?: string;
  zone?: string;
  difficulty?: number;
  region?: number;
  depth?: number;
  piece?: string;
  bag?: Bag;
  world?: [number, number];
}

export type DoorKind = "open" | "one-way" | "shortcut" | "locked" | "small-lock" | "blocked";

export interface Door {
  from: number;
  to: number;
  kind: DoorKind;
  needs?: string[][];
  look?: string;
  path: Cell[];
}

interface LevelFile {
  format: "clew-level";
  version: 1;
  id?: string;
  recipe?: Recipe;
  grid: Grid;
  start: number;
  goal: number;
}

export interface MazeJSON extends LevelFile {
  columns: number;
  rows: number;
  /** Row by row: north 1, east 2, south 4, west 8. */
  walls: number[];
}

export interface PlanJSON extends LevelFile {
  rooms: Room[];
  doors: Door[];
  zones?: Record<string, Zone>;
  regions?: PlanJSON & { radius: number };
}

export type LevelJSON = MazeJSON | PlanJSON;

/** In a labyrinth the lists hold cells; elsewhere they hold rooms. */
export interface Step {
  rule: string;
  caption: string;
  matched: number[];
  added: number[];
  moved: number[];
  bags?: { name: Bag; left: number; size: number }[];
}

export type Verdict = "safe" | "trap" | "unwinnable" | "undecided";

export interface Proof {
  verdict: Verdict;
  /** The doors of a winning walk, or a labyrinth's cells. */
  route?: number[];
  /** The doors of a play that loses. */
  trap?: number[];
  unreachable: number[];
}

/** The rooms that one lock opens up. */
export interface Area {
  parent: number | null;
  needs: string[][];
  zone: string | null;
  rooms: number;
  keys: string[];
  smallKeys: number;
  treasure: number;
  goal: boolean;
}

export interface RuleReport {
  rule: string;
  fired: number;
  reason?: string;
}

export interface Offer {
  rule: string;
  sites: number[][];
}

export interface Outcome {
  moved: boolean;
  message: string;
}

export interface GameState {
  cell: Cell;
  room: number | null;
  moves: number;
  won: boolean;
  exits: Direction[];
  keys: string[];
  smallKeys: number;
  tools: string[];
  /** The persistence keys of the treasure collected. */
  collected: string[];
  broughtOut: number;
  finished: boolean;
  milliseconds: number;
  /** In seconds. */
  timeLimit: number | null;
  outOfTime: boolean;
  /** A treasure in this room that a labyrinth guards; `seed` and `cell` are set while that is open. */
  puzzle: { treasure: string; seed: string | null; cell: Cell | null } | null;
}

export type Scope = "pickup" | "type" | "player" | "attempt";

export interface Settings {
  timer?: boolean;
  puzzleSize?: number;
  scope?: Scope;
  player?: string;
  visit?: string;
}

export interface Pickup {
  scope?: Scope;
  level?: string;
  id?: string;
  name?: string;
  type?: string;
  player?: string;
  attempt?: string | number;
}

export type Field = { name: string; help: string } & (
  | { type: "text" | "json" }
  | { type: "number"; least: number; most: number }
  | { type: "choice"; choices: string[] }
);

export interface Generator {
  name: Recipe["generator"];
  title: string;
  fields: Field[];
}

export type FileKind = "recipe" | "clew-level" | "clew-save" | "clew-grammar" | "clew-pieces";

/** The letter and the colours that a key shares with its locks. */
export interface KeyStyle {
  label: string;
  color: string;
  lettering: string;
}
