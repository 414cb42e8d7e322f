// A rule as two small graphs: what it matches, and what it leaves.
import type { DoorChange, DoorPattern, RoomChange, Rule } from "../clew.js";
import { shape } from "../markup.js";

type Point = [number, number];
type Door = Partial<DoorPattern> & DoorChange;

const [WIDTH, HEIGHT, RADIUS] = [112, 104, 9];
const SIGNS: Record<string, string> = { "one-way": "▶", shortcut: "▷|", "small-lock": "small", blocked: "✕" };

/** Round a circle in the order of a walk through the doors, which keeps most of them from crossing. */
function places(rooms: string[], doors: Door[]): Map<string, Point> {
  const order = new Set<string>();
  const visit = (room?: string): void => {
    if (!room || order.has(room) || !rooms.includes(room)) return;
    order.add(room);
    for (const { from, to } of doors) visit(from === room ? to : to === room ? from : undefined);
  };
  rooms.forEach(visit);
  const place = (index: number): Point => {
    const angle = Math.PI * (order.size > 2 ? 1 - 1 / order.size : 1) + (2 * Math.PI * index) / order.size;
    return order.size > 1
      ? [WIDTH / 2 + 40 * Math.cos(angle), HEIGHT / 2 - 4 + 34 * Math.sin(angle)]
      : [WIDTH / 2, HEIGHT / 2];
  };
  return new Map([...order].map((room, index) => [room, place(index)]));
}

function drawDoor(door: Door, at: Map<string, Point>, isNew: boolean): SVGElement[] {
  const [from, to] = [at.get(door.from ?? ""), at.get(door.to ?? "")];
  if (!from || !to) return [];
  const [x, y] = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  const kinds = [door.kind ?? []].flat();
  const kind = kinds.length > 3 ? "open" : (kinds.find((each) => each !== "open") ?? "open");
  const needs = door.needs?.map((keys) => keys.join("+")).join("/") ?? door.key ?? "lock";
  const text = kind === "locked" ? needs : (SIGNS[kind] ?? [door.marks ?? []].flat().join());
  const turn =
    kind === "one-way" || kind === "shortcut" ? (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI : 0;
  const line = shape("line", {
    x1: from[0],
    y1: from[1],
    x2: to[0],
    y2: to[1],
    "stroke-dasharray": kinds.length > 1 && kind !== "open" ? "4 2" : "none",
  });
  return [
    shape(
      "g",
      { class: isNew ? "new" : "" },
      line,
      shape("text", { class: "sign", x, y: y + 3, transform: `rotate(${turn} ${x} ${y})` }, text),
    ),
  ];
}

function drawRoom(name: string, [x, y]: Point, note: string, isNew: boolean): SVGElement {
  const below = shape("text", { class: "sign", x, y: y < HEIGHT / 2 - 10 ? y - RADIUS - 2 : y + RADIUS + 9 }, note);
  return shape(
    "g",
    { class: isNew ? "new" : "" },
    shape("circle", { cx: x, cy: y, r: RADIUS }),
    shape("text", { x, y: y + 3.5 }, name.slice(0, 2)),
    below,
  );
}

export function rulePicture(name: string, { match, make }: Rule): SVGElement {
  const [before, changes]: Record<string, Door>[] = [match.doors ?? {}, make.doors ?? {}];
  const removed = [make.remove ?? []].flat();
  const after = Object.fromEntries(Object.entries(before).filter(([door]) => !removed.includes(door)));
  for (const [door, change] of Object.entries(changes)) after[door] = { ...before[change.like ?? door], ...change };
  const at = places(Object.keys({ ...match.rooms, ...make.rooms }), [
    ...Object.values(after),
    ...Object.values(before),
  ]);

  const gains = (room: string, change?: RoomChange): string => {
    const items = (change?.items ?? []).map((item) => (item.kind === "key" ? [item.name].flat()[0] : item.kind));
    const moved = (make.move ?? []).filter(({ to }) => to === room).map(({ kind }) => `${kind}s`);
    return [...(change?.split ? [`½ ${change.split}`] : []), ...items, ...moved].join(" ");
  };
  const left = [
    ...Object.values(before).flatMap((door) => drawDoor(door, at, false)),
    ...Object.entries(match.rooms).map(([room, { holds, near }]) =>
      drawRoom(room, at.get(room) as Point, holds ?? (near ? `near ${near}` : ""), false),
    ),
  ];
  const right = [
    ...Object.entries(after).flatMap(([door, change]) => drawDoor(change, at, door in changes)),
    ...[...at].map(([room, place]) => drawRoom(room, place, gains(room, make.rooms?.[room]), !(room in match.rooms))),
  ];
  const arrow = shape("path", { class: "arrow", d: `M${WIDTH + 2} ${HEIGHT / 2 - 4}h14m-5-5l5 5-5 5` });
  const about = {
    viewBox: `-8 -6 ${2 * WIDTH + 36} ${HEIGHT + 6}`,
    role: "img",
    "aria-label": `The rule ${name}, before and after`,
  };
  return shape("svg", about, ...left, arrow, shape("g", { transform: `translate(${WIDTH + 20} 0)` }, ...right));
}
