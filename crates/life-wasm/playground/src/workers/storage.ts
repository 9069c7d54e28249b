// Keeps the work in the browser. Each tab has a record of its own, so that no tab writes over
// another's drawing. Tabs in which something was drawn are counted apart from those that only viewed
// patterns, so viewing never pushes a drawing out.

import { delMany, get, set, update } from "idb-keyval";

import { withinSize } from "./history.js";
import type { Moment } from "./state.js";
import type { Checkpoint } from "./timeline.js";

const VERSION = 1;
const MAX_UNDO_CHARACTERS = 16e6;

/** Under each key lies an index of tabs, with the time when each last changed. */
const DRAWN = { key: "life-engines:edited", maxRecords: 100 };
const VIEWED = { key: "life-engines:viewed", maxRecords: 20 };
type Index = Record<string, number>;

export interface Work extends Moment {
  undo: Moment[];
  redo: Moment[];
  /** Older saved work lacks these two. */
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

/** The drawings, and then what was only viewed, each with the latest first. */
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

/** Drops the oldest records past the limits, unless their tabs are open. */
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
  // A tab that viewed and then drew is in both indexes.
  const kept = new Set((await listWork()).map(({ tab }) => tab));
  await delMany(dropped.filter((tab) => !kept.has(tab)).map(keyOf));
}
