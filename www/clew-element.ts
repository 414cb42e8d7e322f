import type { ClewEventMap } from "./element/interface.js";
import { ClewLevel } from "./element/level-element.js";

export type { ClewAttributes, ClewEventMap, Command } from "./element/interface.js";
export { ClewLevel };

declare global {
  interface HTMLElementTagNameMap {
    "clew-level": ClewLevel;
  }
  interface GlobalEventHandlersEventMap extends ClewEventMap {}
}

// A server that renders pages has no registry, and a page may load this twice.
if (globalThis.customElements && !customElements.get("clew-level")) customElements.define("clew-level", ClewLevel);
