// Renders the figures for one lesson step. The Rust library computes their contents.

import { byId, element } from "../dom.js";
import type { Figure, LessonCell, Step } from "../workers/lesson.js";
import { keepInView } from "./code.js";

/** Converts lesson text to DOM nodes, rendering text between backticks as code. */
export function prose(text: string): (Node | string)[] {
  const parts = text.replaceAll("-1", "−1").split("`");
  return parts.map((part, index) => (index % 2 === 1 ? element("code", "", part) : part));
}

function cell(tag: "td" | "span", { value, look, outline }: LessonCell): HTMLElement {
  if (look === "blank") return element(tag, `cell blank ${outline ?? ""}`);
  const classes = `cell ${look} ${value === 1 ? "one" : ""} ${outline ?? ""}`;
  return element(tag, classes, String(value).replace("-", "−"));
}

function table({ title, is_board, rows }: Figure): HTMLElement {
  const numbers = rows[0]?.cells.map((_, x) => element("th", "", String(x + 1))) ?? [];
  const head = element("thead", "", element("tr", "", element("td", ""), ...numbers));
  const lines = rows.map(({ label, cells }) =>
    element("tr", "", element("th", "", label), ...cells.map((each) => cell("td", each))),
  );
  const grid = element("table", "matrix", head, element("tbody", "", ...lines));
  const box = element("div", "scroller", grid);
  box.tabIndex = 0;
  box.role = "group";
  box.ariaLabel = title;
  return element("figure", is_board ? "board" : "rows", element("figcaption", "", title), box);
}

export function showFigures({ figures, key }: Step): void {
  const place = byId("lesson-figures");
  const scrollers = () => [...place.querySelectorAll<HTMLElement>(".scroller")];
  const before = scrollers().map(({ scrollLeft, scrollTop }) => ({ scrollLeft, scrollTop }));
  const columns = figures[0]?.rows[0]?.cells.length ?? 1;
  place.style.setProperty("--side", String(Math.max(columns, figures[0]?.rows.length ?? 1)));
  place.replaceChildren(...figures.map(table));
  const meanings = key.map(([example, meaning]) =>
    element("li", "", cell("span", example), meaning),
  );
  if (place.querySelector(".counted")) {
    meanings.push(element("li", "", element("span", "cell old counted"), "neighbour"));
    meanings.push(element("li", "", element("span", "cell old current"), "this cell"));
  }
  byId("lesson-key").replaceChildren(...meanings);

  // Figures that show individual rows have no current cell, so they scroll to the column of the
  // board's current cell.
  const column = place.querySelector<HTMLTableCellElement>(".current")?.cellIndex ?? 1;
  for (const [index, box] of scrollers().entries()) {
    Object.assign(box, before[index]);
    const computed = box.querySelector(`.computed:nth-child(${column + 1})`);
    keepInView(box, box.querySelector(".current") ?? computed);
  }
}
