// Compiles the Rust half into dist/, with the JavaScript that calls it.

import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, existsSync, rmSync } from "node:fs";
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

/** @param {string[]} args */
function cargo(...args) {
  if (spawnSync("cargo", args, { stdio: "inherit" }).status !== 0) {
    fail(`cargo ${args[0]} failed`);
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

// Cargo would let the variable RUSTFLAGS replace a setting, so the flag is added to that.
const { RUSTFLAGS: ownFlags = "" } = process.env;
process.env["RUSTFLAGS"] = `${ownFlags} -C target-feature=+simd128 --cfg life_only_simd128`;
cargo("build", "--locked", "-p", "life-wasm", "--profile", "wasm", "--target", TARGET);
process.env["RUSTFLAGS"] = ownFlags;

const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version", "1"], {
  encoding: "utf8",
});
const module = join(JSON.parse(metadata).target_directory, TARGET, "wasm", "life_wasm.wasm");
rmSync("dist", { recursive: true, force: true });
cargo("run", "--locked", "-p", "life-wasm-bindgen", "--", module, "dist");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(join("..", "..", licence), join("dist", licence));
}
