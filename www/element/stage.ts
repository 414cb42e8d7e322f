import type { RawScreen } from "../../target/bindings/clew.js";

const THEME = ["backgroundColor", "color", "outlineColor", "caretColor"] as const;

/** The canvas and its frames. It asks for one only while something moves, so an idle element costs nothing. */
export class Stage {
  screen: RawScreen | null = null;
  readonly #canvas: HTMLCanvasElement;
  readonly #spare = document.createElement("canvas");
  readonly #beforeFrame: (milliseconds: number) => boolean;
  #frame = 0;
  #last = 0;

  /** `beforeFrame` says whether it needs another. */
  constructor(canvas: HTMLCanvasElement, beforeFrame: (milliseconds: number) => boolean) {
    this.#canvas = canvas;
    this.#beforeFrame = beforeFrame;
  }

  get calm(): boolean {
    return matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  watch(signal: AbortSignal): void {
    const observer = new ResizeObserver(() => this.measure());
    observer.observe(this.#canvas);
    signal.addEventListener("abort", () => observer.disconnect());
    this.#canvas.addEventListener("transitionend", () => this.restyle(), { signal });
    // Zooming the page changes the pixel ratio, and perhaps not the size.
    addEventListener("resize", () => this.redraw(), { signal });
  }

  show(screen: RawScreen | null): void {
    this.screen?.free();
    this.screen = screen;
    if (screen) this.restyle();
    else this.#canvas.width = this.#spare.width = 0;
  }

  restyle(): void {
    const style = getComputedStyle(this.#canvas);
    const channels = (color: string): number[] => (color.match(/[\d.e-]*\d/g) ?? []).slice(0, 3).map(Number);
    const byte = (share: number): number => Math.round(255 * Math.min(1, Math.max(0, share)));
    const colors = THEME.map((name) => channels(style[name]).reduce((rgb, share) => rgb * 256 + byte(share), 0));
    this.screen?.style(Uint32Array.from(colors), this.calm);
    this.redraw();
  }

  measure(): void {
    this.screen?.resize(this.#canvas.clientWidth, this.#canvas.clientHeight);
    this.redraw();
  }

  redraw(): void {
    if (this.#frame) return;
    this.#last = performance.now();
    this.#frame = requestAnimationFrame(this.#paint);
  }

  readonly #paint = (): void => {
    const [canvas, now] = [this.#canvas, performance.now()];
    const elapsed = Math.min(now - this.#last, 100);
    const busy = this.#beforeFrame(elapsed);
    this.#frame = 0;
    if (!this.screen || !canvas.clientWidth || !canvas.clientHeight) return;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const [context, spare] = [canvas, this.#spare].map((each) => each.getContext("2d") as CanvasRenderingContext2D);
    if (this.screen.frame(context, spare, devicePixelRatio, elapsed) || busy) this.redraw();
    this.#last = now;
  };
}
