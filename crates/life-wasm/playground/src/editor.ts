// Implements the editing tools, for both pointer and keyboard input.

import type { Box } from "../../js/api.js";
import { type Cell, contains, movedOnto, spanning } from "./boxes.js";
import { writeClipboard } from "./clipboard.js";
import { byId } from "./dom.js";
import { clearError, notify, warn, dismissIfShowing } from "./messages.js";
import type { Overlay } from "./painter.js";
import type { Player } from "./player.js";
import type { Clip, Transform } from "./workers/clips.js";

export const TOOLS = ["move", "draw", "erase", "select", "stamp"] as const;
export type Tool = (typeof TOOLS)[number];

/** A pasted pattern or stamp that follows the cursor until the user places it. */
export interface Held {
  clip: Clip;
  /**
   * True for a paste, which is placed once and becomes the selection. False for a stamp, which can
   * be placed repeatedly.
   */
  isPaste: boolean;
  /** The rule specified by the pasted pattern, if any. */
  rule?: string | null;
  warnings?: string[];
  /** Opens the pasted text as a new pattern instead of adding it to the current one. */
  openInstead?: () => Promise<void>;
}

/** A drag in progress: drawing a stroke, selecting a rectangle or moving the selection. */
type Drag =
  | { kind: "stroke"; last: Cell }
  | { kind: "select"; from: Cell }
  | { kind: "carry"; from: Cell; cells: { clip: Clip; box: Box } | null };

const LONGEST_LINE = 10_000;
const HOW_TO_PLACE = "Click, tap or press Enter to place it.";

/**
 * Returns the interleaved x and y coordinates of the cells on the line between `from` and `to`, so
 * that a fast stroke has no gaps.
 */
function line(from: Cell, to: Cell): bigint[] {
  const across = Number(to.x - from.x);
  const down = Number(to.y - from.y);
  const steps = Math.max(Math.abs(across), Math.abs(down), 1);
  const along = (distance: number, step: number) => BigInt(Math.round((distance * step) / steps));
  const cellAt = (step: number) => [from.x + along(across, step), from.y + along(down, step)];
  return Array.from({ length: steps + 1 }, (_, step) => cellAt(step)).flat();
}

function carried(box: Box, from: Cell, to: Cell): Box {
  return { ...box, x: box.x + to.x - from.x, y: box.y + to.y - from.y };
}

export class Editor {
  tool: Tool = "move";
  /** The cell under the pointer, or the cell last reached with the arrow keys. */
  cursor: Cell | null = null;
  /** The cells last copied in this page, with the text written to the system clipboard for them. */
  clipboard: { clip: Clip; rule: string; text: string } | null = null;

  readonly #player: Player;
  #held: Held | null = null;
  #drag: Drag | null = null;
  /**
   * True if a stamp was just placed at the cursor. Its preview is then hidden, because it would
   * cover the result.
   */
  #isJustPlaced = false;
  /**
   * Promise for the last queued command. Each new command waits for it, so commands run in order.
   */
  #queue: Promise<void> = Promise.resolve();

  constructor(player: Player) {
    this.#player = player;
    player.overlay = () => this.#overlay();
    let { rule } = player.status;
    player.canvas.addEventListener("changed", () => {
      this.#showState();
      if (this.#held?.isPaste && player.status.rule !== rule) this.#explainPlacing(this.#held);
      rule = player.status.rule;
    });
    player.canvas.addEventListener("replaced", () => this.#held && this.#setTool("move"));
    this.#setTool(player.status.selection ? "select" : "move");
  }

  get isPressed(): boolean {
    return this.#drag !== null;
  }

  /** Resolves once all queued commands have finished. */
  async waitForQueue(): Promise<void> {
    await this.#queue.catch(() => {});
  }

  /** Switches to `tool`, ending any drag and clearing the selection. */
  async choose(tool: Tool, held: Held | null = null): Promise<void> {
    const released = this.release();
    this.#setTool(tool, held);
    await released;
    await this.#enqueue(async () => {
      if (this.#player.status.selection) await this.#select(null);
    });
  }

  async press(cell: Cell): Promise<void> {
    clearError();
    this.cursor = cell;
    const { selection } = this.#player.status;
    if (this.#held) {
      await this.#place(cell);
    } else if (this.tool === "select" && selection && contains(selection, cell)) {
      const drag: Drag = { kind: "carry", from: cell, cells: null };
      this.#drag = drag;
      await this.#enqueue(async () => {
        drag.cells = await this.#player.change((session) => session.selected());
      });
    } else if (this.tool === "select") {
      this.#drag = { kind: "select", from: cell };
      this.#player.redraw();
      await this.#player.pause();
    } else if (this.#player.camera.cellSize >= 1) {
      this.#drag = { kind: "stroke", last: cell };
      await Promise.all([this.#player.pause(), this.moveTo(cell)]);
    } else {
      notify("Zoom in to draw: a pixel is now several cells.");
    }
  }

  async moveTo(cell: Cell): Promise<void> {
    if (cell.x !== this.cursor?.x || cell.y !== this.cursor.y) this.#isJustPlaced = false;
    this.cursor = cell;
    this.#player.redraw();
    if (this.#drag?.kind !== "stroke" || this.#player.camera.cellSize < 1) return;
    // If the user zoomed during the stroke, the previous cell may be millions of cells away. Do not
    // draw a line over such a distance.
    const { last } = this.#drag;
    const distance = Math.hypot(Number(cell.x - last.x), Number(cell.y - last.y));
    const cells = line(distance <= LONGEST_LINE ? last : cell, cell);
    this.#drag.last = cell;
    await this.#player.change((session) => session.paint(cells, this.tool === "draw"));
  }

  async release(): Promise<void> {
    const drag = this.#drag;
    const to = this.cursor;
    this.#drag = null;
    if (!drag || !to) return;
    if (drag.kind === "stroke") return this.#player.change((session) => session.endStroke());
    const hasMoved = to.x !== drag.from.x || to.y !== drag.from.y;
    await this.#enqueue(async () => {
      if (drag.kind === "carry" && drag.cells && hasMoved) {
        const box = carried(drag.cells.box, drag.from, to);
        await this.#player.change((session) => session.moveSelection(box));
      } else if (drag.kind === "select" || hasMoved) {
        // A click outside an existing selection only deselects it.
        const isClickBeside = !hasMoved && this.#player.status.selection !== null;
        await this.#select(isClickBeside ? null : spanning(drag.from, to));
      }
    });
  }

  async selectAll(): Promise<void> {
    const released = this.release();
    this.#setTool("select");
    await this.#enqueue(async () => {
      await released;
      await this.#player.pause();
      await this.#select(this.#player.status.bounds);
    });
  }

  /** Copies the selected cells to the clipboard, and also deletes them if `isCut` is true. */
  async copy(isCut = false): Promise<void> {
    const copying = this.#enqueue(async () => {
      this.clipboard = await this.#player.session.copy();
      if (isCut) await this.#player.change((session) => session.deleteSelection());
    });
    const writing = writeClipboard(copying.then(() => this.clipboard?.text ?? ""));
    await copying;
    if (await writing) notify(isCut ? "Cut." : "Copied.");
    else warn(["The browser denied access to its clipboard. Use the Paste button for this copy."]);
  }

  /**
   * Attaches pasted cells to the cursor for placing. An empty universe adopts their rule if
   * possible.
   */
  async holdPaste(paste: Omit<Held, "isPaste">): Promise<void> {
    const { rule, edges, size, population } = this.#player.status;
    if (paste.rule && paste.rule !== rule && population === 0n) {
      const world = { rule: paste.rule, edges, size };
      if (await this.#player.session.isPossible(world)) {
        await this.#player.change((session) => session.changeWorld(world));
      }
    }
    await this.hold({ ...paste, isPaste: true });
  }

  async hold(held: Held): Promise<void> {
    this.cursor = this.visibleCursor();
    this.#player.canvas.focus();
    await this.choose("stamp", held);
    this.#explainPlacing(held);
  }

  #explainPlacing({ rule, warnings = [] }: Held): void {
    const here = this.#player.status.rule;
    const isForeign = rule && rule !== here;
    const notes = isForeign ? [`Its rule is ${rule}, but here it will run under ${here}.`] : [];
    notes.push(...warnings);
    if (notes.length > 0) warn([HOW_TO_PLACE, ...notes]);
    else notify(HOW_TO_PLACE);
  }

  async openInstead(): Promise<void> {
    await this.#held?.openInstead?.();
  }

  clear(): Promise<void> {
    return this.#enqueue(() => this.#player.change((session) => session.deleteSelection()));
  }

  transform(how: Transform): Promise<void> {
    const drag = this.#drag;
    return this.#enqueue(async () => {
      const held = this.#held;
      if (!held) return this.#transformSelection(how, drag);
      held.clip = await this.#player.session.transformClip(held.clip, how);
      this.#isJustPlaced = false;
      this.#player.redraw();
    });
  }

  /**
   * Returns the cursor's cell, or the cell at the centre of the screen if the cursor is off screen.
   */
  visibleCursor(): Cell {
    const { camera } = this.#player;
    const { cursor } = this;
    return cursor && camera.holds({ ...cursor, width: 1n, height: 1n }) ? cursor : camera.middle;
  }

  /**
   * Rotates or flips the selection. If `drag` is moving the selection, the drag continues with the
   * transformed cells.
   */
  async #transformSelection(how: Transform, drag: Drag | null): Promise<void> {
    await this.#player.change((session) => session.transformSelection(how));
    if (drag?.kind !== "carry") return;
    drag.cells = await this.#player.change((session) => session.selected());
  }

  #place(middle: Cell): Promise<void> {
    const held = this.#held;
    return this.#enqueue(async () => {
      if (!held) return;
      const box = this.#boxFor(held.clip, middle);
      await this.#player.change((session) => session.place(held.clip.cells, box, held.isPaste));
      this.#isJustPlaced = true;
      if (!held.isPaste || this.#held !== held) return;
      this.#setTool("select");
      notify("Drag it or turn it. Click or tap beside it to put it down.");
    });
  }

  #select(box: Box | null): Promise<void> {
    return this.#player.change((session) => session.select(box));
  }

  #enqueue(command: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(command, command);
    return this.#queue;
  }

  #setTool(tool: Tool, held: Held | null = null): void {
    dismissIfShowing(HOW_TO_PLACE);
    this.tool = tool;
    this.#held = held;
    this.#isJustPlaced = false;
    this.#showState();
    this.#player.redraw();
  }

  #showState(): void {
    for (const tool of TOOLS) byId(`tool-${tool}`).ariaPressed = String(tool === this.tool);
    this.#player.canvas.dataset["tool"] = this.tool;
    const hasSelection = this.#player.status.selection !== null && !this.#held;
    const canPaste = this.tool === "select";
    const canTransform = hasSelection || this.#held !== null;
    for (const id of ["copy", "cut", "delete"]) byId(id).hidden = !hasSelection;
    for (const id of ["rotate", "flip-left-right", "flip-top-bottom"]) {
      byId(id).hidden = !canTransform;
    }
    byId("paste").hidden = !canPaste && !hasSelection;
    byId("open-instead").hidden = !this.#held?.openInstead;
    byId("selection-bar").hidden = !canPaste && !canTransform;
  }

  #boxFor({ width, height }: Clip, middle: Cell): Box {
    return { x: middle.x - width / 2n, y: middle.y - height / 2n, width, height };
  }

  /**
   * Returns an overlay that previews the clip where it would be placed, which is `wanted` shifted
   * to fit on the board.
   */
  #preview({ preview }: Clip, wanted: Box): Overlay {
    const box = movedOnto(this.#player.status.size, wanted) ?? wanted;
    return { outlines: [box], stamp: preview && { box, preview } };
  }

  #overlay(): Overlay {
    const { cursor } = this;
    const drag = this.#drag;
    const { selection } = this.#player.status;
    const outlines = selection ? [selection] : [];
    if (!cursor || this.tool === "move" || this.#isJustPlaced) return { outlines, stamp: null };
    if (this.#held) return this.#preview(this.#held.clip, this.#boxFor(this.#held.clip, cursor));
    if (drag?.kind === "carry" && drag.cells) {
      return this.#preview(drag.cells.clip, carried(drag.cells.box, drag.from, cursor));
    }
    if (drag && drag.kind !== "stroke") {
      return { outlines: [spanning(drag.from, cursor)], stamp: null };
    }
    return { outlines: [...outlines, spanning(cursor, cursor)], stamp: null };
  }
}
