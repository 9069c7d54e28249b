import * as native from "./native.js";
import type { Box, Census, Edges, Info } from "./results.js";
import { withJson } from "./results.js";
import * as values from "./values.js";
import type { Board, Integer, Row } from "./values.js";

/**
 * A name such as "acorn" or "pond", a soup such as "soup:C1:k_life17", an apgcode, the text or the
 * bytes of a pattern file, a board or its rows, or another universe.
 */
export type Source = string | Uint8Array | Board | Row[] | Universe;

export type Format = "rle" | "mc" | "cells" | "life105" | "life106" | "json" | "csv" | "apgcode";

export interface UniverseOptions {
  /** Such as "B36/S23", in place of the source's. */
  rule?: string | undefined;
  /** "none" is the unbounded plane. */
  edges?: Edges | undefined;
  /** A width and a height, to centre the cells on a board. */
  size?: readonly [number, number] | undefined;
  /** Such as "hashlife". The default is "auto". */
  engine?: string | undefined;
  /** The most bytes that the engine may hold. The default is 1 GiB, and the most is 2 GiB. */
  maxMemory?: number | undefined;
  /** Gets each warning about a file, such as a rule that it cannot hold. By default they are logged. */
  onWarning?: ((message: string) => void) | undefined;
}

export interface View {
  /** The top left square. With a zoom, it holds the cells from `x * 2 ** zoom` on. */
  x: Integer;
  y: Integer;
  width: number;
  height: number;
  /** A square is `2 ** zoom` cells a side. The default is 0. */
  zoom?: number;
}

export interface FillOptions {
  /** The share of live cells. The default is 0.5. */
  density?: number;
  /** A seed gives the cells of `life run --soup`, on any machine. By default it is a new one. */
  seed?: Integer;
  /** The default is the whole board. The plane needs one. */
  window?: values.Window;
}

/** A list of more would fill JavaScript's heap, which ends the program. */
const MAX_LISTED_CELLS = 10_000_000n;

/** What the caller gives in place of the source's own settings. */
type Overrides = [
  rule: string | undefined,
  size: Uint32Array | undefined,
  edges: string | undefined,
];

/** A longer string is the text of a file. It goes as bytes, whose number is checked first. */
const MAX_STRING_LENGTH = 4096;

/** A board or the unbounded plane, with its cells, rule and generation. */
export class Universe {
  #native: native.Universe | null;
  readonly #onWarning: (message: string) => void;
  readonly #settings: readonly [engine: string, maxMemory: number | undefined];

  /** With no source it is empty. */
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
    values.noOthers(others);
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

  /** The name that the source gave. */
  get name(): string | null {
    return this.native.name() ?? null;
  }

  /** Such as "B3/S23". Setting it keeps the cells and the generation. */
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

  /** The width and the height, or null on the plane. */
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

  /** The box around the live cells, if there are any. */
  get bounds(): Box | null {
    return withJson(this.native.bounds() as Box | null);
  }

  /**
   * Goes so many generations on. With a `timeLimit` in milliseconds it may stop short. Then, as
   * after an error, the cells are those of `generation`.
   */
  advance(generations: Integer = 1, options: { timeLimit?: number } = {}): void {
    const { timeLimit = Infinity, ...others } = options;
    values.noOthers(others);
    this.native.advance(values.integer(generations, "generations"), values.milliseconds(timeLimit));
  }

  /** Whether the cell in column `x` and row `y` is alive. */
  get(x: Integer, y: Integer): boolean {
    return this.native.get(...point(x, y));
  }

  set(x: Integer, y: Integer, alive = true): void {
    this.native.set(...point(x, y), Boolean(alive));
  }

  /** Replaces the rectangle whose top left is (x, y) with a board, dead cells too. */
  write(x: Integer, y: Integer, board: Board | values.Row[]): void {
    const flat = Array.isArray(board) ? values.flattened(board) : board;
    this.native.write(...point(x, y), ...values.board(flat));
  }

  /** Adds the live cells of any source, with its top left at (x, y). On a torus they wrap. */
  stamp(x: Integer, y: Integer, source: Source): void {
    this.native.stamp(...point(x, y), this.#read(source, [this.rule, undefined, "none"]));
  }

  /** Removes all cells, and goes back to generation 0. */
  clear(): void {
    this.native.clear();
  }

  /** Replaces the cells of the board, or of a window, with a random soup. */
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
    values.noOthers(others);
    this.native.fill_random(
      window && values.corners(window),
      density,
      values.integer(seed, "seed"),
    );
  }

  /**
   * A copy that is turned clockwise. A board turns as a whole. On the plane, the top left of
   * `bounds` stays. The rule stays too.
   */
  rotated(quarterTurns: Integer = 1): Universe {
    const turns = values.coordinate(quarterTurns, "quarterTurns");
    return this.#turned("rotate", Number(BigInt.asUintN(2, turns)));
  }

  /** A copy that is mirrored within the board, or on the plane within `bounds`. */
  flippedLeftRight(): Universe {
    return this.#turned("flip-left-right", 1);
  }

  /** A copy that is mirrored within the board, or on the plane within `bounds`. */
  flippedTopBottom(): Universe {
    return this.#turned("flip-top-bottom", 1);
  }

  /** Whether both have the same rule, size, edges and cells, in any generation. */
  equals(other: Universe): boolean {
    return other instanceof Universe && this.native.equals(other.native);
  }

  /** The live cells, in reading order. There may be ten million. */
  cells(): [x: bigint, y: bigint][] {
    const length = Number(values.integer(this.population, "the population", 0n, MAX_LISTED_CELLS));
    const coordinates = this.native.coordinates();
    return Array.from({ length }, (_, cell) => [
      coordinates[2 * cell]!,
      coordinates[2 * cell + 1]!,
    ]);
  }

  /** Fills `cells` with a byte for each square, row after row: 1 if any of its cells is alive. */
  view<Cells extends Uint8Array>(cells: Cells, view: View): Cells {
    const { x, y, width, height, zoom = 0, ...others } = view;
    values.noOthers(others);
    const [, ...size] = values.board({ cells, width, height });
    this.native.view(cells, ...point(x, y), ...size, Number(values.integer(zoom, "zoom", 0n, 63n)));
    return cells;
  }

  /** The text of a pattern file. */
  toText(format: Format = "rle"): string {
    const warnings = this.native.text(values.text(format, "format"));
    const text = warnings.pop() ?? "";
    warnings.forEach((warning) => this.#onWarning(warning));
    return text;
  }

  /** Says what the cells will do. It runs a copy, for at most `timeLimit` milliseconds. */
  info(options: { maxGenerations?: Integer; timeLimit?: number } = {}): Info {
    const { maxGenerations, timeLimit = Infinity, ...others } = options;
    values.noOthers(others);
    const info = this.native.info(limit(maxGenerations), values.milliseconds(timeLimit)) as Info;
    return withJson({ ...info, name: this.name });
  }

  /** Counts the objects that the cells settle into, on the plane. It runs a copy. */
  census(options: { maxGenerations?: Integer } = {}): Census {
    const { maxGenerations, ...others } = options;
    values.noOthers(others);
    return withJson(this.native.census(limit(maxGenerations)) as Census);
  }

  /** Gives the memory back now, which the garbage collector may do late. No call may follow. */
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
