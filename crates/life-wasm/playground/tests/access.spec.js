// Tests accessibility and responsive layout in every view and dialog.

import axe from "axe-core";

import { expect, test } from "./playground.js";

/**
 * For each view and dialog: the buttons that open it, and a selector that is visible once it has
 * loaded.
 */
const PLACES = [
  [[], "#cells"],
  [["Stamp", /^glider/], "#rotate"],
  [["Open"], "#patterns canvas"],
  [["Share"], "#link"],
  [["Stamp"], "#stamps canvas"],
  [[/^Rule and universe/], "#rule"],
  [[/^Generation/], "#go-to-generation"],
  [["What does it become?"], "#objects li"],
  [["Learn"], ".matrix"],
  [["Edit board"], "#lesson-board"],
  [["Race"], "#laps"],
];

for (const [colorScheme, width] of [
  ["light", 320],
  ["dark", 1280],
]) {
  test(`every view fits ${width} pixels, and axe finds nothing serious in ${colorScheme}`, async ({
    life,
    page,
  }) => {
    await page.setViewportSize({ width, height: 720 });
    await page.emulateMedia({ colorScheme });
    await life.open("pi");
    await page.evaluate(axe.source);
    for (const [buttons, sign] of PLACES) {
      await life.press(...buttons);
      await expect(page.locator(sign).first()).toBeVisible();
      const { violations } = await page.evaluate(() => window.axe.run());
      const serious = violations.filter(
        ({ impact }) => impact === "serious" || impact === "critical",
      );
      expect(serious.map(({ id, nodes }) => `${sign}: ${id} at ${nodes[0].target}`)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      await life.keys("Escape");
    }
  });
}
