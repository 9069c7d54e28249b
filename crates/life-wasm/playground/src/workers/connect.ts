// The page's side of the workers.

import { type Remote, wrap } from "comlink";

import type { Jobs } from "./jobs.js";
import type { Session } from "./session.js";

function connect<T>(worker: Worker): Promise<Remote<T>> {
  return new Promise((resolve, reject) => {
    const fail = (cause: string) => reject(new Error(`The engines could not start: ${cause}`));
    worker.addEventListener("error", () => fail("a script did not load"), { once: true });
    const onFirstMessage = ({ data }: MessageEvent<{ failure: string | null }>) =>
      data.failure === null ? resolve(wrap<T>(worker)) : fail(data.failure);
    worker.addEventListener("message", onFirstMessage, { once: true });
  });
}

/** The worker that holds the pattern. */
export function connectToSession(): Promise<Remote<Session>> {
  return connect(new Worker(new URL("./session.worker.ts", import.meta.url), { type: "module" }));
}

/** What a job is rejected with when it is stopped. */
export class Stopped extends Error {}

/** Runs long work in a worker of its own, which can be ended at any moment. */
export class JobRunner {
  #stop: (() => void) | null = null;

  /** This stops the job before it, if that is still running. */
  async run<T>(job: (jobs: Remote<Jobs>) => Promise<T>): Promise<T> {
    this.stop();
    const worker = new Worker(new URL("./jobs.worker.ts", import.meta.url), { type: "module" });
    const stopped = new Promise<never>((_, reject) => {
      this.#stop = () => reject(new Stopped());
    });
    try {
      return await Promise.race([connect<Jobs>(worker).then(job), stopped]);
    } finally {
      worker.terminate();
    }
  }

  stop(): void {
    this.#stop?.();
  }
}
