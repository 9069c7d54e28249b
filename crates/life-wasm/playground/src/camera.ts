// Which cells lie where on the screen. The middle is a bigint, so that a cell is exact however far
// from the origin it is.

import type { Box } from "../../js/api.js";
import { type Cell, clamp } from "./boxes.js";
import type { Viewport } from "./workers/frame.js";

/** The middle is kept in parts of a cell, with this many binary places. */
const PLACES = 10n;
const PARTS_PER_CELL = 2 ** Number(PLACES);

/** The engines end at 2^62, and the rest of the screen must lie within that too. */
const FURTHEST = (2n ** 62n - 2n ** 20n) << PLACES;

/** A level is the base-2 logarithm of a cell's size in pixels. */
const CLOSEST_LEVEL = 6;
const FURTHEST_LEVEL = -54;
const CLOSEST_FITTED_LEVEL = 4.5;

/** From this size on a cell is a whole number of pixels, so that all look alike. */
const MIN_ROUNDED_SIZE = 4;

/** The pixels that are read beyond each side, so that a drag seldom shows a blank. */
const MARGIN = 48;

/** A pattern of fewer pixels than this is easily overlooked. */
const MIN_VISIBLE_SIZE = 24;

export class Camera {
  /** The screen, in CSS pixels. */
  width = 1;
  height = 1;
  #x = 0n;
  #y = 0n;
  #level = 3;

  /** In pixels. */
  get cellSize(): number {
    const size = 2 ** this.#level;
    return size >= MIN_ROUNDED_SIZE ? Math.floor(size) : size;
  }

  get middle(): Cell {
    return this.cellAt(this.width / 2, this.height / 2);
  }

  /** The position and the zoom, as text that can be stored and assigned later. */
  get pose(): string {
    return `${this.#x},${this.#y},${this.#level}`;
  }

  set pose(pose: string) {
    const [x = "0", y = "0", level = "3"] = pose.split(",");
    this.#x = BigInt(x);
    this.#y = BigInt(y);
    this.#level = Number(level);
  }

  cellAt(left: number, top: number): Cell {
    return {
      x: (this.#x + this.#parts(left - this.width / 2)) >> PLACES,
      y: (this.#y + this.#parts(top - this.height / 2)) >> PLACES,
    };
  }

  left(x: bigint): number {
    return this.width / 2 + (Number((x << PLACES) - this.#x) / PARTS_PER_CELL) * this.cellSize;
  }

  top(y: bigint): number {
    return this.height / 2 + (Number((y << PLACES) - this.#y) / PARTS_PER_CELL) * this.cellSize;
  }

  /** Moves the cells by so many pixels. */
  pan(right: number, down: number): void {
    this.#x = clamp(this.#x - this.#parts(right), -FURTHEST, FURTHEST);
    this.#y = clamp(this.#y - this.#parts(down), -FURTHEST, FURTHEST);
  }

  /** The cell at the given place stays there. */
  zoom(levels: number, left = this.width / 2, top = this.height / 2): void {
    this.pan(this.width / 2 - left, this.height / 2 - top);
    this.#level = clamp(this.#level + levels, FURTHEST_LEVEL, CLOSEST_LEVEL);
    this.pan(left - this.width / 2, top - this.height / 2);
  }

  /** `share` is how much of the screen the box may take. */
  fit(box: Box, share = 0.9): void {
    this.#x = (box.x << PLACES) + (box.width << PLACES) / 2n;
    this.#y = (box.y << PLACES) + (box.height << PLACES) / 2n;
    const size = share * Math.min(this.width / Number(box.width), this.height / Number(box.height));
    this.#level = clamp(Math.log2(size), FURTHEST_LEVEL, CLOSEST_FITTED_LEVEL);
    this.pan(0, 0);
  }

  holds({ x, y, width, height }: Box): boolean {
    const fitsAcross = this.left(x) >= 0 && this.left(x + width) <= this.width;
    return fitsAcross && this.top(y) >= 0 && this.top(y + height) <= this.height;
  }

  /** Whether some of the box is on the screen. */
  overlaps({ x, y, width, height }: Box): boolean {
    const isAcross = this.left(x + width) > 0 && this.left(x) < this.width;
    return isAcross && this.top(y + height) > 0 && this.top(y) < this.height;
  }

  /** Whether some of the box is on the screen, and large enough to be seen. */
  shows(box: Box): boolean {
    const pixels = Math.max(Number(box.width), Number(box.height)) * this.cellSize;
    return this.overlaps(box) && (this.cellSize >= MIN_ROUNDED_SIZE || pixels >= MIN_VISIBLE_SIZE);
  }

  /** The squares to read. Each is at least a pixel. */
  view(): Viewport {
    const zoom = Math.max(0, Math.ceil(-this.#level));
    const corner = this.cellAt(-MARGIN, -MARGIN);
    const squares = (pixels: number) =>
      Math.ceil((pixels + 2 * MARGIN) / (this.cellSize * 2 ** zoom)) + 1;
    return {
      x: corner.x >> BigInt(zoom),
      y: corner.y >> BigInt(zoom),
      width: squares(this.width),
      height: squares(this.height),
      zoom,
    };
  }

  #parts(pixels: number): bigint {
    return BigInt(Math.round((pixels / this.cellSize) * PARTS_PER_CELL));
  }
}
