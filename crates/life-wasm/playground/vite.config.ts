import { fileURLToPath } from "node:url";

import { defineConfig } from "vite";

export default defineConfig({
  // Relative URLs let the page be served under any path, such as a repository's GitHub Pages path.
  base: "./",
  resolve: {
    alias: { "./native.js": fileURLToPath(new URL("native/native.js", import.meta.url)) },
  },
  worker: { format: "es" },
  preview: { host: "127.0.0.1", port: 4173 },
});
