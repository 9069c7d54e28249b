// Tells the user what has happened, and runs what they ask for so that no error goes unseen.

import { byId, element } from "./dom.js";
import { type JobRunner, Stopped } from "./workers/connect.js";

const MILLISECONDS_FOR_NEWS = 4000;

let timer = 0;
let onDismiss: (() => void) | null = null;

function show(lines: string[], kind: "news" | "warning" | "error" | "work"): void {
  clearTimeout(timer);
  onDismiss = null;
  byId("message-text").replaceChildren(...lines.map((line) => element("p", "", line)));
  byId("message").dataset["kind"] = lines.length > 0 ? kind : "";
  byId("dismiss").textContent = kind === "work" ? "Stop" : "Dismiss";
  byId("dismiss").hidden = lines.length === 0;
}

export function dismiss(): void {
  show([], "news");
}

export function tell(news: string): void {
  show([news], "news");
  timer = window.setTimeout(dismiss, MILLISECONDS_FOR_NEWS);
}

export function warn(warnings: string[]): void {
  show(warnings, "warning");
}

/** An open dialog covers the page, so the error then goes into that. */
export function report(error: unknown): void {
  if (error instanceof Stopped) return;
  const message = error instanceof Error ? error.message : String(error);
  const inDialog = document.querySelector("dialog[open] .error");
  if (inDialog) {
    inDialog.textContent = message;
  } else {
    show([message], "error");
  }
}

export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    report(error);
  }
}

/** Shows what is being done, with a button that stops `runner`. */
export async function withStopButton<T>(
  doing: string,
  runner: JobRunner,
  work: Promise<T>,
): Promise<T> {
  show([doing], "work");
  const stop = () => runner.stop();
  onDismiss = stop;
  try {
    return await work;
  } finally {
    if (onDismiss === stop) dismiss();
  }
}

export function onClick(id: string, action: () => unknown): void {
  byId(id).addEventListener("click", () => void attempt(action));
}

export function onSubmit(id: string, action: () => unknown): void {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    void attempt(action);
  });
}

export function setUpMessages(): void {
  onClick("dismiss", () => (onDismiss ?? dismiss)());
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => dialog.querySelector(".error")?.replaceChildren());
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  }
}
