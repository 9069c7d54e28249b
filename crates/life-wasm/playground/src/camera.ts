// Maps between cell coordinates and screen pixels. The centre of the view is stored as fixed-point
// bigints, so positions stay exact at any distance from the origin.

import type { Box } from "../../js/api.js";
import { type Cell, clamp } from "./boxes.js";
import type { Viewport } from "./workers/frame.js";

/** Number of fractional bits in the fixed-point coordinates of the view's centre. */
const PLACES = 10n;
const PARTS_PER_CELL = 2 ** Number(PLACES);

/**
 * Maximum distance of the view's centre from the origin, in fixed point. The engines' coordinates
 * are limited to 2^62, and the margin leaves space for the rest of the screen.
 */
const FURTHEST = (2n ** 62n - 2n ** 20n) << PLACES;

/** Zoom limits. A zoom level is the base-2 logarithm of a cell's size in pixels. */
const CLOSEST_LEVEL = 6;
const FURTHEST_LEVEL = -54;
const CLOSEST_FITTED_LEVEL = 4.5;

/**
 * Cell size, in pixels, from which sizes are rounded down to whole pixels so that all cells are
 * drawn equally large.
 */
const MIN_ROUNDED_SIZE = 4;

/**
 * Margin, in pixels, fetched beyond each screen edge so that panning rarely exposes a blank area.
 */
const MARGIN = 48;

/** Minimum size, in pixels, at which a zoomed-out pattern counts as visible. */
const MIN_VISIBLE_SIZE = 24;

export class Camera {
  /** Size of the viewport, in CSS pixels. */
  width = 1;
  height = 1;
  #x = 0n;
  #y = 0n;
  #level = 3;

  /** Side length of one cell, in CSS pixels. */
  get cellSize(): number {
    const size = 2 ** this.#level;
    return size >= MIN_ROUNDED_SIZE ? Math.floor(size) : size;
  }

  get middle(): Cell {
    return this.cellAt(this.width / 2, this.height / 2);
  }

  /**
   * The camera's position and zoom level, serialised as a string that can be assigned back later.
   */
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

  /** Pans the view so that the cells move `right` and `down` by the given numbers of pixels. */
  pan(right: number, down: number): void {
    this.#x = clamp(this.#x - this.#parts(right), -FURTHEST, FURTHEST);
    this.#y = clamp(this.#y - this.#parts(down), -FURTHEST, FURTHEST);
  }

  /** Zooms in by `levels`, or out if negative, keeping the screen point (`left`, `top`) fixed. */
  zoom(levels: number, left = this.width / 2, top = this.height / 2): void {
    this.pan(this.width / 2 - left, this.height / 2 - top);
    this.#level = clamp(this.#level + levels, FURTHEST_LEVEL, CLOSEST_LEVEL);
    this.pan(left - this.width / 2, top - this.height / 2);
  }

  /**
   * Centres `box` and zooms so that it fills at most `fraction` of the screen's width and height.
   */
  fit(box: Box, fraction = 0.9): void {
    this.#x = (box.x << PLACES) + (box.width << PLACES) / 2n;
    this.#y = (box.y << PLACES) + (box.height << PLACES) / 2n;
    const size =
      fraction * Math.min(this.width / Number(box.width), this.height / Number(box.height));
    this.#level = clamp(Math.log2(size), FURTHEST_LEVEL, CLOSEST_FITTED_LEVEL);
    this.pan(0, 0);
  }

  holds({ x, y, width, height }: Box): boolean {
    const fitsAcross = this.left(x) >= 0 && this.left(x + width) <= this.width;
    return fitsAcross && this.top(y) >= 0 && this.top(y + height) <= this.height;
  }

  /** Returns whether any part of the box is on the screen. */
  overlaps({ x, y, width, height }: Box): boolean {
    const isAcross = this.left(x + width) > 0 && this.left(x) < this.width;
    return isAcross && this.top(y + height) > 0 && this.top(y) < this.height;
  }

  /** Returns whether the box is at least partly on the screen and large enough to be noticed. */
  shows(box: Box): boolean {
    const pixels = Math.max(Number(box.width), Number(box.height)) * this.cellSize;
    return this.overlaps(box) && (this.cellSize >= MIN_ROUNDED_SIZE || pixels >= MIN_VISIBLE_SIZE);
  }

  /**
   * Returns the viewport to request from the worker. When zoomed out, cells are grouped into
   * squares that are at least one pixel wide.
   */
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
