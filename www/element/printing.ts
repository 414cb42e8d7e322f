// On paper an element is its whole level, whether or not it was ever scrolled to.
import type { RawLevel } from "../../target/bindings/clew.js";
import { type Level, once } from "../clew.js";
import { presentationOf } from "./attributes.js";
import type { Panel } from "./panel.js";

/** `finished` gives a level that is then freed. */
export function paintWhenPrinted(
  host: HTMLElement & { playing: boolean },
  panel: Panel,
  finished: () => Level,
  signal: AbortSignal,
): void {
  const canvas = panel.get<HTMLCanvasElement>("figure");
  const paint = (): void => {
    const { step, autoplay, solution, distances } = presentationOf(host).presentation;
    const level = finished();
    try {
      const wanted = autoplay || host.playing ? level.steps : Math.min(step, level.steps);
      const context = canvas.getContext("2d") as CanvasRenderingContext2D;
      const hasLegend = host.getAttribute("controls")?.trim().toLowerCase() !== "none";
      once((level.raw as RawLevel).at(wanted), (shown) => shown.paintFigure(context, solution, distances, hasLegend));
      canvas.hidden = false;
    } finally {
      level.free();
    }
  };
  const view = host.ownerDocument.defaultView;
  const before = (): void => {
    try {
      paint();
    } catch (fault) {
      panel.say("error", (fault as Error).message);
    }
  };
  view?.addEventListener("beforeprint", before, { signal });
  view?.addEventListener("afterprint", () => Object.assign(canvas, { hidden: true, width: 0 }), { signal });
}
