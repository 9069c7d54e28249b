// Every way for other cells to come in: a file, a paste, a link, a soup or a blank page.

import { MAX_BYTES } from "../../../js/values.js";
import { byId, dialog, element, input } from "../dom.js";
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

function openText(player: Player, text: string, rule?: string): Promise<void> {
  const line = text.trim();
  // A name may end in a stray newline. In a picture, blanks at the start are cells.
  if (line.includes("\n")) return open(player, text, rule);
  const hash = /^https?:[^#]*(#v=.*)$/.exec(line)?.[1];
  return hash === undefined ? open(player, line, rule) : openLink(player, hash);
}

export function openLink(player: Player, hash: string): Promise<void> {
  return naming("This link cannot be opened", async () => {
    const { file, rule } = readLink(hash);
    await open(player, file, rule);
  });
}

async function showEarlierWork(player: Player): Promise<void> {
  const buttons = (await player.session.earlierWork()).map(([tab, time]) => {
    const button = element("button", "", new Date(time).toLocaleString());
    const reopen = async () => {
      await player.replace((session) => session.openEarlierWork(tab));
      dialog("open-dialog").close();
      showView("play");
    };
    button.addEventListener("click", () => void attempt(reopen));
    return button;
  });
  byId("earlier").replaceChildren(...buttons);
  byId("earlier-box").hidden = buttons.length === 0;
}

export function setUpOpening(player: Player, editor: Editor): void {
  /** A failure brings the dialog back. A success clears the rule, which was for that file alone. */
  async function fromDialog(opening: (rule: string | undefined) => Promise<void>): Promise<void> {
    try {
      await opening(input("open-rule").value.trim() || undefined);
      input("open-rule").value = "";
    } catch (error) {
      if (!(error instanceof Stopped)) dialog("open-dialog").showModal();
      throw error;
    }
  }

  onClick("open", async () => {
    dialog("open-dialog").showModal();
    await showEarlierWork(player);
  });
  onSubmit("open-form", () =>
    fromDialog((rule) => openText(player, input("open-text").value, rule)),
  );
  input("open-file").addEventListener("change", () => {
    const [file] = input("open-file").files ?? [];
    if (file) void attempt(() => fromDialog((rule) => openFile(player, file, rule)));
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
    } else if (editor.isOwnCopy(text)) {
      editor.paste();
    } else {
      void attempt(() => naming("The pasted text", () => openText(player, text)));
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
