// `import "clew-levels/react"` registers `<clew-level>`, and types it in React's JSX.
import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { ClewAttributes, ClewEventMap, ClewLevel } from "./clew-element.js";

export * from "./clew-element.js";

type Listeners = { [Type in keyof ClewEventMap as `on${Type}`]?: (event: ClewEventMap[Type]) => void };

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "clew-level": DetailedHTMLProps<HTMLAttributes<ClewLevel>, ClewLevel> & ClewAttributes & Listeners;
    }
  }
}
