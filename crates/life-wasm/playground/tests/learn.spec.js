// Tests the Learn and Race views. life-frontend's own tests check the lesson steps on many more
// boards.

import { expect, test } from "./playground.js";

const METHODS = [
  "naive",
  "copy",
  "inplace",
  "inplace-signed",
  "rowbuffer",
  "parallel",
  "bitpacked",
];

/** Runs in the page, and returns a list of problems with the displayed lesson step. */
function faults() {
  const found = [];
  const words = document.getElementById("lesson-words").textContent;
  const [, count] = /(?:with|has) (\d) live neighbour/i.exec(words) ?? [];
  const outlined = document.querySelectorAll(".matrix .counted:is(.one, .dies)").length;
  if (count && Number(count) !== outlined) found.push(`${outlined} are outlined: ${words}`);
  const { value, max } = document.getElementById("lesson-step");
  const runsCode = value !== "0" && value !== max;
  if (runsCode && !document.querySelector("#lesson-code mark")) found.push(`no mark: ${words}`);

  const changing =
    "#lesson-next, #lesson-words, .matrix :is(.counted, .current), #lesson-code mark";
  const marks = [...document.querySelectorAll("#lesson-code mark")].slice(1);
  for (const part of document.querySelectorAll(changing)) {
    const { x, y, width, height } = part.getBoundingClientRect();
    const isSeen = part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    if (!isSeen && !marks.includes(part)) found.push(`${part.outerHTML} is out of view: ${words}`);
  }
  return found;
}

async function check(life, step) {
  await life.page.locator("#lesson-step").fill(String(step));
  await life.shows({ "lesson-count": new RegExp(`^${step} of`) });
  expect(await life.page.evaluate(faults)).toEqual([]);
}

for (const [width, height] of [
  [360, 640],
  [1280, 800],
]) {
  test(`each step agrees with its sentence, and fits ${width}×${height}`, async ({
    life,
    page,
  }) => {
    await page.setViewportSize({ width, height });
    const row = (_, y) =>
      Array.from({ length: 25 }, (_, x) => Number((x * x + 7 * y) % 5 < 2)).join("");
    const large = Array.from({ length: 25 }, row).join("-");
    for (const [board, samples] of [
      ["010-001-111-000", Infinity],
      [large, 7],
    ]) {
      for (const method of METHODS) {
        await page.goto("about:blank");
        await life.visit(`./#learn&method=${method}&board=${board}`);
        const last = Number(await page.locator("#lesson-step").getAttribute("max"));
        const gap = Math.max(Math.floor(last / samples), 1);
        for (let step = 0; step <= last; step += gap) await check(life, step);
      }
    }
  });
}

test("the lesson starts with the naive bug, then visits each method", async ({ life, page }) => {
  await life.press("Learn");
  await expect(life.button("Open")).toBeHidden();
  await life.shows({ "lesson-count": "0 of 9" });
  await life.keys(...Array(8).fill("ArrowRight"));
  await life.shows({ "lesson-words": /first wrong cell/ });
  await life.press("Next", "Next method");
  await life.shows({ "lesson-count": "0 of 26", "lesson-code": /old = / });
  await life.press("Autoplay");
  await life.shows({ "lesson-count": "2 of 26" });
  await page.getByRole("radio", { name: "Previous row" }).check();
  await life.shows({ "lesson-count": "0 of 29", "lesson-play": "Autoplay" });
});

test("the code is in Python at first, and another language is remembered", async ({
  life,
  page,
}) => {
  await life.visit("./#learn&method=inplace&step=1");
  await life.shows({ "lesson-code": /^class Solution:def gameOfLife/ });
  const starts = {
    Java: /^class.*int\[\]\[\] board/,
    "C++": /^class.*vector<int>/,
    Rust: /^pub fn/,
  };
  for (const [label, start] of Object.entries(starts)) {
    await page.getByLabel("Language").selectOption({ label });
    for (const method of METHODS) {
      await life.visit(`./#learn&method=${method}&step=2`);
      await expect(page.locator(`input[value="${method}"]`)).toBeChecked();
      await life.shows({ "lesson-code": start });
      await expect(page.locator("#lesson-code mark").first()).toBeVisible();
    }
    await life.reload();
    await life.shows({ "lesson-code": start });
  }
});

test("a board outlives a reload and Back, and a link carries it", async ({ life, page }) => {
  const board = page.locator("#lesson-figures tbody .cell");
  await life.press("Learn", "Edit board");
  await page.locator("#lesson-text").fill("[[1,1],[1,2]]");
  await life.press("Use this board");
  await expect(page.locator("#board-dialog .error")).toHaveText(/row 2, column 2 .* 0 or 1/);
  await page.locator("#lesson-text").fill("1 1\n1 0");
  await life.press("Use this board", "Edit board", "Row 1, column 1: 1", "Use this board", "Next");
  await expect(page).toHaveURL(/#learn&method=naive&step=1&board=01-10$/);
  await life.reload();
  await life.press("Race");
  await page.goBack();
  await expect(board).toHaveText(["0", "1", "1", "0"]);
  await life.press("Share");
  await expect(page.locator("#lesson-link")).toHaveValue(page.url());

  await page.goto("./#learn&board=01-1");
  await expect(life.message).toContainText("This link cannot be opened");
});

test("the race names its winner, and leads to each lesson", async ({ life, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await life.press("Race", "Start the race");
  await expect(page.getByLabel("256²")).toBeDisabled();
  await life.press("Stop");
  await life.shows({ "race-result": "Stopped." });
  await expect(page.locator(".figure").last()).toHaveText("did not run");
  await page.getByLabel("256²").check();
  await life.press("Start the race");
  await life.shows({
    "race-result": /^[\w ]+ wins on 256×256 cells. It is [\d.]+ times .* same cells/,
  });
  await expect(page.locator("#race-result")).toBeInViewport();
  await expect(page.locator("#laps li").first()).toBeInViewport();
  await expect(page.locator(".figure")).toHaveText(Array(4).fill(/billion cells/));
  await page.getByRole("link", { name: "See how it works: Previous row" }).click();
  await expect(page.getByRole("radio", { name: "Previous row" })).toBeChecked();
});

for (const size of ["640x360", "844x390", "360x512", "1280x585", "1280x800"]) {
  test(`the whole board shows in a window of ${size}`, async ({ life, page }) => {
    const [width, height] = size.split("x").map(Number);
    await page.setViewportSize({ width, height });
    for (const method of ["inplace", "parallel", "bitpacked"]) {
      await life.visit(`./#learn&method=${method}&step=8`);
      await expect(page.locator(`input[value="${method}"]`)).toBeChecked();
      const board = page.locator("#lesson-figures .board .scroller").first();
      const hidden = await board.evaluate((box) => box.scrollHeight - box.clientHeight);
      expect(hidden, method).toBeLessThanOrEqual(1);
      await board.scrollIntoViewIfNeeded();
      await expect(page.locator("#lesson-next")).toBeInViewport({ ratio: 1 });
    }
  });
}

test("the right arrow steps after a click on a method", async ({ life, page }) => {
  await life.press("Learn");
  await page.getByRole("radio", { name: "Previous row" }).check();
  await expect(page).toHaveURL(/method=rowbuffer&step=0/);
  await life.keys("ArrowRight");
  await expect(page).toHaveURL(/method=rowbuffer&step=1/);
});

test("autoplay has a speed, and stops for a dialog", async ({ life, page }) => {
  await life.visit("./#learn&method=inplace");
  await page.locator("#lesson-speed").selectOption("4");
  await life.press("Autoplay");
  await life.shows({ "lesson-count": /^[2-9] of/ });
  await page.locator("#lesson-share").click();
  await life.shows({ "lesson-play": "Autoplay" });
});
