// The dialog that changes the rule, the size and the edges of the universe.

import type { Edges } from "../../../js/api.js";
import type { Size } from "../boxes.js";
import { byId, chosen, dialog, input } from "../dom.js";
import { onClick, onSubmit, notify } from "../messages.js";
import type { Player } from "../player.js";
import type { World } from "../workers/frame.js";

const MARGIN = 20n;
const SMALLEST_SUGGESTED_SIDE = 64;

function typedWorld(): World {
  const edges = chosen("edges") as Edges;
  const size: Size = [input("world-width").valueAsNumber, input("world-height").valueAsNumber];
  return { rule: input("rule").value, edges, size: edges === "none" ? null : size };
}

export function setUpWorld(player: Player): void {
  const showSize = () => {
    byId<HTMLFieldSetElement>("world-size").disabled = chosen("edges") === "none";
  };
  byId("world-form").addEventListener("change", showSize);
  byId("world-form").addEventListener("input", () => (byId("world-clear").hidden = true));

  onClick("change-world", async () => {
    await player.pause();
    const { rule, edges, size, bounds } = player.status;
    const suggestedSide = (cells = 0n) => Math.max(Number(cells + MARGIN), SMALLEST_SUGGESTED_SIDE);
    input("rule").value = rule;
    input(`edges-${edges}`).checked = true;
    input("world-width").value = String(size?.[0] ?? suggestedSide(bounds?.width));
    input("world-height").value = String(size?.[1] ?? suggestedSide(bounds?.height));
    showSize();
    byId("world-clear").hidden = true;
    dialog("world-dialog").showModal();
  });

  const apply = async (change: Parameters<Player["change"]>[0]) => {
    const sizeBefore = String(player.status.size);
    await player.change(change);
    if (String(player.status.size) !== sizeBefore) player.resetView();
    dialog("world-dialog").close();
  };
  onSubmit("world-form", async () => {
    const world = typedWorld();
    try {
      await apply((session) => session.changeWorld(world));
    } catch (error) {
      byId("world-clear").hidden = !(await player.session.isPossible(world));
      // The error message appears above the button, and can push it out of view in a short window.
      requestAnimationFrame(() => byId("world-clear").scrollIntoView({ block: "nearest" }));
      throw error;
    }
  });
  onClick("world-clear", async () => {
    await apply((session) => session.clearAll(typedWorld()));
    notify("Cleared. Undo brings the cells back.");
  });
}
