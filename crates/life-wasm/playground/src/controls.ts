// Event handlers for the playback, zoom and editing controls around the canvas.

import { byId, dialog, input, setText } from "./dom.js";
import { type Editor, TOOLS } from "./editor.js";
import { attempt, onClick, onSubmit, notify } from "./messages.js";
import { exact, parseGeneration } from "./numbers.js";
import type { Player } from "./player.js";
import { speedAt } from "./speeds.js";
import { clearPopulationGraph } from "./status.js";

export function setUpControls(player: Player, editor: Editor): void {
  onClick("run", () => (player.isBusy ? player.pause() : player.run()));
  const stepBy = async (direction: bigint) => {
    if (player.isRunning) await player.pause();
    await player.travel((session) => session.stepBy(direction));
  };
  onClick("step", () => stepBy(1n));
  onClick("back", () => stepBy(-1n));
  onClick("reset", async () => {
    await player.travel((session) => session.reset());
    const { generation } = player.status;
    if (generation === 0n) return;
    const start = `These cells were opened or last edited at generation ${exact(generation)}.`;
    notify(`${start} Undo takes back an edit.`);
  });
  onClick("go-to", async () => {
    input("go-to-generation").value = "";
    setText("go-to-now", "");
    dialog("go-to-dialog").showModal();
    await player.pause();
    const { generation, population } = player.status;
    const now = `This is generation ${exact(generation)}, with a population of ${exact(population)}.`;
    setText("go-to-now", now);
  });
  onSubmit("go-to-form", async () => {
    const generation = parseGeneration(input("go-to-generation").value);
    await player.jumpTo(generation);
    dialog("go-to-dialog").close();
  });

  const readSpeed = () => {
    void attempt(() => player.setSpeed(speedAt(input("speed").valueAsNumber)));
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
  onClick("trails", async () => {
    const areShown = byId("trails").ariaPressed !== "true";
    byId("trails").ariaPressed = String(areShown);
    await player.session.showTrails(areShown);
    player.redraw();
  });

  for (const tool of TOOLS) {
    if (tool !== "stamp") onClick(`tool-${tool}`, () => editor.choose(tool));
  }
  onClick("undo", () => travel((session) => session.undo()));
  onClick("redo", () => travel((session) => session.redo()));
  onClick("copy", () => editor.copy());
  onClick("cut", () => editor.copy(true));
  onClick("open-instead", () => editor.openInstead());
  onClick("delete", () => editor.clear());
  for (const how of ["rotate", "flip-left-right", "flip-top-bottom"] as const) {
    onClick(how, () => editor.transform(how));
  }
  onClick("show-keys", () => dialog("keys-dialog").showModal());
  player.canvas.addEventListener("replaced", clearPopulationGraph);

  async function travel(call: Parameters<Player["travel"]>[0]): Promise<void> {
    await player.travel(call);
    clearPopulationGraph();
  }
}
