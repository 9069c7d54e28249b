// What the tools do to the cells, whether a pointer or the keyboard drives them.

import type { Box } from "../../js/api.js";
import type { Cell } from "./camera.js";
import { byId } from "./dom.js";
import { tell } from "./messages.js";
import type { Overlay } from "./painter.js";
import type { Player } from "./player.js";
import type { Clip, Transform } from "./workers/clips.js";

export const TOOLS = ["move", "draw", "erase", "select", "stamp"] as const;
export type Tool = (typeof TOOLS)[number];

const LONGEST_LINE = 10_000;

function spanning(a: Cell, b: Cell): Box {
  const x = a.x < b.x ? a.x : b.x;
  const y = a.y < b.y ? a.y : b.y;
  return { x, y, width: a.x + b.x - 2n * x + 1n, height: a.y + b.y - 2n * y + 1n };
}

/** The x and the y of each cell on the way, so that a quick stroke has no gaps. */
function line(from: Cell, to: Cell): bigint[] {
  const across = Number(to.x - from.x);
  const down = Number(to.y - from.y);
  const steps = Math.max(Math.abs(across), Math.abs(down), 1);
  const along = (distance: number, step: number) => BigInt(Math.round((distance * step) / steps));
  const cellAt = (step: number) => [from.x + along(across, step), from.y + along(down, step)];
  return Array.from({ length: steps + 1 }, (_, step) => cellAt(step)).flat();
}

export class Editor {
  tool: Tool = "move";
  /** The cell under the pointer, or where the arrow keys have gone. */
  cursor: Cell | null = null;
  selection: Box | null = null;
  /** What was last copied. */
  clipboard: Clip | null = null;

  readonly #player: Player;
  #stamp: Clip | null = null;
  #wasCopyRefused = false;
  /** The end of the last command on the selection, which the next must wait for. */
  #queue: Promise<void> = Promise.resolve();
  /** The first corner of a selection, or the last cell of a stroke. */
  #anchor: Cell | null = null;

  constructor(player: Player) {
    this.#player = player;
    player.overlay = () => this.#overlay();
    player.canvas.addEventListener("replaced", () => this.#select(null));
    this.#showState();
  }

  get isPressed(): boolean {
    return this.#anchor !== null;
  }

  choose(tool: Tool, stamp: Clip | null = null): void {
    void this.release();
    this.tool = tool;
    this.#stamp = stamp;
    this.#select(null);
  }

  async press(cell: Cell): Promise<void> {
    this.cursor = cell;
    if (this.#stamp) {
      const { x, y } = this.#stampBox(this.#stamp, cell);
      const { text } = this.#stamp;
      await this.#player.change((session) => session.stamp(x, y, text));
    } else if (this.tool === "select" || this.#player.camera.cellSize >= 1) {
      this.#anchor = cell;
      await Promise.all([this.#player.pause(), this.moveTo(cell)]);
    } else {
      tell("Zoom in to draw: a pixel is now several cells.");
    }
  }

  async moveTo(cell: Cell): Promise<void> {
    this.cursor = cell;
    this.#player.redraw();
    if (!this.#anchor) return;
    if (this.tool === "select") {
      this.#select(spanning(this.#anchor, cell));
    } else if (this.#player.camera.cellSize >= 1) {
      // After a zoom in mid-stroke, the last cell may be millions of cells away.
      const { x, y } = this.#anchor;
      const distance = Math.hypot(Number(cell.x - x), Number(cell.y - y));
      const cells = line(distance <= LONGEST_LINE ? this.#anchor : cell, cell);
      this.#anchor = cell;
      await this.#player.change((session) => session.paint(cells, this.tool === "draw"));
    }
  }

  async release(): Promise<void> {
    const wasStroke = this.#anchor !== null && this.tool !== "select";
    this.#anchor = null;
    if (wasStroke) await this.#player.change((session) => session.endStroke());
  }

  async selectAll(): Promise<void> {
    this.choose("select");
    await this.#player.pause();
    this.#select(this.#player.status.bounds);
  }

  copy(): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.selection) return;
      this.clipboard = await this.#player.session.copy(this.selection);
      this.#showState();
      try {
        await navigator.clipboard.writeText(this.clipboard.text);
        this.#wasCopyRefused = false;
      } catch {
        this.#wasCopyRefused = true;
      }
      tell("Copied.");
    });
  }

  /** Whether a paste of this text means the cells that were copied here. */
  isOwnCopy(text: string): boolean {
    return this.#wasCopyRefused || text.trim() === "" || text === this.clipboard?.text;
  }

  async cut(): Promise<void> {
    await this.copy();
    await this.clear();
  }

  paste(): void {
    if (this.clipboard) this.hold(this.clipboard);
  }

  /** The clip follows the cursor until another tool is chosen. */
  hold(clip: Clip): void {
    this.choose("stamp", clip);
    this.cursor ??= this.#player.camera.middle;
    this.#player.canvas.focus();
    tell("Click, tap or press Enter to place it.");
  }

  clear(): Promise<void> {
    return this.#inTurn(async () => {
      const box = this.selection;
      if (box) await this.#player.change((session) => session.clear(box));
    });
  }

  transform(how: Transform): Promise<void> {
    return this.#inTurn(async () => {
      const stamp = this.#stamp;
      const box = this.selection;
      if (stamp) {
        const turned = await this.#player.session.transformClip(stamp, how);
        if (this.#stamp === stamp) this.#stamp = turned;
        this.#player.redraw();
      } else if (box) {
        const turned = await this.#player.change((session) => session.transform(box, how));
        if (this.selection === box) this.#select(turned);
      }
    });
  }

  #inTurn(command: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(command, command);
    return this.#queue;
  }

  #select(box: Box | null): void {
    this.selection = box;
    this.#showState();
    this.#player.redraw();
  }

  #showState(): void {
    for (const tool of TOOLS) byId(`tool-${tool}`).ariaPressed = String(tool === this.tool);
    this.#player.canvas.dataset["tool"] = this.tool;
    const canPaste = this.clipboard !== null && this.tool === "select";
    const canTransform = this.selection !== null || this.#stamp !== null;
    for (const id of ["copy", "cut", "delete"]) byId(id).hidden = !this.selection;
    for (const id of ["rotate", "flip-left-right", "flip-top-bottom"])
      byId(id).hidden = !canTransform;
    byId("paste").hidden = !canPaste;
    byId("selection-bar").hidden = !canPaste && !canTransform;
  }

  #stampBox({ width, height }: Clip, middle: Cell): Box {
    return { x: middle.x - width / 2n, y: middle.y - height / 2n, width, height };
  }

  #overlay(): Overlay {
    const outlines = this.selection ? [this.selection] : [];
    if (!this.cursor || this.tool === "move") return { outlines, stamp: null };
    if (!this.#stamp)
      return { outlines: [...outlines, spanning(this.cursor, this.cursor)], stamp: null };
    const box = this.#stampBox(this.#stamp, this.cursor);
    const { preview } = this.#stamp;
    return preview ? { outlines, stamp: { box, preview } } : { outlines: [box], stamp: null };
  }
}
