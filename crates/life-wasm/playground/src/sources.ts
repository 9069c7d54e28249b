// Cells that come from outside: a file, a text or a link. They are opened, or offered for placing.

import { MAX_BYTES } from "../../js/values.js";
import type { Editor } from "./editor.js";
import { readLink } from "./link.js";
import { closeDialogs, withStopButton } from "./messages.js";
import type { Player } from "./player.js";
import { showView } from "./views.js";
import { isTrap, JobRunner, Stopped } from "./workers/connect.js";

export interface Source {
  /** What an error calls it, if anything. */
  subject: string | null;
  read(): Promise<{ file: string | Uint8Array; rule?: string }>;
}

const runner = new JobRunner();

export function fileSource(file: File): Source {
  const read = async () => {
    if (file.size > MAX_BYTES) throw new Error("the file is past the limit of 1 GiB");
    return { file: new Uint8Array(await file.arrayBuffer()) };
  };
  return { subject: file.name, read };
}

export function linkSource(hash: string): Source {
  return { subject: "This link cannot be opened", read: async () => readLink(hash) };
}

export function textSource(text: string, subject: string | null = null): Source {
  const line = text.trim();
  const hash = /^[<("]?https?:[^#\n]*(#v=.*)$/.exec(line)?.[1];
  if (hash !== undefined) return linkSource(hash);
  // A name may end in a stray newline. In a picture, blanks at the start are cells.
  return { subject, read: async () => ({ file: line.includes("\n") ? text : line }) };
}

async function naming<T>({ subject }: Source, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (subject === null || error instanceof Stopped || isTrap(error)) throw error;
    throw new Error(`${subject}: ${(error as Error).message}`, { cause: error });
  }
}

/** The source is first tried in a worker that can be stopped, and that holds no work to lose. */
export function open(player: Player, source: Source, typedRule?: string): Promise<void> {
  return naming(source, async () => {
    closeDialogs();
    showView("play");
    const { file, rule: ownRule } = await source.read();
    const rule = typedRule ?? ownRule;
    const checking = runner.run((jobs) => jobs.check(file, rule));
    await withStopButton("Opening…", runner, checking);
    await player.replace("Opened.", (session) => session.open(file, rule));
  });
}

/** Only the soup of a first visit is replaced unasked. */
export async function paste(player: Player, editor: Editor, source: Source): Promise<void> {
  if (player.status.isGreeting) return open(player, source);
  const { clip, rule, warnings } = await naming(source, async () => {
    const { file, rule } = await source.read();
    const reading = runner.run((jobs) => jobs.clip(file, rule));
    return withStopButton("Reading…", runner, reading);
  });
  if (!clip) throw new Error("What was pasted has no live cells.");
  await editor.holdPaste({ clip, rule, warnings, openInstead: () => open(player, source) });
}

/** Pastes text from the system's clipboard, or the page's own copy if there is no other text. */
export async function pasteText(
  player: Player,
  editor: Editor,
  text: string | null,
): Promise<void> {
  const own = editor.clipboard;
  const lines = text?.replaceAll("\r\n", "\n") ?? "";
  if (lines.trim() !== "" && lines !== own?.text) {
    await paste(player, editor, textSource(lines, "The pasted text"));
  } else if (own) {
    await editor.holdPaste(own);
  } else if (text === null) {
    throw new Error("The browser did not share its clipboard. Paste into the text box of Open.");
  } else {
    throw new Error("The clipboard has no text to paste.");
  }
}
