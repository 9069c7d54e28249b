import type { Box } from "../../../js/api.js";
import { fileOf, Universe } from "./library.js";

/** A universe as text. This form is saved in the browser, so it must not change. */
export interface State {
  /** A macrocell file with the cells, the grid, the generation, the name and the comments. */
  file: string;
  /** It wins over the file's, which in older work is B3/S23 whatever the rule. */
  rule: string;
}

/**
 * Cells that have been lifted to be turned or moved. The universe shows them on top of the ground,
 * so putting them down is only forgetting this.
 */
export interface Floating {
  ground: State;
  /** As in a clip. */
  cells: string;
  /** Where they would lie if the board had no edges. */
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
  /** Older saved work lacks these two. */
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
