// Patterns that are on their way to being stamped.

import type { Board, Box } from "../../../js/api.js";
import { fileOf, Universe, using } from "./library.js";

export type Transform = "rotate" | "flip-left-right" | "flip-top-bottom";

export interface Clip {
  /** A pattern file, as it goes to the clipboard. */
  text: string;
  width: bigint;
  height: bigint;
  /** Null if it is too large to show. */
  preview: Board | null;
}

const MAX_PREVIEW_SIDE = 1024n;

export function corners({ x, y, width, height }: Box): BigInt64Array {
  return BigInt64Array.of(x, y, x + width - 1n, y + height - 1n);
}

/** RLE is tried only up to this population, since it may be far longer than macrocell. */
const MAX_POPULATION_FOR_RLE = 1_000_000n;

/** The shorter of RLE and macrocell. */
export function shortestFile(universe: Universe): string {
  const macrocell = fileOf(universe, "mc");
  const rle = universe.population <= MAX_POPULATION_FOR_RLE ? fileOf(universe, "rle") : macrocell;
  return rle.length <= macrocell.length ? rle : macrocell;
}

export function clipOf(universe: Universe): Clip {
  const box = universe.bounds;
  if (!box) throw new Error("There are no live cells in the selection.");
  let preview = null;
  if (box.width <= MAX_PREVIEW_SIDE && box.height <= MAX_PREVIEW_SIDE) {
    const size = { width: Number(box.width), height: Number(box.height) };
    const cells = new Uint8Array(size.width * size.height);
    preview = { ...size, cells: universe.view(cells, { x: box.x, y: box.y, ...size }) };
  }
  return { text: shortestFile(universe), width: box.width, height: box.height, preview };
}

export function transformed(clip: Clip, how: Transform): Clip {
  return using(new Universe(clip.text), (universe) => {
    const box = universe.bounds;
    if (box) universe.native.transform(corners(box), how);
    return clipOf(universe);
  });
}
