import type { Direction } from "../clew.js";

export interface Gestures {
  /** Whether one finger walks, rather than pans. */
  walks(): boolean;
  /** Zooms by `factor` about a point, then drags the picture. */
  adjust(x: number, y: number, factor: number, dx: number, dy: number): void;
  tap(x: number, y: number): void;
  swipe(direction: Direction): void;
  /** Whether the player would follow a finger from here, rather than go the way that it moves. */
  canLead(x: number, y: number): boolean;
  lead(x: number, y: number): void;
  stopLeading(): void;
  hover(x: number, y: number): void;
  /** Whether a drag from here carries something, rather than the picture. */
  grabs(x: number, y: number): boolean;
  /** From where to where it is being carried; nothing, once it is not. */
  carry(...places: number[]): void;
  drop(x: number, y: number): void;
}

/** In CSS pixels: how far a tap may wander, and how far a finger goes for each step. */
const SLOP = 8;
const STRIDE = 30;
const COMPASS: Direction[] = ["east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"];

/** Whether the element may take touch, the wheel and the gamepad from the page. */
export const isEngaged = (host: HTMLElement): boolean => host.matches("[standalone], :focus-within");

/** Mouse, wheel and touch. Until the element has the focus, the wheel and a swipe scroll the page. */
export function listenToPointers(host: HTMLElement, canvas: HTMLElement, on: Gestures, signal: AbortSignal): void {
  const down = new Map<number, [number, number]>();
  const listen = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    handle: (event: HTMLElementEventMap[Type]) => void,
  ): void => canvas.addEventListener(type, handle, { signal, passive: false });
  let isTap = false;
  let pinched = false;
  let leads = false;
  let grabbed: number[] | undefined;
  const letGo = (): void => {
    if (grabbed) on.carry();
    if (leads) on.stopLeading();
    grabbed = undefined;
    leads = false;
  };

  listen("pointerdown", (event) => {
    if (event.button || (event.pointerType !== "mouse" && !isEngaged(host))) return;
    isTap = event.isPrimary && isEngaged(host);
    // A drag ends in no click, and the clock runs only with the focus.
    if (isEngaged(host)) host.focus({ preventScroll: true });
    pinched = !event.isPrimary;
    letGo();
    leads = on.canLead(event.offsetX, event.offsetY);
    if (event.isPrimary && on.grabs(event.offsetX, event.offsetY)) grabbed = [event.offsetX, event.offsetY];
    down.set(event.pointerId, [event.offsetX, event.offsetY]);
    canvas.setPointerCapture(event.pointerId);
  });

  listen("pointermove", ({ pointerId, pointerType, offsetX: x, offsetY: y }) => {
    const before = down.get(pointerId);
    if (!before) return pointerType === "touch" || on.hover(x, y);
    const [dx, dy] = [x - before[0], y - before[1]];
    const other = [...down].find(([id]) => id !== pointerId)?.[1];
    const walks = !pinched && pointerType !== "mouse" && on.walks();
    if (Math.hypot(dx, dy) < (walks && !leads ? STRIDE : isTap ? SLOP : 0)) return;
    if (grabbed) {
      on.carry(...grabbed, x, y);
    } else if (other) {
      const span = ([px, py]: number[]): number => Math.hypot(px - other[0], py - other[1]) || 1;
      on.adjust((before[0] + other[0]) / 2, (before[1] + other[1]) / 2, span([x, y]) / span(before), dx / 2, dy / 2);
    } else if (walks && leads) {
      on.lead(x, y);
    } else if (walks) {
      on.swipe(COMPASS[(Math.round((Math.atan2(dy, dx) * 4) / Math.PI) + 8) % 8]);
    } else {
      on.adjust(x, y, 1, dx, dy);
    }
    isTap = false;
    down.set(pointerId, [x, y]);
  });

  listen("pointerup", (event) => {
    const wasCarrying = Boolean(grabbed) && !isTap;
    letGo();
    if (!down.delete(event.pointerId)) return;
    if (isTap) on.tap(event.offsetX, event.offsetY);
    else if (wasCarrying) on.drop(event.offsetX, event.offsetY);
  });
  listen("pointercancel", (event) => {
    letGo();
    down.delete(event.pointerId);
  });
  // A finger leaves as soon as it lifts, and what it lit should stay lit.
  listen("pointerleave", ({ pointerType }) => pointerType === "mouse" && on.hover(-1e6, -1e6));
  listen("click", ({ offsetX, offsetY }) => {
    host.focus({ preventScroll: true });
    on.hover(offsetX, offsetY);
  });
  listen("wheel", (event) => {
    if (!isEngaged(host)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    on.adjust(event.offsetX, event.offsetY, 2 ** (-pixels / (event.ctrlKey ? 100 : 400)), 0, 0);
  });
}
