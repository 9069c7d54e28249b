// Shows status and error messages, and wraps event handlers so that every error is reported.

import { byId, element } from "./dom.js";
import { isTrap, type JobRunner, Stopped } from "./workers/connect.js";

const INFO_TIMEOUT_MS = 5000;
const BUSY_MESSAGE_DELAY_MS = 300;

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

/**
 * Dismisses any error message. Called before each new action, because an error applies only to the
 * action that caused it.
 */
export function clearError(): void {
  if (byId("message").dataset["kind"] === "error") dismiss();
  document.querySelector("dialog[open] .error")?.replaceChildren();
}

/**
 * Dismisses any informational or error message. Called when a change to the cells makes it stale.
 */
export function clearOutdated(): void {
  if (byId("message").dataset["kind"] === "news") dismiss();
  clearError();
}

/** Dismisses the message, if it still starts with `firstLine`. */
export function dismissIfShowing(firstLine: string): void {
  if (byId("message-text").firstChild?.textContent === firstLine) dismiss();
}

export function notify(news: string): void {
  show([news], "news");
  timer = window.setTimeout(dismiss, INFO_TIMEOUT_MS);
}

export function warn(warnings: string[]): void {
  show(warnings, "warning");
}

/**
 * Shows an error to the user, inside the open dialog if there is one, since a dialog covers the
 * page.
 */
export function report(error: unknown): void {
  if (error instanceof Stopped) return;
  if (isTrap(error)) return void document.dispatchEvent(new Event("workerdeath"));
  const text = error instanceof Error ? error.message : String(error);
  // Capitalise the library's lower-case messages, but not a file name at the start of a message.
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

/** Awaits `work` while showing the progress message `doing` and a button that stops `runner`. */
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

/** Awaits `work`, which cannot be cancelled, and shows "Working…" if it takes a noticeable time. */
export async function whileWaiting<T>(work: Promise<T>): Promise<T> {
  const slow = setTimeout(() => show(["Working…"], "wait"), BUSY_MESSAGE_DELAY_MS);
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
    // The close event is asynchronous, and a failed action may have reopened the dialog before it
    // fires.
    dialog.addEventListener("close", () => {
      if (!dialog.open) dialog.querySelector(".error")?.replaceChildren();
    });
    // In a short window an error can cover the button that retries the action.
    dialog.addEventListener("input", () => dialog.querySelector(".error")?.replaceChildren());
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  }
}
