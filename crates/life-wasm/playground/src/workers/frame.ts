// What the page asks of the worker for each frame, and what it gets.

import type { Box, Edges } from "../../../js/api.js";
import type { Size } from "../boxes.js";

/** Squares of `2 ** zoom` cells a side. */
export interface Viewport {
  x: bigint;
  y: bigint;
  width: number;
  height: number;
  zoom: number;
}

export interface World {
  rule: string;
  edges: Edges;
  size: Size | null;
}

export interface Status extends World {
  name: string | null;
  comments: string[];
  generation: bigint;
  population: bigint;
  bounds: Box | null;
  engine: string;
  /** The generation that is still to be reached. */
  target: bigint | null;
  selection: Box | null;
  canUndo: boolean;
  canRedo: boolean;
  /** It differs between cells that were opened at different times. */
  opening: number;
  /** It differs after each edit, undo and redo. */
  revision: number;
  /** Whether this is still the soup of a first visit. */
  isGreeting: boolean;
  /** Whether the user has changed any cell by hand. */
  hasDrawn: boolean;
}

export interface Frame {
  status: Status;
  /**
   * A byte for each square of the view, or null if they are as in the previous frame. 0 is dead,
   * values up to `FAINTEST_SHADE` have live cells, and higher values are a trail.
   */
  squares: Uint8Array | null;
  /** Why the run has stopped, or what else has gone wrong. */
  problem: string | null;
}

/** The byte of a square with the fewest live cells. A full square is 1. */
export const FAINTEST_SHADE = 16;

/** The number of generations that a trail lasts. Its byte is `FAINTEST_SHADE` plus its age. */
export const TRAIL_LENGTH = 31;
