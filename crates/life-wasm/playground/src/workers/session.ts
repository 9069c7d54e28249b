// Runs, edits and saves the displayed pattern in a worker. The page's calls are handled one at a
// time, so each call advances for only a few milliseconds, which lets the next call stop the run.

import { transfer } from "comlink";

import type { Box } from "../../../js/api.js";
import type { Size } from "../boxes.js";
import { type Clip, clipboardText, type Transform, transformed } from "./clips.js";
import { Drawing } from "./drawing.js";
import type { Frame, Status, Viewport, World } from "./frame.js";
import { native, rethrowTrap, Universe, universeOf } from "./library.js";
import { isSame, type State } from "./state.js";
import { dropOldWork, type Entry, listWork, loadWork, saveWork } from "./storage.js";
import { Trails } from "./trails.js";

export interface SoupOptions {
  width: number;
  height: number;
  density: number;
}

/** Origin of the work that a tab restored: this tab, another tab, or none. */
export type Resumed = "own" | "other" | "none";

const LAST_GENERATION = 2n ** 64n - 1n;

/**
 * Time budget for advancing in each frame. The rest of a 60 Hz frame is left for reading the cells.
 */
const MILLISECONDS_PER_FRAME = 10;
const MILLISECONDS_PER_FRAME_OF_A_JUMP = 25;
const MIN_MILLISECONDS_BETWEEN_SAVES = 2000;

/** Minimum ratio of running time to saving time, which limits the overhead of autosave. */
const MIN_RUN_TO_SAVE_RATIO = 50;

function optionsFor({ rule, edges, size }: World) {
  // A rule with a suffix, such as B3/S23:T30,30, already specifies the size and edges.
  return rule.includes(":") ? { rule } : { rule, edges, size: size ?? undefined };
}

export class Session {
  readonly #drawing = new Drawing();
  #trails: Trails | null = null;
  #target: bigint | null = null;
  /**
   * True if the Step or Back button set the target. Further presses then move the target instead of
   * cancelling it.
   */
  #isStepping = false;
  /**
   * Generation and viewport of the last squares sent, used to skip unchanged frames. Cleared
   * whenever the cells change other than by advancing.
   */
  #lastDrawn = "";
  #problem: string | null = null;

  /**
   * Storage entry for this tab's work. A `time` of 0 marks an unedited copy of another tab's work.
   */
  #entry: Entry = { tab: "", time: 0, isDrawn: false };
  #isGreeting = true;
  #revision = 0;
  #nextSave = 0;

  /**
   * Loads the work saved for `tab`, or else another tab's latest work. If the record cannot be
   * read, throws and leaves it in storage.
   */
  async resume(tab: string | null): Promise<Resumed> {
    const entries = await listWork();
    const own = entries.find((entry) => entry.tab === tab);
    const source = own ?? entries[0];
    const work = source && (await loadWork(source.tab));
    if (!work) return "none";
    this.#drawing.goToMoment(work);
    this.#drawing.timeline.checkpoints = work.checkpoints ?? [];
    this.#drawing.history.past = work.undo;
    this.#drawing.history.future = work.redo;
    this.#revision = work.revision ?? 0;
    this.#isGreeting = false;
    if (own) this.#entry = own;
    return own ? "own" : "other";
  }

  saveAs(tab: string): void {
    if (tab !== this.#entry.tab) this.#entry = { tab, time: 0, isDrawn: false };
    this.#save();
    // Ignore errors here, because loading or saving already reports a storage failure.
    dropOldWork().catch(() => {});
  }

  /** Shows the random pattern for a first visit. It is not the user's work, so it is not saved. */
  greet({ width, height, density }: SoupOptions): void {
    this.#drawing.open(() => universeOf(native.soup(width, height, density, 1), { edges: "none" }));
    this.#drawing.history.past = [];
  }

  showTrails(areShown: boolean): void {
    this.#trails = areShown ? new Trails() : null;
    this.#lastDrawn = "";
  }

  /**
   * Advances for one frame's time budget, and returns the status and the visible cells. If no
   * earlier target is pending, the new target is `steps` generations ahead.
   */
  frame(view: Viewport, steps: bigint): Frame {
    const hasTarget = this.#target !== null;
    if (!hasTarget && steps > 0n) this.#setTarget(this.#drawing.universe.generation + steps);
    this.#advance(hasTarget ? MILLISECONDS_PER_FRAME_OF_A_JUMP : MILLISECONDS_PER_FRAME);

    const { universe } = this.#drawing;
    const drawn = [universe.generation, ...Object.values(view)].join();
    let squares = null;
    if (drawn !== this.#lastDrawn) {
      squares = universe.native.shades(view.x, view.y, view.width, view.height, view.zoom);
      this.#trails?.addTo(squares, view, universe.generation);
      this.#lastDrawn = drawn;
    }
    const frame = { status: this.status(), squares, problem: this.#problem };
    this.#problem = null;
    return transfer(frame, squares ? [squares.buffer] : []);
  }

  status(): Status {
    const { universe, selection, history, hasRun, opening } = this.#drawing;
    const { name, rule, edges, size, generation, population, bounds } = universe;
    return {
      name,
      rule,
      edges,
      size,
      generation,
      population,
      bounds,
      comments: universe.native.comments(),
      engine: universe.native.engine(),
      target: this.#target,
      selection: selection?.box ?? null,
      canUndo: history.past.length > 0 || hasRun,
      canRedo: history.future.length > 0,
      opening,
      revision: this.#revision,
      isGreeting: this.#isGreeting,
      hasDrawn: this.#entry.isDrawn,
    };
  }

  state(): State {
    return this.#drawing.moment().current;
  }

  stop(): void {
    this.#target = null;
    this.#save();
  }

  goTo(generation: bigint): void {
    this.endStroke();
    const drawing = this.#drawing;
    const first = drawing.timeline.start.generation;
    if (generation < first) {
      const cause = first === 0n ? "" : ", where they were opened or last edited";
      const canUndo = first > 0n && drawing.history.past.at(-1)?.opening === drawing.opening;
      const advice = canUndo ? " Undo goes further back." : "";
      throw new Error(`These cells start at generation ${first}${cause}.${advice}`);
    }
    if (generation < drawing.universe.generation) {
      drawing.rewind(generation);
      this.#invalidateFrame();
    }
    this.#setTarget(generation);
    if (this.#target === null) this.#save();
    else this.#nextSave = 0;
  }

  /**
   * Moves forwards or backwards by `steps` generations, but not before the start. If a jump or run
   * is in progress, stops it instead.
   */
  stepBy(steps: bigint): void {
    if (this.#target !== null && !this.#isStepping) return this.stop();
    const from = this.#target ?? this.#drawing.universe.generation;
    const first = this.#drawing.timeline.start.generation;
    this.goTo(from + steps < first && from > first ? first : from + steps);
    this.#isStepping = steps <= 1n;
  }

  reset(): void {
    this.goTo(this.#drawing.timeline.start.generation);
  }

  /** Replaces the pattern with `source`, and returns any warnings from parsing it. */
  open(source: string | Uint8Array, rule: string | undefined): string[] {
    const warnings: string[] = [];
    const onWarning = (warning: string) => warnings.push(warning);
    this.#open(() => new Universe(source, { rule, onWarning }));
    return warnings;
  }

  async openEarlierWork(tab: string): Promise<void> {
    const work = await loadWork(tab);
    if (!work) throw new Error("This work is no longer in the browser.");
    this.#change((drawing) => drawing.openWork(work), false);
  }

  /** Replaces the universe with an empty one. */
  clearAll(world: World): void {
    const options = optionsFor(world);
    this.#open(() => new Universe(null, options));
  }

  /**
   * Replaces the pattern with random cells. A bounded board keeps its size unless the random area
   * is larger. The rule is kept unless `typedRule` is given.
   */
  soup({ width, height, density }: SoupOptions, typedRule: string | undefined): void {
    const { rule: oldRule, edges, size: oldSize } = this.#drawing.universe;
    const size: Size | null = oldSize && [
      Math.max(oldSize[0], width),
      Math.max(oldSize[1], height),
    ];
    const options = optionsFor({ rule: typedRule ?? oldRule, edges, size });
    const seed = Math.random() * 2 ** 32;
    this.#open(() => universeOf(native.soup(width, height, density, seed), options));
  }

  changeWorld(world: World): void {
    const old = this.#drawing.universe;
    const isResized = String(world.size) !== String(old.size);
    const options = optionsFor(isResized ? world : { ...world, size: null });
    this.#change((drawing) => drawing.rebuild(() => new Universe(old, options)), false);
  }

  /** Returns whether an empty universe can be created with the rule, edges and size of `world`. */
  isPossible(world: World): boolean {
    try {
      new Universe(null, optionsFor(world)).free();
      return true;
    } catch (error) {
      rethrowTrap(error);
      return false;
    }
  }

  paint(cells: bigint[], alive: boolean): void {
    this.#target = null;
    this.#invalidateFrame();
    this.#drawing.paint(cells, alive);
  }

  endStroke(): void {
    if (this.#drawing.endStroke()) this.#noteChange(true);
  }

  select(box: Box | null): void {
    this.endStroke();
    this.#drawing.select(box);
  }

  selected(): { clip: Clip; box: Box } | null {
    return this.#drawing.selected();
  }

  /** Returns the selected cells, both as a clip and as a pattern file with the current rule. */
  copy(): { clip: Clip; rule: string; text: string } {
    const clip = this.#drawing.selected()?.clip;
    if (!clip) throw new Error("There are no live cells in the selection.");
    const { universe } = this.#drawing;
    return { clip, rule: universe.rule, text: clipboardText(clip, universe) };
  }

  deleteSelection(): void {
    this.#change((drawing) => drawing.deleteSelection(), true);
  }

  transformSelection(how: Transform): void {
    this.#change((drawing) => drawing.transformSelection(how), true);
  }

  moveSelection(to: Box): void {
    this.#change((drawing) => drawing.moveSelection(to), true);
  }

  transformClip(clip: Clip, how: Transform): Clip {
    return transformed(clip.cells, how);
  }

  /**
   * Adds `cells` at `box`. They become a floating selection if `staySelected` is true, and are
   * otherwise anchored immediately.
   */
  place(cells: string, box: Box, staySelected: boolean): void {
    this.#change((drawing) => {
      const hasChanged = drawing.place(cells, box);
      if (!staySelected) drawing.select(null);
      return hasChanged;
    }, true);
  }

  undo(): void {
    this.#change((drawing) => drawing.undo(), false);
  }

  redo(): void {
    this.#change((drawing) => drawing.redo(), false);
  }

  #open(make: () => Universe): void {
    this.#change((drawing) => drawing.open(make), false);
  }

  #change(edit: (drawing: Drawing) => boolean, isByHand: boolean): void {
    this.endStroke();
    this.#target = null;
    this.#invalidateFrame();
    const { opening } = this.#drawing;
    if (!edit(this.#drawing)) return;
    if (this.#drawing.opening !== opening) this.#archive(opening);
    this.#noteChange(isByHand);
  }

  /**
   * Saves a pattern that has just been left as its own record, if it was edited. The undo history
   * is not enough, because an edit after Undo discards everything that could be redone.
   */
  #archive(opening: number): void {
    const undo = this.#drawing.history.momentsOf(opening);
    const latest = undo.pop();
    if (!latest || undo.every(({ start }) => isSame(start, latest.start))) return;
    // A new tab resumes the newest record, which must remain this tab's own.
    const entry = { tab: `pattern-${opening}`, time: Date.now() - 1, isDrawn: this.#entry.isDrawn };
    saveWork(entry, { ...latest, undo, redo: [] }).catch((error) => this.#reportSaveError(error));
  }

  #reportSaveError(error: unknown): void {
    rethrowTrap(error);
    const { message } = error as Error;
    this.#problem ??= `A reload will lose this work, so save it as a file: ${message}`;
  }

  #noteChange(isByHand: boolean): void {
    const { tab, isDrawn } = this.#entry;
    this.#entry = { tab, time: Date.now(), isDrawn: isDrawn || isByHand };
    this.#revision++;
    this.#isGreeting = false;
    this.#save();
  }

  #invalidateFrame(): void {
    this.#lastDrawn = "";
    this.#trails?.forget();
  }

  #setTarget(generation: bigint): void {
    const target = generation < LAST_GENERATION ? generation : LAST_GENERATION;
    // Clear a target that is already reached. The page treats any target as a run in progress, so
    // after Reset the Run button would otherwise act as Pause.
    this.#target = target === this.#drawing.universe.generation ? null : target;
    this.#isStepping = false;
  }

  #advance(timeLimit: number): void {
    if (this.#target === null) return;
    this.endStroke();
    const { universe, timeline } = this.#drawing;
    if (this.#target !== universe.generation) this.#drawing.anchorSelection();
    const began = performance.now();
    try {
      universe.advance(this.#target - universe.generation, { timeLimit });
      timeline.afterStepping(universe, performance.now() - began);
    } catch (error) {
      rethrowTrap(error);
      this.#problem = `The run has stopped: ${(error as Error).message}`;
      this.#target = null;
    }
    if (universe.generation === this.#target) this.#target = null;
    if (began >= this.#nextSave) this.#save();
  }

  #save(): void {
    if (this.#isGreeting) return;
    const began = performance.now();
    const report = (error: unknown) => this.#reportSaveError(error);
    try {
      const { past, future } = this.#drawing.history;
      const checkpoints = this.#drawing.timeline.latestBefore(this.#drawing.universe.generation);
      const work = { ...this.#drawing.moment(), undo: past, redo: future, checkpoints };
      saveWork(this.#entry, { ...work, revision: this.#revision }).catch(report);
    } catch (error) {
      report(error);
    }
    const saving = performance.now() - began;
    this.#nextSave =
      began + Math.max(MIN_MILLISECONDS_BETWEEN_SAVES, MIN_RUN_TO_SAVE_RATIO * saving);
  }
}
