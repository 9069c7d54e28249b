// Brings this tab's work back after a reload, or after its worker has died.

import type { Remote } from "comlink";

import { byId, input } from "./dom.js";
import { attempt, report, tell, warn } from "./messages.js";
import { exact } from "./numbers.js";
import type { Player } from "./player.js";
import type { Resumed, Session } from "./workers/session.js";

const TAB_KEY = "life-engines:tab";
/** Saving takes time that a closing page does not have, so it leaves a note of where it was. */
const LEFT_KEY = "life-engines:left";
const DEATH_KEY = "life-engines:death";

/** A worker that dies again this soon would only die again. */
const MIN_MILLISECONDS_BETWEEN_DEATHS = 10_000;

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

/** Loads the saved work, and names the record that this tab saves to. */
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

/** Goes on to the generation that was left, and says what has come back. */
export async function welcomeBack(player: Player, from: "own" | "other"): Promise<void> {
  const [revision, generation, ...view] = take(LEFT_KEY)?.split(" ") ?? [];
  const saved = `as it was last saved, at generation ${exact(player.status.generation)}`;
  if (hasJustDied()) {
    warn([`The engines stopped, perhaps for lack of memory. Your work is back ${saved}.`]);
  } else if (from === "other") {
    tell("This is your latest work in this browser. Open has other things to start from.");
  } else if (generation !== undefined && revision === String(player.status.revision)) {
    if (view.length === 0) {
      await player.jumpTo(BigInt(generation));
    } else {
      restoreView(player, view);
      await player.change((session) => session.goTo(BigInt(generation)));
    }
    tell("Your work is as you left it. Open has other things to start from.");
  } else {
    tell(`Your work is back ${saved}.`);
  }
}

async function askToKeepStorage(): Promise<void> {
  const isKept = await navigator.storage?.persist();
  // Every browser on an iPhone has Safari's engine, and reports this vendor.
  if (!isKept && navigator.vendor.startsWith("Apple")) {
    tell("This browser may delete your work after a week without a visit. Share can save a file.");
  }
}

export function watchOver(player: Player): void {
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

  // Safari clears a site's storage after a week unless it is asked not to. Firefox asks the user
  // about that, so the request waits until there is a drawing to keep.
  const keepStorage = () => {
    if (!player.status.hasDrawn) return;
    player.canvas.removeEventListener("changed", keepStorage);
    void attempt(askToKeepStorage);
  };
  player.canvas.addEventListener("changed", keepStorage);
}
