// The `Universe` class, which validates arguments and forwards them to the WebAssembly module.

import * as native from "./native.js";
import type { Box, Census, Edges, Info } from "./results.js";
import { withJson } from "./results.js";
import * as values from "./values.js";
import type { Board, Integer, Row } from "./values.js";

/**
 * A pattern to load: a name such as "acorn" or "pond", a seeded random pattern (soup) such as
 * "soup:C1:k_life17", an object identifier (apgcode) such as "xq4_153", the text or bytes of a
 * pattern file, a board, an array of rows, or another universe.
 */
export type Source = string | Uint8Array | Board | Row[] | Universe;

export type Format = "rle" | "mc" | "cells" | "life105" | "life106" | "json" | "csv" | "apgcode";

export interface UniverseOptions {
  /** The rule, such as "B36/S23". Overrides the source's rule. */
  rule?: string | undefined;
  /**
   * Boundary condition: "dead" for a bounded board, "wrap" for a torus, or "none" for the unbounded
   * plane.
   */
  edges?: Edges | undefined;
  /** Width and height of the board, in cells. The pattern is centred on the board. */
  size?: readonly [number, number] | undefined;
  /** Name of the engine, such as "hashlife". The default is "auto". */
  engine?: string | undefined;
  /** Memory limit for the engine, in bytes. The default is 1 GiB, and the maximum is 2 GiB. */
  maxMemory?: number | undefined;
  /**
   * Callback for warnings about reading or writing a file, for example when the format cannot store
   * the rule. The default is `console.warn`.
   */
  onWarning?: ((message: string) => void) | undefined;
}

export interface View {
  /**
   * Column of the view's top left square, counted in squares. That square starts at cell column
   * `x * 2 ** zoom`, and likewise for `y`.
   */
  x: Integer;
  y: Integer;
  width: number;
  height: number;
  /** Zoom-out level: each square covers `2 ** zoom` by `2 ** zoom` cells. The default is 0. */
  zoom?: number;
}

export interface FillOptions {
  /** Probability that each cell is alive. The default is 0.5. */
  density?: number;
  /**
   * Random seed. A given seed produces the same cells as `life run --soup`, on any machine. By
   * default, a new seed is chosen for each call.
   */
  seed?: Integer;
  /** Rectangle to fill. Defaults to the whole board, and is required on the unbounded plane. */
  window?: values.Window;
}

/**
 * Maximum number of cells that `cells()` returns. A longer array could exhaust the JavaScript heap,
 * which would terminate the program.
 */
const MAX_LISTED_CELLS = 10_000_000n;

/** Options from the caller that override the source's own settings. */
type Overrides = [
  rule: string | undefined,
  size: Uint32Array | undefined,
  edges: string | undefined,
];

/**
 * Maximum length of a source that is passed to the module as a string. A longer string must be the
 * text of a file, and is passed as bytes so that its size is checked before it is copied.
 */
const MAX_STRING_LENGTH = 4096;

/** A board or the unbounded plane, with its cells, rule and generation. */
export class Universe {
  #native: native.Universe | null;
  readonly #onWarning: (message: string) => void;
  readonly #settings: readonly [engine: string, maxMemory: number | undefined];

  /** Creates a universe from `source`, or an empty universe if `source` is null or omitted. */
  constructor(source?: Source | null, options: UniverseOptions = {}) {
    const {
      rule,
      edges,
      size,
      engine = "auto",
      maxMemory,
      onWarning = console.warn,
      ...others
    } = options;
    values.rejectUnknownOptions(others);
    if (size !== undefined && size?.length !== 2) {
      throw new TypeError("size is a width and a height, such as [640, 480]");
    }
    const overrides: Overrides = [
      values.text(rule, "rule"),
      size && Uint32Array.of(values.side(size[0], "the width"), values.side(size[1], "the height")),
      values.text(edges, "edges"),
    ];
    this.#settings = [
      values.text(engine, "engine"),
      maxMemory === undefined
        ? undefined
        : Number(values.integer(maxMemory, "maxMemory", 0n, 2n ** 31n)),
    ];
    this.#onWarning = onWarning;
    const cells = this.#read(source, overrides);
    this.#native = new native.Universe(cells, ...overrides, ...this.#settings);
  }

  /**
   * Creates a universe from the x and y of each live cell. This is the inverse of `cells`. The
   * cells keep their coordinates, so with a `size` they must all be on the board.
   */
  static fromCells(
    points: readonly (readonly [x: Integer, y: Integer])[],
    options: UniverseOptions = {},
  ): Universe {
    const coordinates = values.points(points);
    const universe = new Universe(null, options);
    try {
      universe.native.load_coordinates(new Uint8Array(coordinates.buffer));
    } catch (error) {
      universe.free();
      throw error;
    }
    return universe;
  }

  /** @internal */
  get native(): native.Universe {
    if (!this.#native) throw new Error("this universe has been freed");
    return this.#native;
  }

  /** The pattern's name, or null if the source did not specify one. */
  get name(): string | null {
    return this.native.name() ?? null;
  }

  /** The rule, such as "B3/S23". Setting the rule preserves the cells and the generation count. */
  get rule(): string {
    return this.native.rule();
  }

  set rule(rule: string) {
    const overrides: Overrides = [values.text(rule, "rule"), undefined, undefined];
    const changed = new native.Universe(this.native.to_source(), ...overrides, ...this.#settings);
    this.free();
    this.#native = changed;
  }

  get edges(): Edges {
    return this.native.edges() as Edges;
  }

  /** The board's width and height in cells, or null on the unbounded plane. */
  get size(): [number, number] | null {
    const size = this.native.size();
    return size ? ([...size] as [number, number]) : null;
  }

  get generation(): bigint {
    return this.native.generation();
  }

  /** The number of live cells. */
  get population(): bigint {
    return this.native.population();
  }

  /** The bounding box of the live cells, or null if there are none. */
  get bounds(): Box | null {
    return withJson(this.native.bounds() as Box | null);
  }

  /**
   * Advances the universe by `generations`, stopping early if `timeLimit` milliseconds elapse.
   * After a timeout or an error, the universe is still valid, and the `generation` property gives
   * the generation reached.
   */
  advance(generations: Integer = 1, options: { timeLimit?: number } = {}): void {
    const { timeLimit = Infinity, ...others } = options;
    values.rejectUnknownOptions(others);
    this.native.advance(values.integer(generations, "generations"), values.milliseconds(timeLimit));
  }

  /** Returns whether the cell in column `x` and row `y` is alive. */
  get(x: Integer, y: Integer): boolean {
    return this.native.get(...point(x, y));
  }

  set(x: Integer, y: Integer, alive = true): void {
    this.native.set(...point(x, y), Boolean(alive));
  }

  /**
   * Overwrites the rectangle whose top left corner is (x, y) with `board`, including its dead
   * cells.
   */
  write(x: Integer, y: Integer, board: Board | values.Row[]): void {
    const flat = Array.isArray(board) ? values.flattened(board) : board;
    this.native.write(...point(x, y), ...values.board(flat));
  }

  /**
   * Adds the live cells of `source`, placing its top left corner at (x, y). On a torus, cells
   * beyond an edge wrap around.
   */
  stamp(x: Integer, y: Integer, source: Source): void {
    this.native.stamp(...point(x, y), this.#read(source, [this.rule, undefined, "none"]));
  }

  /** Removes all live cells and resets the generation count to 0. */
  clear(): void {
    this.native.clear();
  }

  /** Replaces the cells of the whole board, or of `options.window`, with random cells. */
  fillRandom(options: FillOptions = {}): void {
    if (typeof options !== "object") {
      throw new TypeError("fillRandom takes options, as in fillRandom({ density: 0.3 })");
    }
    const {
      density = 0.5,
      seed = Math.floor(Math.random() * 2 ** 53),
      window,
      ...others
    } = options;
    values.rejectUnknownOptions(others);
    this.native.fill_random(
      window && values.corners(window),
      density,
      values.integer(seed, "seed"),
    );
  }

  /**
   * Returns a copy rotated clockwise by `quarterTurns` × 90°. A bounded board is rotated as a
   * whole. On the unbounded plane, the top left corner of `bounds` stays in place. The rule is not
   * rotated.
   */
  rotated(quarterTurns: Integer = 1): Universe {
    const turns = values.coordinate(quarterTurns, "quarterTurns");
    return this.#turned("rotate", Number(BigInt.asUintN(2, turns)));
  }

  /**
   * Returns a copy mirrored left to right within the board, or within `bounds` on the unbounded
   * plane.
   */
  flippedLeftRight(): Universe {
    return this.#turned("flip-left-right", 1);
  }

  /**
   * Returns a copy mirrored top to bottom within the board, or within `bounds` on the unbounded
   * plane.
   */
  flippedTopBottom(): Universe {
    return this.#turned("flip-top-bottom", 1);
  }

  /**
   * Returns whether both universes have the same rule, size, edges and cells. The generation count
   * is ignored.
   */
  equals(other: Universe): boolean {
    return other instanceof Universe && this.native.equals(other.native);
  }

  /**
   * Returns the coordinates of the live cells in row-major order. Throws a `RangeError` if there
   * are more than ten million.
   */
  cells(): [x: bigint, y: bigint][] {
    const length = Number(values.integer(this.population, "the population", 0n, MAX_LISTED_CELLS));
    const coordinates = this.native.coordinates();
    return Array.from({ length }, (_, cell) => [
      coordinates[2 * cell]!,
      coordinates[2 * cell + 1]!,
    ]);
  }

  /**
   * Reads a rectangular view into `cells` and returns that array. Each byte, in row-major order,
   * represents one square of `2 ** zoom` by `2 ** zoom` cells, and is 1 if any of them is alive.
   */
  view<Cells extends Uint8Array>(cells: Cells, view: View): Cells {
    const { x, y, width, height, zoom = 0, ...others } = view;
    values.rejectUnknownOptions(others);
    const [, ...size] = values.board({ cells, width, height });
    this.native.view(cells, ...point(x, y), ...size, Number(values.integer(zoom, "zoom", 0n, 63n)));
    return cells;
  }

  /** Returns the pattern as the text of a file in the given format. */
  toText(format: Format = "rle"): string {
    const warnings = this.native.text(values.text(format, "format"));
    const text = warnings.pop() ?? "";
    warnings.forEach((warning) => this.#onWarning(warning));
    return text;
  }

  /**
   * Analyses the pattern's long-term behaviour, such as its period, speed or growth, by running a
   * copy for at most `timeLimit` milliseconds.
   */
  info(options: { maxGenerations?: Integer; timeLimit?: number } = {}): Info {
    const { maxGenerations, timeLimit = Infinity, ...others } = options;
    values.rejectUnknownOptions(others);
    const info = this.native.info(limit(maxGenerations), values.milliseconds(timeLimit)) as Info;
    return withJson({ ...info, name: this.name });
  }

  /**
   * Runs a copy of the pattern until it stabilises, and counts the resulting objects by kind.
   * Requires the unbounded plane.
   */
  census(options: { maxGenerations?: Integer } = {}): Census {
    const { maxGenerations, ...others } = options;
    values.rejectUnknownOptions(others);
    return withJson(this.native.census(limit(maxGenerations)) as Census);
  }

  /**
   * Frees the universe's WebAssembly memory immediately, without waiting for the garbage collector.
   * The universe must not be used afterwards.
   */
  free(): void {
    this.#native?.free();
    this.#native = null;
  }

  #turned(turn: string, times: number): Universe {
    const [engine, maxMemory] = this.#settings;
    const cells = this.native.turned(turn, times) as unknown as Source;
    return new Universe(cells, { engine, maxMemory, onWarning: this.#onWarning });
  }

  #read(source: Source | null | undefined, overrides: Overrides): native.Source {
    const cells = read(source, overrides);
    if (!(source instanceof Universe || source instanceof native.Source)) {
      cells.warnings().forEach((warning) => this.#onWarning(warning));
    }
    return cells;
  }
}

function read(source: Source | null | undefined, overrides: Overrides): native.Source {
  if (source === undefined || source === null) {
    return native.Source.empty();
  }
  if (source instanceof native.Source) {
    return source;
  }
  if (source instanceof Universe) {
    return source.native.to_source();
  }
  if (typeof source === "string") {
    if (source.length > MAX_STRING_LENGTH) return read(new TextEncoder().encode(source), overrides);
    return native.Source.of(source, ...overrides);
  }
  if (Array.isArray(source)) {
    return read(values.flattened(source), overrides);
  }
  if (typeof source === "object" && "cells" in source) {
    return native.Source.board(...values.board(source));
  }
  if (!ArrayBuffer.isView(source)) {
    throw new TypeError(
      "a source is a string, a Uint8Array, a universe, rows or a board { cells, width, height }; " +
        "options come second, as in new Universe(null, { size })",
    );
  }
  return native.Source.read(values.bytes(source, "a file"), ...overrides);
}

function point(x: Integer, y: Integer): [bigint, bigint] {
  return [values.coordinate(x, "x"), values.coordinate(y, "y")];
}

function limit(maxGenerations: Integer | undefined): bigint | undefined {
  return maxGenerations === undefined
    ? undefined
    : values.integer(maxGenerations, "maxGenerations");
}
