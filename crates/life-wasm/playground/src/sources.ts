// Loads patterns from files, text and links, either to open them or to paste them into the current
// pattern.

import { MAX_BYTES } from "../../js/values.js";
import type { Editor } from "./editor.js";
import { readLink } from "./link.js";
import { closeDialogs, withStopButton } from "./messages.js";
import type { Player } from "./player.js";
import { showView } from "./views.js";
import { isTrap, JobRunner, Stopped } from "./workers/connect.js";

export interface Source {
  /** Prefix for error messages about this source, such as the file name, or null for no prefix. */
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
  // Trim a single line, which may be a pattern name with a stray newline. Leave multi-line text
  // intact, because leading spaces in a text picture are dead cells.
  return { subject, read: async () => ({ file: line.includes("\n") ? text : line }) };
}

async function withErrorPrefix<T>({ subject }: Source, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (subject === null || error instanceof Stopped || isTrap(error)) throw error;
    throw new Error(`${subject}: ${(error as Error).message}`, { cause: error });
  }
}

/**
 * Opens `source` in place of the current pattern. The source is first parsed in a temporary worker,
 * which can be cancelled or can crash without losing the user's work.
 */
export function open(player: Player, source: Source, typedRule?: string): Promise<void> {
  return withErrorPrefix(source, async () => {
    closeDialogs();
    showView("play");
    const { file, rule: ownRule } = await source.read();
    const rule = typedRule ?? ownRule;
    const checking = runner.run((jobs) => jobs.check(file, rule));
    await withStopButton("Opening…", runner, checking);
    await player.replace("Opened.", (session) => session.open(file, rule));
  });
}

/**
 * Attaches `source` to the cursor for placing. If the page still shows the random pattern of a
 * first visit, opens `source` in its place instead.
 */
export async function paste(player: Player, editor: Editor, source: Source): Promise<void> {
  if (player.status.isGreeting) return open(player, source);
  const { clip, rule, warnings } = await withErrorPrefix(source, async () => {
    const { file, rule } = await source.read();
    const reading = runner.run((jobs) => jobs.clip(file, rule));
    return withStopButton("Reading…", runner, reading);
  });
  if (!clip) throw new Error("What was pasted has no live cells.");
  await editor.holdPaste({ clip, rule, warnings, openInstead: () => open(player, source) });
}

/**
 * Pastes `text` from the system clipboard. Uses the page's internal clipboard instead if `text` is
 * empty, unavailable, or the text that this page last copied.
 */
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
