// Adds fading trails where cells have recently died.

import { FAINTEST_SHADE, TRAIL_LENGTH, type Viewport } from "./frame.js";

export class Trails {
  #last: { view: Viewport; generation: bigint; squares: Uint8Array } | null = null;

  forget(): void {
    this.#last = null;
  }

  /**
   * Writes the trail age into each empty square that was recently occupied. Ages are measured in
   * generations, not frames.
   */
  addTo(squares: Uint8Array, view: Viewport, generation: bigint): void {
    const last = this.#last;
    if (last?.view.zoom === view.zoom) {
      const ageing = Math.max(Number(generation - last.generation), 0);
      // Offset between the two viewports, in case the camera has moved since the previous frame.
      const right = Number(view.x - last.view.x);
      const down = Number(view.y - last.view.y);
      const endX = Math.min(view.width, last.view.width - right);
      const endY = Math.min(view.height, last.view.height - down);
      for (let y = Math.max(0, -down); y < endY; y++) {
        for (let x = Math.max(0, -right); x < endX; x++) {
          const before = last.squares[(y + down) * last.view.width + x + right] as number;
          if (before === 0) continue;
          const age = Math.max(before - FAINTEST_SHADE, 0) + ageing;
          if (age > 0 && age <= TRAIL_LENGTH) squares[y * view.width + x] ||= FAINTEST_SHADE + age;
        }
      }
    }
    this.#last = { view, generation, squares: squares.slice() };
  }
}
