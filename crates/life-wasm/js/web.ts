// The package's entry point for Node, bundlers and plain web pages.
//
// The WebAssembly module is embedded as base64. Fetching it would need a top-level `await`, which
// `require` and most bundlers reject, and which makes a worker lose messages sent before it
// resolves.

import base64 from "./module.js";
import { initSync } from "./native.js";

function decode(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  // An explicit loop is ten times as fast as `Uint8Array.from`.
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}

initSync({ module: decode(base64) });

export * from "./api.js";
