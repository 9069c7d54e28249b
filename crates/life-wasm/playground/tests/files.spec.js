// Tests opening and saving files, share links and saved work.

import { gzipSync } from "node:zlib";

import { expect, Playground, test } from "./playground.js";

const GLIDER = "bo$2bo$3o!";

test("a file is chosen, dropped or pasted, and saved", async ({ life, page }) => {
  await life.choose("a.rle.gz", gzipSync(`#N Ship\nx = 3, y = 3, rule = B36/S23\n${GLIDER}`));
  await life.shows({ name: "Ship", world: "B36/S23 · plane" });
  expect(String(await life.save("PNG picture"))).toContain("PNG");
  const macrocell = String(await life.save("Macrocell"));

  await page.evaluate(() => navigator.clipboard.writeText("[[0,1],[1,1]]"));
  await life.keys("Control+v");
  await life.press("Open it instead");
  await life.shows({ population: "3", world: "B3/S23 · 2×2 board" });

  await life.drop("ship.mc", macrocell);
  await life.shows({ name: "Ship", world: "B36/S23 · plane" });
  expect(await life.cells()).toBe(GLIDER);
});

test("a bad file, or one over the memory limit, changes nothing", async ({ life, page }) => {
  const error = page.locator("#open-dialog .error");
  await life.open("acorn");
  await life.choose("bad.rle", "x = 3, y = 3\nbo$99999999999999999999999o!");
  await expect(error).toContainText("bad.rle: line 2");
  await life.press("Close");
  await life.choose("huge.rle", "x = 1, y = 1, rule = B03/S23:T900000,900000\no!");
  await expect(error).toContainText(/huge.rle: .*limit/);
  await life.press("Close");
  await life.shows({ name: "acorn", population: "7" });
  await life.choose("cut.rle", "x = 3, y = 3\nbo$2bo");
  await expect(error).toContainText("cut off");
  await life.press("Close");
  await life.choose("no-end.rle", "x = 3, y = 3\nbo$2bo$3o");
  await expect(life.message).toHaveAttribute("data-kind", "warning");
});

test("names and comments stay text", async ({ life, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await life.open(`#N ${markup}\n#C ${markup}\n${GLIDER}`);
  await life.press("What does it become?");
  await life.shows({ name: markup, comments: markup });
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test("a reload keeps the work, and undo outlives an opened link", async ({ life, page }) => {
  await life.open("x = 3, y = 3, rule = B3/S2-i34q:T20,10\n" + GLIDER);
  await life.press("Step");
  const link = await life.link();
  await life.blank();
  await life.drag([5, 5], [5, 5]);
  await life.shows({ population: "1" });

  await page.goto("about:blank");
  await life.visit(link);
  await life.shows({ generation: "1", population: "5", world: "B3/S2-i34q · 20×10 torus" });
  await life.reload();
  await life.shows({ population: "5" });
  await life.press("Undo");
  await life.shows({ population: "1" });
  await life.reload();
  await life.press("Redo");
  await life.shows({ population: "5" });
});

test("each tab keeps its own work, even a duplicated one", async ({ life, page, context }) => {
  await life.open("acorn");
  await life.shows({ name: "acorn" });
  // A tab opened with `window.open` gets a copy of the opener's sessionStorage.
  const opened = context.waitForEvent("page");
  await page.evaluate(() => window.open("./"));
  const other = new Playground(await opened);
  await other.ready();
  await other.shows({ name: "acorn" });
  await other.open("pulsar");
  await other.shows({ name: "pulsar" });
  await life.reload();
  await life.shows({ name: "acorn" });

  await other.page.close();
  await life.press("Open");
  await expect(page.locator("#earlier button")).toHaveText([/^pulsar.*population 48$/]);
  await page.locator("#earlier button").first().click();
  await life.shows({ name: "pulsar" });
});

test("a pattern may be too large for a link", async ({ life, page }) => {
  await life.press("Open");
  await page.locator("#soup-width").fill("2000");
  await life.press("Random soup", "Share");
  await life.shows({ "link-note": /too large for a link/ });
});

// The remaining tests use links and saved records in formats that users already have. Every later
// release must still open them.

const LINK_VERSION_1 =
  "#v=1&rule=B36%2FS23&cells=H4sIAAAAAAAAA1N2jgjycVUIyC-21TXU0TVUcE_NszXnUvZTCM7ILOCqULBVMNZRqIRQRaU5qQq2Ck7G-sFGxlYhRgY6hgZcSfkqRkn5Ksb5ilwAfMgFOE0AAAA";

test("a link of version 1 opens", async ({ life }) => {
  await life.visit(LINK_VERSION_1);
  await life.shows({ name: "Ship", generation: "7", world: "B36/S23 · 20×10 torus" });
  expect(await life.cells()).toBe(GLIDER);
});

test("a link opens as text, and a typed rule is for one pattern only", async ({ life, page }) => {
  await life.open(`https://example.org/life/${LINK_VERSION_1}`);
  await life.shows({ name: "Ship" });
  await life.open("xq5_27");
  await expect(page.locator("#open-dialog .error")).toContainText("the Rule field");
  await page.locator("#open-rule").fill("tlife");
  await life.press("Open text");
  await life.shows({ world: "B3/S2-i34q · plane" });
  await life.open("acorn");
  await life.shows({ world: "B3/S23 · plane" });
});

test("a damaged link says so, and changes nothing", async ({ life }) => {
  await life.open("acorn");
  await life.shows({ name: "acorn" });
  for (const [link, message] of [
    [LINK_VERSION_1.slice(0, -8), /cut/],
    [`${LINK_VERSION_1.slice(0, -30)}AAAA${LINK_VERSION_1.slice(-26)}`, /damaged|line/],
    [LINK_VERSION_1.replace("v=1", "v=2"), /version 2/],
    ["#v=1&rule=B3", /missing/],
  ]) {
    await life.page.goto(link);
    await expect(life.message).toContainText(message);
    await expect(life.message).toContainText("This link cannot be opened");
    await life.press("Dismiss");
  }
  await life.shows({ name: "acorn" });
});

function store(page, work) {
  return page.evaluate(async (record) => {
    const opening = indexedDB.open("keyval-store");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const transaction = opening.result.transaction("keyval", "readwrite");
    transaction.objectStore("keyval").put({ old: 1 }, "life-engines:edited");
    transaction.objectStore("keyval").put(record, "life-engines:work:old");
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  }, work);
}

test("saved work of version 1 opens, and that of a later one is left alone", async ({
  life,
  page,
}) => {
  const state = (generation, cells) => ({
    file: `[M2] (life-engines)\n#R B3/S23\n#G ${generation}\n${cells}\n4 0 0 0 1\n`,
    rule: "B36/S23",
  });
  const block = state(0, "**$**$");
  const work = {
    start: state(3, "$***$"),
    current: state(4, ".*$.*$.*$"),
    undo: [{ start: block, current: block }],
    redo: [],
  };

  await store(page, { version: 2, ...work });
  await life.reload();
  await expect(life.message).toContainText("it has version 2");

  await store(page, { version: 1, ...work });
  await life.reload();
  await life.shows({ generation: "4", world: "B36/S23 · plane" });
  await life.press("Reset");
  expect(await life.cells()).toBe("3o!");
  await life.press("Undo");
  await life.shows({ generation: "0", population: "4" });
});
