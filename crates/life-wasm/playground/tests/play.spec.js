import { expect, test } from "./playground.js";

test("it runs when it opens, unless motion is unwanted", async ({ life, page }) => {
  await expect(life.button("Run")).toBeVisible();
  await life.shows({ generation: "0" });
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await life.reload();
  await life.shows({ generation: /^[1-9]\d$/ });
  await life.press("Pause");
  await expect(life.button("Run")).toBeVisible();
  expect((await page.locator("#curve").getAttribute("points")).split(" ").length).toBeGreaterThan(
    5,
  );
});

test("step, back, go to and reset", async ({ life }) => {
  await life.open("acorn");
  await life.press("Step", "Step");
  await life.shows({ generation: "2", population: "10" });
  await life.goTo("5,207");
  await life.shows({ generation: "5,207" });
  await life.press("Back");
  await life.shows({ generation: "5,206", population: "633" });
  await life.press("Reset");
  await life.shows({ generation: "0", population: "7" });
  await life.goTo("1.5");
  await expect(life.page.getByRole("alert").filter({ hasText: "whole number" })).toBeVisible();
});

test("huge jumps, followed by the camera", async ({ life, page }) => {
  await life.open("gosper-gun");
  await life.press("Follow");
  await page.locator("#speed").fill("45");
  await life.press("Step");
  await life.shows({ generation: "1.1e12", engine: "hashlife" });
  await expect.poll(async () => (await life.livePixels()).width).toBeGreaterThan(200);
  expect((await life.livePixels()).width).toBeLessThan(600);
});

test("endless work can be stopped", async ({ life, page }) => {
  await life.open("x = 0, y = 0, rule = B2/S:T500,500\nb2o$2o$bo!");
  await life.goTo("2^60");
  await life.shows({ generation: /,/ });
  await life.press("Pause");
  await expect(life.button("Run")).toBeVisible();
  await life.press("What does it become?");
  await expect(page.locator("#verdict")).toContainText("Running a copy");
  await life.press("Close");
  await expect.poll(() => page.workers().length).toBe(1);
});

test("the mouse, the keys and fingers pan and zoom", async ({ life, page, context }) => {
  await life.open("block");
  const pixels = (key) => expect.poll(async () => (await life.livePixels())[key]);
  await pixels("width").toBe(43);
  const { left } = await life.livePixels();
  await life.drag([0, 0], [100, 0]);
  await pixels("left").toBe(left + 100);
  await life.keys("ArrowRight");
  await pixels("left").toBe(left + 40);
  await life.keys("-");
  await pixels("width").toBe(21);
  await page.mouse.wheel(0, -200);
  await pixels("width").toBe(43);

  await life.press("Fit");
  const { x, y } = await life.middle();
  const device = await context.newCDPSession(page);
  const touch = (type, apart) => {
    const touchPoints = apart
      ? [
          { x: x - apart, y, id: 0 },
          { x: x + apart, y, id: 1 },
        ]
      : [];
    return device.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  await life.press("Draw");
  await touch("touchStart", 50);
  await touch("touchMove", 100);
  await touch("touchEnd");
  await pixels("width").toBe(89);
  await life.shows({ population: "4" });
});

test("what it becomes", async ({ life, page }) => {
  await life.open("acorn");
  await life.press("What does it become?");
  await life.shows({ verdict: "From generation 5,206 it is nothing but these objects." });
  await expect(page.locator("#objects li").first()).toHaveText("blinker× 41");
  await expect(page.locator("#objects img").first()).toHaveJSProperty("naturalWidth", 112);
});

test("learn goes cell by cell through each method", async ({ life, page }) => {
  const figure = (index) => page.locator("#lesson-figures table").nth(index);
  await life.press("Learn");
  await expect(figure(0)).toHaveText("010001111000");
  await life.press("Next", "Next");
  await life.shows({
    "lesson-words": "Row 0, column 1 is alive with 1 live neighbour, so it dies: 2.",
  });
  await page.locator("#lesson-step").fill("12");
  await expect(figure(0)).toHaveText("020301211030");
  await page.getByLabel("Marks −1 and 2").check();
  await expect(figure(0)).toHaveText("0−10201−111020");
  await page.getByLabel("Previous row").check();
  await expect(figure(1)).toContainText("111above: remembered");
  await page.getByLabel("Bits", { exact: true }).check();
  await expect(figure(1)).toContainText("010= ones");
  await life.press("Next");
  await expect(figure(0)).toHaveText("000101011010");

  await page.locator("#lesson-text").fill("[[1,1],[1,2]]");
  await life.press("Use this matrix");
  await life.shows({ "lesson-error": /0 or 1/ });
  await page.locator("#lesson-text").fill("1 1\n1 0");
  await life.press("Use this matrix");
  await expect(figure(0)).toHaveText("1110");
  await life.press("Row 0, column 0: 1");
  await expect(figure(0)).toHaveText("0110");
});

test("the race times five engines, and can be stopped", async ({ life, page }) => {
  await life.press("Race", "Start the race", "Stop");
  await life.shows({ "race-result": "Stopped." });
  await page.getByLabel("256²").check();
  await life.press("Start the race");
  await life.shows({ "race-result": /All 5 engines have the same cells .* simd128/ });
  await expect(page.locator(".figure")).toHaveText(Array(5).fill(/billion cells/));
});
