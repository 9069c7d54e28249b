import { expose } from "comlink";

import load from "../../native/native.js";
import moduleUrl from "../../native/native_bg.wasm?url";

/** Loads the module, and then answers calls. The page waits for the first message. */
export async function serve(create: () => object): Promise<void> {
  try {
    await load({ module_or_path: moduleUrl });
    expose(create());
    postMessage({ failure: null, lock: await holdLock() });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
}

/** A worker that is killed sends no event, but its lock comes free. Plain HTTP has no locks. */
function holdLock(): Promise<string | null> {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(null);
    const name = `worker:${crypto.randomUUID()}`;
    void navigator.locks.request(name, () => new Promise(() => resolve(name)));
  });
}
