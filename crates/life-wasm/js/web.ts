// The package's entry, for Node, bundlers and plain pages alike.
//
// The compiled module is inside the script. Fetching it would take a top-level `await`, which
// `require` and most bundlers refuse, and during which a worker loses its first messages.

import base64 from "./module.js";
import { initSync } from "./native.js";

function decode(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  // `Uint8Array.from` takes ten times as long.
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}

initSync({ module: decode(base64) });

export * from "./api.js";
