// Access to the system clipboard.

/** The latest write. A paste waits for it, or it could read what the clipboard held before. */
let writing: Promise<void> = Promise.resolve();

/**
 * Writes `text` to the system clipboard. Returns false if the browser denies access, as it does
 * over plain HTTP.
 */
export async function writeClipboard(text: Promise<string>): Promise<boolean> {
  try {
    // Safari allows a clipboard write only during the click event, so start the write immediately
    // with a promise for the text.
    const blob = text.then((contents) => new Blob([contents], { type: "text/plain" }));
    blob.catch(() => {});
    writing = navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    await writing;
    return true;
  } catch {
    return false;
  }
}

/** Returns the text on the system clipboard, or null if the browser or the user denies access. */
export async function readClipboard(): Promise<string | null> {
  try {
    await writing.catch(() => {});
    return await navigator.clipboard.readText();
  } catch {
    return null;
  }
}
