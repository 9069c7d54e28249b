// Validates JavaScript arguments, because WebAssembly would silently wrap or round an invalid
// number.

/** An integer. Values of magnitude 2^53 or more must be bigints. */
export type Integer = number | bigint;

/** A rectangular board whose cells are 0 (dead) or 1 (alive), in row-major order. */
export interface Board {
  cells: Uint8Array;
  width: number;
  height: number;
}

/** One row of a board that is given as an array of rows. */
export type Row = number[] | boolean[] | Uint8Array;

/** A rectangle of cells, such as a universe's `bounds`. */
export interface Window {
  x: Integer;
  y: Integer;
  width: Integer;
  height: Integer;
}

const MAX_COUNT = 2n ** 64n - 1n;
const MAX_COORDINATE = 2n ** 62n;
const MAX_SIDE = 2n ** 31n - 1n;

/**
 * Maximum length of an input array, in bytes. Inputs are copied into the WebAssembly module's
 * 32-bit address space.
 */
export const MAX_BYTES = 2 ** 30;

export function integer(value: Integer, name: string, least = 0n, most = MAX_COUNT): bigint {
  if (typeof value !== "bigint" && !Number.isSafeInteger(value)) {
    throw new TypeError(
      `${name} must be a whole number, and a bigint past 2^53, not ${String(value)}`,
    );
  }
  const exact = BigInt(value);
  if (exact < least || exact > most) {
    throw new RangeError(`${name} must be from ${least} to ${most}, not ${exact}`);
  }
  return exact;
}

export function coordinate(value: Integer, name: string): bigint {
  return integer(value, name, -MAX_COORDINATE, MAX_COORDINATE);
}

/**
 * Validates the points and returns their coordinates, interleaved as x0, y0, x1, y1, and so on.
 * @internal
 */
export function points(pairs: Iterable<readonly [Integer, Integer]>): BigInt64Array {
  const list = [...pairs];
  const coordinates = new BigInt64Array(2 * list.length);
  for (const [index, pair] of list.entries()) {
    if (pair?.length !== 2) throw new TypeError(`point ${index} must be an x and a y`);
    coordinates[2 * index] = coordinate(pair[0], `x of point ${index}`);
    coordinates[2 * index + 1] = coordinate(pair[1], `y of point ${index}`);
  }
  return coordinates;
}

export function side(value: Integer, name: string): number {
  return Number(integer(value, name, 0n, MAX_SIDE));
}

/**
 * Validates a rectangle and returns its inclusive corners as `[left, top, right, bottom]`.
 * @internal
 */
export function corners({ x, y, width, height }: Window): BigInt64Array {
  const left = coordinate(x, "x");
  const top = coordinate(y, "y");
  const right = coordinate(left + integer(width, "width", 1n) - 1n, "the right edge");
  const bottom = coordinate(top + integer(height, "height", 1n) - 1n, "the bottom edge");
  return BigInt64Array.of(left, top, right, bottom);
}

export function text<T extends string | undefined>(value: T, name: string): T {
  if (value !== undefined && typeof value !== "string") {
    throw new TypeError(`${name} must be a string, not ${String(value)}`);
  }
  return value;
}

export function milliseconds(value: number): number {
  if (typeof value !== "number" || !(value >= 0)) {
    throw new RangeError(`timeLimit must be a number of milliseconds, not ${String(value)}`);
  }
  return value;
}

export function bytes(value: Uint8Array, name: string): Uint8Array {
  // `instanceof` would reject an array from another realm, such as an iframe or a test runner's
  // sandbox.
  const kind = Object.prototype.toString.call(value);
  if (kind !== "[object Uint8Array]" && kind !== "[object Uint8ClampedArray]") {
    throw new TypeError(`${name} must be a Uint8Array`);
  }
  if (value.length > MAX_BYTES) {
    throw new RangeError(`${name} has ${value.length} bytes, which exceeds the limit of 1 GiB`);
  }
  return value;
}

export function board({ cells, width, height }: Board): [Uint8Array, number, number] {
  const size = [side(width, "width"), side(height, "height")] as const;
  if (bytes(cells, "cells").length !== size[0] * size[1]) {
    throw new RangeError(
      `there are ${cells.length} cells, but a ${width}x${height} board has ${size[0] * size[1]}`,
    );
  }
  return [cells, ...size];
}

export function flattened(rows: Row[]): Board {
  const width = rows[0]?.length ?? 0;
  const cells = new Uint8Array(width * rows.length);
  for (const [y, row] of rows.entries()) {
    if (typeof row !== "object" || row === null) {
      throw new TypeError("cells must be a Uint8Array, or an array of rows");
    }
    if (row.length !== width) {
      throw new RangeError(`row ${y}: this row's length is ${row.length}, but row 0's is ${width}`);
    }
    for (const [x, cell] of row.entries()) {
      if (cell !== 0 && cell !== 1 && typeof cell !== "boolean") {
        throw new RangeError(
          `row ${y}, column ${x}: a cell must be 0 or 1, not the ${typeof cell} ${cell}`,
        );
      }
      cells[y * width + x] = Number(cell);
    }
  }
  return { cells, width, height: rows.length };
}

/** Throws if `others` has any key. A misspelt option would otherwise be silently ignored. */
export function rejectUnknownOptions(others: object): void {
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) {
    throw new TypeError(`there is no option ${JSON.stringify(unknown)}`);
  }
}
