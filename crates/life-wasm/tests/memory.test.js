// Tests the package when WebAssembly memory cannot grow, as on a phone with little memory.

import { doesNotThrow } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

/** Runs `work` in a Node process whose WebAssembly memory is limited to `pages` × 64 KiB. */
function withPages(pages, work, ...values) {
  const input = `
    import assert from "node:assert/strict";
    import * as life from "life-engines";
    (${work})(life, assert, ...${JSON.stringify(values)});`;
  const flags = [`--wasm-max-mem-pages=${pages}`, "--input-type=module"];
  execFileSync(process.execPath, flags, { input });
}

function outgrowMemory({ Universe }, assert, engine) {
  const seeds = new Universe("acorn", { rule: "B2/S", engine });
  const outOfMemory = { name: "Error", message: /memory/ };
  assert.throws(() => seeds.advance(1e9), outOfMemory);
  assert.throws(() => seeds.advance(1e9), outOfMemory);
  const { generation, population, bounds } = seeds;
  const view = { x: bounds.x, y: bounds.y, width: 64, height: 64 };
  const corner = seeds.view(new Uint8Array(64 * 64), view);
  assert.ok(generation > 100n && population > 1000n);
  assert.equal(corner[0], Number(seeds.get(bounds.x, bounds.y)));
  seeds.free();

  const after = new Universe("acorn");
  after.advance(5206);
  assert.equal(after.population, 633n);
}

test("a pattern that outgrows the memory is an error, and keeps its cells", () => {
  for (const [engine, pages] of [
    ["auto", 100],
    ["auto", 256],
    ["sparse", 130],
    ["hashlife", 170],
  ]) {
    doesNotThrow(() => withPages(pages, outgrowMemory, engine));
  }
});

function requestTooMuchMemory({ step, Universe }, assert) {
  const size = { width: 5000, height: 5000 };
  const cells = new Uint8Array(size.width * size.height).fill(1);
  const glider = new Universe("glider");
  const outOfMemory = { name: "Error", message: /memory/ };
  assert.throws(() => step(cells, size), outOfMemory);
  assert.throws(() => glider.view(cells, { x: 0, y: 0, ...size }), outOfMemory);
  assert.throws(() => glider.write(0, 0, { cells, ...size }), outOfMemory);
  assert.throws(() => new Universe({ cells, ...size }), outOfMemory);
  assert.throws(() => new Universe(cells), outOfMemory);
  assert.ok(cells.every((cell) => cell === 1));

  const many = [];
  assert.throws(() => {
    for (;;) many.push(new Universe("glider"));
  }, outOfMemory);
  many.forEach((universe) => universe.free());
  glider.advance(4);
  assert.equal(glider.population, 5n);
}

test("an array or universe that does not fit in memory is an error", () => {
  doesNotThrow(() => withPages(256, requestTooMuchMemory));
});
