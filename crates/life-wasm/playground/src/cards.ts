// Creates cards: buttons that show a pattern's thumbnail and name.

import type { Board } from "../../js/api.js";
import { colour, drawCells } from "./bitmap.js";
import { element } from "./dom.js";
import { onClick } from "./messages.js";
import { JobRunner } from "./workers/connect.js";
import type { BuiltIn } from "./workers/jobs.js";

const PICTURE_WIDTH = 108;
const PICTURE_HEIGHT = 56;
const MAX_CELL_SIZE = 9;

export function card(
  name: string,
  description: string,
  cells: Board | null,
  action: () => unknown,
): HTMLElement {
  const picture = element("canvas", "");
  const { width, height } = cells ?? { width: 1, height: 1 };
  const cellSize = Math.min(PICTURE_WIDTH / width, PICTURE_HEIGHT / height, MAX_CELL_SIZE);
  drawCells(picture, cells ?? { width, height, cells: Uint8Array.of(0) }, colour("alive"));
  picture.style.width = `${width * (Math.floor(cellSize) || cellSize)}px`;
  const labels = [element("strong", "", name), element("small", "", description)];
  const button = element("button", "card", element("span", "picture", picture), ...labels);
  onClick(button, action);
  return button;
}

let builtIns: BuiltIn[] | undefined;

export async function builtInCards(action: (pattern: BuiltIn) => unknown): Promise<HTMLElement[]> {
  builtIns ??= await new JobRunner().run((jobs) => jobs.builtIns());
  return builtIns.map((pattern) =>
    card(pattern.name, pattern.description, pattern.clip.preview, () => action(pattern)),
  );
}
