// The undo history, limited in both length and total size.

import type { Moment } from "./state.js";

const MAX_MOMENTS = 500;
const MAX_CHARACTERS = 200e6;

function sizeOf({ current, start, selection }: Moment): number {
  const floating = selection?.floating;
  const ofFloating = floating ? floating.ground.file.length + floating.cells.length : 0;
  return current.file.length + (start === current ? 0 : start.file.length) + ofFloating;
}

/**
 * Drops entries until their total size is at most `characters`, but always keeps the last entry.
 * The largest entries are dropped first, so that opening huge files does not evict a small drawing.
 */
export function withinSize(moments: Moment[], characters: number): Moment[] {
  const largestFirst = moments.slice(0, -1).toSorted((a, b) => sizeOf(b) - sizeOf(a));
  let excess = moments.reduce((sum, moment) => sum + sizeOf(moment), 0) - characters;
  const dropped = new Set<Moment>();
  for (const moment of largestFirst) {
    if (excess <= 0) break;
    excess -= sizeOf(moment);
    dropped.add(moment);
  }
  return moments.filter((moment) => !dropped.has(moment));
}

/** The undo stack (`past`) and the redo stack (`future`). */
export class History {
  past: Moment[] = [];
  future: Moment[] = [];

  record(before: Moment): void {
    this.past = withinSize([...this.past, before].slice(-MAX_MOMENTS), MAX_CHARACTERS);
    this.future = [];
  }

  /** Returns the entries that belong to one opened pattern, oldest first. */
  momentsOf(opening: number): Moment[] {
    const all = [...this.past, ...this.future.toReversed()];
    return all.filter((moment) => moment.opening === opening);
  }
}
