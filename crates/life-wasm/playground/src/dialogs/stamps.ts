// The Stamp dialog, in which the user picks a built-in pattern to place.

import { builtInCards } from "../cards.js";
import { byId, dialog } from "../dom.js";
import type { Editor } from "../editor.js";
import { onClick } from "../messages.js";

export function setUpStamps(editor: Editor): void {
  onClick("tool-stamp", async () => {
    dialog("stamps-dialog").showModal();
    const cards = await builtInCards(({ clip }) => {
      dialog("stamps-dialog").close();
      return editor.hold({ clip, isPaste: false });
    });
    byId("stamps").replaceChildren(...cards);
  });
}
