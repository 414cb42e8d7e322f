import type { RawInput } from "../../target/bindings/clew.js";
import { core } from "../clew.js";
import { isEngaged } from "./pointers.js";
import type { Action } from "./session.js";

/** By physical key, so that WASD keeps its shape on any layout. */
const LEANS: Record<string, [number, number]> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  KeyW: [0, -1],
  KeyS: [0, 1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
  KeyQ: [-1, -1],
  KeyE: [1, -1],
  KeyZ: [-1, 1],
  KeyC: [1, 1],
};

/** By letter, wherever the layout puts it. */
const SHORTCUTS: Record<string, Action> = {
  u: "undo",
  backspace: "undo",
  "ctrl-z": "undo",
  r: "restart",
  h: "hint",
  t: "solution",
  "ctrl-a": "fog",
  f: "fit",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  "?": "legend",
  m: "mode",
  home: "first",
  end: "last",
  enter: "act",
  " ": "act",
  escape: "dismiss",
};

export interface Listener {
  /** Whether two directions held together make one; `undefined` while there is no level. */
  diagonals(): boolean | undefined;
  command(name: Action): void;
  padSeen(): void;
}

/** Turns keys and gamepads into commands, only while the element has the focus. */
export function listenToButtons(host: HTMLElement, listener: Listener, signal: AbortSignal): () => void {
  const held = new Set<string>();
  let input: RawInput | undefined;
  let polling = 0;
  const reader = (): RawInput => {
    input ??= core().RawInput.idle();
    return input;
  };

  const reportKeys = (): void => {
    const diagonals = listener.diagonals();
    if (diagonals === undefined) return;
    const [x, y] = [0, 1].map((axis) => Math.sign([...held].reduce((sum, code) => sum + LEANS[code][axis], 0)));
    const direction = reader().keys(x, y, performance.now(), diagonals);
    if (direction) listener.command(direction);
    if (reader().waiting()) setTimeout(() => input?.waiting() && reportKeys(), 20);
  };

  const poll = (): void => {
    const diagonals = listener.diagonals();
    const focused = isEngaged(host) && document.hasFocus();
    const reading = focused && diagonals !== undefined && reader().pad(performance.now(), diagonals);
    cancelAnimationFrame(polling);
    if (!reading) return;
    listener.padSeen();
    polling = requestAnimationFrame(poll);
    for (const command of [reading.direction, reading.command]) {
      if (!command) continue;
      // A pad cannot move the focus, so on a page that is only the level a press brings it back.
      if (!host.matches(":focus-within")) host.focus();
      listener.command(command);
    }
  };

  const keyDown = (event: KeyboardEvent): void => {
    const [target] = event.composedPath();
    const control = event.ctrlKey || event.metaKey;
    const command = SHORTCUTS[(control ? "ctrl-" : "") + event.key.toLowerCase()];
    const walks = !control && event.code in LEANS;
    // The slider and the buttons keep their own keys.
    const taken = target instanceof HTMLInputElement || (target !== host && command === "act");
    if (event.altKey || taken || !(walks || command) || listener.diagonals() === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    if (!walks) {
      listener.command(command);
      return;
    }
    // A press whose release never came must not count as still held.
    if (!event.repeat && held.delete(event.code)) reportKeys();
    held.add(event.code);
    reportKeys();
  };

  const releaseAll = (): void => {
    held.clear();
    reportKeys();
  };
  host.addEventListener("keydown", keyDown, { signal });
  host.addEventListener("keyup", (event) => held.delete(event.code) && reportKeys(), { signal });
  host.addEventListener("focusout", releaseAll, { signal });
  host.addEventListener("focusin", poll, { signal });
  for (const type of ["gamepadconnected", "focus"]) addEventListener(type, poll, { signal });
  signal.addEventListener("abort", () => {
    cancelAnimationFrame(polling);
    input?.free();
    input = undefined;
  });
  return poll;
}
