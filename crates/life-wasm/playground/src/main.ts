// Entry point: starts the worker, connects the user interface to it, and shows the initial pattern.

import { setUpControls } from "./controls.js";
import { setUpFate } from "./dialogs/fate.js";
import { setUpOpening } from "./dialogs/open.js";
import { setUpSharing } from "./dialogs/share.js";
import { setUpStamps } from "./dialogs/stamps.js";
import { setUpWorld } from "./dialogs/world.js";
import { byId } from "./dom.js";
import { Editor } from "./editor.js";
import { setUpKeys } from "./keys.js";
import { Learn } from "./learn/learn.js";
import { attempt, closeDialogs, dismiss, onClick, setUpMessages } from "./messages.js";
import { Player } from "./player.js";
import { setUpPointers } from "./pointers.js";
import { setUpRace } from "./race.js";
import { linkSource, open } from "./sources.js";
import { resume, watchLifecycle, restoreLastVisit } from "./tab.js";
import { showView, type View, viewOf, VIEWS } from "./views.js";
import { connectToSession } from "./workers/connect.js";

const PIXELS_PER_GREETING_CELL = 9;

async function start(): Promise<void> {
  const session = await connectToSession(() => document.dispatchEvent(new Event("workerdeath")));
  const { tab, from } = await resume(session);
  if (from === "none") {
    const cells = (pixels: number) => Math.max(Math.floor(pixels / PIXELS_PER_GREETING_CELL), 16);
    const { clientWidth, clientHeight } = byId("cells");
    await session.greet({ width: cells(clientWidth), height: cells(clientHeight), density: 0.3 });
  }

  const player = new Player(session, await session.status());
  const editor = new Editor(player);
  const learn = new Learn();
  watchLifecycle(player);
  setUpControls(player, editor);
  setUpPointers(player, editor);
  setUpKeys(player, editor);
  setUpOpening(player, editor, tab);
  setUpSharing(player);
  setUpWorld(player);
  setUpStamps(editor);
  setUpFate(player);
  setUpRace();
  player.fit();

  async function goTo(view: View): Promise<void> {
    showView(view);
    if (view === "play") return;
    dismiss();
    await player.pause();
    if (view === "learn") await learn.followUrl();
  }

  async function followUrl(): Promise<void> {
    const { hash } = location;
    closeDialogs();
    await goTo(viewOf(hash));
    if (hash === "" || viewOf(hash) !== "play") return;
    // Remove the share link from the URL, so that a reload keeps later edits instead of reopening
    // it.
    history.replaceState(null, "", location.pathname + location.search);
    await open(player, linkSource(hash));
  }

  for (const view of VIEWS) onClick(`show-${view}`, () => goTo(view));
  window.addEventListener("hashchange", () => void attempt(followUrl));
  if (from !== "none") await attempt(() => restoreLastVisit(player, from));
  if (location.hash !== "") {
    await attempt(followUrl);
  } else if (from === "none" && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    player.run();
  }
}

setUpMessages();
void attempt(start).then(() => (document.body.ariaBusy = "false"));
