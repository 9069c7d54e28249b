// The Share dialog, which creates links and saves files.

import { writeClipboard } from "../clipboard.js";
import { byId, dialog, element, input, setText } from "../dom.js";
import { makeLink } from "../link.js";
import { onClick, warn, withStopButton } from "../messages.js";
import type { Player } from "../player.js";
import { JobRunner } from "../workers/connect.js";

const runner = new JobRunner();
const MILLISECONDS_FOR_A_DOWNLOAD = 60_000;

function download(contents: BlobPart, name: string): void {
  const link = element("a", "");
  link.href = URL.createObjectURL(new Blob([contents]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), MILLISECONDS_FOR_A_DOWNLOAD);
}

/** Copies the link in `field` to the clipboard, and reports the outcome in the element `noteId`. */
export async function copyLink(field: HTMLInputElement, noteId: string): Promise<void> {
  field.select();
  const isCopied = await writeClipboard(Promise.resolve(field.value));
  const refusal = "The browser denied access to its clipboard. Copy the selected link yourself.";
  setText(noteId, isCopied ? "The link is copied." : refusal);
}

export function setUpSharing(player: Player): void {
  onClick("share", async () => {
    input("link").value = "";
    byId("link-row").hidden = true;
    setText("link-note", "Making a link…");
    dialog("share-dialog").showModal();
    await player.pause();
    const state = await player.session.state();
    const link = await makeLink(await runner.run((jobs) => jobs.shortestFile(state)), state.rule);
    input("link").value = link ?? "";
    byId("link-row").hidden = link === null;
    const note = link
      ? "The link itself holds the cells and the rule. Nothing is uploaded."
      : "This pattern is too large for a link. Save it as a file instead.";
    setText("link-note", note);
  });
  onClick("copy-link", () => copyLink(input("link"), "link-note"));

  for (const format of ["rle", "mc", "json", "png"] as const) {
    onClick(`save-${format}`, async () => {
      dialog("share-dialog").close();
      const state = await player.session.state();
      const saving = runner.run((jobs) => jobs.file(state, format));
      const { contents, warnings } = await withStopButton("Saving…", runner, saving);
      const stem = (player.status.name ?? "").replace(/\.(rle|mc)$/i, "").match(/[\p{L}\p{N}]+/gu);
      download(contents, `${stem?.join("-").slice(0, 60) ?? "life"}.${format}`);
      warn(warnings);
    });
  }
}
