// Start-up code shared by the workers.

import { expose } from "comlink";

import load from "../../native/native.js";

/**
 * Instantiates the WebAssembly module sent by the page, exposes the result of `create` through
 * Comlink, and posts the success or failure message that the page waits for.
 */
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

/**
 * Holds a Web Lock for the worker's lifetime, and returns its name. A killed worker fires no event,
 * so the page detects its death by the release of the lock. Returns null over plain HTTP, where Web
 * Locks are unavailable.
 */
function holdLock(): Promise<string | null> {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(null);
    const name = `worker:${crypto.randomUUID()}`;
    void navigator.locks.request(name, () => new Promise(() => resolve(name)));
  });
}
