import type { Board } from "../../js/api.js";
import { OLDEST_TRAIL } from "./workers/frame.js";

/** The opacity of a cell that has just died, out of 255. */
const NEWEST_TRAIL_OPACITY = 110;

/** A colour of the style sheet, which changes between light and dark. */
export function colour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** Gives `canvas` a pixel for each cell: `#rrggbb` if it is alive, fainter in a trail, and else clear. */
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
  for (let age = 1; age <= OLDEST_TRAIL; age++) {
    const opacity = age === 1 ? 255 : NEWEST_TRAIL_OPACITY * (1 - (age - 2) / OLDEST_TRAIL) ** 2;
    bytes.set([...channels, opacity], 4 * age);
  }
  const image = new ImageData(width, height);
  const pixels = new Int32Array(image.data.buffer);
  for (let index = 0; index < cells.length; index++) {
    pixels[index] = palette[cells[index] as number] as number;
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
