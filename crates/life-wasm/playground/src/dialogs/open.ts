// Handles the ways to load a pattern: the Open dialog, pasting, and dropping a file.

import { proxy } from "comlink";

import { builtInCards, card } from "../cards.js";
import { readClipboard } from "../clipboard.js";
import { byId, dialog, input } from "../dom.js";
import type { Editor } from "../editor.js";
import { isForCanvas } from "../keys.js";
import { attempt, closeDialogs, onClick, onSubmit } from "../messages.js";
import { exact } from "../numbers.js";
import type { Player } from "../player.js";
import { fileSource, open, paste, pasteText, type Source, textSource } from "../sources.js";
import { JobRunner, Stopped } from "../workers/connect.js";
import type { EarlierWork } from "../workers/jobs.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The area that a blank page shows on a touch screen, so that each cell is large enough to tap. */
const AREA_FOR_A_FINGER = { x: -8n, y: -6n, width: 16n, height: 12n };

function setUpDialog(player: Player, editor: Editor, tab: string): void {
  const runner = new JobRunner();

  /**
   * Opens `source` with the rule typed in the dialog. On failure, reopens the dialog with its
   * contents intact.
   */
  async function openWithRule(source: Source): Promise<void> {
    try {
      await open(player, source, input("open-rule").value.trim() || undefined);
    } catch (error) {
      if (!(error instanceof Stopped)) dialog("open-dialog").showModal();
      throw error;
    }
  }

  function showEarlier({ tab, time, name, population, picture }: EarlierWork): void {
    const reopen = () => {
      closeDialogs();
      return player.replace("Opened.", (session) => session.openEarlierWork(tab));
    };
    const description = `${WHEN.format(time)}, population ${exact(population)}`;
    byId("earlier").append(card(name ?? "Untitled", description, picture, reopen));
    byId("earlier-box").hidden = false;
  }

  onClick("open", async () => {
    // Clear the rule field, because a typed rule applies only to the pattern that was opened with
    // it.
    input("open-rule").value = "";
    byId("earlier").replaceChildren();
    byId("earlier-box").hidden = true;
    dialog("open-dialog").showModal();
    const listing = attempt(() => runner.run((jobs) => jobs.earlierWork(tab, proxy(showEarlier))));
    const cards = await builtInCards(({ name }) => openWithRule(textSource(name)));
    byId("patterns").replaceChildren(...cards);
    await listing;
  });
  dialog("open-dialog").addEventListener(
    "close",
    () => dialog("open-dialog").open || runner.stop(),
  );
  onClick("to-patterns", () => byId("patterns").scrollIntoView());
  onSubmit("open-form", () => openWithRule(textSource(input("open-text").value)));
  input("open-file").addEventListener("change", () => {
    const [file] = input("open-file").files ?? [];
    if (file) void attempt(() => openWithRule(fileSource(file)));
    input("open-file").value = "";
  });

  onSubmit("soup-form", async () => {
    const width = input("soup-width").valueAsNumber;
    const height = input("soup-height").valueAsNumber;
    const density = input("soup-density").valueAsNumber / 100;
    const rule = input("open-rule").value.trim() || undefined;
    closeDialogs();
    await player.replace("A new soup.", (session) =>
      session.soup({ width, height, density }, rule),
    );
  });
  onClick("blank", async () => {
    const { rule: oldRule, edges, size } = player.status;
    const rule = input("open-rule").value.trim() || oldRule;
    closeDialogs();
    await player.replace("A blank page.", (session) => session.clearAll({ rule, edges, size }));
    const isTouchScreen = matchMedia("(pointer: coarse)").matches;
    if (isTouchScreen && !size) player.moveCamera((camera) => camera.fit(AREA_FOR_A_FINGER));
    await editor.choose("draw");
    player.canvas.focus();
  });
}

/** Sets up the Open dialog, pasting and file drops. `tab` is the ID of this tab's saved work. */
export function setUpOpening(player: Player, editor: Editor, tab: string): void {
  setUpDialog(player, editor, tab);
  onClick("paste", async () => pasteText(player, editor, await readClipboard()));
  document.addEventListener("paste", (event) => {
    if (!isForCanvas(event) || !event.clipboardData) return;
    event.preventDefault();
    const [file] = event.clipboardData.files;
    const text = event.clipboardData.getData("text");
    void attempt(() =>
      file ? paste(player, editor, fileSource(file)) : pasteText(player, editor, text),
    );
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    void attempt(() => open(player, fileSource(file)));
  });
}
