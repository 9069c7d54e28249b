// Tests that saved work is restored, and that the page describes the restored work accurately.

import { expect, Playground, test } from "./playground.js";

test("viewing links in other tabs never evicts a drawing", async ({ life, page, context }) => {
  await life.open("pulsar");
  const link = await life.link();
  await life.blank();
  await page.evaluate(() => (navigator.storage.persist = async () => (window.wasAsked = true)));
  await life.drag([5, 5], [65, 5]);
  await life.shows({ population: "5" });
  await expect.poll(() => page.evaluate(() => window.wasAsked)).toBe(true);
  await page.goto("about:blank");

  for (let tab = 0; tab < 22; tab++) {
    const other = new Playground(await context.newPage());
    await other.visit(link);
    await other.page.close();
  }
  await life.visit();
  await life.shows({ population: "5" });
  await expect(life.message).toContainText("as you left it");

  const fresh = new Playground(await context.newPage());
  await fresh.visit();
  await fresh.shows({ population: "5" });
  await expect(fresh.message).toContainText("your latest work in this browser");
});

test("earlier work that has died out opens with its history", async ({ life, page, context }) => {
  await life.blank();
  await life.drag([5, 5], [5, 5]);
  await life.drag([65, 5], [65, 5]);
  await life.shows({ population: "2" });
  await life.goTo("5");
  await life.shows({ generation: "5", population: "0" });
  await life.reload();

  const other = new Playground(await context.newPage());
  await other.visit();
  await page.close();
  await other.open("block");
  await other.press("Open");
  await other.page.locator("#earlier button").first().click();
  await other.shows({ generation: "5", population: "0" });
  for (const population of ["2", "1"]) {
    await other.press("Undo");
    await other.shows({ generation: "0", population });
  }
});

test("a jump resumes after a reload", async ({ life }) => {
  await life.open("x = 0, y = 0, rule = B2/S:T500,500\nb2o$2o$bo!");
  await life.goTo("1e9");
  await life.shows({ generation: /,/ });
  await life.reload();
  await life.shows({ "generation-label": "Going to 1,000,000,000" });
});

test("the page recovers when its worker dies", async ({ life, page }) => {
  await life.blank();
  await life.drag([5, 5], [65, 5]);
  await life.shows({ population: "5" });
  await life.press("Step");
  await life.shows({ generation: "1" });
  await life.save("RLE");
  const worker = page.workers().find((each) => each.url().includes("session"));
  await worker.evaluate(() => void setTimeout(() => self.close()));
  await expect(life.message).toContainText("The engines stopped");
  await life.shows({ generation: "1", population: "9" });
});

test("a link opens paused, and may have trailing punctuation", async ({ life, page }) => {
  await life.open("o!");
  const link = await life.link();
  await life.open("block");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.goto("about:blank");
  await life.visit(`${link}).`);
  await life.shows({ population: "1", "run-label": "Run" });
});

/** Returns a seeded pseudo-random generator of integers from 0 to `limit - 1`. */
function seededRandom(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
}

const SIDE = 8;

/**
 * Reference model of the editor: the live cells as row-major indices, with undo and redo stacks.
 */
class Model {
  cells = [];
  past = [];
  future = [];

  edit(cells) {
    const sorted = [...new Set(cells)].toSorted((a, b) => a - b);
    if (String(sorted) === String(this.cells)) return;
    this.past.push(this.cells);
    this.future = [];
    this.cells = sorted;
  }

  travel(from, to) {
    if (from.length === 0) return;
    to.push(this.cells);
    this.cells = from.pop();
  }
}

test("random edits, undos, redos and reloads agree with a model", async ({ life }) => {
  test.slow();
  const roll = seededRandom(2026);
  const model = new Model();
  const column = (cell) => cell % SIDE;
  const row = (cell) => Math.floor(cell / SIDE);

  const stroke = async (tool, combine) => {
    // The stroke may start one cell outside the board.
    const from = roll(SIDE) - 1;
    const to = from + roll(SIDE - from);
    const y = roll(SIDE);
    await life.press(tool);
    await life.dragOnBoard(SIDE, [from, y], [to, y]);
    const all = Array.from({ length: SIDE }, (_, x) => y * SIDE + x);
    model.edit(combine(all.filter((cell) => column(cell) >= from && column(cell) <= to)));
  };
  const withSelection = async (button, change) => {
    const top = roll(SIDE - 2);
    const isInside = (cell) => row(cell) >= top && row(cell) <= top + 2;
    const inside = model.cells.filter(isInside);
    if (inside.length === 0) return;
    await life.press("Select");
    await life.dragOnBoard(SIDE, [0, top], [SIDE - 1, top + 2]);
    await life.press(button);
    model.edit([...model.cells.filter((cell) => !isInside(cell)), ...change(inside)]);
  };
  const mirrored = (cells) => {
    const columns = cells.map(column);
    const axis = Math.min(...columns) + Math.max(...columns);
    return cells.map((cell) => row(cell) * SIDE + axis - column(cell));
  };
  const actions = [
    () => stroke("Draw", (cells) => [...model.cells, ...cells]),
    () => stroke("Draw", (cells) => [...model.cells, ...cells]),
    () => stroke("Erase", (cells) => model.cells.filter((cell) => !cells.includes(cell))),
    () => withSelection("Delete", () => []),
    () => withSelection("Flip left and right", mirrored),
    async () => {
      if (model.past.length > 0) await life.press("Undo");
      model.travel(model.past, model.future);
    },
    async () => {
      await life.keys("Control+y");
      model.travel(model.future, model.past);
    },
    () => life.reload(),
  ];

  await life.open(`x = 0, y = 0, rule = B3/S23:P${SIDE},${SIDE}\n!`);
  for (let turn = 0; turn < 60; turn++) {
    await actions[roll(actions.length)]();
    const board = JSON.parse(await life.save("JSON matrix")).flat();
    const live = [...board.keys()].filter((cell) => board[cell] === 1);
    expect(live, `turn ${turn}`).toEqual(model.cells);
  }
});

test("a reload keeps the zoom, the speed and the trails", async ({ life, page }) => {
  await life.open("block");
  await life.press("Zoom out", "Zoom out", "Trails");
  await page.locator("#speed").fill("1");
  await expect.poll(async () => (await life.livePixels()).width).toBeLessThan(15);
  const before = await life.livePixels();
  await life.reload();
  await life.shows({ "speed-label": "2 a second" });
  await expect(life.button("Trails")).toHaveAttribute("aria-pressed", "true");
  await expect.poll(() => life.livePixels()).toEqual(before);
});

test("Safari's users are told if their work may be deleted", async ({ life, page }) => {
  await life.blank();
  await page.evaluate(() => {
    Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
    navigator.storage.persist = async () => false;
  });
  await life.drag([5, 5], [65, 5]);
  await expect(life.message).toContainText("may delete your work after a week");
});

test("everything works without the network once loaded", async ({ life, page, context }) => {
  // Block all requests except for the favicon, which the browser refetches when the URL changes.
  await context.route(/^http(?!.*icon)/, (route) => route.abort());
  await life.press("Open", /^glider/);
  await life.shows({ name: "glider" });
  expect(await life.cells()).toBe("bo$2bo$3o!");
  expect(await life.link()).toContain("cells=");
  await life.press("Learn", "Next");
  await expect(page.locator("#lesson-count")).toHaveText(/^1 of/);
});

test("a drawing that Undo has left stays under Earlier work", async ({ life, page }) => {
  await life.blank();
  await life.drag([5, 5], [35, 5]);
  await life.shows({ population: "3" });
  await life.blank();
  await life.drag([5, 5], [65, 5]);
  await life.shows({ population: "5" });
  await life.press("Undo", "Undo");
  await life.drag([5, 65], [5, 65]);
  await life.shows({ population: "4" });

  await life.press("Open");
  await page.locator("#earlier button", { hasText: "population 5" }).click();
  await life.shows({ population: "5" });
});
