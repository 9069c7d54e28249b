// The dialog for editing the board that the lessons use.

import { byId, dialog, element, input } from "../dom.js";
import { onClick, onSubmit } from "../messages.js";
import type { Rows } from "../workers/lesson.js";

export const EXAMPLE = "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]";

function showButtons(board: Rows): void {
  const toggle = (cells: number[], y: number, x: number) => {
    const button = element("button", "");
    const show = () => {
      button.textContent = String(cells[x]);
      button.ariaLabel = `Row ${y + 1}, column ${x + 1}: ${cells[x]}`;
      button.ariaPressed = String(cells[x] === 1);
    };
    onClick(button, () => {
      cells[x] = cells[x] === 1 ? 0 : 1;
      show();
      input("lesson-text").value = JSON.stringify(board);
    });
    show();
    return button;
  };
  const rows = board.map((cells, y) =>
    element("div", "", ...cells.map((_, x) => toggle(cells, y, x))),
  );
  byId("lesson-board").replaceChildren(...rows);
  input("lesson-text").value = JSON.stringify(board);
}

export function setUpBoard(present: () => string, use: (text: string) => Promise<void>): void {
  let shownBoard = "";
  onClick("lesson-change", () => {
    // If the lesson's board has not changed, keep any edits that were not applied.
    if (present() !== shownBoard) showButtons(JSON.parse(present()) as Rows);
    shownBoard = present();
    dialog("board-dialog").showModal();
  });
  onClick("lesson-example", () => showButtons(JSON.parse(EXAMPLE) as Rows));
  // Remove the cell buttons when the user types. They would show an outdated board, and clicking
  // one would overwrite the typed text.
  input("lesson-text").addEventListener("input", () => byId("lesson-board").replaceChildren());
  onSubmit("lesson-form", async () => {
    await use(input("lesson-text").value);
    shownBoard = "";
    dialog("board-dialog").close();
  });
}
