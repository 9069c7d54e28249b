// A smoke test of the playground in Firefox and WebKit. Requires `geckodriver`, `firefox` and
// `WebKitWebDriver` on PATH, and a display.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Builder, By, Key, until } from "selenium-webdriver";
import { findInPath } from "selenium-webdriver/io/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { preview } from "vite";

const TIMEOUT_MS = 30_000;

const BROWSERS = {
  geckodriver: { browserName: "firefox" },
  WebKitWebDriver: { browserName: "MiniBrowser" },
};

const server = await preview({ root: "playground", preview: { port: 4181 } });
after(() => server.close());

async function pass(driver) {
  const find = (id) => driver.findElement(By.id(id));
  // Read the text with a script, because WebKit's driver fails on the standard `getText` command.
  const textOf = (id) => driver.executeScript((of) => document.getElementById(of).textContent, id);
  const shows = (id, text) =>
    driver.wait(async () => (await textOf(id)).includes(text), TIMEOUT_MS, `#${id} lacks ${text}`);
  const press = async (id) => {
    await driver.wait(until.elementLocated(By.css(`#${id}:not([hidden])`)), TIMEOUT_MS);
    await find(id).click();
  };
  const ready = () => driver.wait(until.elementLocated(By.css("[aria-busy=false]")), TIMEOUT_MS);
  const clickCells = (x, y) =>
    driver
      .actions()
      .move({ origin: find("cells"), x, y })
      .press()
      .release()
      .perform();
  const control = (key) =>
    driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();

  await driver.get(server.resolvedUrls.local[0]);
  await ready();
  await press("open");
  await find("open-text").sendKeys("glider");
  await driver.findElement(By.css("#open-form button")).click();
  await shows("name", "glider");

  await press("tool-draw");
  await clickCells(0, 90);
  await shows("population", "6");

  await control("a");
  await press("copy");
  await shows("message", "Copied");
  await control("v");
  await shows("message", "place it");
  await clickCells(200, 0);
  await shows("population", "12");

  // Space must start the simulation, even though the Reset button has the focus.
  await press("reset");
  await driver.actions().sendKeys(" ").perform();
  await shows("run", "Pause");
  await press("reset");
  await shows("population", "12");

  await driver.navigate().refresh();
  await ready();
  await shows("population", "12");

  await press("share");
  await shows("link-note", "holds the cells");
  const link = await find("link").getProperty("value");
  await driver.findElement(By.css("#share-dialog .close")).click();
  await press("undo");
  await shows("population", "6");
  await driver.get("about:blank");
  await driver.get(link);
  await ready();
  await shows("population", "12");
  assert.equal(await textOf("name"), "glider");

  await press("show-learn");
  await shows("lesson-words", "A live cell");
  await press("lesson-next");
  await shows("lesson-words", "Row 1, column 1");
}

for (const [program, capabilities] of Object.entries(BROWSERS)) {
  test(capabilities.browserName, async (context) => {
    const port = await findFreePort();
    const service = new DriverService(findInPath(program), {
      port,
      args: [`--port=${port}`],
      loopback: true,
    });
    context.after(() => service.kill());
    const driver = await new Builder()
      .usingServer(await service.start())
      .withCapabilities(capabilities)
      .build();
    try {
      await pass(driver);
    } finally {
      await driver.quit();
    }
  });
}
