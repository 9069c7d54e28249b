// Installs the npm package from its tarball, and tests it with each tool's default settings.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { expect, test } from "@playwright/test";
import * as vite from "vite";

const PACKAGE = fileURLToPath(new URL("../..", import.meta.url));
const IMPORT = 'import { step } from "life-engines";';
const ANSWER = "[[1,1],[1,1]]";
const STEP = "JSON.stringify(step([[1, 1], [1, 0]]))";

const FILES = {
  "package.json": "{}",
  "import.mjs": `${IMPORT} console.log(${STEP});`,
  "require.cjs": `const { step } = require("life-engines"); console.log(${STEP});`,
  "typed.ts": `import { step, Universe } from "life-engines";
    new Universe("glider").free(); console.log(${STEP});`,
  "index.html": '<p id="page"></p><p id="worker"></p><script type="module" src="main.js"></script>',
  "main.js": `${IMPORT} document.getElementById("page").textContent = ${STEP};
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => (document.getElementById("worker").textContent = data);
    worker.postMessage([[1, 1], [1, 0]]);`,
  "worker.js": `${IMPORT} onmessage = ({ data }) => postMessage(JSON.stringify(step(data)));`,
  "plain.html": /```html\n(.*?)```/s.exec(
    readFileSync(join(PACKAGE, "../../docs/javascript.md"), "utf8"),
  )[1],
};

let root;

function run(program, ...args) {
  return execFileSync(program, args, { cwd: root, encoding: "utf8", stdio: "pipe" }).trim();
}

function tool(name, ...args) {
  return run(join(PACKAGE, "node_modules/.bin", name), ...args);
}

test.beforeAll(() => {
  root = mkdtempSync(join(tmpdir(), "life-engines-"));
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(root, name), text);
  run("npm", "install", "--offline", "--no-audit", run("npm", "pack", "--silent", PACKAGE));
});

test.afterAll(() => rmSync(root, { recursive: true }));

test("Node, esbuild and tsc", () => {
  tool("esbuild", "import.mjs", "--bundle", "--outfile=out/default.js");
  tool("esbuild", "import.mjs", "--bundle", "--platform=node", "--outfile=out/node.js");
  tool("tsc", "typed.ts", "--module", "commonjs");
  for (const file of ["import.mjs", "require.cjs", "out/default.js", "out/node.js", "typed.js"]) {
    expect(run("node", file), file).toBe(ANSWER);
  }
});

const settings = () => ({ root, logLevel: "error" });

async function visit(page, server, path = "") {
  await page.goto(server.resolvedUrls.local[0] + path);
}

test("Vite's dev server and build, on the page and in a worker", async ({ page }) => {
  const develop = async () => (await vite.createServer(settings())).listen();
  const preview = () => vite.build(settings()).then(() => vite.preview(settings()));
  for (const start of [develop, preview]) {
    const server = await start();
    await visit(page, server);
    await expect(page.locator("p")).toHaveText([ANSWER, ANSWER]);
    await page.goto("about:blank");
    await server.close();
  }
});

test("the manual's canvas runs on a plain page", async ({ page }) => {
  const server = await vite.preview({ ...settings(), build: { outDir: "." } });
  await visit(page, server, "plain.html");
  const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  const first = await picture();
  await expect.poll(picture).not.toBe(first);
  await server.close();
});
