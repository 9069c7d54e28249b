// Types of the results that a universe returns. Counts and coordinates are bigints, because they
// can exceed 2^53.

export type Edges = "dead" | "wrap" | "none";

/** A rectangle of cells. x grows to the right, and y downwards. */
export interface Box {
  x: bigint;
  y: bigint;
  width: bigint;
  height: bigint;
}

/**
 * One kind of object, such as a block or a glider, and the number of times that it occurs.
 * `apgcode` is the object's canonical identifier, such as "xs4_33".
 */
export interface CensusObject {
  apgcode: string;
  count: bigint;
  name: string | null;
}

export interface Census {
  /** The kinds of object found, most common first. */
  objects: CensusObject[];
  /** First generation that consists only of these objects, or null if none was reached. */
  settlesAt: bigint | null;
}

/**
 * Analysis of a pattern's long-term behaviour. The fields are the keys of `life info --json`, and
 * are described in the command-line manual.
 */
export interface Info extends Box {
  kind: "dies" | "still-life" | "oscillator" | "spaceship" | "unsettled";
  period: bigint | null;
  dx: bigint | null;
  dy: bigint | null;
  speed: string | null;
  settles_at: bigint | null;
  population_period: bigint | null;
  population_settles_at: bigint | null;
  final_generation: bigint;
  final_population: bigint;
  apgcode: string | null;
  heat: number | null;
  census: CensusObject[] | null;
  census_settles_at: bigint | null;
  settled_parts: CensusObject[] | null;
  growth: "gun" | "linear" | "irregular" | "quadratic" | "explosive" | null;
  growth_period: bigint | null;
  gun_output: CensusObject[] | null;
  interrupted: boolean;
  name: string | null;
  rule: string;
  universe: { edges: Edges; width: bigint | null; height: bigint | null };
  generation: bigint;
  population: bigint;
}

/**
 * Adds a `toJSON` method to `result` and every nested object, because `JSON.stringify` throws on
 * bigints.
 * @internal
 */
export function withJson<Result>(result: Result): Result {
  if (typeof result === "object" && result !== null) {
    Object.values(result).forEach(withJson);
    if (!Array.isArray(result)) Object.defineProperty(result, "toJSON", { value: toJSON });
  }
  return result;
}

/** Returns a shallow copy in which each bigint is a number or, from 2^53 on, a decimal string. */
function toJSON(this: object): object {
  const entries = Object.entries(this).map(([key, value]: [string, unknown]) => {
    if (typeof value !== "bigint") return [key, value];
    return [key, Number.isSafeInteger(Number(value)) ? Number(value) : String(value)];
  });
  return Object.fromEntries(entries) as object;
}
