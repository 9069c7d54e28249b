// The three views, of which one shows at a time. The address says which, so Back and reload work.

import { byId } from "./dom.js";

export const VIEWS = ["play", "learn", "race"] as const;
export type View = (typeof VIEWS)[number];

/** Such as #learn&step=3. Any other address is that of Play. */
export function viewOf(hash: string): View {
  return VIEWS.find((view) => hash.slice(1).split("&")[0] === view) ?? "play";
}

export function showView(shown: View): void {
  if (viewOf(location.hash) !== shown) {
    const hash = shown === "play" ? "" : `#${shown}`;
    history.pushState(null, "", location.pathname + location.search + hash);
  }
  document.body.dataset["view"] = shown;
  for (const view of VIEWS) {
    byId(view).hidden = view !== shown;
    byId(`show-${view}`).ariaCurrent = view === shown ? "page" : null;
  }
}
