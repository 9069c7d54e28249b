// Types for the per-frame requests and responses between the page and the session worker.

import type { Box, Edges } from "../../../js/api.js";
import type { Size } from "../boxes.js";

/** A rectangle measured in squares, where each square covers `2 ** zoom` by `2 ** zoom` cells. */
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
  /** The generation that the worker is advancing to, or null if it is idle. */
  target: bigint | null;
  selection: Box | null;
  canUndo: boolean;
  canRedo: boolean;
  /** Timestamp of when the pattern was opened, used to detect a switch to another pattern. */
  opening: number;
  /** Counter that increases with each edit, undo and redo. */
  revision: number;
  /** True while the page still shows the random pattern generated for a first visit. */
  isGreeting: boolean;
  /** True if the user has edited any cell manually. */
  hasDrawn: boolean;
}

export interface Frame {
  status: Status;
  /**
   * One byte per square of the viewport, or null if unchanged since the previous frame. 0 means
   * empty, 1 to `FAINTEST_SHADE` mean that the square has live cells, and higher values are trails.
   */
  squares: Uint8Array | null;
  /** Message for an error that stopped the run or prevented saving, or null if there was none. */
  problem: string | null;
}

/** Byte value of a square with the fewest live cells. A full square has the value 1. */
export const FAINTEST_SHADE = 16;

/**
 * Number of generations that a dead cell's trail stays visible. A trail's byte value is
 * `FAINTEST_SHADE` plus its age in generations.
 */
export const TRAIL_LENGTH = 31;
