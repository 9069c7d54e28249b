import * as native from "./native.js";
import * as values from "./values.js";
import type { Row } from "./values.js";

export interface StepOptions {
  width: number;
  height: number;
  /** The default is 1. */
  generations?: values.Integer;
  /** Such as "B36/S23". The default is Conway's Life. */
  rule?: string;
  /** Beyond the board lie dead cells, or with "wrap" the opposite edge. */
  edges?: "dead" | "wrap";
  /** Such as "rowbuffer". The default is the fastest for the work. */
  engine?: string;
}

type RowOptions = Omit<StepOptions, "width" | "height">;

/**
 * Advances a board of 0s and 1s in place, and returns it. The cells lie row after row.
 * If it throws, they are as they were.
 */
export function step<Cells extends Uint8Array>(cells: Cells, options: StepOptions): Cells;
/** The same for an array of rows, as LeetCode gives it. Its cells may also be booleans. */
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
  // As in `Array(3).fill([0, 0, 0])`. One array cannot hold the next generation of two rows.
  if (new Set(rows).size < rows.length) {
    throw new TypeError("two of the rows are the same array; give each row an array of its own");
  }
  // Writing each cell to itself throws for a frozen row now, before any row has changed.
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
  values.noOthers(others);
  native.step(
    ...values.board({ cells, width, height }),
    values.integer(generations, "generations"),
    values.text(rule, "rule"),
    values.text(edges, "edges"),
    values.text(engine, "engine"),
  );
  return cells;
}
