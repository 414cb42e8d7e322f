// The attributes that say how a level is shown.
import { type ClewError, type Mode, refusal } from "../clew.js";

export interface Presentation {
  mode: Mode;
  /** `Infinity` for the last. */
  step: number;
  /** `undefined` leaves it to the kind of level. */
  fog: boolean | undefined;
  timer: boolean;
  solution: boolean;
  distances: boolean;
  autoplay: boolean;
  fit: "step" | "level";
  theme: "light" | "dark" | "auto";
  controls: "none" | "all";
}

const DEFAULTS: Presentation = {
  mode: "play",
  step: Infinity,
  fog: undefined,
  timer: false,
  solution: false,
  distances: false,
  autoplay: false,
  fit: "level",
  theme: "auto",
  controls: "all",
};

export const PRESENTATION_ATTRIBUTES = Object.keys(DEFAULTS) as (keyof Presentation)[];

const CHOICES: Record<string, string[]> = {
  mode: ["play", "steps", "view"],
  fit: ["step", "level"],
  theme: ["light", "dark", "auto"],
  controls: ["none", "all"],
};

function read(name: keyof Presentation, given: string): Presentation[keyof Presentation] {
  const text = given.trim().toLowerCase();
  if (!text && (name === "step" || name in CHOICES)) return DEFAULTS[name];
  if (name === "step") {
    if (Number.isNaN(Number(text))) throw refusal("invalid", name, `must be a whole number, not "${given}"`);
    return Math.max(0, Math.trunc(Number(text)));
  }
  if (name in CHOICES) {
    if (CHOICES[name].includes(text)) return text as Mode;
    throw refusal("invalid", name, `"${given}" is not one of ${CHOICES[name].join(", ")}`);
  }
  // In HTML, a switch is on if it is empty or repeats its own name.
  if (["", name, "on", "true", "yes", "1"].includes(text)) return true;
  if (["off", "false", "no", "0"].includes(text)) return false;
  throw refusal("invalid", name, `"${given}" is not one of on, off`);
}

/** An attribute that is refused keeps the value that it had `before`. */
export function presentationOf(host: Element, before = DEFAULTS): { presentation: Presentation; fault?: ClewError } {
  const presentation = { ...DEFAULTS };
  let fault: ClewError | undefined;
  for (const name of PRESENTATION_ATTRIBUTES) {
    const given = host.getAttribute(name);
    try {
      if (given !== null) Object.assign(presentation, { [name]: read(name, given) });
    } catch (error) {
      fault ??= error as ClewError;
      Object.assign(presentation, { [name]: before[name] });
    }
  }
  return { presentation, fault };
}
