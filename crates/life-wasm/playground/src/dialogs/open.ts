// Every way for other cells to come in: a file, a paste, a link, a soup or a blank page.

import { MAX_BYTES } from "../../../js/values.js";
import { byId, dialog, input } from "../dom.js";
import type { Editor } from "../editor.js";
import { isForTheCells } from "../keys.js";
import { readLink } from "../link.js";
import { attempt, onClick, onSubmit, warn, withStopButton } from "../messages.js";
import type { Player } from "../player.js";
import { showView } from "../views.js";
import { JobRunner, Stopped } from "../workers/connect.js";

const runner = new JobRunner();

/** The source is first tried in a worker that can be stopped, and that holds no work to lose. */
async function open(player: Player, source: string | Uint8Array, rule?: string): Promise<void> {
  dialog("open-dialog").close();
  showView("play");
  await withStopButton(
    "Opening…",
    runner,
    runner.run((jobs) => jobs.check(source, rule)),
  );
  warn(await player.replace((session) => session.open(source, rule)));
}

async function naming(context: string, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof Stopped) throw error;
    throw new Error(`${context}: ${(error as Error).message}`, { cause: error });
  }
}

function openFile(player: Player, file: File, rule?: string): Promise<void> {
  return naming(file.name, async () => {
    if (file.size > MAX_BYTES) throw new Error("the file is past the limit of 1 GiB");
    await open(player, new Uint8Array(await file.arrayBuffer()), rule);
  });
}

/** Opens the pattern in the address, and takes it out so that a reload keeps later work. */
export function openLink(player: Player): Promise<void> {
  const { hash } = location;
  history.replaceState(null, "", location.pathname + location.search);
  return naming("This link cannot be opened", async () => {
    const { file, rule } = readLink(hash);
    await open(player, file, rule);
  });
}

export function setUpOpening(player: Player, editor: Editor): void {
  const typedRule = () => input("open-rule").value.trim() || undefined;
  onClick("open", () => dialog("open-dialog").showModal());
  onSubmit("open-form", () => open(player, trimmed(input("open-text").value), typedRule()));
  input("open-file").addEventListener("change", () => {
    const [file] = input("open-file").files ?? [];
    if (file) void attempt(() => openFile(player, file, typedRule()));
    input("open-file").value = "";
  });

  onSubmit("soup-form", async () => {
    const width = input("soup-width").valueAsNumber;
    const height = input("soup-height").valueAsNumber;
    const density = input("soup-density").valueAsNumber / 100;
    dialog("open-dialog").close();
    showView("play");
    await player.replace((session) => session.soup({ width, height, density }));
  });
  onClick("blank", async () => {
    dialog("open-dialog").close();
    showView("play");
    await player.replace((session) => session.clearAll());
    editor.choose("draw");
    byId("cells").focus();
  });

  document.addEventListener("paste", (event) => {
    if (!isForTheCells(event) || !event.clipboardData) return;
    event.preventDefault();
    const [file] = event.clipboardData.files;
    const text = event.clipboardData.getData("text").replaceAll("\r\n", "\n");
    if (file) {
      void attempt(() => openFile(player, file));
    } else if (text.trim() === "" || text === editor.clipboard?.text) {
      editor.paste();
    } else {
      void attempt(() => naming("The pasted text", () => open(player, trimmed(text))));
    }
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    void attempt(() => openFile(player, file));
  });
}

/** A name may end in a stray newline. In a picture, blanks at the start are cells. */
function trimmed(text: string): string {
  return text.trim().includes("\n") ? text : text.trim();
}
