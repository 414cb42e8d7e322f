// The controls for one room or door. All that a pointer can do on the map can be done here by keyboard.
import type { DoorKind, Edit, Item, PlanJSON } from "../clew.js";
import { make } from "../markup.js";
import { button } from "./dom.js";

export type Picked = { room: number } | { door: number; beside?: number };
/** Makes a change, and then picks `next`. */
type Change = (edit: Edit | Edit[], next?: Picked) => void;

type Words = { name?: string; note?: string };

/** A longer list would be of no use. Any room can still be picked on the map. */
const MOST_LISTED = 1000;
const KINDS: Record<DoorKind, string> = {
  open: "Open",
  locked: "Locked",
  "small-lock": "Small lock",
  "one-way": "One-way",
  shortcut: "Shortcut",
  blocked: "Blocked",
};

const roomName = ({ rooms }: PlanJSON, room: number): string =>
  rooms[room].name ?? `Room ${room}${rooms[room].kind ? `, ${rooms[room].kind}` : ""}`;

function itemName({ kind, name, count }: Item): string {
  if (kind === "key") return /\bkey\b/i.test(name ?? "") ? `${name}` : `${name} key`;
  return name ?? `${kind.replace("-", " ")}${count && count > 1 ? ` × ${count}` : ""}`;
}

function labelled(text: string, id: string, control: HTMLElement): HTMLElement[] {
  control.id = `change-${id}`;
  return [make("label", { htmlFor: control.id }, text), control];
}

function choice(
  options: [string | number, string][],
  value: string | number,
  choose: (value: string) => void,
): HTMLElement {
  const select = make("select", {}, ...options.map(([own, text]) => make("option", { value: String(own) }, text)));
  select.value = String(value);
  select.onchange = () => choose(select.value);
  return select;
}

/** Arrow keys change a list's value at once, so one that makes an edit waits for its button. */
function action(
  options: [string | number, string][],
  verb: string,
  id: string,
  act: (value: string) => void,
): HTMLElement {
  const select = choice(options, options[0]?.[0] ?? "", () => {}) as HTMLSelectElement;
  Object.assign(select, { id: `change-${id}`, ariaLabel: `${verb}: which` });
  return make(
    "span",
    { className: "pair" },
    select,
    Object.assign(
      button(verb, () => act(select.value)),
      { id: `change-${id}-go` },
    ),
  );
}

function text(value: string, placeholder: string, set: (value: string) => void): HTMLElement {
  const input = make("input", { defaultValue: value, placeholder, autocomplete: "off", autocapitalize: "off" });
  input.onchange = () => set(input.value);
  return input;
}

/** The name and the note of a room or a door. */
function words({ name = "", note = "" }: Words, set: (field: Words) => void): HTMLElement[] {
  const area = make("textarea", { defaultValue: note, placeholder: "None", rows: note ? 3 : 1 });
  area.onchange = () => set({ note: area.value });
  const input = text(name, "None", (to) => set({ name: to }));
  return [...labelled("Name", "name", input), ...labelled("Note", "note", area)];
}

const row = (label: string, id: string, pair: HTMLElement): HTMLElement[] => [
  make("label", { htmlFor: `change-${id}` }, label),
  pair,
];

function roomControls(plan: PlanJSON, room: number, rooms: [number, string][], change: Change): HTMLElement[] {
  const others = rooms.filter(([other]) => other !== room);
  const items = (plan.rooms[room].items ?? []).slice(0, 20).flatMap((item, index) => {
    const move = (to: string): void =>
      change(to ? { op: "move-item", room, item: index, to: Number(to) } : { op: "remove-item", room, item: index });
    return row(
      `Move the ${itemName(item)} to`,
      `item-${index}`,
      action([...others, ["", "nowhere: remove it"]], "Move", `item-${index}`, move),
    );
  });
  const join = (to: string): void =>
    change({ op: "add-door", from: room, to: Number(to) }, { door: plan.doors.length });
  const makeEnd = (end: "start" | "goal"): HTMLElement =>
    Object.assign(
      button(`Make it the ${end}`, () => change({ op: "set-room", room, [end]: true })),
      { disabled: plan[end] === room, id: `change-${end}` },
    );
  const addKeys = (list: string): void => {
    const names = list.split(",").filter((name) => name.trim());
    if (names.length) change(names.map((name) => ({ op: "add-item", room, kind: "key", name })));
  };
  const smallKey = button("Add a small key", () => change({ op: "add-item", room, kind: "small-key" }));
  return [
    ...words(plan.rooms[room], (field) => change({ op: "set-room", room, ...field })),
    ...items,
    ...labelled("Add a key called", "key", text("", "amber, say", addKeys)),
    ...(others.length ? row("Add a door to", "join", action(others, "Add", "join", join)) : []),
    make(
      "div",
      { className: "buttons" },
      Object.assign(smallKey, { id: "change-small-key" }),
      makeEnd("start"),
      makeEnd("goal"),
    ),
  ];
}

function doorControls(plan: PlanJSON, door: number, change: Change): HTMLElement[] {
  const { from, kind, needs = [], secret } = plan.doors[door];
  const anyKey = plan.rooms.flatMap(({ items = [] }) => items).find((item) => item.kind === "key")?.name ?? "amber";
  const setKind = (to: string): void =>
    change({ op: "set-door", door, kind: to, ...(to === "locked" && !needs.length && { needs: [[anyKey]] }) });
  const needed = needs.map((keys) => keys.join(" & ")).join(" | ");
  const buttons = [
    button("Turn it round", () => change({ op: "set-door", door, reverse: true })),
    button(secret ? "Make it plain" : "Make it secret", () => change({ op: "set-door", door, secret: !secret })),
    button("Remove it", () => change({ op: "remove-door", door }, { room: from })),
  ].map((each, index) => Object.assign(each, { id: `change-door-${index}` }));
  return [
    ...labelled("Kind", "kind", choice(Object.entries(KINDS), kind, setKind)),
    ...labelled(
      "Needs",
      "needs",
      text(needed, "rope & lamp | hook", (to) => change({ op: "set-door", door, needs: to })),
    ),
    ...words(plan.doors[door], (field) => change({ op: "set-door", door, ...field })),
    make("div", { className: "buttons" }, ...buttons),
  ];
}

export function changeForm(
  plan: PlanJSON,
  picked: Picked,
  pick: (part: Picked) => void,
  change: Change,
): HTMLElement[] {
  const room = "room" in picked ? picked.room : (picked.beside ?? plan.doors[picked.door].from);
  const listed = new Set([...plan.rooms.slice(0, MOST_LISTED).keys(), room]);
  const rooms = [...listed].map((index): [number, string] => [index, roomName(plan, index)]);
  const doors = [...plan.doors.entries()]
    .filter(([, { from, to }]) => from === room || to === room)
    .map(([index, { from, to }]): [number, string] => [
      index,
      from === room ? `To ${roomName(plan, to)}` : `From ${roomName(plan, from)}`,
    ]);
  const pickDoor = (door: string): void => pick(door ? { door: Number(door), beside: room } : { room });
  return [
    ...labelled(
      "Room",
      "room",
      choice(rooms, room, (to) => pick({ room: Number(to) })),
    ),
    ...labelled(
      "Door",
      "door",
      choice([["", "None: the room itself"], ...doors], "door" in picked ? picked.door : "", pickDoor),
    ),
    ...("room" in picked ? roomControls(plan, room, rooms, change) : doorControls(plan, picked.door, change)),
  ];
}
