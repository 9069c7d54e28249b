// Creates and transforms clips: copied cells that can be pasted or stamped.

import type { Board, Box } from "../../../js/api.js";
import { corners } from "../boxes.js";
import { fileOf, Universe, universeOf, using } from "./library.js";

export type Transform = "rotate" | "flip-left-right" | "flip-top-bottom";

export interface Clip {
  /** A macrocell file containing only the live cells. The rule in the file is ignored. */
  cells: string;
  width: bigint;
  height: bigint;
  /** Bitmap of the cells, or null if the clip is too large to preview. */
  preview: Board | null;
}

const MAX_PREVIEW_SIDE = 1024n;

/**
 * Maximum population for which RLE is tried. For large patterns, RLE can be far longer than
 * macrocell.
 */
const MAX_POPULATION_FOR_RLE = 1_000_000n;

/** Returns the pattern as RLE or macrocell text, whichever is shorter. */
export function shortestFile(universe: Universe): string {
  const macrocell = fileOf(universe, "mc");
  const rle = universe.population <= MAX_POPULATION_FOR_RLE ? fileOf(universe, "rle") : macrocell;
  return rle.length <= macrocell.length ? rle : macrocell;
}

/**
 * Returns the live cells in `box` as a clip, with their bounding box, or null if there are none.
 */
export function copyOf(universe: Universe, box: Box | null): { clip: Clip; box: Box } | null {
  if (!box) return null;
  return using(universeOf(universe.native.copy(corners(box))), (copy) => {
    const { bounds } = copy;
    return bounds && { clip: clipOf(copy, bounds), box: bounds };
  });
}

function clipOf(plane: Universe, { x, y, width, height }: Box): Clip {
  let preview = null;
  if (width <= MAX_PREVIEW_SIDE && height <= MAX_PREVIEW_SIDE) {
    const size = { width: Number(width), height: Number(height) };
    const cells = new Uint8Array(size.width * size.height);
    preview = { ...size, cells: plane.view(cells, { x, y, ...size }) };
  }
  return { cells: fileOf(plane, "mc"), width, height, preview };
}

export function clipFrom(cells: string): Clip {
  return using(new Universe(cells), (plane) => clipOf(plane, plane.bounds!));
}

export function transformed(cells: string, how: Transform): Clip {
  const turns = {
    rotate: (plane: Universe) => plane.rotated(),
    "flip-left-right": (plane: Universe) => plane.flippedLeftRight(),
    "flip-top-bottom": (plane: Universe) => plane.flippedTopBottom(),
  };
  return using(using(new Universe(cells), turns[how]), (turned) => clipOf(turned, turned.bounds!));
}

/**
 * Returns the clip as a pattern file for the system clipboard, with the rule of `world`. A B0 rule
 * (birth with no live neighbours) is invalid on the unbounded plane, so its file also includes the
 * board's size and edges.
 */
export function clipboardText({ cells }: Clip, world: Universe): string {
  const { rule, edges, size } = world;
  const options = size && world.native.has_b0() ? { rule, edges, size } : { rule };
  return using(new Universe(undefined, options), (copy) => {
    copy.stamp(0, 0, cells);
    return shortestFile(copy);
  });
}

/**
 * Returns a bitmap of the whole pattern, zoomed out to fit the given size, or null if the pattern
 * is empty.
 */
export function thumbnail(universe: Universe, maxWidth: number, maxHeight: number): Board | null {
  const box = universe.bounds;
  if (!box) return null;
  for (let zoom = 0n; ; zoom++) {
    const x = box.x >> zoom;
    const y = box.y >> zoom;
    const width = Number(((box.x + box.width - 1n) >> zoom) - x) + 1;
    const height = Number(((box.y + box.height - 1n) >> zoom) - y) + 1;
    if (width <= maxWidth && height <= maxHeight) {
      const view = { x, y, width, height, zoom: Number(zoom) };
      return { width, height, cells: universe.view(new Uint8Array(width * height), view) };
    }
  }
}
