// Work that cannot pause. It runs in a worker of its own, which the page ends to stop it.

import type { CensusObject, Info } from "../../../js/api.js";
import { type Clip, clipOf, shortestFile } from "./clips.js";
import { native, Universe, universeOf, using } from "./library.js";
import { restore, type State } from "./state.js";

export type Rows = number[][];

export interface Marks {
  marked: Rows;
  legend: [number, string][];
  decoding: string;
}

export interface Line {
  cells: number[];
  label: string;
}

/** One generation as each algorithm sees it. */
export interface Lesson {
  board: Rows;
  counts: Rows;
  parity: Marks;
  signed: Marks;
  /** These two have lines for each row of the board. */
  rows: Line[][];
  bits: Line[][];
  next: Rows;
}

export interface Fate {
  info: Info;
  objects: (CensusObject & { svg: string })[];
}

export interface Lap {
  cellsPerSecond: number;
  /** The cells at the end, as a file. */
  result: string;
  kernel: string;
}

export interface BuiltIn {
  name: string;
  description: string;
  clip: Clip;
}

const MILLISECONDS_FOR_A_FATE = 10_000;
const MAX_OBJECTS_DRAWN = 60;
const MILLISECONDS_PER_LAP = 300;

export const jobs = {
  /** Throws what opening the source would throw. */
  check(source: string | Uint8Array, rule: string | undefined): void {
    new Universe(source, { rule, onWarning: () => {} }).free();
  },

  file(
    state: State,
    format: "rle" | "mc" | "json" | "png",
  ): { contents: BlobPart; warnings: string[] } {
    const warnings: string[] = [];
    const onWarning = (warning: string) => warnings.push(warning);
    const universe = new Universe(state.file, { rule: state.rule, onWarning });
    const contents = format === "png" ? universe.native.png().slice() : universe.toText(format);
    return { contents, warnings };
  },

  shortestFile(state: State): string {
    return shortestFile(restore(state));
  },

  fate(state: State): Fate {
    const info = restore(state).info({ timeLimit: MILLISECONDS_FOR_A_FATE });
    const found = (info.census ?? info.settled_parts ?? []).slice(0, MAX_OBJECTS_DRAWN);
    const objects = found.map((object) => ({
      ...object,
      svg: native.object_svg(object.apgcode, state.rule),
    }));
    return { info, objects };
  },

  builtIns(): BuiltIn[] {
    return native.pattern_names().map((name) =>
      using(new Universe(name), (universe) => ({
        name,
        description: universe.native.comments().join(" "),
        clip: clipOf(universe),
      })),
    );
  },

  lesson(text: string): Lesson {
    const universe = new Universe(text);
    if (universe.rule !== "B3/S23" || universe.edges === "wrap") {
      throw new Error("This lesson is for Conway's rule, B3/S23, with dead edges.");
    }
    return native.lesson(universe.native.to_source()) as Lesson;
  },

  /** The best of several runs of one soup on a torus. */
  lap(engine: string, side: number, generations: number): Lap {
    const end = performance.now() + MILLISECONDS_PER_LAP;
    let best = Infinity;
    let result = "";
    do {
      using(universeOf(native.soup(side, side, 0.5, 1), { engine, edges: "wrap" }), (universe) => {
        const began = performance.now();
        universe.advance(generations);
        best = Math.min(best, performance.now() - began);
        result ||= universe.toText();
      });
    } while (performance.now() < end);
    // A browser may round the clock to a whole millisecond.
    const seconds = Math.max(best, 0.1) / 1000;
    return {
      cellsPerSecond: (side * side * generations) / seconds,
      result,
      kernel: native.kernel(),
    };
  },
};

export type Jobs = typeof jobs;
