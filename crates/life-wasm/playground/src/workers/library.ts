// The package, with the parts that only the playground uses.

import { Universe, type Source, type UniverseOptions } from "../../../js/api.js";
import * as native from "../../native/native.js";

export { native, Universe };

/** A universe from a source that the module itself made. */
export function universeOf(source: native.Source, options: UniverseOptions = {}): Universe {
  return new Universe(source as unknown as Source, options);
}

/** Does `work`, and then gives the universe's memory back. */
export function using<T>(universe: Universe, work: (universe: Universe) => T): T {
  try {
    return work(universe);
  } finally {
    universe.free();
  }
}

/** A file for the page's own use, so with no warnings about other programs. */
export function fileOf(universe: Universe, format: "rle" | "mc"): string {
  return universe.native.text(format).pop() ?? "";
}

/** After a trap, the module's memory cannot be trusted. So no `catch` may go on from one. */
export function rethrowTrap(error: unknown): void {
  if (error instanceof WebAssembly.RuntimeError) throw error;
}
