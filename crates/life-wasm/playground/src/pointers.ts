// Mouse, pen and touch input on the canvas. One pointer applies the current tool, and two pointers
// pan and zoom.

import type { Editor } from "./editor.js";
import { attempt } from "./messages.js";
import type { Player } from "./player.js";

interface Place {
  left: number;
  top: number;
}

const PIXELS_PER_ZOOM_LEVEL = 200;
const PIXELS_PER_WHEEL_LINE = 33;

/**
 * Distance in pixels that a touch must move to count as a drag. Until then, it may still become a
 * two-finger gesture.
 */
const FINGER_SLOP = 8;

function distance(a: Place, b: Place): number {
  return Math.hypot(a.left - b.left, a.top - b.top);
}

export function setUpPointers(player: Player, editor: Editor): void {
  const { canvas, camera } = player;
  const pressed = new Map<number, Place>();
  let isPanning = false;
  /** Position of a touch that has not been applied yet, because a second finger may follow. */
  let waitingFinger: Place | null = null;

  const placeOf = (event: MouseEvent): Place => ({ left: event.offsetX, top: event.offsetY });
  const cellAt = ({ left, top }: Place) => camera.cellAt(left, top);
  const press = (place: Place) => {
    waitingFinger = null;
    void attempt(() => editor.press(cellAt(place)));
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, placeOf(event));
    isPanning = editor.tool === "move" || event.button !== 0 || pressed.size > 1;
    if (isPanning) {
      waitingFinger = null;
      void attempt(() => editor.release());
    } else if (event.pointerType === "touch") {
      waitingFinger = placeOf(event);
    } else {
      press(placeOf(event));
    }
  });

  canvas.addEventListener("pointermove", (event) => {
    const now = placeOf(event);
    const before = pressed.get(event.pointerId);
    if (before) pressed.set(event.pointerId, now);
    if (before && isPanning) {
      const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
      const share = other ? 0.5 : 1;
      player.moveCamera(() => {
        camera.pan(share * (now.left - before.left), share * (now.top - before.top));
        if (!other) return;
        const spread = Math.max(distance(now, other), 1) / Math.max(distance(before, other), 1);
        camera.zoom(Math.log2(spread), (now.left + other.left) / 2, (now.top + other.top) / 2);
      });
      return;
    }
    // With the stamp tool, the preview follows the finger and is placed when the finger is lifted.
    if (waitingFinger && editor.tool === "stamp") waitingFinger = now;
    if (waitingFinger && distance(waitingFinger, now) > FINGER_SLOP) press(waitingFinger);
    if (editor.tool !== "move") void attempt(() => editor.moveTo(cellAt(now)));
  });

  const lift = (event: PointerEvent) => {
    if (waitingFinger && event.type === "pointerup") press(waitingFinger);
    waitingFinger = null;
    pressed.delete(event.pointerId);
    void attempt(() => editor.release());
  };
  canvas.addEventListener("pointerup", lift);
  canvas.addEventListener("pointercancel", lift);
  // Without this, Chromium treats a fast stroke as a fling gesture and ignores the next tap.
  canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const pixels = event.deltaY * (isInPixels ? 1 : PIXELS_PER_WHEEL_LINE);
    player.moveCamera(() =>
      camera.zoom(-pixels / PIXELS_PER_ZOOM_LEVEL, event.offsetX, event.offsetY),
    );
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}
