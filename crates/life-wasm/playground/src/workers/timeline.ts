// Checkpoints for stepping backwards. Life is not reversible, so going back means restoring an
// earlier checkpoint and running forwards from there.

import type { Universe } from "./library.js";
import { capture, type State } from "./state.js";

export interface Checkpoint {
  generation: bigint;
  state: State;
}

const MAX_CHECKPOINTS = 8;
const SAVED_CHECKPOINTS = 2;
const MIN_MILLISECONDS_APART = 1000;

/** Minimum ratio of simulation time to the time spent creating checkpoints. */
const MIN_RUN_TO_CHECKPOINT_RATIO = 30;

export class Timeline {
  /** The pattern's state when it was opened or last edited. */
  readonly start: Checkpoint;
  checkpoints: Checkpoint[] = [];
  #millisecondsToNext = MIN_MILLISECONDS_APART;

  constructor(generation: bigint, state: State) {
    this.start = { generation, state };
  }

  /**
   * Records `milliseconds` of simulation time, and creates a checkpoint if enough time has
   * accumulated since the previous one.
   */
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
    this.#millisecondsToNext = Math.max(
      MIN_MILLISECONDS_APART,
      MIN_RUN_TO_CHECKPOINT_RATIO * copying,
    );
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
