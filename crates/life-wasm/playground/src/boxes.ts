// Geometry helpers for rectangles of cells, shared by the page and its workers.

import type { Box } from "../../js/api.js";

export interface Cell {
  x: bigint;
  y: bigint;
}

export type Size = [width: number, height: number];

export function spanning(a: Cell, b: Cell): Box {
  const x = a.x < b.x ? a.x : b.x;
  const y = a.y < b.y ? a.y : b.y;
  return { x, y, width: a.x + b.x - 2n * x + 1n, height: a.y + b.y - 2n * y + 1n };
}

export function contains({ x, y, width, height }: Box, cell: Cell): boolean {
  return cell.x >= x && cell.x < x + width && cell.y >= y && cell.y < y + height;
}

export function corners({ x, y, width, height }: Box): BigInt64Array {
  return BigInt64Array.of(x, y, x + width - 1n, y + height - 1n);
}

/**
 * Returns the box rotated by 90° about its centre. The offset is rounded towards zero, so two
 * rotations restore the original box.
 */
export function rotated({ x, y, width, height }: Box): Box {
  const shift = (width - height) / 2n;
  return { x: x + shift, y: y - shift, width: height, height: width };
}

/**
 * Returns `box` moved by the smallest distance that puts it entirely on the board, or null if it is
 * larger than the board.
 */
export function movedOnto(board: Size | null, box: Box): Box | null {
  if (!board) return box;
  const lastX = BigInt(board[0]) - box.width;
  const lastY = BigInt(board[1]) - box.height;
  if (lastX < 0n || lastY < 0n) return null;
  return { ...box, x: clamp(box.x, 0n, lastX), y: clamp(box.y, 0n, lastY) };
}

export function clamp<T extends number | bigint>(value: T, least: T, most: T): T {
  if (value < least) return least;
  return value > most ? most : value;
}
