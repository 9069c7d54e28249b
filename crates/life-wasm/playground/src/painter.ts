// Draws the most recent frame from the worker at the camera's current position, so that panning
// never has to wait for the worker.

import type { Board, Box } from "../../js/api.js";
import { colour, drawCells } from "./bitmap.js";
import type { Camera } from "./camera.js";
import { FAINTEST_SHADE, type Viewport } from "./workers/frame.js";

/** Outlines and the stamp preview, drawn on top of the cells during editing. */
export interface Overlay {
  outlines: Box[];
  stamp: { box: Box; preview: Board } | null;
}

type Pixels = [left: number, top: number, width: number, height: number];

const MIN_CELL_SIZE_FOR_GRID = 7;

/**
 * Maximum number of occupied squares to draw as enlarged dots when zoomed out. Single pixels would
 * be hard to see.
 */
const MAX_DOTS = 300;
const DOT_SIZE = 4;

/** Returns the indices of the live squares, or none if there are too many to draw as dots. */
function findDots(cells: Uint8Array): number[] {
  const dots: number[] = [];
  for (let index = 0; index < cells.length; index++) {
    const shade = cells[index] as number;
    if (shade === 0 || shade > FAINTEST_SHADE) continue;
    if (dots.push(index) > MAX_DOTS) return [];
  }
  return dots;
}

function palette() {
  return {
    dead: colour("dead"),
    alive: colour("alive"),
    grid: colour("grid"),
    outside: colour("outside"),
    accent: colour("accent"),
  };
}

export class Painter {
  readonly #context: CanvasRenderingContext2D;
  readonly #camera: Camera;
  readonly #squares = document.createElement("canvas");
  readonly #stamp = document.createElement("canvas");
  #stampPreview: Board | null = null;
  #shown: { view: Viewport; cells: Uint8Array } | null = null;
  #dots: number[] = [];
  #palette = palette();

  constructor(canvas: HTMLCanvasElement, camera: Camera) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("This browser cannot draw on a canvas.");
    this.#context = context;
    this.#camera = camera;
  }

  show(view: Viewport, cells: Uint8Array): void {
    this.#shown = { view, cells };
    this.#dots = view.zoom > 0 ? findDots(cells) : [];
    drawCells(this.#squares, { ...view, cells }, this.#palette.alive);
  }

  /** Returns whether any live cell of the last frame is on the screen. */
  showsLiveCells(): boolean {
    if (!this.#shown) return false;
    const { view, cells } = this.#shown;
    const zoom = BigInt(view.zoom);
    return cells.some((shade, index) => {
      if (shade === 0 || shade > FAINTEST_SHADE) return false;
      const x = (view.x + BigInt(index % view.width)) << zoom;
      const y = (view.y + BigInt(Math.floor(index / view.width))) << zoom;
      return this.#camera.holds({ x, y, width: 1n, height: 1n });
    });
  }

  changeColours(): void {
    this.#palette = palette();
    this.#stampPreview = null;
    if (this.#shown) this.show(this.#shown.view, this.#shown.cells);
  }

  draw(board: Box | null, overlay: Overlay): void {
    const context = this.#context;
    const { width, height, cellSize } = this.#camera;
    context.setTransform(context.canvas.width / width, 0, 0, context.canvas.height / height, 0, 0);
    context.imageSmoothingEnabled = false;
    context.fillStyle = board ? this.#palette.outside : this.#palette.dead;
    context.fillRect(0, 0, width, height);
    const universe: Pixels = board ? this.#visiblePart(board) : [0, 0, width, height];
    if (board) {
      context.fillStyle = this.#palette.dead;
      context.fillRect(...universe);
    }

    if (this.#shown) {
      const { x, y, zoom, ...squares } = this.#shown.view;
      const shift = BigInt(zoom);
      const size = {
        width: BigInt(squares.width) << shift,
        height: BigInt(squares.height) << shift,
      };
      context.drawImage(
        this.#squares,
        ...this.#onScreen({ x: x << shift, y: y << shift, ...size }),
      );
      this.#drawDots(this.#shown.view);
    }
    if (overlay.stamp) {
      const { box, preview } = overlay.stamp;
      if (preview !== this.#stampPreview) drawCells(this.#stamp, preview, this.#palette.accent);
      this.#stampPreview = preview;
      // Draw the preview translucently, so that the cells beneath it remain visible.
      context.globalAlpha = 0.6;
      context.drawImage(this.#stamp, ...this.#onScreen(box));
      context.globalAlpha = 1;
    }
    if (cellSize >= MIN_CELL_SIZE_FOR_GRID) this.#drawGrid(...universe);

    context.strokeStyle = this.#palette.accent;
    context.lineWidth = 2;
    for (const box of overlay.outlines) context.strokeRect(...this.#visiblePart(box));
  }

  #drawDots(view: Viewport): void {
    const zoom = BigInt(view.zoom);
    this.#context.fillStyle = this.#palette.alive;
    for (const index of this.#dots) {
      const x = (view.x + BigInt(index % view.width)) << zoom;
      const y = (view.y + BigInt(Math.floor(index / view.width))) << zoom;
      const left = Math.round(this.#camera.left(x) - DOT_SIZE / 2);
      const top = Math.round(this.#camera.top(y) - DOT_SIZE / 2);
      this.#context.fillRect(left, top, DOT_SIZE, DOT_SIZE);
    }
  }

  #drawGrid(left: number, top: number, width: number, height: number): void {
    const camera = this.#camera;
    const first = camera.cellAt(left + 0.5, top + 0.5);
    this.#context.fillStyle = this.#palette.grid;
    for (let x = camera.left(first.x); x <= left + width; x += camera.cellSize) {
      this.#context.fillRect(Math.round(x), top, 1, height);
    }
    for (let y = camera.top(first.y); y <= top + height; y += camera.cellSize) {
      this.#context.fillRect(left, Math.round(y), width, 1);
    }
  }

  #onScreen({ x, y, width, height }: Box): Pixels {
    const camera = this.#camera;
    const size = (cells: bigint) => Number(cells) * camera.cellSize;
    return [Math.round(camera.left(x)), Math.round(camera.top(y)), size(width), size(height)];
  }

  /**
   * Returns the box in screen pixels, clipped to just outside the canvas. Browsers draw shapes
   * inaccurately when they extend far beyond the canvas.
   */
  #visiblePart({ x, y, width, height }: Box): Pixels {
    const camera = this.#camera;
    const cut = (pixels: number, most: number) =>
      Math.min(Math.max(Math.round(pixels), -4), most + 4);
    const left = cut(camera.left(x), camera.width);
    const top = cut(camera.top(y), camera.height);
    const right = cut(camera.left(x + width), camera.width);
    const bottom = cut(camera.top(y + height), camera.height);
    return [left, top, Math.max(right - left, 1), Math.max(bottom - top, 1)];
  }
}
