// The types of what a page can say to `<clew-level>`, and hear from it.
import type { ClewError, Direction, Mode, Player, Recipe, Step } from "../clew.js";

/** What `command` takes. */
export type Command = Direction | "undo" | "restart" | "hint" | "autoplay" | "prove" | "fit" | "zoom-in" | "zoom-out";

/** The element's events, which all bubble. */
export interface ClewEventMap {
  "clew-ready": CustomEvent<null>;
  /** Step 0 has no record. */
  "clew-step": CustomEvent<Partial<Step> & { step: number }>;
  "clew-move": CustomEvent<Player>;
  "clew-win": CustomEvent<Player>;
  /** A failure that is not Clew's refusal, such as a file that could not be fetched, has only its message. */
  "clew-error": CustomEvent<Pick<ClewError, "message"> & Partial<Pick<ClewError, "code" | "path" | "line">>>;
  "clew-point": CustomEvent<{ key: string | undefined }>;
  "clew-leave": Event;
  "clew-command": CustomEvent<"reroll" | "generator">;
}

type FieldName<Each = Recipe> = Each extends unknown ? keyof Each : never;
type FieldValue<Name, Each = Recipe> = Each extends unknown
  ? Name extends keyof Each
    ? Exclude<Each[Name], object>
    : never
  : never;

/** The element's attributes, for typing it in JSX or a template. */
export type ClewAttributes = { [Name in FieldName]?: FieldValue<Name> } & {
  src?: string;
  mode?: Mode;
  step?: number | string;
  autoplay?: boolean | "";
  fit?: "step" | "level";
  controls?: "none" | "all";
  solution?: boolean | "";
  distances?: boolean | "";
  fog?: "on" | "off";
  timer?: "on" | "off";
  theme?: "light" | "dark" | "auto";
  standalone?: boolean | "";
};
