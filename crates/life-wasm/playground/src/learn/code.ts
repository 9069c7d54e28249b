// Shows the source code of a lesson's solution, taken from the same files that the tests run, and
// highlights the lines for the current step.

import inplace from "../../../../life-inplace/src/textbook.rs?raw";
import parallel from "../../../../life-parallel/src/textbook.rs?raw";
import rowbuffer from "../../../../life-rowbuffer/src/textbook.rs?raw";
import { byId, element } from "../dom.js";

const FILES = import.meta.glob<string>("../../../../../docs/solutions/*.*", {
  query: "?raw",
  import: "default",
  eager: true,
});

const FILE_NAMES: Record<string, string> = {
  naive: "naive",
  copy: "board_copy",
  inplace: "marks",
  "inplace-signed": "signed_marks",
  rowbuffer: "previous_row",
  parallel: "two_buffers",
  bitpacked: "bits",
};

/** Rust solutions that are stored in an engine's crate instead of in docs/solutions. */
const TEXTBOOKS: Record<string, string> = {
  inplace,
  "inplace-signed": inplace.slice(inplace.indexOf("pub fn game_of_life_signed")),
  rowbuffer,
  parallel,
};

/** Returns the lines of a solution, without its header. `language` is a file extension. */
function solution(method: string, language: string): string[] {
  const path = `../../../../../docs/solutions/${FILE_NAMES[method]}.${language}`;
  const file = FILES[path] ?? TEXTBOOKS[method] ?? "";
  // Cut Rust code at the next doc comment, so that the function's undocumented helpers are
  // included.
  const [code = ""] = file.slice(file.search(/^(class|pub fn) /m)).split(/^\/\/\/ /m);
  return code.trimEnd().split(/\r?\n/);
}

/**
 * Shows the solution for `method`, highlighting each line that contains one of the strings in
 * `running`.
 */
export function showCode(method: string, language: string, running: string[]): void {
  let isInMarkedList = false;
  const lines = solution(method, language).map((text) => {
    const code = text.trimStart();
    const isRunning = isInMarkedList || running.some((fragment) => code.includes(fragment));
    // If a highlighted line opens a multi-line list, highlight the list up to its closing bracket.
    isInMarkedList = isRunning && /(= [[{]|,)$/.test(code);
    const line = element(isRunning ? "mark" : "span", "", code);
    line.classList.toggle("comment", /^(\/\/|#) /.test(code));
    line.style.setProperty("--depth", String((text.length - code.length) / 4));
    return line;
  });
  const box = byId("lesson-code");
  const { scrollTop } = box;
  box.replaceChildren(...lines);
  box.scrollTop = scrollTop;
  keepInView(box, box.querySelector("mark"));
}

/**
 * Scrolls `box`, but not its ancestors, to centre `part`, unless `part` is already visible with a
 * margin around it.
 */
export function keepInView(box: HTMLElement, part: Element | null): void {
  if (!part) return;
  const outer = box.getBoundingClientRect();
  const inner = part.getBoundingClientRect();
  // Leave enough margin to show a cell's neighbours next to the sticky row and column labels.
  const left = outer.left + (box.querySelector("tbody th")?.clientWidth ?? 0);
  const margin = 2.2 * inner.height;
  if (inner.top - margin < outer.top || inner.bottom + margin > outer.bottom) {
    box.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  }
  if (inner.left - margin < left || inner.right + margin > outer.right) {
    box.scrollLeft += (inner.left + inner.right - left - outer.right) / 2;
  }
}
