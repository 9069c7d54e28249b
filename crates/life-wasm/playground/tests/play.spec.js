// Tests running a pattern, jumping between generations and moving the camera.

import { expect, test } from "./playground.js";

test("the page autoplays unless reduced motion is preferred", async ({ life, page }) => {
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
  await page.locator("#speed").fill("20");
  await life.press("Step");
  await life.shows({ generation: "1", "speed-label": "2^40 a frame" });
  await life.goTo("2^40");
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

test("the analysis lists the final objects", async ({ life, page }) => {
  await life.open("acorn");
  await life.press("What does it become?");
  await life.shows({ verdict: "From generation 5,206 it is nothing but these objects." });
  await expect(page.locator("#objects li").first()).toHaveText("blinker× 41");
  await expect(page.locator("#objects img").first()).toHaveJSProperty("naturalWidth", 112);
});

test("Back keeps the camera and the population curve", async ({ life, page }) => {
  await life.open("glider");
  await life.goTo("4000");
  await life.shows({ generation: "4,000" });
  for (const generation of ["4,001", "4,002", "4,003", "4,004", "4,005"]) {
    await life.press("Step");
    await life.shows({ generation });
  }
  const before = await life.livePixels();
  const points = async () =>
    (await page.locator("#curve").getAttribute("points")).split(" ").length;
  const pointsBefore = await points();
  await life.press("Back");
  await life.shows({ generation: "4,004" });
  expect(await points()).toBe(pointsBefore - 1);
  await life.press("Step");
  await life.shows({ generation: "4,005" });
  expect(await life.livePixels()).toEqual(before);
});

test("a random soup keeps the torus, and takes the typed rule", async ({ life, page }) => {
  await life.open("x = 0, y = 0, rule = B3/S23:T300,200\no!");
  await life.press("Open");
  await page.locator("#open-rule").fill("B36/S23");
  await life.press("Random soup");
  await life.shows({ world: "B36/S23 · 300×200 torus" });
});

test("a jump leaves no trail of where it started", async ({ life, page }) => {
  const picture = () => page.locator("#cells").evaluate((canvas) => canvas.toDataURL());
  await life.open("x = 0, y = 0, rule = B3/S23:P20,20\n2o$2o4$5bo!");
  await life.goTo("100");
  await life.shows({ generation: "100" });
  const plain = await picture();
  await life.press("Trails", "Reset");
  await life.shows({ generation: "0" });
  await life.goTo("100");
  await life.shows({ generation: "100" });
  expect(await picture()).toBe(plain);
});
