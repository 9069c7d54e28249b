// Operations that cannot be interrupted. They run in a separate worker, which the page terminates
// to cancel them.

import type { Board, CensusObject, Info } from "../../../js/api.js";
import { type Clip, copyOf, shortestFile, thumbnail } from "./clips.js";
import type { Rows, Step } from "./lesson.js";
import { native, Universe, universeOf, using } from "./library.js";
import { restore, type State } from "./state.js";
import { type Entry, listWork, loadWork } from "./storage.js";

export interface Fate {
  info: Info;
  objects: (CensusObject & { svg: string })[];
  hasRuleForCensus: boolean;
}

export interface Lap {
  cellsPerSecond: number;
  /** The final pattern as RLE, used to check that all engines agree. */
  result: string;
}

export interface BuiltIn {
  name: string;
  description: string;
  clip: Clip;
}

export interface EarlierWork extends Entry {
  name: string | null;
  population: bigint;
  picture: Board | null;
}

const PICTURE_WIDTH = 108;
const PICTURE_HEIGHT = 56;
const MILLISECONDS_FOR_A_FATE = 10_000;
const MAX_OBJECTS_DRAWN = 60;
const MILLISECONDS_PER_LAP = 300;

export const jobs = {
  /** Validates `source` by loading it, and throws if it cannot be opened. */
  check(source: string | Uint8Array, rule: string | undefined): void {
    new Universe(source, { rule, onWarning: () => {} }).free();
  },

  /**
   * Parses `source`, and returns its live cells (if any), the rule that it specifies, and any
   * warnings.
   */
  clip(source: string | Uint8Array, rule: string | undefined) {
    const warnings: string[] = [];
    const universe = new Universe(source, { rule, onWarning: (text) => warnings.push(text) });
    const hasRule = rule !== undefined || universe.native.has_stated_rule();
    const clip = copyOf(universe, universe.bounds)?.clip;
    return { clip, rule: hasRule ? universe.rule : null, warnings };
  },

  /** Calls `show` for the saved work of each other tab, skipping duplicates and unedited copies. */
  async earlierWork(ownTab: string, show: (work: EarlierWork) => unknown): Promise<void> {
    const seen = new Set<string>();
    for (const entry of await listWork()) {
      const isListed = entry.tab !== ownTab && entry.time > 0;
      const work = isListed && (await loadWork(entry.tab).catch(() => null));
      if (!work || seen.has(work.start.file + work.current.file)) continue;
      seen.add(work.start.file + work.current.file);
      // If the pattern has died out, show its initial state so that the user can recognise it.
      const hasDied = using(restore(work.current), (universe) => universe.population === 0n);
      const described = using(restore(hasDied ? work.start : work.current), (universe) => ({
        name: universe.name,
        population: universe.population,
        picture: thumbnail(universe, PICTURE_WIDTH, PICTURE_HEIGHT),
      }));
      await show({ ...entry, ...described });
    }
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
    const universe = restore(state);
    const info = universe.info({ timeLimit: MILLISECONDS_FOR_A_FATE });
    const found = (info.census ?? info.settled_parts ?? []).slice(0, MAX_OBJECTS_DRAWN);
    const objects = found.map((object) => ({
      ...object,
      svg: native.object_svg(object.apgcode, state.rule),
    }));
    return { info, objects, hasRuleForCensus: universe.native.has_a_rule_for_a_census() };
  },

  builtIns(): BuiltIn[] {
    return native.pattern_names().map((name) =>
      using(new Universe(name), (universe) => ({
        name,
        description: universe.native.comments().join(" "),
        clip: copyOf(universe, universe.bounds)!.clip,
      })),
    );
  },

  /**
   * Returns step `index` of the lesson for `method` on the board parsed from `text`, or the last
   * step if `index` is too large.
   */
  lesson(text: string, method: string, index: number): { board: Rows; step: Step } {
    const lesson = using(
      new Universe(text),
      (board) => new native.Lesson(board.native.to_source()),
    );
    try {
      return { board: lesson.board() as Rows, step: lesson.step(method, index) as Step };
    } finally {
      lesson.free();
    }
  },

  /** Times `engine` on a fixed random torus several times, and returns the best throughput. */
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
    // Avoid dividing by zero, since a browser may round its clock to whole milliseconds.
    const seconds = Math.max(best, 0.1) / 1000;
    return { cellsPerSecond: (side * side * generations) / seconds, result };
  },
};

export type Jobs = typeof jobs;
