// Runs a solution on each board from stdin. See ../solution.rs for the protocol.
// entries.json lists each solution's label and an expression that evaluates to its function.

"use strict";

const fs = require("node:fs");
const vm = require("node:vm");
const { Worker, isMainThread, workerData } = require("node:worker_threads");

const SOLUTION = "solution.js";
const CANNOT_LOAD = 65;
const HAS_NO_SOLUTION = 67;
const STACK_MEGABYTES = 64;
// Size of V8's code range. The default would reserve much of the address space that `ulimit -v`
// allows.
const CODE_MEGABYTES = 16;

/** @typedef {(board: number[][]) => unknown} Solve */
/** @typedef {{ label: string, expression: string, renamed: number[] }} Entry */

/**
 * Prints an error to stderr, and exits with the given status.
 * @param {unknown} error
 * @param {number} status
 * @returns {never}
 */
function fail(error, status) {
  const text = error instanceof Error ? error.stack : String(error);
  fs.writeFileSync(2, `${text}\n`);
  process.exit(status);
}

/**
 * Returns the next line of stdin, or "" at the end of input. A read cannot overshoot the line,
 * because the judge waits for each answer before it sends another board.
 */
function readLine() {
  const buffer = Buffer.alloc(1 << 12);
  let line = "";
  while (!line.endsWith("\n")) {
    const length = fs.readSync(0, buffer);
    if (length === 0) {
      return "";
    }
    line += buffer.toString("utf8", 0, length);
  }
  return line;
}

/** @param {string} message */
function send(message) {
  fs.writeFileSync(1, `@life-verify ${message} @end\n`);
}

/** @param {Solve} solve */
function answer(solve) {
  for (let line = readLine(); line !== ""; line = readLine()) {
    const [rows, columns, ...cells] = line.split(" ").map(Number);
    const board = Array.from({ length: rows }, () => cells.splice(0, columns));
    const returned = solve(board);
    const isAnother = returned !== undefined && returned !== board;
    send(`${Number(isAnother)} ${JSON.stringify(board)}`);
  }
}

/**
 * Returns the user's source, adding a unique suffix to each name that ends at a byte offset in
 * `ends`, so that those definitions do not replace earlier definitions of the same name.
 * @param {number[]} ends
 */
function readSource(ends) {
  const bytes = fs.readFileSync(SOLUTION);
  const pieces = [0, ...ends].map((start, index) => bytes.toString("utf8", start, ends[index]));
  const source = pieces.reduce((text, piece, index) => `${text}$${index}${piece}`);
  // Strip `export`, which a file from a repository may use but which is invalid in a function body.
  return source.replace(/^export (default )?(?!\{)/gm, "");
}

/**
 * @param {Entry} entry
 * @returns {Solve}
 */
function load(entry) {
  const body = `${readSource(entry.renamed)}\n;return ${entry.expression};`;
  let run;
  try {
    run = vm.compileFunction(body, ["require", "module", "exports"], { filename: SOLUTION });
  } catch (error) {
    fail(error, CANNOT_LOAD);
  }
  const solve = run(require, { exports: {} }, {});
  if (typeof solve !== "function") {
    fail("there is no function gameOfLife", HAS_NO_SOLUTION);
  }
  return solve;
}

/** @param {number} descriptor */
function writerTo(descriptor) {
  return (/** @type {string | Uint8Array} */ chunk) => {
    fs.writeFileSync(descriptor, chunk);
    return true;
  };
}

/** @param {number} index */
function work(index) {
  // Write directly to the file descriptors. A worker's own streams buffer output until it is idle.
  process.stdout.write = writerTo(1);
  process.stderr.write = writerTo(2);
  /** @type {Entry[]} */
  const entries = JSON.parse(fs.readFileSync("entries.json", "utf8"));
  try {
    const solve = load(entries[index]);
    send(entries.map((entry) => entry.label).join("\t"));
    answer(solve);
  } catch (error) {
    fail(error, 1);
  }
}

if (isMainThread) {
  // Use a worker, because only a worker can be given a large stack. The command-line argument is
  // the index of the solution to run.
  const worker = new Worker(__filename, {
    workerData: Number(process.argv[2]),
    resourceLimits: { stackSizeMb: STACK_MEGABYTES, codeRangeSizeMb: CODE_MEGABYTES },
    stdout: true,
    stderr: true,
  });
  worker.on("error", (error) => fail(error, 1));
  worker.on("exit", (status) => process.exit(status));
} else {
  work(workerData);
}
