// Keyboard shortcuts. Most shortcuts simply click one of the page's buttons.

import { byId } from "./dom.js";
import type { Editor } from "./editor.js";
import { attempt } from "./messages.js";
import type { Player } from "./player.js";

const BUTTONS: Record<string, string> = {
  " ": "run",
  n: "step",
  b: "back",
  g: "go-to",
  f: "fit",
  t: "trails",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  m: "tool-move",
  d: "tool-draw",
  e: "tool-erase",
  s: "tool-select",
  p: "tool-stamp",
  r: "rotate",
  x: "flip-left-right",
  y: "flip-top-bottom",
  delete: "delete",
  backspace: "delete",
  "?": "show-keys",
};

const BUTTONS_WITH_CONTROL: Record<string, string> = { z: "undo", y: "redo", c: "copy", x: "cut" };

const ARROWS: Record<string, [number, number]> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
};

const PIXELS_PER_PAN = 60;
const STEPS_WITH_SHIFT = 10;

/**
 * Returns whether a key or paste event should go to the canvas: the Play view is visible, no dialog
 * is open, and the user is not typing in a field.
 */
export function isForCanvas({ target }: Event): boolean {
  const isTyping = target instanceof Element && target.matches("textarea, input:not([type=range])");
  return !isTyping && !byId("play").hidden && !document.querySelector("dialog[open]");
}

export function setUpKeys(player: Player, editor: Editor): void {
  const { camera, canvas } = player;

  async function moveBy(right: number, down: number): Promise<void> {
    if (editor.tool === "move") {
      player.moveCamera(() => camera.pan(-right * PIXELS_PER_PAN, -down * PIXELS_PER_PAN));
      return;
    }
    const cells = (steps: number) => BigInt(Math.ceil(1 / camera.cellSize) * steps);
    const from = editor.visibleCursor();
    const cursor = { x: from.x + cells(right), y: from.y + cells(down) };
    if (!camera.holds({ ...cursor, width: 1n, height: 1n })) {
      const pixels = Math.max(camera.cellSize, 1);
      player.moveCamera(() => camera.pan(-right * pixels, -down * pixels));
    }
    await editor.moveTo(cursor);
  }

  /**
   * Applies the current tool at the keyboard cursor. Selecting takes one key press per corner, and
   * moving a selection takes one press to pick it up and one to drop it.
   */
  async function useTool(): Promise<void> {
    if (editor.isPressed) return editor.release();
    const isSelecting = editor.tool === "select";
    await Promise.all([editor.press(editor.visibleCursor()), isSelecting || editor.release()]);
  }

  /**
   * Clicks the button `id` if it is visible. If it is hidden, waits for queued commands first,
   * because a pending selection may be about to reveal it.
   */
  async function press(id: string): Promise<void> {
    if (byId(id).hidden) await editor.waitForQueue();
    if (!byId(id).hidden) byId(id).click();
  }

  function actionFor(event: KeyboardEvent): (() => unknown) | undefined {
    const key = event.key.toLowerCase();
    const click = (id: string | undefined) => (id === undefined ? undefined : () => press(id));
    if (event.ctrlKey || event.metaKey) {
      // Let the browser copy text that is selected on the page, such as an error message.
      if (key === "c" && !document.getSelection()?.isCollapsed) return undefined;
      if (key === "a") return () => editor.selectAll();
      return click(key === "z" && event.shiftKey ? "redo" : BUTTONS_WITH_CONTROL[key]);
    }
    // A focused control keeps its default handling of Enter, and a focused input keeps the arrow
    // keys. Space always runs or pauses the simulation.
    const isOnCells = event.target === canvas || event.target === document.body;
    const arrow = ARROWS[key];
    const steps = event.shiftKey ? STEPS_WITH_SHIFT : 1;
    if (arrow && !(event.target instanceof HTMLInputElement)) {
      return () => {
        canvas.focus();
        return moveBy(arrow[0] * steps, arrow[1] * steps);
      };
    }
    if (key === "enter") return isOnCells && editor.tool !== "move" ? useTool : undefined;
    if (key === "escape") return click(player.isBusy ? "run" : "tool-move");
    return click(BUTTONS[key]);
  }

  document.addEventListener("keydown", (event) => {
    const action = isForCanvas(event) && !event.altKey ? actionFor(event) : undefined;
    if (!action) return;
    event.preventDefault();
    void attempt(action);
  });
  // Firefox clicks the focused button on Space keyup, even if the keydown event was cancelled.
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && isForCanvas(event)) event.preventDefault();
  });
}
