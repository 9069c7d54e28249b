// What a universe tells of itself. Counts and coordinates are bigints, since they can pass 2^53.

export type Edges = "dead" | "wrap" | "none";

/** A rectangle of cells. x grows to the right, and y downwards. */
export interface Box {
  x: bigint;
  y: bigint;
  width: bigint;
  height: bigint;
}

/** One kind of object, such as a block. */
export interface CensusObject {
  apgcode: string;
  count: bigint;
  name: string | null;
}

export interface Census {
  /** The commonest first. */
  objects: CensusObject[];
  /** The first generation that is nothing but the objects, or null if there was none. */
  settlesAt: bigint | null;
}

/** The keys of `life info --json`, which the manual of the command describes. */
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
 * Lets a result and each object in it pass through `JSON.stringify`, which refuses bigints.
 * @internal
 */
export function withJson<Result>(result: Result): Result {
  if (typeof result === "object" && result !== null) {
    Object.values(result).forEach(withJson);
    if (!Array.isArray(result)) Object.defineProperty(result, "toJSON", { value: toJSON });
  }
  return result;
}

/** A bigint becomes a number or, past 2^53, a string of its digits. */
function toJSON(this: object): object {
  const entries = Object.entries(this).map(([key, value]: [string, unknown]) => {
    if (typeof value !== "bigint") return [key, value];
    return [key, Number.isSafeInteger(Number(value)) ? Number(value) : String(value)];
  });
  return Object.fromEntries(entries) as object;
}
