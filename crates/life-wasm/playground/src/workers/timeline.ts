// Life cannot run backwards, so going back means running forwards from an earlier copy.

import type { Universe } from "./library.js";
import { capture, type State } from "./state.js";

export interface Checkpoint {
  generation: bigint;
  state: State;
}

const MAX_CHECKPOINTS = 8;
const SAVED_CHECKPOINTS = 2;
const MIN_MILLISECONDS_APART = 1000;

/** Stepping gets at least this many times the time that copying takes. */
const STEPPING_PER_COPYING = 30;

export class Timeline {
  /** The cells as they were opened or last edited. */
  readonly start: Checkpoint;
  checkpoints: Checkpoint[] = [];
  #millisecondsToNext = MIN_MILLISECONDS_APART;

  constructor(generation: bigint, state: State) {
    this.start = { generation, state };
  }

  /** Takes a copy if enough stepping has been done since the last. */
  afterStepping(universe: Universe, milliseconds: number): void {
    this.#millisecondsToNext -= milliseconds;
    if (this.#millisecondsToNext > 0) return;

    const began = performance.now();
    const { generation } = universe;
    const earlier = this.checkpoints.filter((checkpoint) => checkpoint.generation < generation);
    this.checkpoints = [...earlier, { generation, state: capture(universe) }].slice(
      -MAX_CHECKPOINTS,
    );
    const copying = performance.now() - began;
    this.#millisecondsToNext = Math.max(MIN_MILLISECONDS_APART, STEPPING_PER_COPYING * copying);
  }

  /** Returns the checkpoints to save, so that going back after a reload does not replay the run. */
  latestBefore(generation: bigint): Checkpoint[] {
    const earlier = this.checkpoints.filter((checkpoint) => checkpoint.generation < generation);
    return earlier.slice(-SAVED_CHECKPOINTS);
  }

  latestUpTo(generation: bigint): State {
    const found = this.checkpoints.findLast((checkpoint) => checkpoint.generation <= generation);
    return (found ?? this.start).state;
  }
}
