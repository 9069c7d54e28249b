// Updates the status bar, the population graph and the state of the buttons.

import { byId, setText } from "./dom.js";
import { exact, short } from "./numbers.js";
import type { Status } from "./workers/frame.js";

const MAX_SAMPLES = 200;

/** Data for the population graph: the population at each recently displayed generation. */
let samples: { generation: bigint; population: number }[] = [];

export function clearPopulationGraph(): void {
  samples = [];
}

function drawCurve({ generation, population, target }: Status): void {
  // Going back replays earlier generations from a checkpoint. Keep them out of the graph until the
  // target is reached.
  if (target !== null && generation < (samples.at(-1)?.generation ?? 0n)) return;
  const earlier = samples.filter((sample) => sample.generation < generation);
  samples = [...earlier, { generation, population: Number(population) }].slice(-MAX_SAMPLES);
  const values = samples.map((sample) => sample.population);
  const least = Math.min(...values);
  const range = Math.max(...values) - least;
  const first = samples[0]?.generation ?? 0n;
  const points = samples.map((sample) => {
    const across = Number(sample.generation - first) / Math.max(Number(generation - first), 1);
    const up = range > 0 ? (sample.population - least) / range : 0.5;
    return `${(100 * across).toFixed(1)},${(29 - 28 * up).toFixed(1)}`;
  });
  byId("curve").setAttribute("points", points.length > 1 ? points.join(" ") : "0,15 100,15");
}

export function describeWorld({ rule, edges, size }: Status): string {
  const shape = size ? `${size[0]}×${size[1]} ${edges === "wrap" ? "torus" : "board"}` : "plane";
  return `${rule} · ${shape}`;
}

export function showStatus(
  status: Status,
  player: Record<"isBusy" | "isRunning" | "isFollowing", boolean>,
): void {
  setText("name", status.name ?? "Untitled");
  const hasTarget = status.target !== null && !player.isRunning;
  setText("generation-label", hasTarget ? `Going to ${short(status.target ?? 0n)}` : "Generation");
  byId("go-to-action").hidden = hasTarget;
  setText("generation", short(status.generation));
  setText("population", short(status.population));
  byId("generation").title = exact(status.generation);
  byId("population").title = exact(status.population);
  setText("engine", status.engine);
  setText("world", describeWorld(status));
  setText("run-label", player.isBusy ? "Pause" : "Run");
  byId("run-icon").setAttribute("href", player.isBusy ? "#icon-pause" : "#icon-run");
  byId("follow").ariaPressed = String(player.isFollowing);
  // Use `aria-disabled`, because a button with the `disabled` attribute loses keyboard focus.
  byId("undo").ariaDisabled = String(!status.canUndo);
  byId("redo").ariaDisabled = String(!status.canRedo);
  drawCurve(status);
}
