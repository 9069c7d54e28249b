// LeetCode 289, cell by cell. The library works the steps out, and this only lays them out.

import { byId, chosen, element, input, setText } from "./dom.js";
import { attempt, onClick, onSubmit } from "./messages.js";
import { JobRunner, Stopped } from "./workers/connect.js";
import type { Lesson, Line, Marks, Rows } from "./workers/jobs.js";

type Method = "parity" | "signed" | "rows" | "bits";

const IDEAS: Record<Method, string> = {
  parity:
    "No second board is needed if a changed cell still tells its old state. A cell that dies " +
    "becomes 2, and one that is born becomes 3. So 1 and 2 count as live neighbours.",
  signed:
    "The same idea with other marks. A cell that dies becomes −1, and one that is born becomes 2. " +
    "So a neighbour was alive if its absolute value is 1.",
  rows:
    "Write each row over itself, and remember only the old cells of this row and the one above. " +
    "The row below has not been touched yet.",
  bits:
    "Each row is a word, with a bit for each cell. Shifts bring a cell's eight neighbours into " +
    "its own column. AND, OR and XOR then add them up in all the columns at once.",
};

interface Place {
  row: number;
  column: number;
}

function table(rows: Rows, classOf: (place: Place, value: number) => string, labels?: string[]) {
  const lines = rows.map((cells, row) => {
    const drawn = cells.map((value, column) =>
      element("td", classOf({ row, column }, value), String(value).replace("-", "−")),
    );
    const label = labels?.[row];
    return element("tr", "", ...drawn, ...(label ? [element("td", "label", label)] : []));
  });
  return element("table", "matrix", element("tbody", "", ...lines));
}

/** The board as the algorithm has left it after so many cells. */
function partlyDone(board: Rows, done: Rows, cells: number): Rows {
  return board.map((values, row) =>
    values.map((value, column) =>
      row * values.length + column < cells ? (done[row]?.[column] ?? value) : value,
    ),
  );
}

function classAround(current: Place | null, marks: Marks | null) {
  const [dies, isBorn] = marks?.legend.slice(2).map(([code]) => code) ?? [];
  return ({ row, column }: Place, value: number): string => {
    const distance = current
      ? Math.max(Math.abs(row - current.row), Math.abs(column - current.column))
      : Infinity;
    const state = { 1: "alive", [dies ?? NaN]: "dies", [isBorn ?? NaN]: "born" }[value];
    return `${state ?? ""} ${["current", "neighbour"][distance] ?? ""}`;
  };
}

function linesTable(lines: Line[], { column: current }: Place): HTMLElement {
  return table(
    lines.map((line) => line.cells),
    ({ column }, value) => `${value === 1 ? "alive" : ""} ${column === current ? "neighbour" : ""}`,
    lines.map((line) => line.label.replace("->", "→")),
  );
}

function describeCell(lesson: Lesson, { row, column }: Place, written: Rows): string {
  const wasAlive = lesson.board[row]?.[column] === 1;
  const isAlive = lesson.next[row]?.[column] === 1;
  const count = lesson.counts[row]?.[column];
  const neighbours = `${count} live ${count === 1 ? "neighbour" : "neighbours"}`;
  const fates = wasAlive ? ["dies", "stays alive"] : ["stays dead", "is born"];
  const value = String(written[row]?.[column]).replace("-", "−");
  const cell = `Row ${row}, column ${column} is ${wasAlive ? "alive" : "dead"} with ${neighbours}`;
  return `${cell}, so it ${fates[Number(isAlive)]}: ${value}.`;
}

/** Step 0 is the board, the last is the result, and those between are the cells. */
function showStep(lesson: Lesson): void {
  const method = chosen("method") as Method;
  const width = lesson.board[0]?.length ?? 1;
  const cells = width * lesson.board.length;
  input("lesson-step").max = String(cells + 1);
  const step = input("lesson-step").valueAsNumber;
  const isCell = step >= 1 && step <= cells;
  const place = isCell ? { row: Math.floor((step - 1) / width), column: (step - 1) % width } : null;
  const marks = method === "parity" || method === "signed" ? lesson[method] : null;
  const written = marks && step <= cells ? marks.marked : lesson.next;

  const figures: HTMLElement[] = [
    table(partlyDone(lesson.board, written, step), classAround(place, marks)),
  ];
  if (marks) {
    const entry = ([code, meaning]: [number, string]) => ({ code: [code], meaning });
    const legend = marks.legend.map(entry);
    const codes = legend.map(({ code }) => code);
    figures.push(
      table(
        codes,
        classAround(null, marks),
        legend.map(({ meaning }) => meaning),
      ),
    );
  } else if (place) {
    figures.push(linesTable(lesson[method === "rows" ? "rows" : "bits"][place.row] ?? [], place));
  }
  byId("lesson-figures").replaceChildren(...figures);
  setText("lesson-idea", IDEAS[method]);

  const secondPass = marks
    ? `A second pass takes ${marks.decoding}, which removes the marks. `
    : "";
  const atAnEnd =
    step === 0
      ? "This is the board. Press Next to start."
      : `${secondPass}This is the next generation.`;
  setText("lesson-words", place ? describeCell(lesson, place, written) : atAnEnd);
}

export function setUpLearn(): () => Promise<void> {
  const runner = new JobRunner();
  let lesson: Lesson | null = null;
  /** It is ahead of the lesson while the worker catches up with a click. */
  let board: Rows = [];

  async function load(text: string): Promise<void> {
    try {
      lesson = await runner.run((jobs) => jobs.lesson(text));
    } catch (error) {
      if (!(error instanceof Stopped)) setText("lesson-error", (error as Error).message);
      return;
    }
    setText("lesson-error", "");
    if (JSON.stringify(board) !== JSON.stringify(lesson.board)) showEditor(lesson.board);
    showStep(lesson);
  }

  function showEditor(rows: Rows): void {
    board = structuredClone(rows);
    const buttons = board.map((cells, row) =>
      element("div", "", ...cells.map((_, column) => toggle(cells, row, column))),
    );
    byId("lesson-board").replaceChildren(...buttons);
    input("lesson-step").value = "0";
  }

  function toggle(cells: number[], row: number, column: number): HTMLElement {
    const button = element("button", "");
    const show = () => {
      button.textContent = String(cells[column]);
      button.ariaLabel = `Row ${row}, column ${column}: ${cells[column]}`;
      button.ariaPressed = String(cells[column] === 1);
    };
    button.addEventListener("click", () => {
      cells[column] = cells[column] === 1 ? 0 : 1;
      show();
      input("lesson-text").value = JSON.stringify(board);
      void attempt(() => load(input("lesson-text").value));
    });
    show();
    return button;
  }

  const refresh = () => lesson && showStep(lesson);
  const stepBy = (steps: number) => {
    input("lesson-step").valueAsNumber += steps;
    refresh();
  };
  onSubmit("lesson-form", () => load(input("lesson-text").value));
  onClick("lesson-back", () => stepBy(-1));
  onClick("lesson-next", () => stepBy(1));
  byId("lesson-methods").addEventListener("change", refresh);
  input("lesson-step").addEventListener("input", refresh);
  return async () => {
    if (!lesson) await load(input("lesson-text").value);
  };
}
