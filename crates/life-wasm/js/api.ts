// The public exports of the package.

export type { Box, Census, CensusObject, Edges, Info } from "./results.js";
export { step, type StepOptions } from "./step.js";
export {
  type FillOptions,
  type Format,
  type Source,
  Universe,
  type UniverseOptions,
  type View,
} from "./universe.js";
export type { Board, Integer } from "./values.js";
