// The Race view: benchmarks the engines on the same random board, ranks them, and explains the
// result.

import { byId, chosen, element, setText } from "./dom.js";
import { onSubmit } from "./messages.js";
import { exact } from "./numbers.js";
import { JobRunner, Stopped } from "./workers/connect.js";
import type { Lap } from "./workers/jobs.js";

const ENGINES = {
  inplace: {
    name: "Marks",
    idea: "Marks changes in the board itself, and takes the marks away in a second pass.",
    why: "It needs no second board, so its cells stay in the processor's cache.",
  },
  rowbuffer: {
    name: "Previous row",
    idea: "Remembers the previous row, so one pass is enough.",
    why: "It goes over the board once, and keeps only two rows aside.",
  },
  parallel: {
    name: "Two buffers",
    idea: "Reads one board and writes another. This page gives it only one thread.",
    why: "It goes over the board once, and has no marks to take away.",
  },
  bitpacked: {
    name: "Bits",
    idea: "Keeps a bit for each cell, and counts with AND, OR and XOR.",
    why: "This browser can process 128 bits in one instruction. That is 128 cells with a bit for each, but only 16 for the others, which use a byte.",
  },
};
type Engine = keyof typeof ENGINES;

const WHY_MARKS_IS_LAST =
  "Marks comes last because it pays for its small memory with a second pass, which removes the marks. ";

/**
 * Number of cell updates per run: enough to time the fastest engine accurately, without making the
 * slowest take too long.
 */
const CELL_UPDATES = 2 ** 28;

const TIMES = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

/** Returns the engines sorted fastest first. Engines that have not run come last, with speed 0. */
function ranking(laps: Map<Engine, Lap>): { engine: Engine; speed: number }[] {
  const engines = Object.keys(ENGINES) as Engine[];
  const speeds = engines.map((engine) => ({
    engine,
    speed: laps.get(engine)?.cellsPerSecond ?? 0,
  }));
  return speeds.toSorted((a, b) => b.speed - a.speed);
}

function showLaps(laps: Map<Engine, Lap>, isOver = false): void {
  const ranked = ranking(laps);
  const fastest = ranked[0]?.speed ?? 0;
  const notRun = isOver ? "did not run" : "";
  const rows = ranked.map(({ engine, speed }, index) => {
    const bar = element("span", "bar");
    bar.style.width = speed ? `max(3px, ${(100 * speed) / fastest}%)` : "0";
    const figure = speed ? `${(speed / 1e9).toPrecision(3)} billion cells a second` : notRun;
    const lesson = element("a", "", "See how it works");
    lesson.href = `#learn&method=${engine}`;
    lesson.ariaLabel = `See how it works: ${ENGINES[engine].name}`;
    const name = element("strong", "", `${speed ? `${index + 1}. ` : ""}${ENGINES[engine].name}`);
    const about = element("small", "", `${ENGINES[engine].idea} `, lesson);
    const track = element("span", "track", bar);
    return element("li", "", name, track, element("span", "figure", figure), about);
  });
  byId("laps").replaceChildren(...rows);
}

function verdict(laps: Map<Engine, Lap>, side: number, generations: number): string {
  const [first, second, , last] = ranking(laps);
  if (!first || !second || !last) return "";
  const expected = laps.get(first.engine)?.result;
  const differing = [...laps]
    .filter(([, lap]) => lap.result !== expected)
    .map(([engine]) => engine);
  if (differing.length > 0) return `These differ from ${first.engine}: ${differing.join(", ")}.`;
  const than = ({ engine, speed }: typeof first) =>
    `${TIMES.format(first.speed / speed)} times as fast as ${ENGINES[engine].name}`;
  return (
    `${ENGINES[first.engine].name} wins on ${side}×${side} cells. It is ${than(second)}, and ${than(last)}. ` +
    `${ENGINES[first.engine].why} ${last.engine === "inplace" ? WHY_MARKS_IS_LAST : ""}All four have the same cells after ${exact(generations)} generations.`
  );
}

export function setUpRace(): void {
  const runner = new JobRunner();
  let isRacing = false;
  const setRacing = (isOn: boolean) => {
    isRacing = isOn;
    byId<HTMLFieldSetElement>("race-sides").disabled = isOn;
    setText("race-start", isOn ? "Stop" : "Start the race");
  };
  const clear = () => {
    setText("race-result", "");
    showLaps(new Map());
  };
  clear();
  byId("race-sides").addEventListener("change", clear);

  onSubmit("race-form", async () => {
    if (isRacing) return runner.stop();
    const side = Number(chosen("race-side"));
    const generations = CELL_UPDATES / side / side;
    const laps = new Map<Engine, Lap>();
    setRacing(true);
    try {
      for (const engine of Object.keys(ENGINES) as Engine[]) {
        setText("race-result", `Timing ${ENGINES[engine].name}…`);
        showLaps(laps);
        laps.set(engine, await runner.run((jobs) => jobs.lap(engine, side, generations)));
      }
      setText("race-result", verdict(laps, side, generations));
    } catch (error) {
      setText("race-result", error instanceof Stopped ? "Stopped." : (error as Error).message);
    }
    setRacing(false);
    showLaps(laps, true);
    byId("race-result").scrollIntoView({ block: "start" });
  });
}
