// Tests drawing, selecting and changing the universe's settings.

import { expect, test } from "./playground.js";

test("paint, erase, undo and redo", async ({ life }) => {
  await life.blank();
  await life.drag([5, 5], [65, 5]);
  await life.shows({ population: "5" });
  await life.press("Erase");
  await life.drag([37, 5], [37, 5]);
  expect(await life.cells()).toBe("2ob2o!");
  await life.press("Undo");
  await life.shows({ population: "5" });
  await life.press("Undo");
  await life.shows({ population: "0" });
  await life.press("Redo", "Redo");
  await life.shows({ population: "4" });

  // Undo first reverts the simulation run, and only then the stroke that preceded it.
  await life.press("Step");
  await life.shows({ population: "0" });
  await life.press("Undo");
  await life.shows({ generation: "0", population: "4" });
  await life.press("Redo", "Undo", "Undo");
  await life.shows({ population: "5" });
});

test("select, turn, flip, copy, paste and delete", async ({ life }) => {
  await life.open("glider");
  await life.press("Select");
  await life.drag([-90, -70], [70, 50]);
  await life.press("Rotate");
  expect(await life.cells()).toBe("o$obo$2o!");
  await life.press("Flip left and right");
  expect(await life.cells()).toBe("2bo$obo$b2o!");
  await life.press("Flip top and bottom");
  expect(await life.cells()).toBe("b2o$obo$2bo!");
  await life.press("Copy");
  await expect(life.message).toContainText("Copied");
  await life.keys("Control+v");
  await expect(life.message).toContainText("place it");
  await life.drag([300, 0], [300, 0]);
  await life.shows({ population: "10" });
  await life.press("Select");
  await life.drag([-90, -90], [90, 90]);
  await life.press("Delete");
  expect(await life.cells()).toBe("b2o$obo$2bo!");
});

test("rapid rotations are queued, and a huge pattern can be copied", async ({ life, page }) => {
  await life.open("lwss");
  await life.shows({ name: "lwss" });
  await life.keys("Control+a");
  await expect(life.button("Rotate")).toBeVisible();
  await page.evaluate(() => [0, 1].forEach(() => document.getElementById("rotate").click()));
  await expect.poll(() => life.cells()).toBe("b4o$o3bo$4bo$o2bo!");

  await life.open("gosper-gun");
  await life.goTo("2^32");
  await life.shows({ generation: "4,294,967,296" });
  await life.keys("Control+a");
  await life.press("Copy");
  await expect(life.message).toContainText("Copied");
});

test("the keyboard alone draws, stamps and selects", async ({ life, page }) => {
  await life.blank();
  await life.keys("Enter", "ArrowRight", "Enter", "ArrowRight", "Enter", "n");
  await life.shows({ generation: "1", population: "3" });
  await life.keys("p");
  await expect(page.locator("#stamps canvas")).toHaveCount(23);
  await life.keys("Tab", "Enter");
  await life.keys("Shift+ArrowRight", "Enter");
  await life.shows({ population: "7" });
  await life.keys("s", "ArrowLeft", "ArrowUp", "Enter", "ArrowRight", "Enter", "Delete");
  await life.shows({ population: "5" });
  await life.keys("Control+z");
  await life.shows({ population: "7" });
});

test("a soup, a rule and each kind of universe", async ({ life, page }) => {
  await life.press("Open");
  await page.locator("#soup-density").fill("100");
  await life.press("Random soup");
  await life.shows({ population: "16,384" });

  await life.press(/^Rule and universe/);
  await page.locator("#rule").fill("B0/S8");
  await life.press("Apply");
  await expect(page.locator("#world-dialog .error")).toContainText("B0");
  await page.getByLabel("Torus").check();
  await life.press("Apply");
  await life.shows({ world: "B0/S8 · 148×148 torus" });
  await life.press("Step");
  await life.shows({ population: String((148 ** 2 - 130 ** 2 + 126 ** 2).toLocaleString("en")) });
  expect(String(await life.save("RLE"))).toContain("rule = B0/S8:T148,148");
  expect(JSON.parse(await life.save("JSON matrix"))).toHaveLength(148);
  await life.reload();
  await life.shows({ world: "B0/S8 · 148×148 torus" });

  await life.press(/^Rule and universe/);
  await page.locator("#rule").fill("tlife");
  await page.getByLabel("Board", { exact: true }).first().check();
  await life.press("Apply");
  await life.shows({ world: "B3/S2-i34q · 148×148 board" });
});
