// Tests the playback controls, the dialogs and the status bar.

import { expect, test } from "./playground.js";

const BUSY = "x = 0, y = 0, rule = B2/S:T500,500\nb2o$2o$bo!";

async function generation(page) {
  return Number((await page.locator("#generation").textContent()).replaceAll(",", ""));
}

test("a lower speed takes effect at once", async ({ life, page }) => {
  await life.open(BUSY);
  await page.locator("#speed").fill("20");
  await life.press("Run");
  await life.shows({ generation: /,/ });
  await page.locator("#speed").fill("0");
  await page.waitForTimeout(1500);
  const before = await generation(page);
  await expect.poll(() => generation(page)).not.toBe(before);
  expect(await generation(page)).toBeLessThan(before + 30);
});

test("Go to starts empty, and shows the exact generation", async ({ life, page }) => {
  await life.open("glider");
  await life.goTo("2^40");
  await life.shows({ generation: "1.1e12" });
  await life.keys("g");
  await life.shows({ "go-to-now": /generation 1,099,511,627,776, with a population of 5/ });
  await page.keyboard.type("100\n");
  await life.shows({ generation: "100" });
});

test("Run starts, though no frame has come since Reset", async ({ life, page }) => {
  await life.open("glider");
  await page.evaluate(async () => {
    const { requestAnimationFrame } = window;
    const heldBack = await new Promise((resolve) => (window.requestAnimationFrame = resolve));
    const cells = document.getElementById("cells");
    const changed = new Promise((resolve) => cells.addEventListener("changed", resolve));
    document.getElementById("reset").click();
    await changed;
    document.getElementById("run").click();
    window.requestAnimationFrame = requestAnimationFrame;
    requestAnimationFrame(heldBack);
  });
  await life.shows({ "run-label": "Pause" });
});

test("Space, Esc, Step and Back stop a jump", async ({ life }) => {
  await life.open(BUSY);
  await life.press("Reset");
  await life.keys("Space");
  await life.shows({ "run-label": "Pause" });
  for (const key of ["Space", "Escape", "n", "b"]) {
    await life.goTo("2^60");
    await life.shows({ "generation-label": /Going to/ });
    await life.keys(key);
    await life.shows({ "generation-label": "Generation", "run-label": "Run" });
  }
});

test("an error is in plain words, and is cleared by the next success", async ({ life, page }) => {
  await life.press("Back");
  await life.shows({ "message-text": "These cells start at generation 0." });
  await life.press("Step");
  await life.shows({ "message-text": "" });
  await life.choose("a.png", [0x89, 0x50, 0x4e, 0x47]);
  await expect(page.locator("#open-dialog .error")).toHaveText(/PNG image, not a pattern file$/);
});

test("a rule that was left in Open, or a link in Share, does not linger", async ({
  life,
  page,
}) => {
  await life.press("Open");
  await page.locator("#open-rule").fill("B2/S");
  await life.press("Close");
  await life.choose("a.rle", "3o!");
  await life.shows({ population: "3", world: "B3/S23 · plane" });
  await life.press("Share");
  await life.drop("b.rle", "4o!");
  await life.shows({ population: "4" });
  await expect(page.locator("#link")).toBeHidden();
});

test("a dialog's error is visible on a small screen", async ({ life, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await life.open("acron");
  await expect(page.locator("#open-dialog .error")).toBeInViewport({ ratio: 1 });
});

test("the cells are in view after Reset, and after undoing an Open", async ({ life }) => {
  const width = () => expect.poll(async () => (await life.livePixels()).width);
  await life.open("gosper-gun");
  await life.goTo("2^30");
  await life.shows({ generation: "1,073,741,824" });
  await life.press("Fit", "Reset");
  await width().toBeGreaterThan(300);

  await life.open("glider");
  await life.goTo("1000");
  await life.shows({ generation: "1,000" });
  await width().toBe(65);

  await life.open("3o!");
  await life.open("#CXRLE Pos=9000,9000\nx = 1, y = 1\no!");
  await life.press("Undo");
  await width().toBe(65);
});

test("the page says that it is loading", async ({ life, page, context }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await context.route("**/session.worker*", (route) => held.then(() => route.continue()));
  await page.reload({ waitUntil: "commit" });
  await expect(page.locator("#loading")).toBeVisible();
  release();
  await life.ready();
  await expect(page.locator("#loading")).toBeHidden();

  await life.press("Open");
  await page.locator("#soup-width").fill("8192");
  await page.locator("#soup-height").fill("4096");
  await life.press("Random soup");
  await expect(life.message).toContainText("Working");
});

test("the analysis reports a stable pattern, and why no objects are listed", async ({ life }) => {
  await life.open("x = 0, y = 0, rule = B3/S23:T9,9\n3o!");
  await life.press("Step", "Step", "What does it become?");
  await life.shows({
    verdict: /^It is already an oscillator of period 2. Objects are listed only/,
  });
});

test("Open shows the patterns, and trails can be switched on", async ({ life, page }) => {
  await life.press("Open", /^glider/);
  await life.shows({ name: "glider" });
  const colours = () =>
    page.locator("#cells").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
  await life.press("Step");
  await life.shows({ generation: "1" });
  const plain = await colours();
  await life.press("Trails", "Step");
  await expect.poll(colours).toBeGreaterThan(plain);
});

test("the status bar shows the whole of a torus at 1280 pixels", async ({ life, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await life.open("x = 0, y = 0, rule = B36/S23:T1920,1080\no!");
  await life.shows({ world: /torus$/ });
  const cutOff = await page.locator("#world").evaluate((b) => b.scrollWidth - b.clientWidth);
  expect(cutOff).toBe(0);
});

for (const size of ["360x512", "640x360", "844x390", "1280x720"]) {
  test(`the generation's label is not cut off in a window of ${size}`, async ({ life, page }) => {
    const [width, height] = size.split("x").map(Number);
    await page.setViewportSize({ width, height });
    const label = page.locator("#go-to small");
    const cutOff = () => label.evaluate((box) => box.scrollWidth - box.clientWidth);
    await life.open(BUSY);
    expect(await cutOff()).toBe(0);
    await life.goTo("9,000,000,000");
    await life.shows({ "generation-label": "Going to 9,000,000,000" });
    expect(await cutOff()).toBe(0);
  });
}

test("the Open dialog stays in place as its cards load", async ({ life, page }) => {
  await page.setViewportSize({ width: 1280, height: 900 });
  const before = await page.evaluate(() => {
    document.getElementById("open").click();
    return document.getElementById("open-dialog").getBoundingClientRect().top;
  });
  await expect(life.button(/^glider/)).toBeAttached();
  expect((await page.locator("#open-dialog").boundingBox()).y).toBe(before);
});
