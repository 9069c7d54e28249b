// Starts the web workers and connects the main thread to them.

import { type Remote, wrap } from "comlink";

import moduleUrl from "../../native/native_bg.wasm?url";
import type { Jobs } from "./jobs.js";
import jobsWorkerUrl from "./jobs.worker.ts?worker&url";
import type { Session } from "./session.js";

interface FirstMessage {
  failure: string | null;
  lock: string | null;
}

function notStarted(cause: string): Error {
  return new Error(`The engines could not start: ${cause}`);
}

async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.url} has the status ${response.status}`);
  return response.arrayBuffer();
}

/**
 * The WebAssembly module and the job worker's script. They are fetched once, so that later workers
 * can start offline.
 */
const downloads = Promise.all([
  download(moduleUrl).then((bytes) => WebAssembly.compile(bytes)),
  download(jobsWorkerUrl),
]).then(
  ([module, script]) => ({
    module,
    jobsScript: URL.createObjectURL(new Blob([script], { type: "text/javascript" })),
  }),
  (error: unknown) => Promise.reject(notStarted(String(error))),
);

function connect<T>(worker: Worker, onDeath?: () => void): Promise<Remote<T>> {
  return new Promise((resolve, reject) => {
    const fail = (cause: string) => reject(notStarted(cause));
    worker.addEventListener("error", () => fail("a script did not load"), { once: true });
    const onFirstMessage = ({ data }: MessageEvent<FirstMessage>) => {
      if (data.failure !== null) return fail(data.failure);
      if (onDeath && data.lock) void navigator.locks.request(data.lock, onDeath);
      resolve(wrap<T>(worker));
    };
    worker.addEventListener("message", onFirstMessage, { once: true });
    downloads.then(({ module }) => worker.postMessage(module, []), reject);
  });
}

async function startJobsWorker(): Promise<Worker> {
  return new Worker((await downloads).jobsScript, { type: "module" });
}

/** Starts the worker that holds the pattern. */
export function connectToSession(onDeath: () => void): Promise<Remote<Session>> {
  const worker = new Worker(new URL("./session.worker.ts", import.meta.url), { type: "module" });
  return connect(worker, onDeath);
}

/** Starts a long-lived worker for running many short jobs. */
export async function connectToJobs(): Promise<Remote<Jobs>> {
  return connect(await startJobsWorker());
}

/**
 * Returns whether `error` is a WebAssembly trap, such as an out-of-memory abort. It checks the
 * error's name, because the class is lost when an error is sent from a worker.
 */
export function isTrap(error: unknown): boolean {
  return error instanceof Error && error.name === "RuntimeError";
}

/** The error with which a job's promise is rejected when the job is cancelled. */
export class Stopped extends Error {}

/**
 * Runs each long job in a separate worker, so that it can be cancelled by terminating the worker.
 */
export class JobRunner {
  #stop: (() => void) | null = null;

  /** Runs `job` in a new worker, first cancelling the previous job if it is still running. */
  async run<T>(job: (jobs: Remote<Jobs>) => Promise<T>): Promise<T> {
    this.stop();
    const starting = startJobsWorker();
    const stopped = new Promise<never>((_, reject) => {
      this.#stop = () => reject(new Stopped());
    });
    try {
      return await Promise.race([starting.then(connect<Jobs>).then(job), stopped]);
    } catch (error) {
      throw isTrap(error) ? new Error("This needs more memory than the browser gives.") : error;
    } finally {
      (await starting).terminate();
    }
  }

  stop(): void {
    this.#stop?.();
  }
}
