import { expose } from "comlink";

import load from "../../../dist/native.js";

/** Loads the module, and then answers calls. The page waits for the first message. */
export async function serve(create: () => object): Promise<void> {
  try {
    await load();
    expose(create());
    postMessage({ failure: null });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
}
