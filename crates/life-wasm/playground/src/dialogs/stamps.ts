// The built-in patterns, as pictures to stamp.

import { colour, drawCells } from "../bitmap.js";
import { byId, dialog, element } from "../dom.js";
import type { Editor } from "../editor.js";
import { onClick } from "../messages.js";
import { JobRunner } from "../workers/connect.js";
import type { BuiltIn } from "../workers/jobs.js";

const PICTURE_WIDTH = 108;
const PICTURE_HEIGHT = 56;
const MAX_CELL_SIZE = 9;

function card({ name, description, clip }: BuiltIn, editor: Editor): HTMLElement {
  const picture = element("canvas", "");
  if (clip.preview) {
    const { width, height } = clip.preview;
    const cellSize = Math.floor(
      Math.min(PICTURE_WIDTH / width, PICTURE_HEIGHT / height, MAX_CELL_SIZE),
    );
    drawCells(picture, clip.preview, colour("alive"));
    picture.style.width = `${width * cellSize}px`;
  }
  const labels = [element("strong", "", name), element("small", "", description)];
  const button = element("button", "card", element("span", "picture", picture), ...labels);
  button.addEventListener("click", () => {
    dialog("stamps-dialog").close();
    editor.hold(clip);
  });
  return button;
}

export function setUpStamps(editor: Editor): void {
  let builtIns: BuiltIn[] | undefined;
  onClick("tool-stamp", async () => {
    builtIns ??= await new JobRunner().run((jobs) => jobs.builtIns());
    byId("stamps").replaceChildren(...builtIns.map((builtIn) => card(builtIn, editor)));
    dialog("stamps-dialog").showModal();
  });
}
