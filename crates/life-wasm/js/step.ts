// The `step` function, which advances a caller's array in place.

import * as native from "./native.js";
import * as values from "./values.js";
import type { Row } from "./values.js";

export interface StepOptions {
  width: number;
  height: number;
  /** Number of generations to advance. The default is 1. */
  generations?: values.Integer;
  /** The rule, such as "B36/S23". The default is Conway's Life. */
  rule?: string;
  /**
   * Boundary condition. With "dead" (the default), cells outside the board count as dead. With
   * "wrap", opposite edges are joined to form a torus.
   */
  edges?: "dead" | "wrap";
  /** Name of the engine, such as "rowbuffer". By default, the fastest suitable engine is used. */
  engine?: string;
}

type RowOptions = Omit<StepOptions, "width" | "height">;

/**
 * Advances a board of 0s and 1s, stored in row-major order, in place and returns it. If an error is
 * thrown, the cells are unchanged.
 */
export function step<Cells extends Uint8Array>(cells: Cells, options: StepOptions): Cells;
/**
 * Advances a board given as an array of rows, as in LeetCode 289, in place and returns it. Cells
 * may be 0 and 1, or booleans.
 */
export function step<Rows extends Row[]>(rows: Rows, options?: RowOptions): Rows;
export function step(board: Uint8Array | Row[], options?: RowOptions): Uint8Array | Row[] {
  return Array.isArray(board) ? stepRows(board, options) : stepFlat(board, options as StepOptions);
}

function stepRows(rows: Row[], options: RowOptions = {}): Row[] {
  if (typeof options !== "object") {
    throw new TypeError("step takes options, as in step(rows, { generations: 5 })");
  }
  const { cells, width } = values.flattened(rows);
  if (cells.length === 0) return rows;
  // Reject aliased rows, as created by `Array(3).fill([0, 0, 0])`. One array cannot store the next
  // generation of two different rows.
  if (new Set(rows).size < rows.length) {
    throw new TypeError("two of the rows are the same array; give each row an array of its own");
  }
  // Assign each cell to itself, so that a frozen row throws before any row has been modified.
  for (const row of rows) {
    for (const [x, cell] of row.entries()) row[x] = cell;
  }

  stepFlat(cells, { ...options, width, height: rows.length });
  for (const [y, row] of rows.entries()) {
    for (const [x, old] of row.entries()) {
      const cell = cells[y * width + x]!;
      row[x] = typeof old === "boolean" ? cell === 1 : cell;
    }
  }
  return rows;
}

function stepFlat(cells: Uint8Array, options: StepOptions): Uint8Array {
  if (typeof options !== "object" || options === null) {
    throw new TypeError("step needs the board's size, as in step(cells, { width, height })");
  }
  const {
    width,
    height,
    generations = 1,
    rule = "B3/S23",
    edges = "dead",
    engine,
    ...others
  } = options;
  values.rejectUnknownOptions(others);
  native.step(
    ...values.board({ cells, width, height }),
    values.integer(generations, "generations"),
    values.text(rule, "rule"),
    values.text(edges, "edges"),
    values.text(engine, "engine"),
  );
  return cells;
}
