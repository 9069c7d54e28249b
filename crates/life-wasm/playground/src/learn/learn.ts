// The Learn view, which explains solutions to LeetCode 289 step by step. The URL fragment stores
// the board, method and step, as in #learn&method=rowbuffer&step=3&board=010-001-111-000. Existing
// links in this format must keep working.

import type { Remote } from "comlink";

import { copyLink } from "../dialogs/share.js";
import { byId, chosen, dialog, input, setText } from "../dom.js";
import { attempt, onClick } from "../messages.js";
import { connectToJobs } from "../workers/connect.js";
import type { Jobs } from "../workers/jobs.js";
import type { Step } from "../workers/lesson.js";
import { EXAMPLE, setUpBoard } from "./board.js";
import { showCode } from "./code.js";
import { prose, showFigures } from "./figures.js";

/** Autoplay delay per character of a step's text, for a reading speed of 300 words per minute. */
const MILLISECONDS_PER_CHARACTER = 30;

/** Minimum autoplay delay, so that there is time to study the figure even if the text is short. */
const MIN_MILLISECONDS_PER_STEP = 2500;

/**
 * Debounce delay for URL updates. Safari throws if the URL changes more than ten times a second.
 */
const MILLISECONDS_BETWEEN_ADDRESSES = 150;

const LANGUAGE_KEY = "life-engines:language";

interface Place {
  /** The board's rows, as a JSON matrix. */
  board: string;
  method: string;
  step: number;
}

function methodButtons(): HTMLInputElement[] {
  return [...byId("lesson-methods").querySelectorAll("input")];
}

/** Restores the saved choice of programming language, and saves each new choice. */
function setUpLanguage(onChange: () => unknown): void {
  const menu = byId<HTMLSelectElement>("lesson-language");
  try {
    menu.value = localStorage.getItem(LANGUAGE_KEY) ?? menu.value;
  } catch {
    // The browser blocks storage, so the choice lasts only for this visit.
  }
  menu.addEventListener("change", () => {
    onChange();
    void attempt(() => localStorage.setItem(LANGUAGE_KEY, menu.value));
  });
}

function hashOf({ board, method, step }: Place): string {
  const rows = board.replaceAll("],[", "-").replaceAll(/[^01-]/g, "");
  return `#learn&method=${method}&step=${step}&board=${rows}`;
}

/**
 * Parses a lesson's URL fragment, using `place` for missing fields. A method without a step starts
 * at step 0.
 */
function readHash(hash: string, place: Place): Place {
  const fields = new URLSearchParams(hash.slice(1).replace(/[.,;:!?)]+$/, ""));
  const rows = fields.get("board")?.split("-");
  const method = fields.get("method");
  const step = Number.parseInt(fields.get("step") ?? "", 10);
  return {
    board: rows ? `[${rows.map((row) => `[${[...row]}]`)}]` : place.board,
    method: method ?? place.method,
    step: step >= 0 ? Math.min(step, 2 ** 31) : method === null ? place.step : 0,
  };
}

export class Learn {
  #jobs: Promise<Remote<Jobs>> | null = null;
  /** The most recently requested position, which is not displayed until the worker responds. */
  #place: Place = { board: EXAMPLE, method: "naive", step: 0 };
  #shown: Step | null = null;
  #isPlaying = false;
  #playTimer = 0;
  #addressTimer = 0;

  constructor() {
    const useBoard = (board: string) => this.#goManually({ board, step: 0 });
    setUpBoard(() => this.#place.board, useBoard);
    onClick("lesson-back", () => this.#goManually({ step: Math.max(this.#place.step - 1, 0) }));
    onClick("lesson-next", () => this.#goManually(this.#next()));
    onClick("lesson-play", () => this.#play(!this.#isPlaying));
    byId("lesson-methods").addEventListener("change", () => {
      void attempt(() => this.#goManually({ method: chosen("method"), step: 0 }));
    });
    input("lesson-step").addEventListener("input", () => {
      void attempt(() => this.#goManually({ step: input("lesson-step").valueAsNumber }));
    });
    setUpLanguage(() => this.#shown && this.#show(this.#shown));
    onClick("lesson-share", () => {
      this.#setPlaying(false);
      input("lesson-link").value = new URL(hashOf(this.#place), location.href).href;
      setText("lesson-link-note", "The link holds this board, method and step.");
      dialog("lesson-share-dialog").showModal();
    });
    onClick("copy-lesson-link", () => copyLink(input("lesson-link"), "lesson-link-note"));
    document.addEventListener("keydown", (event) => this.#onKey(event));
    window.addEventListener("resize", () => this.#shown && this.#show(this.#shown));
  }

  /**
   * Shows the lesson position in the URL. If the URL is invalid, keeps the current position and
   * throws.
   */
  async followUrl(): Promise<void> {
    try {
      await this.#goManually(readHash(location.hash, this.#place));
    } catch (error) {
      await this.#go(this.#place);
      throw new Error(`This link cannot be opened: ${(error as Error).message}`, { cause: error });
    }
  }

  #onKey(event: KeyboardEvent): void {
    const id = { ArrowLeft: "lesson-back", ArrowRight: "lesson-next" }[event.key];
    // Left and right also step through the lesson when a method's radio button has the focus. Up
    // and down still select a method.
    const isField = event.target instanceof HTMLInputElement && event.target.type !== "radio";
    const hasOwnArrows = isField || event.altKey || event.metaKey;
    if (!id || hasOwnArrows || byId("learn").hidden || document.querySelector("dialog[open]"))
      return;
    event.preventDefault();
    byId(id).click();
  }

  /** Returns the next step, or the first step of the next method if this method is finished. */
  #next(): Partial<Place> {
    if (this.#place.step < (this.#shown?.last ?? 0)) return { step: this.#place.step + 1 };
    const methods = methodButtons().map((button) => button.value);
    const next = methods[(methods.indexOf(this.#place.method) + 1) % methods.length];
    return { method: next ?? "naive", step: 0 };
  }

  #goManually(change: Partial<Place>): Promise<void> {
    this.#setPlaying(false);
    return this.#go({ ...this.#place, ...change });
  }

  async #play(isPlaying: boolean): Promise<void> {
    this.#setPlaying(isPlaying);
    const isAtEnd = this.#place.step === this.#shown?.last;
    if (isPlaying) await this.#go({ ...this.#place, step: isAtEnd ? 0 : this.#place.step + 1 });
  }

  #setPlaying(isPlaying: boolean): void {
    clearTimeout(this.#playTimer);
    this.#isPlaying = isPlaying;
    setText("lesson-play", isPlaying ? "Pause" : "Autoplay");
  }

  async #go(place: Place): Promise<void> {
    const before = this.#place;
    this.#place = place;
    try {
      const jobs = await (this.#jobs ??= connectToJobs());
      const { board, step } = await jobs.lesson(place.board, place.method, place.step);
      if (this.#place !== place) return;
      this.#place = { ...place, board: JSON.stringify(board), step: step.index };
      this.#show(step);
      this.#updateUrl();
      this.#scheduleAutoplay(step);
    } catch (error) {
      this.#place = before;
      throw error;
    }
  }

  #scheduleAutoplay({ index, last, words }: Step): void {
    if (index === last || byId("learn").hidden) this.#setPlaying(false);
    if (!this.#isPlaying) return;
    const continuePlaying = () =>
      void attempt(() => this.#play(!document.querySelector("dialog[open]")));
    const speed = Number(byId<HTMLSelectElement>("lesson-speed").value);
    const reading = Math.max(MILLISECONDS_PER_CHARACTER * words.length, MIN_MILLISECONDS_PER_STEP);
    this.#playTimer = window.setTimeout(continuePlaying, reading / speed);
  }

  #updateUrl(): void {
    const note = () => {
      if (!byId("learn").hidden) history.replaceState(null, "", hashOf(this.#place));
    };
    clearTimeout(this.#addressTimer);
    this.#addressTimer = window.setTimeout(note, MILLISECONDS_BETWEEN_ADDRESSES);
  }

  #show(step: Step): void {
    const { method } = this.#place;
    const { index, last } = step;
    const isLastMethod = method === methodButtons().at(-1)?.value;
    this.#shown = step;
    for (const button of methodButtons()) button.checked = button.value === method;
    input("lesson-step").max = String(last);
    input("lesson-step").value = String(index);
    setText("lesson-count", `${index} of ${last}`);
    setText("lesson-next", index < last ? "Next" : isLastMethod ? "Start again" : "Next method");
    byId("lesson-back").ariaDisabled = String(index === 0);
    byId("lesson-words").replaceChildren(...prose(step.words));
    byId("lesson-idea").replaceChildren(...prose(step.idea));
    // Hide the method's summary on the first step, whose text already is that summary.
    byId("lesson-idea").style.visibility = index === 0 ? "hidden" : "";
    setText("lesson-cost", `For m rows and n columns: ${step.cost}.`);
    showFigures(step);
    showCode(method, byId<HTMLSelectElement>("lesson-language").value, step.lines);
  }
}
