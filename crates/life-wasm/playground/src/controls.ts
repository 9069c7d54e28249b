// The buttons around the cells.

import { dialog, input, setText } from "./dom.js";
import { type Editor, TOOLS } from "./editor.js";
import { onClick, onSubmit } from "./messages.js";
import { parseGeneration } from "./numbers.js";
import type { Player } from "./player.js";
import { speedAt } from "./speeds.js";
import { forgetPopulations } from "./status.js";

export function setUpControls(player: Player, editor: Editor): void {
  onClick("run", () => (player.isBusy ? player.pause() : player.run()));
  onClick("step", () =>
    player.change((session) => session.stepBy(player.speed.generationsPerFrame)),
  );
  onClick("back", () =>
    player.change((session) => session.stepBy(-player.speed.generationsPerFrame)),
  );
  onClick("reset", () => player.change((session) => session.reset()));
  onClick("go-to", () => dialog("go-to-dialog").showModal());
  onSubmit("go-to-form", async () => {
    const generation = parseGeneration(input("go-to-generation").value);
    await player.change((session) => session.goTo(generation));
    dialog("go-to-dialog").close();
  });

  const readSpeed = () => {
    player.speed = speedAt(input("speed").valueAsNumber);
    input("speed").ariaValueText = player.speed.label;
    setText("speed-label", player.speed.label);
  };
  input("speed").addEventListener("input", readSpeed);
  readSpeed();

  onClick("zoom-in", () => player.moveCamera((camera) => camera.zoom(1)));
  onClick("zoom-out", () => player.moveCamera((camera) => camera.zoom(-1)));
  onClick("fit", () => player.fit());
  onClick("follow", () => {
    player.isFollowing = !player.isFollowing;
    if (player.isFollowing) player.fit();
    player.redraw();
  });

  for (const tool of TOOLS) {
    if (tool !== "stamp") onClick(`tool-${tool}`, () => editor.choose(tool));
  }
  onClick("undo", () => travel((session) => session.undo()));
  onClick("redo", () => travel((session) => session.redo()));
  onClick("copy", () => editor.copy());
  onClick("cut", () => editor.cut());
  onClick("paste", () => editor.paste());
  onClick("delete", () => editor.clear());
  for (const how of ["rotate", "flip-left-right", "flip-top-bottom"] as const) {
    onClick(how, () => editor.transform(how));
  }
  onClick("show-keys", () => dialog("keys-dialog").showModal());
  player.canvas.addEventListener("replaced", forgetPopulations);

  /** Undoing a stroke leaves the camera alone, and undoing an opened file does not. */
  async function travel(call: Parameters<Player["change"]>[0]): Promise<void> {
    const before = player.status;
    await player.change(call);
    const { name, size } = player.status;
    if (name !== before.name || String(size) !== String(before.size)) player.fit();
    forgetPopulations();
  }
}
