// All that the page, a button, a key or a gamepad can ask of a level.
import { type Direction, type Outcome, type PadCommand, refusal } from "../clew.js";
import type { Command } from "./interface.js";
import type { Session } from "./session.js";

export type Action =
  | Command
  | PadCommand
  | "legend"
  | "toggle-fit"
  | "first"
  | "last"
  | "culprit"
  | "solution"
  | "fog"
  | "distances"
  | "leave"
  | "open"
  | "result"
  | "end-demo"
  | "dismiss";

/** How far an arrow moves the picture when there is nobody to walk, in CSS pixels. */
const PAN = 60;
const ZOOM = 1.3;
const DIRECTIONS: Record<Direction, [number, number]> = {
  north: [0, -1],
  northeast: [1, -1],
  east: [1, 0],
  southeast: [1, 1],
  south: [0, 1],
  southwest: [-1, 1],
  west: [-1, 0],
  northwest: [-1, -1],
};

const said = ({ moved, message }: Outcome): string => message || (moved ? "" : "Wall.");

function zoom(session: Session, factor: number): void {
  const { clientWidth, clientHeight } = session.panel.get("canvas");
  session.look((screen) => screen.adjust(clientWidth / 2, clientHeight / 2, factor, 0, 0));
}

function switchMode(session: Session): void {
  const { host, status } = session;
  if (!status.game) {
    if (session.playing || !status.judgeable) session.seek(status.lastPlayed ?? status.steps);
    host.setAttribute("mode", "play");
  } else if (!session.stage.calm) {
    session.playSteps();
  } else if (status.steps) {
    host.setAttribute("mode", "steps");
  }
}

function dismiss(session: Session): void {
  const { panel, screen } = session;
  panel.showResult(false);
  panel.legend.hide();
  panel.say("error", "");
  session.play(() => {
    if (session.status.demo) screen.endDemo();
    else screen.leavePuzzle();
  });
}

/** Whether Escape has anything to do here. If not, it is the page's. */
export function canDismiss(session?: Session): boolean {
  if (!session) return false;
  const { panel, status } = session;
  const isShown = (name: string): boolean => panel.get(name).offsetParent !== null;
  return ["result", "legend", "error"].some(isShown) || status.demo || Boolean(status.game?.puzzle?.seed);
}

const ACTIONS: Record<Exclude<Action, Direction | "act">, (session: Session) => void> = {
  "zoom-in": (session) => zoom(session, ZOOM),
  "zoom-out": (session) => zoom(session, 1 / ZOOM),
  fit: (session) => session.look((screen) => screen.fit(true)),
  "toggle-fit": (session) => session.look((screen) => screen.fit(!screen.isFitted())),
  legend: (session) => session.panel.legend.toggle(session),
  back: (session) => session.seek(session.status.step - 1),
  forward: (session) => session.seek(session.status.step + 1),
  first: (session) => session.status.game || session.seek(0),
  last: (session) => session.status.game || session.seek(session.status.steps),
  autoplay: (session) => (session.playing ? session.seek(session.status.step) : session.playSteps()),
  mode: switchMode,
  culprit(session) {
    const step = session.judgement?.culprit ?? session.status.step;
    session.host.setAttribute("mode", "steps");
    session.seek(step);
  },
  prove(session) {
    if (session.steerProof()) return;
    session.host.setAttribute("mode", "play");
    session.play((screen) => screen.walkProof());
  },
  "end-demo": (session) => session.play((screen) => screen.endDemo()),
  solution: ({ host, status }) =>
    status.thread ? host.removeAttribute("solution") : host.setAttribute("solution", ""),
  distances: ({ host, status }) =>
    status.distances ? host.removeAttribute("distances") : host.setAttribute("distances", ""),
  fog: ({ host, status }) => host.setAttribute("fog", status.fog ? "off" : "on"),
  undo: (session) => session.play((screen) => screen.undo()),
  restart(session) {
    session.shelveGame();
    session.play((screen) => screen.restart());
  },
  leave: (session) => session.play((screen) => screen.leavePuzzle()),
  open(session) {
    session.panel.toast("");
    session.play((screen) => screen.openPuzzle());
    session.panel.announce(`${session.status.aim} ${session.status.surroundings}`);
  },
  hint: (session) => session.play((screen) => screen.hint()),
  result: (session) => session.panel.showResult(true),
  dismiss,
  reroll: (session) => session.emit("command", "reroll"),
  generator: (session) => session.emit("command", "generator"),
};

/** The few buttons of a pad, and Enter, mean what suits the moment. */
function meaning({ status, panel }: Session, action: Action): Action {
  const { game, mode } = status;
  // What is on screen is the proof's play, so these must not reach the game that waits behind it.
  if (status.demo && status.gameNumber !== null && (action === "undo" || action === "restart")) return "end-demo";
  const hasEnded = !panel.get("result").hidden;
  const meanings: Partial<Record<Action, Action>> = game
    ? { back: "fog", forward: "solution", act: hasEnded || game.puzzle?.seed ? "dismiss" : "open" }
    : { act: "autoplay", ...(mode === "steps" && { west: "back", east: "forward" }) };
  return Object.hasOwn(meanings, action) ? (meanings[action] as Action) : action;
}

export function perform(session: Session, given: Action): void {
  const action = meaning(session, given);
  if (Object.hasOwn(ACTIONS, action)) {
    ACTIONS[action as keyof typeof ACTIONS](session);
    return;
  }
  if (!Object.hasOwn(DIRECTIONS, action))
    throw refusal("unknown", "command", `"${action}" is no direction and no command`);
  const [x, y] = DIRECTIONS[action as Direction];
  if (session.status.game) session.play((screen) => said(screen.go(action)));
  else session.look((screen) => screen.adjust(0, 0, 1, -PAN * x, -PAN * y));
}
