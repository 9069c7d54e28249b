// Times the engines on one soup, and compares their cells.

import { byId, chosen, element, setText } from "./dom.js";
import { onSubmit } from "./messages.js";
import { exact } from "./numbers.js";
import { JobRunner, Stopped } from "./workers/connect.js";
import type { Lap } from "./workers/jobs.js";

const ENGINES = {
  inplace: "marks changes in the board itself",
  rowbuffer: "remembers the previous row",
  parallel: "two buffers; a page gives it one thread",
  bitpacked: "a bit for each cell, with SIMD",
  auto: "picks an engine, and skips what has settled",
};

/** Enough to time the fastest engine well, and few enough for the slowest. */
const CELL_UPDATES = 2 ** 28;

function showLaps(laps: Map<string, Lap>): void {
  const fastest = Math.max(...[...laps.values()].map((lap) => lap.cellsPerSecond));
  const rows = Object.entries(ENGINES).map(([engine, idea]) => {
    const speed = laps.get(engine)?.cellsPerSecond;
    const bar = element("span", "bar");
    bar.style.width = speed ? `max(3px, ${(100 * speed) / fastest}%)` : "0";
    const figure = speed ? `${(speed / 1e9).toPrecision(3)} billion cells a second` : "";
    const labels = [element("strong", "", engine), element("small", "", idea)];
    return element(
      "li",
      "",
      element("div", "", ...labels),
      element("span", "track", bar),
      element("span", "figure", figure),
    );
  });
  byId("laps").replaceChildren(...rows);
}

function compare(laps: Map<string, Lap>, generations: number): string {
  const [first] = laps.values();
  const differing = [...laps]
    .filter(([, lap]) => lap.result !== first?.result)
    .map(([engine]) => engine);
  if (differing.length > 0) return `These engines differ from the first: ${differing.join(", ")}.`;
  return `All ${laps.size} engines have the same cells after ${exact(generations)} generations. The kernel is ${first?.kernel}.`;
}

export function setUpRace(): void {
  const runner = new JobRunner();
  let isRacing = false;
  showLaps(new Map());

  onSubmit("race-form", async () => {
    if (isRacing) return runner.stop();
    const side = Number(chosen("race-side"));
    const generations = CELL_UPDATES / side / side;
    const laps = new Map<string, Lap>();
    isRacing = true;
    setText("race-start", "Stop");
    try {
      for (const engine of Object.keys(ENGINES)) {
        setText("race-result", `Timing ${engine}…`);
        showLaps(laps);
        laps.set(engine, await runner.run((jobs) => jobs.lap(engine, side, generations)));
      }
      setText("race-result", compare(laps, generations));
    } catch (error) {
      setText("race-result", error instanceof Stopped ? "Stopped." : (error as Error).message);
    }
    isRacing = false;
    showLaps(laps);
    setText("race-start", "Start the race");
  });
}
