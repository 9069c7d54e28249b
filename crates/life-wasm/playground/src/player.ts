// The loop that asks the worker for frames and draws them.

import type { Remote } from "comlink";

import type { Box } from "../../js/api.js";
import { Camera } from "./camera.js";
import { byId } from "./dom.js";
import { clearOutdated, report, tell, warn, whileWaiting } from "./messages.js";
import { type Overlay, Painter } from "./painter.js";
import { type Speed, speedAt } from "./speeds.js";
import { describeWorld, showStatus } from "./status.js";
import type { Status } from "./workers/frame.js";
import type { Session } from "./workers/session.js";

/** A frame that is due this soon counts as due, since the screen's own come unevenly. */
const MILLISECONDS_OF_SLACK = 6;

/** Following leaves this much room for the cells to grow before it moves again. */
const SHARE_WHEN_FOLLOWING = 0.7;

const CONWAYS_RULE = "B3/S23";

export class Player {
  readonly session: Remote<Session>;
  readonly canvas = byId<HTMLCanvasElement>("cells");
  readonly camera = new Camera();
  status: Status;
  speed: Speed = speedAt(0);
  isRunning = false;
  isFollowing = false;
  overlay: () => Overlay = () => ({ outlines: [], stamp: null });

  readonly #painter = new Painter(this.canvas, this.camera);
  #needsCells = true;
  #needsDrawing = true;
  #isWaiting = false;
  #lastStep = 0;
  #changesUnderWay = 0;
  #isJumping = false;

  constructor(session: Remote<Session>, status: Status) {
    this.session = session;
    this.status = status;
    this.#resize();
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      this.#painter.changeColours();
      this.redraw();
    });
    requestAnimationFrame((now) => this.#tick(now));
  }

  get isBusy(): boolean {
    return this.isRunning || this.status.target !== null;
  }

  /** Whether `status` may be behind the worker. */
  get isChanging(): boolean {
    return this.#changesUnderWay > 0;
  }

  /** Call this when the cells or the camera have changed. */
  redraw(): void {
    this.#needsCells = true;
    this.#needsDrawing = true;
  }

  run(): void {
    this.isRunning = true;
    this.redraw();
  }

  async setSpeed(speed: Speed): Promise<void> {
    this.speed = speed;
    // The worker may still be on its way through one frame of the old speed.
    if (this.isRunning) await this.session.stop();
  }

  async pause(): Promise<void> {
    if (this.isBusy) await this.change((session) => session.stop());
  }

  /** Pauses, and has the worker do something to the cells. */
  async change<T>(call: (session: Remote<Session>) => Promise<T>): Promise<T> {
    this.isRunning = false;
    this.#isJumping = false;
    this.#changesUnderWay++;
    try {
      const result = await whileWaiting(call(this.session));
      clearOutdated();
      return result;
    } finally {
      this.status = await this.session.status().finally(() => this.#changesUnderWay--);
      this.canvas.dispatchEvent(new Event("changed"));
      this.redraw();
    }
  }

  /** The same, for what brings other cells altogether. `call` may return warnings. */
  async replace(
    news: string,
    call: (session: Remote<Session>) => Promise<string[] | void>,
  ): Promise<void> {
    const before = this.status;
    const warnings = (await this.change(call)) ?? [];
    this.showAfresh();
    const hasReplacedWork = !before.isGreeting && this.status.revision !== before.revision;
    const world = describeWorld(this.status);
    const isUsual = world === describeWorld(before) && this.status.rule === CONWAYS_RULE;
    let words = isUsual ? news : `${news} It runs as ${world}.`;
    if (hasReplacedWork) words += " Undo goes back to what was here.";
    if (warnings.length > 0) warn([words, ...warnings]);
    else tell(words);
  }

  /** The same, for what goes to another time. The camera moves only if it would show nothing. */
  async travel(call: (session: Remote<Session>) => Promise<void>): Promise<void> {
    const before = this.status;
    await this.change(call);
    const { opening, name, size, generation, bounds, target } = this.status;
    const isOther = opening !== before.opening || name !== before.name;
    const hasMoved = generation !== before.generation;
    // Going back replays from an earlier copy, whose cells say nothing about the destination.
    this.#isJumping = hasMoved && target !== null;
    const isLost = hasMoved && target === null && bounds && !this.camera.shows(bounds);
    if (isOther || isLost || String(size) !== String(before.size)) this.fit();
  }

  /** If the cells have left the screen by that generation, the camera goes after them. */
  async jumpTo(generation: bigint): Promise<void> {
    await this.travel((session) => session.goTo(generation));
    this.#isJumping = true;
  }

  /** Fits the camera, and has the curve forgotten. */
  showAfresh(): void {
    this.fit();
    this.canvas.dispatchEvent(new Event("replaced"));
  }

  fit(): void {
    const aroundOrigin = { x: -20n, y: -15n, width: 40n, height: 30n };
    this.camera.fit(this.board() ?? this.status.bounds ?? aroundOrigin);
    this.redraw();
  }

  /** The user has taken the camera. */
  moveCamera(move: (camera: Camera) => void): void {
    this.isFollowing = false;
    move(this.camera);
    this.redraw();
  }

  board(): Box | null {
    const { size } = this.status;
    return size && { x: 0n, y: 0n, width: BigInt(size[0]), height: BigInt(size[1]) };
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.camera.width = clientWidth;
    this.camera.height = clientHeight;
    this.canvas.width = Math.round(clientWidth * devicePixelRatio);
    this.canvas.height = Math.round(clientHeight * devicePixelRatio);
    this.#painter.draw(this.board(), this.overlay());
    this.redraw();
  }

  #tick(now: number): void {
    requestAnimationFrame((next) => this.#tick(next));
    const interval = 1000 / this.speed.framesPerSecond - MILLISECONDS_OF_SLACK;
    const isStepDue = this.isRunning && now - this.#lastStep >= interval;
    if (!this.#isWaiting && (isStepDue || this.#needsCells || this.status.target !== null)) {
      if (isStepDue) this.#lastStep = now;
      void this.#fetchFrame(isStepDue ? this.speed.generationsPerFrame : 0n);
    }
    if (this.#needsDrawing) {
      this.#needsDrawing = false;
      this.#painter.draw(this.board(), this.overlay());
      showStatus(this.status, this);
    }
  }

  async #fetchFrame(steps: bigint): Promise<void> {
    const view = this.camera.view();
    this.#needsCells = false;
    this.#isWaiting = true;
    try {
      const { status, squares, problem } = await this.session.frame(view, steps);
      this.#noticeDeparture(this.status.bounds, status.bounds);
      this.status = status;
      if (squares) this.#painter.show(view, squares);
      if (problem !== null) throw new Error(problem);
      this.#follow();
    } catch (error) {
      this.isRunning = false;
      this.status = { ...this.status, target: null };
      report(error);
    }
    this.#isWaiting = false;
    this.#needsDrawing = true;
  }

  /** Tells the user when a run carries the cells off the screen. */
  #noticeDeparture(before: Box | null, after: Box | null): void {
    if (!this.isRunning || this.isFollowing || !before || !after) return;
    if (this.camera.overlaps(before) && !this.camera.overlaps(after)) {
      tell("The cells have left the screen. Follow keeps them in view.");
    }
  }

  #follow(): void {
    const { bounds, target } = this.status;
    if (this.#isJumping && target === null) {
      this.#isJumping = false;
      if (!bounds) tell("No cell is alive at this generation. Reset goes back to the start.");
      else if (!this.camera.shows(bounds)) this.fit();
      else if (!this.#painter.showsLiveCells())
        tell("No live cell is in view. Fit shows them all.");
    }
    if (this.isFollowing && bounds && !this.camera.holds(bounds)) {
      this.camera.fit(bounds, SHARE_WHEN_FOLLOWING);
      this.redraw();
    }
  }
}
