import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

const PORT = 4179;

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const names = ["chromium", "google-chrome", "chromium-browser"];
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error(`these tests need one of ${names.join(", ")} on PATH`);
  return found;
}

export default defineConfig({
  testDir: "tests",
  outputDir: "../test-results",
  workers: 1,
  // In CI, these tests share two cores with compilers, so allow one retry. A test that passes only
  // on the retry is reported as flaky.
  retries: 1,
  reporter: "dot",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL: `http://127.0.0.1:${PORT}/`,
    viewport: { width: 1100, height: 700 },
    // With reduced motion, the page starts paused, so its initial cells are deterministic.
    contextOptions: { reducedMotion: "reduce" },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath: findChromium() },
  },
  webServer: { command: `vite preview --port ${PORT} --strictPort`, port: PORT },
});
