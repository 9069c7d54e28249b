/** Returns false if the browser refuses, as it does on plain HTTP. */
export async function writeClipboard(text: Promise<string>): Promise<boolean> {
  try {
    // Safari allows this only during the click, so it starts before the text is ready.
    const blob = text.then((contents) => new Blob([contents], { type: "text/plain" }));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}

/** Returns null if the browser or the user refuses. */
export async function readClipboard(): Promise<string | null> {
  try {
    return await navigator.clipboard.readText();
  } catch {
    return null;
  }
}
