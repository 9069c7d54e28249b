// The textbook solutions, from the crates' own files, with the running line marked.

import bitpacked from "../../../../life-bitpacked/src/textbook.rs?raw";
import naive from "../../../../life-frontend/src/lesson/naive.rs?raw";
import inplace from "../../../../life-inplace/src/textbook.rs?raw";
import parallel from "../../../../life-parallel/src/textbook.rs?raw";
import rowbuffer from "../../../../life-rowbuffer/src/textbook.rs?raw";
import { byId, element } from "../dom.js";

/** A function runs up to the next one that has a doc comment, so it keeps its helpers. */
function solution(file: string, name = "game_of_life"): string[] {
  const [code = ""] = file.slice(file.indexOf(`fn ${name}(`)).split(/^\/\/\/ /m);
  return code.trimEnd().split(/\r?\n/);
}

const SOLUTIONS: Record<string, string[]> = {
  naive: solution(naive),
  inplace: solution(inplace),
  "inplace-signed": solution(inplace, "game_of_life_signed"),
  rowbuffer: solution(rowbuffer),
  parallel: solution(parallel),
  bitpacked: solution(bitpacked),
};

/** `running` is a part of each line to mark. */
export function showCode(method: string, running: string): void {
  const lines = (SOLUTIONS[method] ?? []).map((text) => {
    const code = text.trimStart();
    const line = element(code.includes(running) ? "mark" : "span", "", code);
    line.classList.toggle("comment", code.startsWith("//"));
    line.style.setProperty("--depth", String((text.length - code.length) / 4));
    return line;
  });
  const box = byId("lesson-code");
  const { scrollTop } = box;
  box.replaceChildren(...lines);
  box.scrollTop = scrollTop;
  keepInView(box, box.querySelector("mark"));
}

/** Scrolls `box` alone, to have `part` in its middle, unless that is well in view. */
export function keepInView(box: HTMLElement, part: Element | null): void {
  if (!part) return;
  const outer = box.getBoundingClientRect();
  const inner = part.getBoundingClientRect();
  // A cell's neighbours must show too, beside the labels that stay at the top and the left.
  const left = outer.left + (box.querySelector("tbody th")?.clientWidth ?? 0);
  const margin = 2.2 * inner.height;
  if (inner.top - margin < outer.top || inner.bottom + margin > outer.bottom) {
    box.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  }
  if (inner.left - margin < left || inner.right + margin > outer.right) {
    box.scrollLeft += (inner.left + inner.right - left - outer.right) / 2;
  }
}
