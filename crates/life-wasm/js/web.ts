// The entry for pages and bundlers, which fetch the module.

import load from "./native.js";

await load();

export * from "./api.js";
