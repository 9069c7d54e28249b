// Re-exports the npm package's API, along with the exports that only the playground's build has.

import { Universe, type Source, type UniverseOptions } from "../../../js/api.js";
import * as native from "../../native/native.js";

export { native, Universe };

/** Creates a universe from a `Source` object returned by the WebAssembly module. */
export function universeOf(source: native.Source, options: UniverseOptions = {}): Universe {
  return new Universe(source as unknown as Source, options);
}

/** Calls `work` with `universe`, and then frees the universe, even if `work` throws. */
export function using<T>(universe: Universe, work: (universe: Universe) => T): T {
  try {
    return work(universe);
  } finally {
    universe.free();
  }
}

/**
 * Serialises `universe` for internal use, discarding warnings about compatibility with other
 * programs.
 */
export function fileOf(universe: Universe, format: "rle" | "mc"): string {
  return universe.native.text(format).pop() ?? "";
}

/**
 * Rethrows `error` if it is a WebAssembly trap. A trap may leave the module's memory corrupt, so
 * `catch` blocks must not recover from one.
 */
export function rethrowTrap(error: unknown): void {
  if (error instanceof WebAssembly.RuntimeError) throw error;
}
