// Restores this tab's work after a reload or a worker crash.

import type { Remote } from "comlink";

import { byId, input } from "./dom.js";
import { attempt, report, notify, warn } from "./messages.js";
import { exact } from "./numbers.js";
import type { Player } from "./player.js";
import type { Resumed, Session } from "./workers/session.js";

const TAB_KEY = "life-engines:tab";
/**
 * sessionStorage key for the generation and view at the time the page was closed. A closing page
 * has no time for a full save, so it records only these.
 */
const LEFT_KEY = "life-engines:left";
const DEATH_KEY = "life-engines:death";

/**
 * Minimum interval between automatic reloads. A worker that crashes again sooner would probably
 * keep crashing.
 */
const MIN_MILLISECONDS_BETWEEN_DEATHS = 10_000;

/**
 * Acquires the Web Lock for a tab ID. Returns false if another page holds the lock, as happens when
 * a tab is duplicated along with its sessionStorage.
 */
function claim(tab: string): Promise<boolean> {
  return new Promise((resolve) => {
    const holdIndefinitely = (lock: Lock | null) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    };
    // Web Locks are unavailable outside secure contexts. The page then uses a new tab ID on each
    // load.
    if (navigator.locks) void navigator.locks.request(tab, { ifAvailable: true }, holdIndefinitely);
    else resolve(false);
  });
}

/** Loads the saved work. Returns the tab ID to save under, and where the loaded work came from. */
export async function resume(session: Remote<Session>): Promise<{ tab: string; from: Resumed }> {
  const newTab = crypto.getRandomValues(new Uint32Array(2)).join("-");
  try {
    await claim(newTab);
    const oldTab = sessionStorage.getItem(TAB_KEY);
    const from = await session.resume(oldTab);
    const tab = oldTab !== null && (await claim(oldTab)) ? oldTab : newTab;
    sessionStorage.setItem(TAB_KEY, tab);
    await session.saveAs(tab);
    return { tab, from };
  } catch (error) {
    report(`The saved work cannot be read, and is left as it is: ${(error as Error).message}`);
    await session.saveAs(newTab);
    await attempt(() => sessionStorage.setItem(TAB_KEY, newTab));
    return { tab: newTab, from: "none" };
  }
}

function take(key: string): string | null {
  const value = sessionStorage.getItem(key);
  sessionStorage.removeItem(key);
  return value;
}

function hasJustDied(): boolean {
  return Date.now() - Number(sessionStorage.getItem(DEATH_KEY)) < MIN_MILLISECONDS_BETWEEN_DEATHS;
}

/** Returns the camera, the speed, and whether Trails and Follow are on. */
function captureView({ camera, isFollowing }: Player): string[] {
  return [camera.pose, input("speed").value, `${byId("trails").ariaPressed}`, `${isFollowing}`];
}

function restoreView(player: Player, [pose = "", speed = "", trails, follow]: string[]): void {
  player.camera.pose = pose;
  player.isFollowing = follow === "true";
  input("speed").value = speed;
  input("speed").dispatchEvent(new Event("input"));
  if (trails === "true") byId("trails").click();
}

/**
 * Returns to the generation and view that the user left, if known, and shows a message that
 * describes what was restored.
 */
export async function restoreLastVisit(player: Player, from: "own" | "other"): Promise<void> {
  const [revision, generation, ...view] = take(LEFT_KEY)?.split(" ") ?? [];
  const saved = `as it was last saved, at generation ${exact(player.status.generation)}`;
  if (hasJustDied()) {
    warn([`The engines stopped, perhaps for lack of memory. Your work is back ${saved}.`]);
  } else if (from === "other") {
    notify("This is your latest work in this browser. Open has other things to start from.");
  } else if (generation !== undefined && revision === String(player.status.revision)) {
    if (view.length === 0) {
      await player.jumpTo(BigInt(generation));
    } else {
      restoreView(player, view);
      await player.change((session) => session.goTo(BigInt(generation)));
    }
    notify("Your work is as you left it. Open has other things to start from.");
  } else {
    notify(`Your work is back ${saved}.`);
  }
}

async function askToKeepStorage(): Promise<void> {
  const isKept = await navigator.storage?.persist();
  // Every iPhone browser uses Safari's engine, and so reports Apple as its vendor.
  if (!isKept && navigator.vendor.startsWith("Apple")) {
    notify(
      "This browser may delete your work after a week without a visit. Share can save a file.",
    );
  }
}

export function watchLifecycle(player: Player): void {
  let isLeaving = false;
  let hasDied = false;
  window.addEventListener("pageshow", () => (isLeaving = false));
  window.addEventListener("pagehide", () => {
    isLeaving = true;
    const { revision, generation, target } = player.status;
    const reached = player.isRunning ? generation : (target ?? generation);
    if (hasDied || player.isChanging) sessionStorage.removeItem(LEFT_KEY);
    else sessionStorage.setItem(LEFT_KEY, [revision, reached, ...captureView(player)].join(" "));
  });

  document.addEventListener("workerdeath", () => {
    if (isLeaving || hasDied) return;
    hasDied = true;
    if (hasJustDied()) return warn(["The engines have stopped again. Reload the page to go on."]);
    sessionStorage.setItem(DEATH_KEY, String(Date.now()));
    location.reload();
  });

  // Safari clears a site's storage after a week unless the site requests persistent storage.
  // Firefox prompts the user about that request, so it is delayed until the user has drawn
  // something.
  const keepStorage = () => {
    if (!player.status.hasDrawn) return;
    player.canvas.removeEventListener("changed", keepStorage);
    void attempt(askToKeepStorage);
  };
  player.canvas.addEventListener("changed", keepStorage);
}
