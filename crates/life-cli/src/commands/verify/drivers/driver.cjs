// Runs solution.js on each board from stdin. See language.rs for the protocol.

"use strict";

const fs = require("node:fs");
const readline = require("node:readline");
const vm = require("node:vm");

const SOLUTION = "solution.js";
const CANNOT_LOAD = 65;

/**
 * Ends the program with what was thrown, once all output has been written.
 * @param {unknown} error
 * @param {number} status
 */
function fail(error, status) {
  const text = error instanceof Error ? error.stack : String(error);
  process.stderr.write(`${text}\n`, () => process.exit(status));
}

/** @param {(board: number[][]) => unknown} solve */
async function answer(solve) {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [rows, columns, ...cells] = line.split(" ").map(Number);
    const board = Array.from({ length: rows }, () => cells.splice(0, columns));
    const returned = solve(board);
    const isAnother = returned !== undefined && returned !== board;
    process.stdout.write(`@life-verify ${Number(isAnother)} ${JSON.stringify(board)} @end\n`);
  }
}

async function main() {
  // A file from a repository may export its function. Here it is only called.
  const source = fs.readFileSync(SOLUTION, "utf8").replace(/^export (default )?(?!\{)/gm, "");
  let load;
  try {
    load = vm.compileFunction(
      `${source}\n;return typeof gameOfLife === "function" ? gameOfLife : undefined;`,
      ["require", "module", "exports"],
      { filename: SOLUTION },
    );
  } catch (error) {
    return fail(error, CANNOT_LOAD);
  }
  const solve = load(require, { exports: {} }, {});
  if (solve === undefined) {
    return fail("there is no function gameOfLife", CANNOT_LOAD);
  }
  await answer(solve);
}

main().catch((error) => fail(error, 1));
