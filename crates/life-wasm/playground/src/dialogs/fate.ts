// The "What does it become?" dialog, which reports the pattern's long-term behaviour.

import type { CensusObject, Info } from "../../../js/api.js";
import { byId, dialog, element, setText } from "../dom.js";
import { onClick } from "../messages.js";
import { exact } from "../numbers.js";
import type { Player } from "../player.js";
import { JobRunner } from "../workers/connect.js";

const GROWTH = {
  gun: "It is a gun",
  linear: "It grows steadily",
  irregular: "It grows irregularly",
  quadratic: "It grows with the square of time",
  explosive: "It fills the plane",
};

/**
 * Returns the opening words of the verdict. A generation is named only if it is in the future,
 * because the analysis cannot tell when an already stable pattern stabilised.
 */
function since(generation: bigint | null, info: Info): string {
  const isLater = generation !== null && generation > info.generation;
  return isLater ? `From generation ${exact(generation)} it is` : "It is already";
}

function verdict(info: Info): string {
  const from = since(info.settles_at, info);
  const period = exact(info.period ?? 0n);
  switch (info.kind) {
    case "dies":
      if (info.population === 0n) return "No cell is alive.";
      return `No cell is left at generation ${exact(info.settles_at ?? 0n)}.`;
    case "still-life":
      return `${from} a still life.`;
    case "oscillator":
      return `${from} an oscillator of period ${period}.`;
    case "spaceship":
      return `${from} a spaceship of period ${period}, with the speed ${info.speed}.`;
    case "unsettled":
      return observation(info);
  }
}

function observation(info: Info): string {
  if (info.census_settles_at !== null) {
    return `${since(info.census_settles_at, info)} nothing but these objects.`;
  }
  if (info.growth !== null) {
    const period =
      info.growth_period === null ? "" : `, with a period of ${exact(info.growth_period)}`;
    return `${GROWTH[info.growth]}${period}. That was observed, and is not proved.`;
  }
  const when = info.interrupted ? ", when the time ran out" : "";
  return `It had not settled by generation ${exact(info.final_generation)}${when}.`;
}

function whyNoObjects(info: Info, hasRuleForCensus: boolean): string {
  if (info.kind === "dies") return "";
  if (!hasRuleForCensus) return " Objects are not listed under this rule.";
  if (info.universe.edges === "none") return "";
  return " Objects are listed only on the endless plane, which Rule and universe can switch to.";
}

function card({ apgcode, count, name, svg }: CensusObject & { svg: string }): HTMLElement {
  const picture = element("img", "");
  picture.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  picture.alt = "";
  const labels = [
    element("strong", "", name ?? apgcode),
    element("small", "", `× ${exact(count)}`),
  ];
  return element("li", "card", picture, ...labels);
}

export function setUpFate(player: Player): void {
  const runner = new JobRunner();
  dialog("fate-dialog").addEventListener("close", () => runner.stop());
  onClick("fate", async () => {
    setText("verdict", "Running a copy, for up to ten seconds. Close this to stop it.");
    setText("comments", player.status.comments.join("\n"));
    byId("comments-box").hidden = player.status.comments.length === 0;
    byId("objects").replaceChildren();
    dialog("fate-dialog").showModal();
    await player.pause();
    const state = await player.session.state();
    const { info, objects, hasRuleForCensus } = await runner.run((jobs) => jobs.fate(state));
    const kinds = (info.census ?? info.settled_parts ?? []).length;
    const more =
      kinds > objects.length ? ` Of ${exact(kinds)} kinds, the commonest are shown.` : "";
    setText("verdict", verdict(info) + more + whyNoObjects(info, hasRuleForCensus));
    byId("objects").replaceChildren(...objects.map(card));
  });
}
