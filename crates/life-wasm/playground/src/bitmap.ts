// Converts cell data to canvas pixels.

import type { Board } from "../../js/api.js";
import { FAINTEST_SHADE, TRAIL_LENGTH } from "./workers/frame.js";

/** Opacity, out of 255, of the trail left by a cell that has just died. */
const NEWEST_TRAIL_OPACITY = 110;

/**
 * Opacity, out of 255, of a zoomed-out square with the fewest live cells. It is high enough to keep
 * a single glider visible.
 */
const FAINTEST_SHADE_OPACITY = 105;

/** Returns the CSS custom property `--name`, a colour that depends on the light or dark theme. */
export function colour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/**
 * Draws one pixel per cell on `canvas`. Live cells use the colour `hex` (`#rrggbb`). Partly
 * occupied squares and trails use the same colour with less opacity.
 */
export function drawCells(
  canvas: HTMLCanvasElement,
  { cells, width, height }: Board,
  hex: string,
): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  const channels = [1, 3, 5].map((start) => Number.parseInt(hex.slice(start, start + 2), 16));
  const palette = new Int32Array(256);
  const bytes = new Uint8Array(palette.buffer);
  for (let shade = 1; shade <= FAINTEST_SHADE; shade++) {
    const emptiness = (shade - 1) / (FAINTEST_SHADE - 1);
    bytes.set([...channels, 255 - (255 - FAINTEST_SHADE_OPACITY) * emptiness], 4 * shade);
  }
  for (let age = 1; age <= TRAIL_LENGTH; age++) {
    const opacity = NEWEST_TRAIL_OPACITY * (1 - (age - 1) / TRAIL_LENGTH) ** 2;
    bytes.set([...channels, opacity], 4 * (FAINTEST_SHADE + age));
  }
  const image = new ImageData(width, height);
  const pixels = new Int32Array(image.data.buffer);
  for (let index = 0; index < cells.length; index++) {
    pixels[index] = palette[cells[index] as number] as number;
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
