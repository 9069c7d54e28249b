// Benchmarks the npm package under Node, and prints the results as a Markdown table for the manual.
// Build the package first.

import { step, Universe } from "life-engines";

const SIDE = 1024;
const ROUNDS = 20;

/** Number of generations to run on each engine, chosen to take some tens of milliseconds. */
const GENERATIONS = { inplace: 50, rowbuffer: 50, parallel: 50, bitpacked: 1000 };

/**
 * Times `work`, and returns its throughput in 10⁹ cell updates per second.
 * @param {number} generations
 * @param {() => unknown} work
 * @returns {number}
 */
function speed(generations, work) {
  const began = performance.now();
  work();
  return (SIDE * SIDE * generations) / (performance.now() - began) / 1e6;
}

const size = { width: SIDE, height: SIDE };
const cells = Uint8Array.from({ length: SIDE * SIDE }, () => Number(Math.random() < 0.5));

/** @type {Map<string, number>} */
const best = new Map();
for (let round = 0; round < ROUNDS; round++) {
  const speeds = new Map([["`step`, one generation", speed(1, () => step(cells, size))]]);
  for (const [engine, generations] of Object.entries(GENERATIONS)) {
    const universe = new Universe({ cells, ...size }, { engine });
    speeds.set(
      `\`${engine}\``,
      speed(generations, () => universe.advance(generations)),
    );
    universe.free();
  }
  for (const [name, value] of speeds) best.set(name, Math.max(best.get(name) ?? 0, value));
}

console.log("| At 1024² | 10⁹ cells a second |\n|---|--:|");
for (const [name, value] of best) console.log(`| ${name} | ${value.toPrecision(3)} |`);
