import type { RawScreen } from "../../target/bindings/clew.js";

const THEME = ["borderTopColor", "color", "outlineColor", "caretColor"] as const;

/** The canvas and its frames. It asks for one only while something moves, so an idle element costs nothing. */
export class Stage {
  screen: RawScreen | null = null;
  readonly #canvas: HTMLCanvasElement;
  /** The one in front, the one behind it that keeps the level's picture, and one for bitmaps. */
  readonly #canvases: HTMLCanvasElement[];
  readonly #beforeFrame: (milliseconds: number) => boolean;
  /** In CSS pixels. It is kept, since asking the canvas during a frame would force a layout. */
  #size = [0, 0];
  #frame = 0;
  #last = 0;

  /** `beforeFrame` says whether it needs another. */
  constructor(canvas: HTMLCanvasElement, map: HTMLCanvasElement, beforeFrame: (milliseconds: number) => boolean) {
    this.#canvas = canvas;
    this.#canvases = [canvas, map, document.createElement("canvas")];
    this.#beforeFrame = beforeFrame;
  }

  /** That of the document which the element is in now. */
  get window(): typeof window {
    return this.#canvas.ownerDocument.defaultView ?? window;
  }

  get calm(): boolean {
    return matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  watch(signal: AbortSignal): void {
    const observer = new this.window.ResizeObserver(() => this.measure());
    observer.observe(this.#canvas);
    signal.addEventListener("abort", () => observer.disconnect());
    this.#canvas.addEventListener("transitionend", () => this.restyle(), { signal });
    // Zooming the page changes the pixel ratio, and perhaps not the size.
    this.window.addEventListener("resize", () => this.redraw(), { signal });
    // A canvas comes back blank, as after a phone has put the tab away.
    for (const canvas of this.#canvases) canvas.addEventListener("contextrestored", () => this.restyle(), { signal });
    // A frame asked of another window may never come.
    this.#frame = 0;
    if (this.screen) this.restyle();
  }

  show(screen: RawScreen | null): void {
    this.screen?.free();
    this.screen = screen;
    if (screen) this.restyle();
    else for (const canvas of this.#canvases) canvas.width = 0;
  }

  restyle(): void {
    const style = this.window.getComputedStyle(this.#canvas);
    const channels = (color: string): number[] => (color.match(/[\d.e-]*\d/g) ?? []).slice(0, 3).map(Number);
    const byte = (share: number): number => Math.round(255 * Math.min(1, Math.max(0, share)));
    const colors = THEME.map((name) => channels(style[name]).reduce((rgb, share) => rgb * 256 + byte(share), 0));
    this.screen?.style(Uint32Array.from(colors), this.calm);
    this.redraw();
  }

  measure(): void {
    this.#size = [this.#canvas.clientWidth, this.#canvas.clientHeight];
    this.screen?.resize(this.#size[0], this.#size[1]);
    this.redraw();
  }

  redraw(): void {
    if (this.#frame) return;
    this.#last = performance.now();
    this.#frame = this.window.requestAnimationFrame(this.#paint);
  }

  readonly #paint = (): void => {
    const [canvas, now] = [this.#canvas, performance.now()];
    const elapsed = Math.min(now - this.#last, 100);
    let busy: boolean;
    try {
      busy = this.#beforeFrame(elapsed);
    } finally {
      // Not before, so that redrawing from there asks for no second frame.
      this.#frame = 0;
    }
    if (!this.screen || this.#size.includes(0)) return;
    const [width, height] = this.#size.map((side) => Math.round(side * this.window.devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      this.screen.resize(this.#size[0], this.#size[1]);
    }
    const [context, kept, spare] = this.#canvases.map((each) => each.getContext("2d") as CanvasRenderingContext2D);
    const { x, y, scale, moving } = this.screen.frame(context, kept, spare, this.window.devicePixelRatio, elapsed);
    kept.canvas.style.transform = `translate(${x}px,${y}px) scale(${scale})`;
    if (moving || busy) this.redraw();
    this.#last = now;
  };
}
