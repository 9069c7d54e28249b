// Saves the user's work in IndexedDB. Each tab has its own record, so that tabs never overwrite
// each other. Records with manual edits are never deleted, and only the latest view-only records
// are kept.

import { delMany, get, set, update } from "idb-keyval";

import { withinSize } from "./history.js";
import type { Moment } from "./state.js";
import type { Checkpoint } from "./timeline.js";

const VERSION = 1;
const MAX_UNDO_CHARACTERS = 16e6;

const MAX_VIEWED_RECORDS = 20;

/** Storage keys of the two indexes. Each index maps a tab ID to the time of its last change. */
const DRAWN_KEY = "life-engines:edited";
const VIEWED_KEY = "life-engines:viewed";
type Index = Record<string, number>;

export interface Work extends Moment {
  undo: Moment[];
  redo: Moment[];
  /** `revision` and `checkpoints` are absent from records saved by older versions. */
  revision?: number;
  checkpoints?: Checkpoint[];
}

export interface Entry {
  tab: string;
  time: number;
  isDrawn: boolean;
}

function keyOf(tab: string): string {
  return `life-engines:work:${tab}`;
}

function latestFirst(index: Index): [string, number][] {
  return Object.entries(index).toSorted(([, a], [, b]) => b - a);
}

/**
 * Lists the saved records: first the manually edited ones, then the view-only ones, each newest
 * first.
 */
export async function listWork(): Promise<Entry[]> {
  const drawn = (await get<Index>(DRAWN_KEY)) ?? {};
  const viewed = (await get<Index>(VIEWED_KEY)) ?? {};
  const entries = (index: Index, isDrawn: boolean) =>
    latestFirst(index).map(([tab, time]) => ({ tab, time, isDrawn }));
  return [...entries(drawn, true), ...entries(viewed, false).filter(({ tab }) => !(tab in drawn))];
}

export async function loadWork(tab: string): Promise<Work | null> {
  const record = await get<Work & { version: number }>(keyOf(tab));
  if (record && record.version !== VERSION) {
    throw new Error(`it has version ${record.version}, and this page reads version ${VERSION}`);
  }
  return record ?? null;
}

export async function saveWork({ tab, time, isDrawn }: Entry, work: Work): Promise<void> {
  const undo = withinSize(work.undo, MAX_UNDO_CHARACTERS);
  const redo = withinSize(work.redo, MAX_UNDO_CHARACTERS);
  const key = isDrawn ? DRAWN_KEY : VIEWED_KEY;
  await Promise.all([
    set(keyOf(tab), { version: VERSION, ...work, undo, redo }),
    update<Index>(key, (index = {}) => ({ ...index, [tab]: time })),
  ]);
}

/** Deletes the oldest view-only records, except those of tabs that are still open. */
export async function dropOldWork(): Promise<void> {
  const locks = (await navigator.locks?.query())?.held ?? [];
  const open = new Set(locks.map((lock) => lock.name));
  const dropped: string[] = [];
  await update<Index>(VIEWED_KEY, (index = {}) => {
    const all = latestFirst(index);
    const old = all.slice(MAX_VIEWED_RECORDS).filter(([tab]) => !open.has(tab));
    dropped.push(...old.map(([tab]) => tab));
    return Object.fromEntries(all.filter((entry) => !old.includes(entry)));
  });
  // A tab that viewed a pattern and then edited it is in both indexes. Keep its record while either
  // index lists it.
  const kept = new Set((await listWork()).map(({ tab }) => tab));
  await delMany(dropped.filter((tab) => !kept.has(tab)).map(keyOf));
}
