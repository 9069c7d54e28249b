// Tells the user what has happened, and runs what they ask for so that no error goes unseen.

import { byId, element } from "./dom.js";
import { isTrap, type JobRunner, Stopped } from "./workers/connect.js";

const MILLISECONDS_FOR_NEWS = 5000;
const MILLISECONDS_BEFORE_SAYING_WORKING = 300;

let timer = 0;
let onDismiss: (() => void) | null = null;

function show(lines: string[], kind: "news" | "warning" | "error" | "work" | "wait"): void {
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

/** An error is about one attempt, so the next takes it away. */
export function clearError(): void {
  if (byId("message").dataset["kind"] === "error") dismiss();
  document.querySelector("dialog[open] .error")?.replaceChildren();
}

/** The same for news, once the cells have changed again. */
export function clearOutdated(): void {
  if (byId("message").dataset["kind"] === "news") dismiss();
  clearError();
}

/** Dismisses the message, if it still starts with `firstLine`. */
export function withdraw(firstLine: string): void {
  if (byId("message-text").firstChild?.textContent === firstLine) dismiss();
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
  if (isTrap(error)) return void document.dispatchEvent(new Event("workerdeath"));
  const text = error instanceof Error ? error.message : String(error);
  // The library's messages start in lower case. A file's name stays as it is.
  const message = text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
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

/** Says that the page is working, if work that cannot be stopped turns out to take long. */
export async function whileWaiting<T>(work: Promise<T>): Promise<T> {
  const slow = setTimeout(() => show(["Working…"], "wait"), MILLISECONDS_BEFORE_SAYING_WORKING);
  try {
    return await work;
  } finally {
    clearTimeout(slow);
    if (byId("message").dataset["kind"] === "wait") dismiss();
  }
}

export function onClick(target: string | HTMLElement, action: () => unknown): void {
  (typeof target === "string" ? byId(target) : target).addEventListener("click", () => {
    clearError();
    void attempt(action);
  });
}

export function onSubmit(id: string, action: () => unknown): void {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    clearError();
    void attempt(action);
  });
}

export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

export function setUpMessages(): void {
  onClick("dismiss", () => (onDismiss ?? dismiss)());
  for (const dialog of document.querySelectorAll("dialog")) {
    // The event comes late, and a failure may have brought the dialog back by then.
    dialog.addEventListener("close", () => {
      if (!dialog.open) dialog.querySelector(".error")?.replaceChildren();
    });
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  }
}
