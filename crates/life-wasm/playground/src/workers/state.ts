import { fileOf, Universe } from "./library.js";

/** A universe as text. This form is saved in the browser, so it must not change. */
export interface State {
  /** A macrocell file with the cells, the grid, the generation, the name and the comments. */
  file: string;
  /** It wins over the file's, which in older work is B3/S23 whatever the rule. */
  rule: string;
}

/** An entry of the undo history: the cells, and the state that Reset returns to. */
export interface Moment {
  current: State;
  start: State;
}

export function capture(universe: Universe): State {
  return { file: fileOf(universe, "mc"), rule: universe.rule };
}

export function restore({ file, rule }: State): Universe {
  return new Universe(file, { rule });
}
