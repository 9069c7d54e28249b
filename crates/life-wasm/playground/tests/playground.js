// Page object and Playwright fixture for the playground. The fixture fails a test if the page
// reports an error or sends a request to another host.

import { readFile } from "node:fs/promises";

import { test as base, expect } from "@playwright/test";

export { expect };

export class Playground {
  constructor(page) {
    this.page = page;
    this.message = page.locator("#message");
  }

  async visit(address = "./") {
    await this.page.goto(address);
    await this.ready();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  ready() {
    return expect(this.page.locator("body")).toHaveAttribute("aria-busy", "false");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async shows(figures) {
    for (const [id, text] of Object.entries(figures)) {
      await expect(this.page.locator(`#${id}`)).toHaveText(text);
    }
  }

  async open(text) {
    await this.press("Open");
    await this.page.locator("#open-text").fill(text);
    await this.page.locator("#message").evaluate((message) => (message.dataset.kind = ""));
    await this.press("Open text");
    const outcome = '#message[data-kind="news"], #message[data-kind="warning"], .error:not(:empty)';
    await expect(this.page.locator(outcome)).toBeVisible();
  }

  /** Simulates pasting `text` that was copied in another program. */
  async paste(text) {
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", pasted);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async drop(name, text) {
    await this.page.evaluate(
      (file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([file.text], file.name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      { name, text },
    );
  }

  /** Drags from one cell of a square board of `side` cells to another, with the camera fitted. */
  async dragOnBoard(side, from, to = from) {
    const { width, height } = await this.page.locator("#cells").boundingBox();
    const cellSize = Math.floor(Math.min((0.9 * Math.min(width, height)) / side, 2 ** 4.5));
    const pixels = (cell) => cell.map((at) => (at + 0.5 - side / 2) * cellSize);
    await this.drag(pixels(from), pixels(to));
  }

  async link() {
    await this.press("Share");
    await expect(this.page.locator("#link")).toHaveValue(/#v=1&/);
    const link = await this.page.locator("#link").inputValue();
    await this.press("Close");
    return link;
  }

  async choose(name, contents) {
    await this.press("Open");
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(contents) };
    await this.page.locator("#open-file").setInputFiles(file);
  }

  async blank() {
    await this.press("Open", "Blank page");
    await this.shows({ population: "0" });
    await expect(this.button("Draw")).toHaveAttribute("aria-pressed", "true");
  }

  async goTo(generation) {
    await this.press(/^Generation/);
    await this.page.locator("#go-to-generation").fill(generation);
    await this.press("Go");
  }

  /** Drags the mouse between two points, given in pixels relative to the centre of the canvas. */
  async drag([fromX, fromY], [toX, toY]) {
    const { x, y } = await this.middle();
    await this.page.mouse.move(x + fromX, y + fromY);
    await this.page.mouse.down();
    await this.page.mouse.move(x + toX, y + toY, { steps: 3 });
    await this.page.mouse.up();
  }

  async middle() {
    const box = await this.page.locator("#cells").boundingBox();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  async save(format) {
    const download = this.page.waitForEvent("download");
    await this.press("Share", format);
    return readFile(await (await download).path());
  }

  /** Saves the pattern as RLE, and returns the file's last line, which encodes the cells. */
  async cells() {
    return String(await this.save("RLE"))
      .trim()
      .split("\n")
      .at(-1);
  }

  /**
   * Returns the left edge and width, in canvas pixels, of the live cells. Assumes the light theme.
   */
  livePixels() {
    return this.page.locator("#cells").evaluate((canvas) => {
      const { data, width } = canvas
        .getContext("2d")
        .getImageData(0, 0, canvas.width, canvas.height);
      let [left, right] = [Infinity, -Infinity];
      for (let pixel = 0; pixel < data.length / 4; pixel++) {
        // A cell is green even when it is shaded, and the background and the grid are grey.
        if (data[4 * pixel + 1] - data[4 * pixel] > 30) {
          left = Math.min(left, pixel % width);
          right = Math.max(right, pixel % width);
        }
      }
      return { left, width: right - left + 1 };
    });
  }
}

export const test = base.extend({
  life: async ({ page, context, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (entry) => entry.type() === "error" && faults.push(entry.text()));
    context.on("request", (request) => {
      const url = request.url();
      if (/^(http|ws)/.test(url) && !url.startsWith(baseURL)) faults.push(url);
    });
    const life = new Playground(page);
    await life.visit();
    await use(life);
    expect(faults).toEqual([]);
  },
});
