import { expose } from "comlink";

import load from "../../native/native.js";

/** Loads the module that the page sends, and then answers calls. The page waits for the first message. */
export async function serve(create: () => object): Promise<void> {
  try {
    const { data } = await new Promise<MessageEvent<WebAssembly.Module>>((resolve) => {
      addEventListener("message", resolve, { once: true });
    });
    await load({ module_or_path: data });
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
