// Snapshots of a universe and its selection, for undo and for saving.

import type { Box } from "../../../js/api.js";
import { fileOf, Universe } from "./library.js";

/** A serialised universe. It is stored in users' browsers, so the format must not change. */
export interface State {
  /** A macrocell file with the cells, the grid, the generation, the name and the comments. */
  file: string;
  /** The rule, which overrides the one in `file`. In older records, `file` always says B3/S23. */
  rule: string;
}

/**
 * A floating selection: cells that were lifted to be rotated, flipped or moved. The universe
 * already shows them on top of the background (`ground`), so anchoring them only requires
 * discarding this record.
 */
export interface Floating {
  ground: State;
  /** The lifted cells as a macrocell file, like `Clip.cells`. */
  cells: string;
  /** The requested bounding box of the cells, before it is shifted to fit on the board. */
  home: Box;
}

export interface Selection {
  box: Box;
  floating: Floating | null;
}

/** An entry of the undo history: the cells, and the state that Reset returns to. */
export interface Moment {
  current: State;
  start: State;
  /** `selection` and `opening` are absent from records saved by older versions. */
  selection?: Selection | null;
  opening?: number;
}

export function isSame(one: State, other: State): boolean {
  return one.file === other.file && one.rule === other.rule;
}

export function capture(universe: Universe): State {
  return { file: fileOf(universe, "mc"), rule: universe.rule };
}

export function restore({ file, rule }: State): Universe {
  return new Universe(file, { rule });
}
