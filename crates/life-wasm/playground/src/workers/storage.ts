// Keeps the work in the browser. Each tab has a record of its own, so that no tab writes over
// another's drawing. A new tab starts from the record that was edited last.

import { delMany, get, set, update } from "idb-keyval";

import { withinSize } from "./history.js";
import type { Moment } from "./state.js";

const VERSION = 1;
const MAX_RECORDS = 20;
const MAX_UNDO_CHARACTERS = 16e6;

/** Under this key lies the time of each tab's last edit. */
const INDEX = "life-engines:edited";
type Index = Record<string, number>;

export interface Work extends Moment {
  undo: Moment[];
  redo: Moment[];
}

function keyOf(tab: string): string {
  return `life-engines:work:${tab}`;
}

function latestFirst(index: Index): [string, number][] {
  return Object.entries(index).toSorted(([, a], [, b]) => b - a);
}

/** The other tabs that have edited something, each with the time when it last did. */
export async function listWork(ownTab: string): Promise<[string, number][]> {
  const index = (await get<Index>(INDEX)) ?? {};
  return latestFirst(index).filter(([tab, time]) => tab !== ownTab && time > 0);
}

export async function loadWork(tab: string): Promise<Work | null> {
  const index = (await get<Index>(INDEX)) ?? {};
  const source = tab in index ? tab : latestFirst(index)[0]?.[0];
  const record = source && (await get<Work & { version: number }>(keyOf(source)));
  if (!record) return null;
  if (record.version !== VERSION) {
    throw new Error(`it has version ${record.version}, and this page reads version ${VERSION}`);
  }
  return record;
}

export async function saveWork(tab: string, work: Work, isEdit: boolean): Promise<void> {
  const undo = withinSize(work.undo, MAX_UNDO_CHARACTERS);
  const redo = withinSize(work.redo, MAX_UNDO_CHARACTERS);
  let dropped: string[] = [];
  await Promise.all([
    set(keyOf(tab), { version: VERSION, ...work, undo, redo }),
    update<Index>(INDEX, (index = {}) => {
      // A tab that only watches a copy of the work is the first to be forgotten.
      const time = isEdit ? Date.now() : (index[tab] ?? 0);
      const kept = latestFirst({ ...index, [tab]: time });
      dropped = kept.splice(MAX_RECORDS).map(([other]) => keyOf(other));
      return Object.fromEntries(kept);
    }),
  ]);
  await delMany(dropped);
}
