// Tests that selecting, rotating, copying and pasting never lose cells.

import { expect, test } from "./playground.js";

const onBoard = (grid, x, y, cells) =>
  `#CXRLE Pos=${x - 10},${y - 10}\nx = 0, y = 0, rule = B3/S23:${grid}20,20\n${cells}`;

test("a glider at the edge of a torus is turned, copied and pasted whole", async ({ life }) => {
  await life.open(onBoard("T", 5, 17, "bo$2bo$3o!"));
  await life.press("Select");
  await life.dragOnBoard(20, [5, 17], [9, 19]);
  await life.press("Rotate", "Copy", "Paste");
  await expect(life.button("Select")).toHaveAttribute("aria-pressed", "false");
  await life.dragOnBoard(20, [12, 5]);
  await life.shows({ population: "10" });
});

for (const grid of ["T", "P"]) {
  test(`a row on the last row of :${grid} comes back after four turns`, async ({ life }) => {
    await life.open(onBoard(grid, 5, 19, "5o!"));
    const before = String(await life.save("RLE"));
    await life.keys("Control+a");
    await life.press("Rotate");
    expect(await life.cells()).toBe("o$o$o$o$o!");
    await life.press("Rotate", "Rotate", "Rotate");
    expect(String(await life.save("RLE"))).toBe(before);
  });
}

test("a selection floats over its neighbours, and Undo restores it", async ({ life }) => {
  await life.open(onBoard("P", 5, 5, "2bo2$5o!"));
  await life.press("Select");
  await life.dragOnBoard(20, [5, 7], [9, 7]);
  await life.press("Rotate");
  await life.shows({ population: "5" });
  await life.reload();
  await life.press("Rotate");
  expect(await life.cells()).toBe("2bo2$5o!");

  await life.press("Undo", "Undo", "Delete");
  expect(await life.cells()).toBe("o!");
  await life.press("Undo");
  await life.dragOnBoard(20, [6, 7], [6, 5]);
  await life.shows({ population: "5" });
  await life.dragOnBoard(20, [6, 5], [6, 6]);
  expect(await life.cells()).toBe("2bo$5o!");
});

test("a copy names the present rule", async ({ life, page }) => {
  for (const rule of ["B36/S23", "B03/S238:T20,20"]) {
    await life.open(`x = 3, y = 1, rule = ${rule}\n3o!`);
    await life.keys("Control+a");
    await life.press("Copy");
    await expect(life.message).toContainText("Copied");
    const text = await page.evaluate(() => navigator.clipboard.readText());
    expect(text).toContain(`rule = ${rule}`);
    const population = await page.locator("#population").textContent();
    await life.blank();
    await life.open(text);
    await life.shows({ population });
  }
});

test("a paste opens over the first soup, and is offered over anything else", async ({ life }) => {
  await life.paste("glider");
  await life.shows({ name: "glider" });

  await life.paste("10");
  await expect(life.message).toContainText("place it");
  await life.shows({ population: "5" });
  await life.paste("x = 2, y = 2, rule = B36/S23\n2o$2o!");
  await expect(life.message).toContainText("Its rule is B36/S23");
  await life.drag([200, 0], [200, 0]);
  await life.shows({ population: "9", world: "B3/S23 · plane" });
  // The paste preview must not cover the cells that were just placed.
  await expect.poll(async () => (await life.livePixels()).width).toBeGreaterThan(200);

  await life.paste("x = 2, y = 2, rule = B36/S23\n2o$2o!");
  await life.press("Open it instead");
  await life.shows({ population: "4", world: "B36/S23 · plane" });
  await expect(life.message).toContainText("Undo goes back");
});

test("denied clipboard access is reported, and pasting still works", async ({ life, page }) => {
  await life.open("glider");
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await life.keys("Control+a");
  await life.press("Copy");
  await expect(life.message).toContainText("Use the Paste button");
  await life.paste("block");
  await expect(life.button("Open it instead")).toBeVisible();
  await life.drag([200, 0], [200, 0]);
  await life.shows({ population: "9" });
  await life.press("Share", "Copy link");
  await life.shows({ "link-note": /Copy the selected link yourself/ });
});

test("an edit that changes nothing adds no undo step", async ({ life }) => {
  await life.open(onBoard("P", 5, 5, "3o!"));
  await life.press("Draw");
  await life.dragOnBoard(20, [1, 1]);
  await life.press("Undo");
  await life.dragOnBoard(20, [-3, 1]);
  await life.press("Redo");
  await life.shows({ population: "4" });

  await life.press("Step", /^Rule and universe/, "Apply", "Reset");
  await life.shows({ generation: "0", population: "4" });
});

for (const goBack of ["Reset", "Undo"]) {
  test(`a selection that floated before ${goBack} moves in the new generation`, async ({
    life,
  }) => {
    await life.open(onBoard("P", 5, 5, "2o$2o!"));
    await life.goTo("20");
    await life.shows({ generation: "20" });
    await life.press("Select");
    await life.dragOnBoard(20, [5, 5], [6, 6]);
    await life.press("Rotate", goBack);
    await life.shows({ generation: "0" });
    await life.dragOnBoard(20, [5, 5], [10, 5]);
    expect(JSON.parse(await life.save("JSON matrix"))[5].indexOf(1)).toBe(10);
    await life.shows({ generation: "0", population: "4" });
  });
}

test("a selection that is turned during a drag lands around the pointer", async ({
  life,
  page,
}) => {
  await life.open(onBoard("P", 5, 5, "5o!"));
  await life.keys("Control+a");
  const { mouse } = page;
  const release = mouse.up.bind(mouse);
  mouse.up = () => life.keys("r").then(release);
  await life.dragOnBoard(20, [7, 5], [12, 10]);
  const board = JSON.parse(await life.save("JSON matrix"));
  expect(board.map((row) => row[12]).join("")).toBe("00000000111110000000");
});

test("the button Paste reads the system's clipboard", async ({ life, page }) => {
  await life.open("glider");
  await page.evaluate(() => navigator.clipboard.writeText("x = 2, y = 2\n2o$2o!"));
  await life.press("Select", "Paste");
  await expect(life.message).toContainText("place it");
  await life.drag([200, 0], [200, 0]);
  await life.shows({ population: "9" });
});

test("the note about a pasted rule is accurate, and ends with the paste", async ({ life }) => {
  await life.open("x = 3, y = 1, rule = B36/S23\n3o!");
  await life.paste("x = 2, y = 2\n2o$2o!");
  await expect(life.message).toContainText("place it");
  await expect(life.message).not.toContainText("Its rule");
  await life.paste("x = 2, y = 2, rule = B3/S23\n2o$2o!");
  await expect(life.message).toContainText("Its rule is B3/S23");
  await life.press("Draw");
  await expect(life.message).not.toContainText("Its rule");

  await life.keys("Control+a");
  await life.press("Copy");
  await life.open("glider");
  await life.press("Select", "Paste");
  await expect(life.message).toContainText("Its rule is B36/S23");
});

test("a blank page adopts the rule of what is pasted", async ({ life }) => {
  await life.blank();
  await life.paste("x = 2, y = 2, rule = B36/S23\n2o$2o!");
  await life.shows({ world: "B36/S23 · plane" });
  await expect(life.message).not.toContainText("Its rule");
});
