// The three views, of which one shows at a time.

import { byId } from "./dom.js";

export const VIEWS = ["play", "learn", "race"] as const;

export function showView(shown: (typeof VIEWS)[number]): void {
  for (const view of VIEWS) {
    byId(view).hidden = view !== shown;
    byId(`show-${view}`).ariaCurrent = view === shown ? "page" : null;
  }
}
