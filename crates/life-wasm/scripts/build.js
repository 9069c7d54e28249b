// Compiles the Rust crate to WebAssembly and generates its JavaScript bindings. `build.js package`
// writes to dist/, and `build.js playground` writes to playground/native/.

import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} variables
 */
function run(program, args, variables = {}) {
  const env = { ...process.env, ...variables };
  if (spawnSync(program, args, { stdio: "inherit", env }).status !== 0) {
    fail(`${program} ${args[0]} failed`);
  }
}

/** @returns {{ target_directory: string, packages: { name: string, version: string }[] }} */
function workspace() {
  const args = ["metadata", "--no-deps", "--format-version", "1"];
  return JSON.parse(execFileSync("cargo", args, { encoding: "utf8" }));
}

/** Copies the version from Cargo.toml, the single source of truth, into package.json. */
function syncVersion() {
  const version = workspace().packages.find(({ name }) => name === "life-wasm")?.version;
  const manifest = readFileSync("package.json", "utf8");
  writeFileSync("package.json", manifest.replace(/"version": ".*"/, `"version": "${version}"`));
}

/**
 * @param {string} features
 * @param {string} folder
 */
function compile(features, folder) {
  // Append the flags to RUSTFLAGS, because that variable would override any `rustflags` set in
  // Cargo's configuration.
  const { RUSTFLAGS: ownFlags = "" } = process.env;
  const RUSTFLAGS = `${ownFlags} -C target-feature=+simd128 --cfg life_only_simd128`;
  const crate = ["-p", "life-wasm", "--features", features];
  run("cargo", ["build", "--locked", ...crate, "--profile", "wasm", "--target", TARGET], {
    RUSTFLAGS,
  });

  const module = join(workspace().target_directory, TARGET, "wasm", "life_wasm.wasm");
  rmSync(folder, { recursive: true, force: true });
  run("cargo", ["run", "--locked", "-p", "life-wasm-bindgen", "--", module, folder]);
}

function buildPackage() {
  syncVersion();
  compile("", "dist");
  const base64 = readFileSync("dist/native_bg.wasm", "base64");
  writeFileSync("dist/module.js", `export default "${base64}";\n`);
  writeFileSync("dist/module.d.ts", "declare const base64: string;\nexport default base64;\n");
  run(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "js"]);

  // Remove the `#private;` declaration, which TypeScript 5 rejects with its default `target`.
  const types = readFileSync("dist/universe.d.ts", "utf8");
  writeFileSync("dist/universe.d.ts", types.replace(/^ *#private;\r?\n/m, ""));
  for (const unused of ["native_bg.wasm", "native_bg.wasm.d.ts"]) rmSync(join("dist", unused));
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
    copyFileSync(join("..", "..", licence), join("dist", licence));
  }
}

const library = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], {
  encoding: "utf8",
});
if (library.error) {
  fail("Building this package needs Rust, which is at https://rustup.rs");
}
if (!existsSync(library.stdout.trim())) {
  fail(`Rust's target for WebAssembly is missing. Get it with:\n\n  rustup target add ${TARGET}\n`);
}

if (process.argv[2] === "playground") {
  compile("playground", "playground/native");
} else {
  buildPackage();
}
