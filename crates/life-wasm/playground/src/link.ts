// A link that carries a pattern: #v=1&rule=RULE&cells=FILE. The file is RLE or macrocell, gzipped
// and then in base64url. Links that people have shared must keep working, so a change of this form
// takes a new version.

const VERSION = "1";

/** Browsers take more, but many programs that people send links with do not. */
export const MAX_LINK_LENGTH = 8000;

/** Null if the pattern is too large for a link. */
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

/** The file stays gzipped, which the library reads, checks and limits. */
export function readLink(hash: string): { file: Uint8Array; rule: string } {
  // A link that ends a sentence is often copied with its punctuation.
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
  // Every gzip file starts so. Without that, the bytes might pass for another format.
  if (!/^H4sI[\w-]+$/.test(cells) || cells.length % 4 === 1) {
    throw new Error("it has been cut short or changed");
  }
  const characters = atob(cells.replaceAll("-", "+").replaceAll("_", "/"));
  return { file: Uint8Array.from(characters, (character) => character.charCodeAt(0)), rule };
}
