// The page's side of the workers.

import { type Remote, wrap } from "comlink";

import type { Jobs } from "./jobs.js";
import type { Session } from "./session.js";

interface FirstMessage {
  failure: string | null;
  lock: string | null;
}

function connect<T>(worker: Worker, onDeath?: () => void): Promise<Remote<T>> {
  return new Promise((resolve, reject) => {
    const fail = (cause: string) => reject(new Error(`The engines could not start: ${cause}`));
    worker.addEventListener("error", () => fail("a script did not load"), { once: true });
    const onFirstMessage = ({ data }: MessageEvent<FirstMessage>) => {
      if (data.failure !== null) return fail(data.failure);
      if (onDeath && data.lock) void navigator.locks.request(data.lock, onDeath);
      resolve(wrap<T>(worker));
    };
    worker.addEventListener("message", onFirstMessage, { once: true });
  });
}

function startJobsWorker(): Worker {
  return new Worker(new URL("./jobs.worker.ts", import.meta.url), { type: "module" });
}

/** The worker that holds the pattern. */
export function connectToSession(onDeath: () => void): Promise<Remote<Session>> {
  const worker = new Worker(new URL("./session.worker.ts", import.meta.url), { type: "module" });
  return connect(worker, onDeath);
}

/** A worker that stays, for many short jobs. */
export function connectToJobs(): Promise<Remote<Jobs>> {
  return connect(startJobsWorker());
}

/** Whether the module has trapped, as when its memory ran out. Only its name crosses to the page. */
export function isTrap(error: unknown): boolean {
  return error instanceof Error && error.name === "RuntimeError";
}

/** What a job is rejected with when it is stopped. */
export class Stopped extends Error {}

/** Runs long work in a worker of its own, which can be ended at any moment. */
export class JobRunner {
  #stop: (() => void) | null = null;

  /** This stops the job before it, if that is still running. */
  async run<T>(job: (jobs: Remote<Jobs>) => Promise<T>): Promise<T> {
    this.stop();
    const worker = startJobsWorker();
    const stopped = new Promise<never>((_, reject) => {
      this.#stop = () => reject(new Stopped());
    });
    try {
      return await Promise.race([connect<Jobs>(worker).then(job), stopped]);
    } catch (error) {
      throw isTrap(error) ? new Error("This needs more memory than the browser gives.") : error;
    } finally {
      worker.terminate();
    }
  }

  stop(): void {
    this.#stop?.();
  }
}
