// Cells that have been copied, and are on their way to being placed.

import type { Board, Box } from "../../../js/api.js";
import { corners } from "../boxes.js";
import { fileOf, Universe, universeOf, using } from "./library.js";

export type Transform = "rotate" | "flip-left-right" | "flip-top-bottom";

export interface Clip {
  /** A pattern file of the live cells alone. Its rule means nothing. */
  cells: string;
  width: bigint;
  height: bigint;
  /** Null if it is too large to show. */
  preview: Board | null;
}

const MAX_PREVIEW_SIDE = 1024n;

/** RLE is tried only up to this population, since it may be far longer than macrocell. */
const MAX_POPULATION_FOR_RLE = 1_000_000n;

/** The shorter of RLE and macrocell. */
export function shortestFile(universe: Universe): string {
  const macrocell = fileOf(universe, "mc");
  const rle = universe.population <= MAX_POPULATION_FOR_RLE ? fileOf(universe, "rle") : macrocell;
  return rle.length <= macrocell.length ? rle : macrocell;
}

/** The live cells of a box, and the tightest box around them. Null if there are none. */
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

/** The file for the clipboard, under the rule of `world`. A rule with B0 needs its board too. */
export function clipboardText({ cells }: Clip, world: Universe): string {
  const { rule, edges, size } = world;
  const options = size && world.native.has_b0() ? { rule, edges, size } : { rule };
  return using(new Universe(undefined, options), (copy) => {
    copy.stamp(0, 0, cells);
    return shortestFile(copy);
  });
}

/** A small picture of all the cells. */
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
