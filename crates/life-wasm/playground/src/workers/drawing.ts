// The editable document: a universe with its selection and undo history.

import type { Box } from "../../../js/api.js";
import { corners, movedOnto, rotated } from "../boxes.js";
import { type Clip, clipFrom, copyOf, type Transform, transformed } from "./clips.js";
import { History } from "./history.js";
import { rethrowTrap, Universe, using } from "./library.js";
import { capture, type Floating, isSame, type Moment, restore, type Selection } from "./state.js";
import type { Work } from "./storage.js";
import { Timeline } from "./timeline.js";

/**
 * An editable pattern. Editing methods that return a boolean return whether the cells, the rule or
 * the board changed.
 */
export class Drawing {
  universe = new Universe();
  timeline = new Timeline(0n, capture(this.universe));
  readonly history = new History();
  selection: Selection | null = null;
  opening = 0;
  #beforeStroke: Moment | null = null;

  get hasRun(): boolean {
    return this.universe.generation !== this.timeline.start.generation;
  }

  moment(): Moment {
    const { state: start } = this.timeline.start;
    const isAtStart = !this.hasRun && !this.#beforeStroke;
    const current = isAtStart ? start : capture(this.universe);
    return { start, current, selection: this.selection, opening: this.opening };
  }

  goToMoment({ start, current, selection = null, opening = 0 }: Moment): void {
    const first = start === current ? null : using(restore(start), (cells) => cells.generation);
    this.#replace(restore(current));
    this.timeline = new Timeline(first ?? this.universe.generation, start);
    this.selection = selection;
    this.opening = opening;
  }

  /** Restores the latest checkpoint at or before `generation`. */
  rewind(generation: bigint): void {
    // Anchor any floating selection, because its saved background is only valid for the current
    // generation.
    this.anchorSelection();
    this.#replace(restore(this.timeline.latestUpTo(generation)));
  }

  /** Replaces the pattern with a newly opened one, created by `make`. */
  open(make: () => Universe): boolean {
    return this.#edit(() => {
      this.#replace(make());
      this.selection = null;
      this.opening = Date.now();
    });
  }

  /**
   * Opens saved work with its undo history. The current pattern is added to the undo stack just
   * before that history.
   */
  openWork({ undo, redo, checkpoints = [], ...moment }: Work): boolean {
    const before = this.moment();
    this.goToMoment(moment);
    this.timeline.checkpoints = checkpoints;
    for (const earlier of [before, ...undo]) this.history.record(earlier);
    this.history.future = redo;
    return true;
  }

  /** Replaces the universe with one that has the same cells but may have another rule or board. */
  rebuild(make: () => Universe): boolean {
    return this.#edit(() => {
      this.#replace(make());
      this.selection = null;
    });
  }

  /**
   * Sets cells, given as interleaved x and y coordinates, to `alive`. All calls up to the next
   * `endStroke` form one undo step.
   */
  paint(cells: bigint[], alive: boolean): void {
    this.anchorSelection();
    this.#beforeStroke ??= this.moment();
    this.universe.native.paint(BigInt64Array.from(cells), alive);
  }

  endStroke(): boolean {
    const before = this.#beforeStroke;
    this.#beforeStroke = null;
    return before !== null && this.#commit(before);
  }

  select(box: Box | null): void {
    this.selection = box && { box, floating: null };
  }

  anchorSelection(): void {
    if (this.selection?.floating) this.select(this.selection.box);
  }

  /**
   * Returns the selected cells and their bounding box. For a floating selection, the background
   * cells beneath it are excluded.
   */
  selected(): { clip: Clip; box: Box } | null {
    if (!this.selection) return null;
    const { box, floating } = this.selection;
    return floating ? { clip: clipFrom(floating.cells), box } : copyOf(this.universe, box);
  }

  deleteSelection(): boolean {
    const { selection } = this;
    if (!selection) return false;
    return this.#edit(() => {
      if (selection.floating) this.#replace(restore(selection.floating.ground));
      else this.universe.native.clear_box(corners(selection.box));
      this.select(null);
    });
  }

  transformSelection(how: Transform): boolean {
    return this.#edit(() => {
      const { ground, cells, home } = this.#lift();
      const turned = transformed(cells, how).cells;
      this.#float({ ground, cells: turned, home: how === "rotate" ? rotated(home) : home });
    });
  }

  /** Moves the selected cells so that `home` becomes their bounding box. */
  moveSelection(home: Box): boolean {
    return this.#edit(() => this.#float({ ...this.#lift(), home }));
  }

  /** Adds `cells` at `home` as a floating selection. */
  place(cells: string, home: Box): boolean {
    return this.#edit(() => this.#float({ ground: capture(this.universe), cells, home }));
  }

  /** Undoes the last edit. If the simulation has run since that edit, only undoes the run. */
  undo(): boolean {
    const here = this.moment();
    const { past, future } = this.history;
    const isEdit = !this.hasRun;
    const destination = isEdit ? past.at(-1) : { ...here, current: here.start };
    if (!destination) return false;
    this.goToMoment(destination);
    if (isEdit) past.pop();
    else this.anchorSelection();
    future.push(here);
    return true;
  }

  redo(): boolean {
    const here = this.moment();
    const { past, future } = this.history;
    const destination = future.at(-1);
    if (!destination) return false;
    this.goToMoment(destination);
    future.pop();
    if (!isSame(destination.start, here.start)) past.push(here);
    return true;
  }

  #lift(): Floating {
    if (this.selection?.floating) return this.selection.floating;
    const selected = this.selected();
    if (!selected) throw new Error("There are no live cells in the selection.");
    this.universe.native.clear_box(corners(selected.box));
    return { ground: capture(this.universe), cells: selected.clip.cells, home: selected.box };
  }

  #float(floating: Floating): void {
    const box = movedOnto(this.universe.size, floating.home);
    if (!box) {
      const { width, height } = floating.home;
      throw new Error(`These cells would be ${width}×${height}, which does not fit the board.`);
    }
    this.#replace(restore(floating.ground));
    this.universe.stamp(box.x, box.y, floating.cells);
    this.selection = { box, floating };
  }

  /** Applies `change` as one undo step. If `change` throws, restores the previous state. */
  #edit(change: () => void): boolean {
    const before = this.moment();
    try {
      change();
      return this.#commit(before);
    } catch (error) {
      rethrowTrap(error);
      this.goToMoment(before);
      throw error;
    }
  }

  #commit(before: Moment): boolean {
    const after = capture(this.universe);
    if (isSame(after, before.current)) return false;
    this.timeline = new Timeline(this.universe.generation, after);
    this.history.record(before);
    return true;
  }

  #replace(universe: Universe): void {
    this.universe.free();
    this.universe = universe;
  }
}
