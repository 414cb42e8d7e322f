import type { RawInput } from "../../target/bindings/clew.js";
import { core } from "../clew.js";
import type { Action } from "./commands.js";
import { isEngaged } from "./pointers.js";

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
  f: "toggle-fit",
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

const REPEATING: Action[] = ["undo", "zoom-in", "zoom-out"];
const SCROLLING = /^(Arrow|Home|End|Space)/;

function shortcutOf({ key, code, ctrlKey, metaKey }: KeyboardEvent): Action | undefined {
  // A layout of another alphabet has no Latin letters, so there they go by position.
  const letter = /^\P{ASCII}$/u.test(key) && code.startsWith("Key") ? code.slice(3) : key;
  return SHORTCUTS[(ctrlKey || metaKey ? "ctrl-" : "") + letter.toLowerCase()];
}

export interface Listener {
  /** Whether two directions held together make one; `undefined` while there is no level. */
  diagonals(): boolean | undefined;
  command(name: Action): void;
  canDismiss(): boolean;
  padSeen(): void;
}

/** Turns keys and gamepads into commands, only while the element has the focus. */
export function listenToButtons(host: HTMLElement, view: Window, listener: Listener, signal: AbortSignal): () => void {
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
    const focused = isEngaged(host) && view.document.hasFocus();
    const reading = focused && diagonals !== undefined && reader().pad(performance.now(), diagonals);
    view.cancelAnimationFrame(polling);
    if (!reading) return;
    listener.padSeen();
    polling = view.requestAnimationFrame(poll);
    for (const command of [reading.direction, reading.command]) {
      if (!command) continue;
      // A pad cannot move the focus, so on a page that is only the level a press brings it back.
      if (!host.matches(":focus-within")) host.focus();
      listener.command(command);
    }
  };

  const keyDown = (event: KeyboardEvent): void => {
    const target = event.composedPath()[0] as HTMLElement;
    const command = shortcutOf(event);
    const walks = !event.ctrlKey && !event.metaKey && event.code in LEANS;
    // The slider, the buttons and the legend keep their own keys, and the page keeps an Escape that closes nothing here.
    const isTaken =
      (target.id === "scrub" && SCROLLING.test(event.code) && command !== "act") ||
      (target.id === "legend" && SCROLLING.test(event.code)) ||
      (target.localName === "button" && command === "act") ||
      (command === "dismiss" && !listener.canDismiss());
    if (event.altKey || isTaken || !(walks || command) || listener.diagonals() === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    if (!walks) {
      if (command && (!event.repeat || REPEATING.includes(command))) listener.command(command);
      return;
    }
    // Whoever walks has left the button that they last pressed.
    if (target !== host) host.focus({ preventScroll: true });
    // A press whose release never came must not count as still held.
    if (!event.repeat && held.delete(event.code)) reportKeys();
    held.add(event.code);
    reportKeys();
  };

  const releaseAll = (): void => {
    held.clear();
    reportKeys();
  };
  const keyUp = (event: KeyboardEvent): void => {
    // While Cmd is down, macOS sends no release for other keys.
    if (event.key === "Meta") releaseAll();
    else if (held.delete(event.code)) reportKeys();
  };
  host.addEventListener("keydown", keyDown, { signal });
  host.addEventListener("keyup", keyUp, { signal });
  host.addEventListener("focusout", releaseAll, { signal });
  host.addEventListener("focusin", poll, { signal });
  for (const type of ["gamepadconnected", "focus"]) view.addEventListener(type, poll, { signal });
  signal.addEventListener("abort", () => {
    view.cancelAnimationFrame(polling);
    input?.free();
    input = undefined;
  });
  return poll;
}
