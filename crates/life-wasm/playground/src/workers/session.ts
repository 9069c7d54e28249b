// The pattern that the page shows, with its undo history. All its calls come from the page, one at
// a time, and stepping returns after a few milliseconds so that the next can stop it.

import { transfer } from "comlink";

import type { Box, Edges } from "../../../js/api.js";
import { type Clip, clipOf, corners, type Transform, transformed } from "./clips.js";
import { History } from "./history.js";
import { native, Universe, universeOf, using } from "./library.js";
import { capture, type Moment, restore, type State } from "./state.js";
import { listWork, loadWork, saveWork } from "./storage.js";
import { Timeline } from "./timeline.js";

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
  size: [number, number] | null;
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
  canUndo: boolean;
  canRedo: boolean;
}

export interface Frame {
  status: Status;
  /** A byte for each square of the view, or null if they are as in the frame before. */
  squares: Uint8Array | null;
  /** Why the run has stopped, or what else has gone wrong. */
  problem: string | null;
}

export interface SoupOptions {
  width: number;
  height: number;
  density: number;
}

const LAST_GENERATION = 2n ** 64n - 1n;

/** Stepping leaves the rest of a sixtieth of a second for reading the cells. */
const MILLISECONDS_PER_FRAME = 10;
const MILLISECONDS_PER_FRAME_OF_A_JUMP = 25;
const MIN_MILLISECONDS_BETWEEN_SAVES = 2000;

/** Running gets at least this many times the time that saving takes. */
const RUNNING_PER_SAVING = 50;

export class Session {
  #universe = new Universe();
  #timeline = new Timeline(0n, capture(this.#universe));
  #history = new History();
  #target: bigint | null = null;
  #beforeStroke: Moment | null = null;
  /** What the last squares showed. It is cleared by any change but stepping. */
  #lastDrawn = "";
  #problem: string | null = null;
  #tab = "";
  #hasWork = false;
  #nextSave = 0;

  /** Returns whether there was saved work. If that cannot be read, it throws and is left alone. */
  async resume(tab: string): Promise<boolean> {
    const work = await loadWork(tab);
    if (work) {
      this.#goToMoment(work);
      this.#history.past = work.undo;
      this.#history.future = work.redo;
      this.#hasWork = true;
    }
    return work !== null;
  }

  saveAs(tab: string): void {
    this.#tab = tab;
    this.#save(false);
  }

  earlierWork(): Promise<[tab: string, time: number][]> {
    return listWork(this.#tab);
  }

  async openEarlierWork(tab: string): Promise<void> {
    const work = await loadWork(tab);
    if (work) this.#edit(() => this.#replace(restore(work.current)));
  }

  /** What a first visit shows. It is not the user's work, so it is not saved. */
  greet(soup: SoupOptions): void {
    this.#replace(
      universeOf(native.soup(soup.width, soup.height, soup.density, 1), { edges: "none" }),
    );
    this.#restartTimeline();
  }

  /** Goes up to `steps` generations on, unless it is still on its way, and reads the cells. */
  frame(view: Viewport, steps: bigint): Frame {
    const isJump = this.#target !== null;
    if (!isJump && steps > 0n) this.#aimAt(this.#universe.generation + steps);
    this.#advance(isJump ? MILLISECONDS_PER_FRAME_OF_A_JUMP : MILLISECONDS_PER_FRAME);

    const drawn = [this.#universe.generation, ...Object.values(view)].join();
    let squares = null;
    if (drawn !== this.#lastDrawn) {
      squares = this.#universe.view(new Uint8Array(view.width * view.height), view);
      this.#lastDrawn = drawn;
    }
    const frame = { status: this.status(), squares, problem: this.#problem };
    this.#problem = null;
    return transfer(frame, squares ? [squares.buffer] : []);
  }

  status(): Status {
    const { name, rule, edges, size, generation, population, bounds } = this.#universe;
    return {
      name,
      rule,
      edges,
      size,
      generation,
      population,
      bounds,
      comments: this.#universe.native.comments(),
      engine: this.#universe.native.engine(),
      target: this.#target,
      canUndo: this.#history.past.length > 0 || this.#hasRun(),
      canRedo: this.#history.future.length > 0,
    };
  }

  state(): State {
    return this.#moment().current;
  }

  stop(): void {
    this.#target = null;
    this.#save(false);
  }

  goTo(generation: bigint): void {
    this.endStroke();
    const first = this.#timeline.start.generation;
    if (generation < first) {
      throw new Error(
        `These cells were opened or edited at generation ${first}. Undo goes further back.`,
      );
    }
    if (generation < this.#universe.generation) {
      this.#replace(restore(this.#timeline.latestUpTo(generation)));
    }
    this.#aimAt(generation);
    this.#nextSave = 0;
  }

  /** Goes on or back by so many generations, but not back past the start. */
  stepBy(steps: bigint): void {
    const from = this.#target ?? this.#universe.generation;
    const first = this.#timeline.start.generation;
    this.goTo(from + steps < first && from > first ? first : from + steps);
  }

  reset(): void {
    this.goTo(this.#timeline.start.generation);
  }

  /** Returns the file's warnings. */
  open(source: string | Uint8Array, rule: string | undefined): string[] {
    const warnings: string[] = [];
    const onWarning = (warning: string) => warnings.push(warning);
    this.#edit(() => this.#replace(new Universe(source, { rule, onWarning })));
    return warnings;
  }

  /** Empties the universe, and keeps its rule and shape. */
  clearAll(): void {
    const { rule, edges, size } = this.#universe;
    this.#edit(() => this.#replace(new Universe(null, { rule, edges, size: size ?? undefined })));
  }

  /** A board takes the size of the soup. */
  soup({ width, height, density }: SoupOptions): void {
    const { rule, edges } = this.#universe;
    const soup = native.soup(width, height, density, Math.random() * 2 ** 32);
    this.#edit(() => this.#replace(universeOf(soup, { rule, edges })));
  }

  changeWorld({ rule, edges, size }: World): void {
    const isResized = size !== null && String(size) !== String(this.#universe.size);
    // A rule such as B3/S23:T30,30 names its own grid.
    const options = rule.includes(":")
      ? { rule }
      : { rule, edges, size: isResized ? size : undefined };
    this.#edit(() => this.#replace(new Universe(this.#universe, options)));
  }

  /** `cells` are an x and a y in turn. All up to `endStroke` are undone together. */
  paint(cells: bigint[], alive: boolean): void {
    this.#target = null;
    this.#beforeStroke ??= this.#moment();
    this.#lastDrawn = "";
    this.#universe.native.paint(BigInt64Array.from(cells), alive);
  }

  endStroke(): void {
    const before = this.#beforeStroke;
    this.#beforeStroke = null;
    if (before) this.#commit(before);
  }

  copy(box: Box): Clip {
    return using(universeOf(this.#universe.native.copy(corners(box))), clipOf);
  }

  clear(box: Box): void {
    this.#edit(() => this.#universe.native.clear_box(corners(box)));
  }

  transform(box: Box, how: Transform): Box {
    return this.#edit(() => this.#universe.native.transform(corners(box), how) as Box);
  }

  transformClip(clip: Clip, how: Transform): Clip {
    return transformed(clip, how);
  }

  stamp(x: bigint, y: bigint, text: string): void {
    this.#edit(() => this.#universe.stamp(x, y, text));
  }

  /** A run is undone first, back to the last edit. */
  undo(): void {
    this.endStroke();
    const here = this.#moment();
    const { past, future } = this.#history;
    const destination = this.#hasRun() ? { start: here.start, current: here.start } : past.at(-1);
    if (!destination) return;
    const isEdit = !this.#hasRun();
    this.#goToMoment(destination);
    if (isEdit) past.pop();
    future.push(here);
    this.#save(true);
  }

  redo(): void {
    this.endStroke();
    const here = this.#moment();
    const { past, future } = this.#history;
    const destination = future.at(-1);
    if (!destination) return;
    this.#goToMoment(destination);
    future.pop();
    const { file, rule } = destination.start;
    const isEdit = file !== here.start.file || rule !== here.start.rule;
    if (isEdit) past.push(here);
    this.#save(true);
  }

  #hasRun(): boolean {
    return this.#universe.generation !== this.#timeline.start.generation;
  }

  #aimAt(generation: bigint): void {
    this.#target = generation < LAST_GENERATION ? generation : LAST_GENERATION;
  }

  #advance(timeLimit: number): void {
    if (this.#target === null) return;
    this.endStroke();
    const began = performance.now();
    try {
      this.#universe.advance(this.#target - this.#universe.generation, { timeLimit });
      this.#timeline.afterStepping(this.#universe, performance.now() - began);
    } catch (error) {
      this.#problem = `The run has stopped: ${(error as Error).message}`;
      this.#target = null;
    }
    if (this.#universe.generation === this.#target) this.#target = null;
    if (this.#target === null && began >= this.#nextSave) this.#save(false);
  }

  /** If `change` throws, all is as it was. */
  #edit<T>(change: () => T): T {
    this.endStroke();
    const before = this.#moment();
    this.#target = null;
    this.#lastDrawn = "";
    try {
      const result = change();
      this.#commit(before);
      return result;
    } catch (error) {
      this.#goToMoment(before);
      throw error;
    }
  }

  #commit(before: Moment): void {
    this.#restartTimeline();
    this.#history.record(before);
    this.#hasWork = true;
    this.#save(true);
  }

  #restartTimeline(): void {
    this.#timeline = new Timeline(this.#universe.generation, capture(this.#universe));
  }

  #moment(): Moment {
    const { state: start } = this.#timeline.start;
    const isAtStart = !this.#hasRun() && !this.#beforeStroke;
    return { start, current: isAtStart ? start : capture(this.#universe) };
  }

  #goToMoment({ start, current }: Moment): void {
    const first = start === current ? null : using(restore(start), (cells) => cells.generation);
    this.#replace(restore(current));
    this.#timeline = new Timeline(first ?? this.#universe.generation, start);
  }

  #replace(universe: Universe): void {
    this.#universe.free();
    this.#universe = universe;
    this.#target = null;
    this.#lastDrawn = "";
  }

  #save(isEdit: boolean): void {
    if (!this.#hasWork) return;
    const began = performance.now();
    const work = async () =>
      saveWork(
        this.#tab,
        { ...this.#moment(), undo: this.#history.past, redo: this.#history.future },
        isEdit,
      );
    work().catch((error: Error) => {
      this.#problem = `A reload will lose this work, so save it as a file: ${error.message}`;
    });
    const saving = performance.now() - began;
    this.#nextSave = began + Math.max(MIN_MILLISECONDS_BETWEEN_SAVES, RUNNING_PER_SAVING * saving);
  }
}
