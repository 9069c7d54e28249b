// Tests the package's public API under Node.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { step, Universe } from "life-engines";

const BOARD_ENGINES = [
  undefined,
  "auto",
  "inplace",
  "inplace-signed",
  "rowbuffer",
  "parallel",
  "bitpacked",
  "sparse",
];

function soup(length) {
  return Uint8Array.from({ length }, (_, index) => Number(((index * index) % 1009) % 5 < 2));
}

function plainStep(cells, width, height, wraps, birth) {
  const at = (x, y) => {
    if (wraps) return cells[((y + height) % height) * width + ((x + width) % width)];
    return x >= 0 && x < width && y >= 0 && y < height ? cells[y * width + x] : 0;
  };
  return cells.map((cell, index) => {
    let count = -cell;
    for (const dy of [-1, 0, 1]) {
      for (const dx of [-1, 0, 1])
        count += at((index % width) + dx, Math.floor(index / width) + dy);
    }
    return Number((cell ? [2, 3] : birth).includes(count));
  });
}

test("the LeetCode example", () => {
  const cells = Uint8Array.of(0, 1, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0);
  assert.equal(step(cells, { width: 3, height: 4 }), cells);
  assert.deepEqual([...cells], [0, 0, 0, 1, 0, 1, 0, 1, 1, 0, 1, 0]);
});

test("every engine agrees with a plain loop", () => {
  for (const [width, height] of [
    [1, 1],
    [63, 5],
    [64, 3],
    [131, 40],
  ]) {
    for (const [edges, birth] of [
      ["dead", [3]],
      ["wrap", [3, 6]],
    ]) {
      let expected = soup(width * height);
      for (let n = 0; n < 3; n++)
        expected = plainStep(expected, width, height, edges === "wrap", birth);
      const options = { width, height, edges, generations: 3, rule: `B${birth.join("")}/S23` };
      for (const engine of BOARD_ENGINES) {
        assert.deepEqual(step(soup(width * height), { ...options, engine }), expected);
      }
    }
  }
});

test("a failed step leaves the cells unchanged", () => {
  const size = { width: 2, height: 2 };
  for (const [options, message] of [
    [size, /row 1, column 1: a cell must be 0 or 1, not 2/],
    [{ ...size, generations: 5000 }, /row 1, column 1/],
    [{ width: 3, height: 2 }, /4 cells, but a 3x2 board has 6/],
    [{ ...size, rule: "B9/S" }, /B9\/S/],
    [{ ...size, generations: -1 }, /generations must be from 0/],
    [{ ...size, generations: 1.5 }, /whole number/],
    [{ ...size, generations: 2 ** 60 }, /a bigint past 2\^53/],
    [{ ...size, edge: "wrap" }, /no option "edge"/],
    [undefined, /needs the board's size/],
  ]) {
    const cells = Uint8Array.of(1, 1, 1, 2);
    assert.throws(() => step(cells, options), message);
    assert.deepEqual([...cells], [1, 1, 1, 2]);
  }
  assert.throws(() => step([0, 1], { width: 2, height: 1 }), /must be a Uint8Array/);
});

test("a universe runs, counts and keeps its cells through files", () => {
  const acorn = new Universe("acorn");
  acorn.advance(5206);
  assert.equal(acorn.population, 633n);
  assert.deepEqual(acorn.bounds, { x: -1123n, y: -1247n, width: 2325n, height: 2497n });
  assert.deepEqual(acorn.census().objects[0], { apgcode: "xp2_7", count: 41n, name: "blinker" });
  const utf16 = Buffer.from(`\ufeff${acorn.toText()}`, "utf16le");
  for (const source of [acorn.toText(), gzipSync(acorn.toText("mc")), utf16, acorn]) {
    assert.equal(new Universe(source).toText(), acorn.toText());
  }
  const { growth, growth_period, name } = new Universe("gosper-gun").info();
  assert.deepEqual([growth, growth_period, name], ["gun", 30n, "gosper-gun"]);
});

test("counts past 2^53 are exact", () => {
  const gun = new Universe("gosper-gun");
  gun.advance(30n * 2n ** 56n);
  assert.equal(gun.population, 36n + 5n * 2n ** 56n);
});

test("editing, and a zoomed view", () => {
  const game = new Universe(null, { size: [16, 8], edges: "wrap" });
  game.stamp(8, 4, "block");
  game.write(0, 0, { cells: Uint8Array.of(1, 0, 0, 1), width: 2, height: 2 });
  game.set(1, 1, false);
  assert.deepEqual([game.get(0, 0), game.get(1, 1), game.population], [true, false, 5n]);
  const view = game.view(new Uint8Array(8).fill(9), { x: 0, y: 0, width: 4, height: 2, zoom: 2 });
  assert.deepEqual([...view], [1, 0, 0, 0, 0, 0, 1, 0]);
  assert.deepEqual([game.size, game.edges, game.rule], [[16, 8], "wrap", "B3/S23"]);
});

test("a time limit stops at a whole generation", () => {
  const board = { cells: soup(512 * 512), width: 512, height: 512 };
  const [limited, plain] = [0, 1].map(() => new Universe(board, { rule: "B2/S" }));
  limited.advance(10n ** 15n, { timeLimit: 20 });
  plain.advance(limited.generation);
  assert.equal(limited.toText(), plain.toText());
});

test("one row is a pattern, and using a freed universe throws", () => {
  for (const row of ["OO.O", "OOO", "1 0 1 1"]) assert.equal(new Universe(row).population, 3n);
  const freed = new Universe();
  freed.free();
  freed.free();
  assert.throws(() => freed.population, /has been freed/);
});

test("a text too long for memory is rejected, and the universe stays usable", () => {
  const gun = new Universe("gosper-gun");
  gun.advance(2 ** 17);
  assert.throws(() => gun.toText("cells"), /too large to hold in memory/);
  assert.equal(gun.generation, 2n ** 17n);
});

test("warnings reach the caller", () => {
  const warnings = [];
  const glider = new Universe("glider", {
    rule: "B36/S23",
    onWarning: (text) => warnings.push(text),
  });
  assert.equal(glider.toText("apgcode"), "xq4_153");
  assert.match(warnings[0], /cannot hold the rule B36\/S23/);
});

test("bad input is an error with its cause, and never a trap", () => {
  const far = () => new Universe("#CXRLE Pos=0,0\nx = 0, y = 0\no4294967296bo4294967296$o!");
  for (const [call, message] of [
    [() => new Universe("acron"), /unknown pattern/],
    [() => new Universe("acorn.rle"), /looks like a path/],
    [() => new Universe("[[0,1],\n[1,2]]"), /line 2, column 4/],
    [() => new Universe(new Uint8Array(0)), /empty/],
    [() => new Universe(5), /Uint8Array/],
    [
      () => new Universe("glider", { size: [2 ** 31 - 1, 2 ** 31 - 1], engine: "bitpacked" }),
      /limit/,
    ],
    [() => new Universe("glider", { size: [2 ** 16, 2 ** 16], engine: "inplace" }), /limit/],
    [() => new Universe("x = 0, y = 0, rule = B3/S23:T4294967297,5\no!"), /./],
    [() => new Universe("glider", { rule: "B0/S" }), /B0/],
    [() => new Universe("glider").set(2n ** 63n, 0), /x must be from/],
    [() => new Universe("glider").toText("gif"), /unknown format/],
    [() => new Universe(far(), { edges: "dead", size: [9, 9] }), /does not fit/],
    [() => new Universe("glider", { size: [9, 9] }).stamp(0, 0, far()), /board/],
    [() => far().toText("json"), /./],
    [() => far().toText("cells"), /./],
    [() => new Universe("soup:C1:k_life1", { rule: "B2/S", maxMemory: 1e6 }).advance(1e6), /limit/],
  ]) {
    const isClear = (error) =>
      !(error instanceof WebAssembly.RuntimeError) && message.test(error.message);
    assert.throws(call, isClear, String(call));
  }
});

test("sources are parsed as in the other front ends", () => {
  const table = new URL("../../life-frontend/tests/sources.tsv", import.meta.url);
  for (const row of readFileSync(table, "utf8").trimEnd().split("\n")) {
    const [source, expected] = row.split("\t");
    if (/^\d+$/.test(expected)) assert.equal(new Universe(source).population, BigInt(expected));
    else assert.throws(() => new Universe(source), new RegExp(expected));
  }
});

test("step takes LeetCode's rows", () => {
  const rows = [
    [0, 1, 0],
    [0, 0, 1],
    [1, 1, 1],
    [0, 0, 0],
  ];
  assert.equal(step(rows), rows);
  assert.equal(JSON.stringify(rows), "[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]");
  assert.deepEqual(step([[true, true, true]], { generations: 1 }), [[false, true, false]]);
  assert.deepEqual(step([]), []);
  assert.throws(() => step([[0, 256]]), /row 0, column 1/);
  assert.throws(() => step([[0, 1], [1]]), /row 1: /);
  assert.throws(() => step(Array.from({ length: 3 }).fill([1, 1, 1])), /same array/);
});

test("a universe takes the same rows", () => {
  const rows = [
    [0, 1, 0],
    [0, 0, 1],
    [1, 1, 1],
    [0, 0, 0],
  ];
  const board = new Universe(rows);
  board.advance();
  assert.deepEqual(JSON.parse(board.toText("json")), step(rows));
  assert.throws(() => new Universe([[0, 1], [1]]), /row 1/);
  assert.throws(() => new Universe([]), /0x0|no cells/);
});

test("patterns rotate, compare and list their cells", () => {
  const gun = new Universe("Gosper glider gun");
  assert.ok(gun.rotated(2).equals(gun.flippedLeftRight().flippedTopBottom()));
  assert.ok(
    gun.rotated(-1).equals(gun.rotated(3)) && gun.equals(gun) && !gun.equals(gun.rotated()),
  );
  const row = new Universe({ cells: Uint8Array.of(1, 0, 0), width: 3, height: 1 });
  assert.deepEqual(row.rotated(3).size, [1, 3]);
  assert.deepEqual(row.rotated(3).cells(), [[0n, 2n]]);
});

test("fromCells is the inverse of cells", () => {
  const ship = new Universe("glider", { rule: "B36/S23" });
  ship.advance(1001);
  assert.ok(Universe.fromCells(ship.cells(), { rule: "B36/S23" }).equals(ship));
  assert.equal(Universe.fromCells([]).population, 0n);
  assert.deepEqual(Universe.fromCells(new Set([[0, 1]]), { size: [9, 9] }).cells(), [[0n, 1n]]);
  assert.throws(() => Universe.fromCells([[9, 0]], { size: [9, 9] }), /board/);
  assert.throws(() => Universe.fromCells([[1, 2, 3]]), /point 0 must be an x and a y/);
  assert.throws(() => Universe.fromCells([[1, 0.5]]), /y of point 0/);
});

test("a universe is filled, cleared and given another rule", () => {
  const game = new Universe(null, { size: [100, 50] });
  const plane = new Universe();
  game.fillRandom({ density: 0.2, seed: 7 });
  plane.fillRandom({ density: 0.2, seed: 7, window: { x: 0, y: 0, width: 100, height: 50 } });
  assert.ok(game.population > 900n && game.population < 1100n);
  game.rule = "highlife";
  assert.throws(() => (game.rule = "B9"));
  assert.equal(game.rule, "B36/S23");
  assert.deepEqual(game.cells(), plane.cells());
  game.clear();
  assert.equal(game.population, 0n);
  assert.throws(() => plane.fillRandom(), /window/);
});

test("results pass through JSON", () => {
  const glider = new Universe("glider");
  glider.advance(2n ** 60n);
  const info = JSON.parse(JSON.stringify(glider.info()));
  assert.deepEqual([info.period, info.generation], [4, String(2n ** 60n)]);
  assert.match(JSON.stringify(new Universe("pond").census().objects), /"count":1,/);
});

test("write takes an array of rows", () => {
  const universe = new Universe();
  universe.write(5, 7, [
    [0, 1],
    [true, false],
  ]);
  assert.equal(universe.population, 2n);
  assert.ok(universe.get(6, 7) && universe.get(5, 8));
});

test("step changes no row if a later one is frozen", () => {
  const rows = [[0, 1, 0], [0, 1, 0], Object.freeze([0, 1, 0])];
  assert.throws(() => step(rows), TypeError);
  assert.deepEqual(rows.flat(), [0, 1, 0, 0, 1, 0, 0, 1, 0]);
});
