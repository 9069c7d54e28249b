// Starts the worker, wires the page to it, and shows the first cells.

import type { Remote } from "comlink";

import { setUpControls } from "./controls.js";
import { setUpFate } from "./dialogs/fate.js";
import { openLink, setUpOpening } from "./dialogs/open.js";
import { setUpSharing } from "./dialogs/share.js";
import { setUpStamps } from "./dialogs/stamps.js";
import { setUpWorld } from "./dialogs/world.js";
import { byId } from "./dom.js";
import { Editor } from "./editor.js";
import { setUpKeys } from "./keys.js";
import { setUpLearn } from "./learn.js";
import { attempt, onClick, report, setUpMessages, tell } from "./messages.js";
import { Player } from "./player.js";
import { setUpPointers } from "./pointers.js";
import { setUpRace } from "./race.js";
import { showView, VIEWS } from "./views.js";
import { connectToSession } from "./workers/connect.js";
import type { Session } from "./workers/session.js";

const TAB_KEY = "life-engines:tab";
const PIXELS_PER_GREETING_CELL = 9;

/** Returns false if another page has it, as when a tab is duplicated with its sessionStorage. */
function claim(tab: string): Promise<boolean> {
  return new Promise((resolve) => {
    const holdForEver = (lock: Lock | null) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    };
    // A page that is not served securely has no locks, and then takes a new name at each load.
    if (navigator.locks) void navigator.locks.request(tab, { ifAvailable: true }, holdForEver);
    else resolve(false);
  });
}

/** Returns whether there was saved work. */
async function resume(session: Remote<Session>): Promise<boolean> {
  const newTab = crypto.getRandomValues(new Uint32Array(2)).join("-");
  try {
    await claim(newTab);
    const oldTab = sessionStorage.getItem(TAB_KEY);
    const hasWork = await session.resume(oldTab ?? newTab);
    const tab = oldTab !== null && (await claim(oldTab)) ? oldTab : newTab;
    sessionStorage.setItem(TAB_KEY, tab);
    await session.saveAs(tab);
    return hasWork;
  } catch (error) {
    report(`The saved work cannot be read, and is left as it is: ${(error as Error).message}`);
    await session.saveAs(newTab);
    await attempt(() => sessionStorage.setItem(TAB_KEY, newTab));
    return false;
  }
}

async function start(): Promise<void> {
  const session = await connectToSession();
  const hasWork = await resume(session);
  if (!hasWork) {
    const cells = (pixels: number) => Math.max(Math.floor(pixels / PIXELS_PER_GREETING_CELL), 16);
    const { clientWidth, clientHeight } = byId("cells");
    await session.greet({ width: cells(clientWidth), height: cells(clientHeight), density: 0.3 });
  }

  const player = new Player(session, await session.status());
  const editor = new Editor(player);
  setUpControls(player, editor);
  setUpPointers(player, editor);
  setUpKeys(player, editor);
  setUpOpening(player, editor);
  setUpSharing(player);
  setUpWorld(player);
  setUpStamps(editor);
  setUpFate(player);
  setUpRace();
  const startLesson = setUpLearn();
  for (const view of VIEWS) {
    onClick(`show-${view}`, async () => {
      showView(view);
      if (view !== "play") await player.pause();
      if (view === "learn") await startLesson();
    });
  }
  player.fit();

  const runUnlessMotionIsUnwanted = () => {
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) player.run();
  };
  const followLink = () =>
    attempt(async () => {
      const { hash } = location;
      if (hash === "") return;
      // The link leaves the address, so that a reload keeps later work.
      history.replaceState(null, "", location.pathname + location.search);
      await openLink(player, hash);
      runUnlessMotionIsUnwanted();
    });
  window.addEventListener("hashchange", () => void followLink());
  if (location.hash !== "") {
    await followLink();
  } else if (hasWork) {
    tell("Your work is as you left it. Open has other things to start from.");
  } else {
    runUnlessMotionIsUnwanted();
  }
  document.body.ariaBusy = "false";
}

setUpMessages();
void attempt(start);
