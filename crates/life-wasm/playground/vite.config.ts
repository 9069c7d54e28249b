import { fileURLToPath } from "node:url";

import { defineConfig } from "vite";

export default defineConfig({
  // The page works under any path, such as that of a repository on GitHub Pages.
  base: "./",
  resolve: {
    alias: { "./native.js": fileURLToPath(new URL("native/native.js", import.meta.url)) },
  },
  worker: { format: "es" },
  preview: { host: "127.0.0.1", port: 4173 },
});
