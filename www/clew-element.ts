import { ClewLevel } from "./element/level-element.js";

export { ClewLevel };

declare global {
  interface HTMLElementTagNameMap {
    "clew-level": ClewLevel;
  }
}

// A server that renders pages has no registry, and a page may load this twice.
if (globalThis.customElements && !customElements.get("clew-level")) customElements.define("clew-level", ClewLevel);
