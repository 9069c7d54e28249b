import type { Board } from "../../js/api.js";

/** A colour of the style sheet, which changes between light and dark. */
export function colour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** Gives `canvas` a pixel for each cell: `#rrggbb` if it is alive, and else clear. */
export function drawCells(
  canvas: HTMLCanvasElement,
  { cells, width, height }: Board,
  hex: string,
): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  const channels = [1, 3, 5].map((start) => Number.parseInt(hex.slice(start, start + 2), 16));
  const [alive = 0] = new Int32Array(Uint8Array.of(...channels, 255).buffer);
  const image = new ImageData(width, height);
  const pixels = new Int32Array(image.data.buffer);
  for (let index = 0; index < cells.length; index++) {
    // A branch would be mispredicted all through a soup.
    pixels[index] = alive & -(cells[index] as number);
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
