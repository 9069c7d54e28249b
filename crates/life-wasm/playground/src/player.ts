// The animation loop, which requests frames from the worker and draws them.

import type { Remote } from "comlink";

import type { Box } from "../../js/api.js";
import { Camera } from "./camera.js";
import { byId } from "./dom.js";
import { clearOutdated, report, notify, warn, whileWaiting } from "./messages.js";
import { type Overlay, Painter } from "./painter.js";
import { type Speed, speedAt } from "./speeds.js";
import { describeWorld, showStatus } from "./status.js";
import type { Status } from "./workers/frame.js";
import type { Session } from "./workers/session.js";

/**
 * Tolerance for starting a step early, in milliseconds, because animation frames arrive at uneven
 * intervals.
 */
const MILLISECONDS_OF_SLACK = 6;

/**
 * Fraction of the screen that the pattern fills after the camera refits in Follow mode. The rest
 * lets the pattern grow before the camera has to move again.
 */
const FOLLOW_SCREEN_FRACTION = 0.7;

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

  /** True while a change is pending in the worker, so `status` may be out of date. */
  get isChanging(): boolean {
    return this.#changesUnderWay > 0;
  }

  /** Schedules a new frame. Call this after the cells or the camera have changed. */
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
    // Cancel the frame in progress, whose number of generations was based on the previous speed.
    if (this.isRunning) await this.session.stop();
  }

  async pause(): Promise<void> {
    if (this.isBusy) await this.change((session) => session.stop());
  }

  /** Pauses the simulation, runs `call` on the worker's session, and then refreshes the status. */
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

  /**
   * Runs a `change` that replaces the whole pattern, fits the camera, and shows `message` with any
   * warnings that `call` returns.
   */
  async replace(
    message: string,
    call: (session: Remote<Session>) => Promise<string[] | void>,
  ): Promise<void> {
    const before = this.status;
    const warnings = (await this.change(call)) ?? [];
    this.resetView();
    const hasReplacedWork = !before.isGreeting && this.status.revision !== before.revision;
    const world = describeWorld(this.status);
    const isUsual = world === describeWorld(before) && this.status.rule === CONWAYS_RULE;
    let words = isUsual ? message : `${message} It runs as ${world}.`;
    if (hasReplacedWork) words += " Undo goes back to what was here.";
    if (warnings.length > 0) warn([words, ...warnings]);
    else notify(words);
  }

  /**
   * Runs a `change` that moves to another generation or undo state. The camera is refitted only if
   * the pattern or board size changed, or the pattern would be out of view.
   */
  async travel(call: (session: Remote<Session>) => Promise<void>): Promise<void> {
    const before = this.status;
    await this.change(call);
    const { opening, name, size, generation, bounds, target } = this.status;
    const isOther = opening !== before.opening || name !== before.name;
    const hasMoved = generation !== before.generation;
    // Going back replays from an earlier checkpoint, so wait for the target generation before
    // deciding whether to move the camera.
    this.#isJumping = hasMoved && target !== null;
    const isLost = hasMoved && target === null && bounds && !this.camera.shows(bounds);
    if (isOther || isLost || String(size) !== String(before.size)) this.fit();
  }

  /** Jumps to `generation`, and refits the camera if the pattern is then off screen. */
  async jumpTo(generation: bigint): Promise<void> {
    await this.travel((session) => session.goTo(generation));
    this.#isJumping = true;
  }

  /**
   * Fits the camera to a new pattern, and fires the "replaced" event, which clears the population
   * graph.
   */
  resetView(): void {
    this.fit();
    this.canvas.dispatchEvent(new Event("replaced"));
  }

  fit(): void {
    const aroundOrigin = { x: -20n, y: -15n, width: 40n, height: 30n };
    this.camera.fit(this.board() ?? this.status.bounds ?? aroundOrigin);
    this.redraw();
  }

  /** Applies a camera movement made by the user, which turns off Follow mode. */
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
    this.#isWaiting = true;
    try {
      await this.#loadFrame(steps);
      this.#finishJump();
      const { bounds } = this.status;
      if (this.isFollowing && bounds && !this.camera.holds(bounds)) {
        this.camera.fit(bounds, FOLLOW_SCREEN_FRACTION);
        // Read the new view before stepping again, or a fast ship would always be out of it.
        await this.#loadFrame(0n);
      }
    } catch (error) {
      this.isRunning = false;
      this.status = { ...this.status, target: null };
      report(error);
    }
    this.#isWaiting = false;
    this.#needsDrawing = true;
  }

  /** Shows a hint when the running pattern moves off the screen. */
  #noticeDeparture(before: Box | null, after: Box | null): void {
    if (!this.isRunning || this.isFollowing || !before || !after) return;
    if (this.camera.overlaps(before) && !this.camera.overlaps(after)) {
      notify("The cells have left the screen. Follow keeps them in view.");
    }
  }

  #finishJump(): void {
    const { bounds, target } = this.status;
    if (this.#isJumping && target === null) {
      this.#isJumping = false;
      if (!bounds) notify("No cell is alive at this generation. Reset goes back to the start.");
      else if (!this.camera.shows(bounds)) this.fit();
      else if (!this.#painter.showsLiveCells())
        notify("No live cell is in view. Fit shows them all.");
    }
  }

  async #loadFrame(steps: bigint): Promise<void> {
    const view = this.camera.view();
    this.#needsCells = false;
    const { status, squares, problem } = await this.session.frame(view, steps);
    this.#noticeDeparture(this.status.bounds, status.bounds);
    this.status = status;
    if (squares) this.#painter.show(view, squares);
    if (problem !== null) throw new Error(problem);
  }
}
