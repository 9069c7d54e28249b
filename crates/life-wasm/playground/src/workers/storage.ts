// Saves the user's work in IndexedDB. Each tab has its own record, so that tabs never overwrite
// each other. Records with manual edits and records that only viewed a pattern have separate
// limits, so viewing patterns never evicts a drawing.

import { delMany, get, set, update } from "idb-keyval";

import { withinSize } from "./history.js";
import type { Moment } from "./state.js";
import type { Checkpoint } from "./timeline.js";

const VERSION = 1;
const MAX_UNDO_CHARACTERS = 16e6;

/**
 * Storage keys and record limits of the two indexes. Each index maps a tab ID to the time of its
 * last change.
 */
const DRAWN = { key: "life-engines:edited", maxRecords: 100 };
const VIEWED = { key: "life-engines:viewed", maxRecords: 20 };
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
  const drawn = (await get<Index>(DRAWN.key)) ?? {};
  const viewed = (await get<Index>(VIEWED.key)) ?? {};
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
  const { key } = isDrawn ? DRAWN : VIEWED;
  await Promise.all([
    set(keyOf(tab), { version: VERSION, ...work, undo, redo }),
    update<Index>(key, (index = {}) => ({ ...index, [tab]: time })),
  ]);
}

/** Deletes the oldest records in excess of the limits, except those of tabs that are still open. */
export async function dropOldWork(): Promise<void> {
  const locks = (await navigator.locks?.query())?.held ?? [];
  const open = new Set(locks.map((lock) => lock.name));
  const dropped: string[] = [];
  for (const { key, maxRecords } of [DRAWN, VIEWED]) {
    await update<Index>(key, (index = {}) => {
      const all = latestFirst(index);
      const old = all.slice(maxRecords).filter(([tab]) => !open.has(tab));
      dropped.push(...old.map(([tab]) => tab));
      return Object.fromEntries(all.filter((entry) => !old.includes(entry)));
    });
  }
  // A tab that viewed a pattern and then edited it is in both indexes. Keep its record while either
  // index lists it.
  const kept = new Set((await listWork()).map(({ tab }) => tab));
  await delMany(dropped.filter((tab) => !kept.has(tab)).map(keyOf));
}
