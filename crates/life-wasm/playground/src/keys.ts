// The keyboard. Most keys only press a button of the page.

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
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  m: "tool-move",
  escape: "tool-move",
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

/** Whether keys and pasted text are meant for the cells. */
export function isForTheCells({ target }: Event): boolean {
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
    const from = visibleCursor();
    const cursor = { x: from.x + cells(right), y: from.y + cells(down) };
    if (!camera.holds({ ...cursor, width: 1n, height: 1n })) {
      const pixels = Math.max(camera.cellSize, 1);
      player.moveCamera(() => camera.pan(-right * pixels, -down * pixels));
    }
    await editor.moveTo(cursor);
  }

  function visibleCursor() {
    const { cursor } = editor;
    return cursor && camera.holds({ ...cursor, width: 1n, height: 1n }) ? cursor : camera.middle;
  }

  /** A selection takes one press for each corner. */
  async function useTool(): Promise<void> {
    if (editor.isPressed) return editor.release();
    const pressing = editor.press(visibleCursor());
    await Promise.all([pressing, editor.tool === "select" || editor.release()]);
  }

  function actionFor(event: KeyboardEvent): (() => unknown) | undefined {
    const key = event.key.toLowerCase();
    const click = (id: string | undefined) =>
      id === undefined || byId(id).hidden ? undefined : () => byId(id).click();
    if (event.ctrlKey || event.metaKey) {
      if (key === "a") return () => editor.selectAll();
      return click(key === "z" && event.shiftKey ? "redo" : BUTTONS_WITH_CONTROL[key]);
    }
    // A control that has the focus keeps its own keys.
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
    return key === " " && !isOnCells ? undefined : click(BUTTONS[key]);
  }

  document.addEventListener("keydown", (event) => {
    const action = isForTheCells(event) && !event.altKey ? actionFor(event) : undefined;
    if (!action) return;
    event.preventDefault();
    void attempt(action);
  });
}
