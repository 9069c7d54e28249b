// Switches between the Play, Learn and Race views. The URL fragment records the current view, so
// that the browser's Back button and reloading work.

import { byId } from "./dom.js";

export const VIEWS = ["play", "learn", "race"] as const;
export type View = (typeof VIEWS)[number];

/** Returns the view named by a URL fragment such as #learn&step=3. The default is "play". */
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
