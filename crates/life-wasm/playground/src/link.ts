// Encodes and decodes share links of the form #v=1&rule=RULE&cells=FILE. FILE is an RLE or
// macrocell file, gzipped and then encoded as base64url. Existing links must keep working, so any
// change to this format needs a new version number.

const VERSION = "1";

/**
 * Maximum link length in characters. Browsers accept longer URLs, but many messaging apps do not.
 */
export const MAX_LINK_LENGTH = 8000;

/** Returns a share link for the pattern file, or null if the pattern is too large for a link. */
export async function makeLink(file: string, rule: string): Promise<string | null> {
  const gzip = new Blob([file]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(gzip).arrayBuffer());
  if (bytes.length > MAX_LINK_LENGTH) return null;
  const base64 = btoa(String.fromCharCode(...bytes));
  const cells = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const link = new URL(location.href);
  link.hash = new URLSearchParams({ v: VERSION, rule, cells }).toString();
  return link.href.length <= MAX_LINK_LENGTH ? link.href : null;
}

/**
 * Decodes the fragment of a share link. The file is returned still gzipped, because the library
 * decompresses and validates it and limits its size.
 */
export function readLink(hash: string): { file: Uint8Array; rule: string } {
  // Strip trailing punctuation, which is often copied along with a link at the end of a sentence.
  const fields = new URLSearchParams(
    hash.slice(1).replace(/(?:[.,;:!?)\]>"'*]|%[\dA-F]{2})+$/i, ""),
  );
  const version = fields.get("v");
  const rule = fields.get("rule");
  const cells = fields.get("cells");
  if (version !== null && version !== VERSION) {
    throw new Error(`it has version ${version}, and this page reads version ${VERSION}`);
  }
  if (!version || !rule || !cells) throw new Error("a part of it is missing");
  // "H4sI" is the gzip header in base64. Without this check, corrupt data might be parsed as
  // another format.
  if (!/^H4sI[\w-]+$/.test(cells) || cells.length % 4 === 1) {
    throw new Error("it has been cut short or changed");
  }
  const characters = atob(cells.replaceAll("-", "+").replaceAll("_", "/"));
  return { file: Uint8Array.from(characters, (character) => character.charCodeAt(0)), rule };
}
