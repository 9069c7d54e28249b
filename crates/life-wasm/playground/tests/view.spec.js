// Tests that the canvas shows the pattern, or that a message explains why it is empty.

import { expect, test } from "./playground.js";

test("a jump that ends on an empty screen says so", async ({ life }) => {
  // Two gliders move apart, so their bounding box covers the screen while both are off screen.
  await life.open("x = 9, y = 9\n3o$o$bo4$7bo$8bo$6b3o!");
  await life.goTo("4000");
  await expect(life.message).toContainText("No live cell is in view");

  await life.open("x = 2, y = 1\n2o!");
  await life.goTo("5");
  await expect(life.message).toContainText("No cell is alive");
});

test("zoomed out, dense cells are darker than sparse ones", async ({ life, page }) => {
  const solid = `${"200o$".repeat(200)}!`;
  const dotted = `${`${"o3b".repeat(50)}4$`.repeat(50)}!`;
  const darkestRed = () =>
    page.locator("#cells").evaluate((canvas) => {
      const [x, y] = [canvas.width / 2, canvas.height / 2];
      const { data } = canvas.getContext("2d").getImageData(x - 5, y - 5, 10, 10);
      return Math.min(...data.filter((_, index) => index % 4 === 0));
    });
  await life.open(`x = 200, y = 200\n${solid}`);
  await life.keys("-", "-", "-");
  await expect.poll(darkestRed).toBe(0x14);
  await life.open(`x = 200, y = 200\n${dotted}`);
  await life.keys("-", "-", "-");
  await expect.poll(darkestRed).toBeGreaterThan(100);
  expect(await darkestRed()).toBeLessThan(200);
});

test("a torus that is too small offers to clear the cells", async ({ life, page }) => {
  await life.open("gosper-gun");
  await page.locator("#change-world").click();
  await page.getByLabel("Torus").check();
  await page.locator("#world-width").fill("8");
  await life.press("Apply", "Clear the cells and apply");
  await life.shows({ population: "0", world: /8×64 torus/ });
  await life.press("Undo");
  await life.shows({ population: "36", world: /plane/ });
});

test("Back after a reload starts from a checkpoint", async ({ life, page }) => {
  // This pattern never stabilises, so the run lasts long enough to create a checkpoint.
  await life.open("x = 3, y = 3, rule = B2/S:T1000,1000\nb2o$2o$bo!");
  await life.goTo("1000000000");
  const checkpoints = () =>
    page.evaluate(async () => {
      const done = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open("keyval-store"));
      const records = await done(database.transaction("keyval").objectStore("keyval").getAll());
      return records.flatMap((record) => record.checkpoints ?? []).length;
    });
  await expect.poll(checkpoints).toBeGreaterThan(0);
  await life.press("Pause");
  const generation = () => page.locator("#generation").getAttribute("title");
  await expect(life.button("Run")).toBeVisible();
  await life.reload();
  const reached = Number((await generation()).replaceAll(/\D/g, ""));

  await page.locator("#generation").evaluate((figure) => {
    window.seen = [];
    const note = () => window.seen.push(Number(figure.title.replaceAll(/\D/g, "")));
    new MutationObserver(note).observe(figure, { attributes: true });
  });
  await life.press("Back");
  await expect.poll(() => page.evaluate(() => window.seen.at(-1))).toBe(reached - 1);
  expect(Math.min(...(await page.evaluate(() => window.seen)))).toBeGreaterThan(reached / 8);
});

test("a few cells far apart are drawn large enough to see", async ({ life }) => {
  await life.open("glider");
  await life.keys(...Array(12).fill("-"));
  await expect.poll(async () => (await life.livePixels()).width).toBeLessThan(8);
  expect((await life.livePixels()).width).toBeGreaterThanOrEqual(4);
});

test("a ship that runs off the screen leaves a hint", async ({ life, page }) => {
  await life.open("lwss");
  await page.locator("#speed").press("End");
  await life.press("Run");
  await expect(life.message).toContainText("Follow keeps them in view");
});

test("a blank page takes the typed rule, and names a rule that it keeps", async ({
  life,
  page,
}) => {
  await life.press("Open");
  await page.locator("#open-rule").fill("B36/S23");
  await life.press("Blank page");
  await life.shows({ world: /B36\/S23/ });
  await life.press("Open", "Blank page");
  await expect(life.message).toContainText("It runs as B36/S23");
});

test("a generation past the limit gives an error that states the limit", async ({ life, page }) => {
  await life.goTo("2^100");
  await expect(page.locator("#go-to-dialog .error")).toContainText("2^64 - 1");
});

test("Follow keeps a ship in view at a high speed", async ({ life, page }) => {
  await life.open("glider");
  await page.locator("#speed").press("End");
  await page.locator("#speed").press("ArrowLeft");
  await life.press("Follow", "Run");
  await expect(page.locator("#generation")).toHaveText(/[,e]/);
  await expect.poll(async () => (await life.livePixels()).width).toBeGreaterThan(0);
});

test("opening a pattern puts a held stamp away", async ({ life, page }) => {
  await life.press("Stamp");
  await page.locator("dialog[open] .card").first().click();
  await life.open("pulsar");
  await expect(life.button("Move")).toHaveAttribute("aria-pressed", "true");
});
