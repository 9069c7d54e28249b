import * as native from "./native.js";
import * as values from "./values.js";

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

/**
 * Advances a board of 0s and 1s in place, and returns it. The cells lie row after row.
 * If it throws, they are as they were.
 */
export function step<Cells extends Uint8Array>(cells: Cells, options: StepOptions): Cells {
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
