// The rule and the shape of the universe.

import type { Edges } from "../../../js/api.js";
import { byId, chosen, dialog, input } from "../dom.js";
import { onClick, onSubmit } from "../messages.js";
import type { Player } from "../player.js";

const MARGIN = 20n;
const SMALLEST_SUGGESTED_SIDE = 64;

export function setUpWorld(player: Player): void {
  const showSize = () => {
    byId<HTMLFieldSetElement>("world-size").disabled = chosen("edges") === "none";
  };
  byId("world-form").addEventListener("change", showSize);

  onClick("change-world", async () => {
    await player.pause();
    const { rule, edges, size, bounds } = player.status;
    const roomFor = (cells = 0n) => Math.max(Number(cells + MARGIN), SMALLEST_SUGGESTED_SIDE);
    input("rule").value = rule;
    input(`edges-${edges}`).checked = true;
    input("world-width").value = String(size?.[0] ?? roomFor(bounds?.width));
    input("world-height").value = String(size?.[1] ?? roomFor(bounds?.height));
    showSize();
    dialog("world-dialog").showModal();
  });

  onSubmit("world-form", async () => {
    const edges = chosen("edges") as Edges;
    const typed: [number, number] = [
      input("world-width").valueAsNumber,
      input("world-height").valueAsNumber,
    ];
    const world = { rule: input("rule").value, edges, size: edges === "none" ? null : typed };
    const sizeBefore = String(player.status.size);
    await player.change((session) => session.changeWorld(world));
    if (String(player.status.size) !== sizeBefore) player.showAfresh();
    dialog("world-dialog").close();
  });
}
