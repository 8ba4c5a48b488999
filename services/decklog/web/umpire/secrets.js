// What only the umpire can do about a game's safeguards: unseal its secrets, and rule on its witness.
import { field, select } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { askWithReason } from "./reasoned.js";

/** @import { Page } from "../game/panels.js" */

/** @param {Page} page */
export async function unseal(page) {
  const warning =
    "From now on you and the organiser see every secret of this game. The players are told, the audit says so in its first lines, and it can't be undone.";
  const request = { title: "Unseal the game", label: "Unseal it", path: "/unsealing", anyHead: true };
  // All that the page holds was read with a spectator's sight.
  if (await askWithReason(page, { ...request, content: h("p", {}, warning) })) location.reload();
}

/** @param {Page} page */
export function ruleOnWitness(page) {
  const ways = [
    ["with", "With the witness as it is now: after a restore, or its change of key"],
    ["without", "Without a witness, for the rest of the game"],
  ];
  const way = select(ways, "with", { name: "way" });
  const note =
    "If the witness is only out of reach, wait: play goes on by itself when it is back. The audit names either ruling.";
  return askWithReason(page, {
    title: "Rule on the witness",
    label: "Go on",
    path: "/witness-ruling",
    content: [h("p", {}, note), field("Go on", way)],
    read: () => ({ witnessed: way.value === "with" }),
    anyHead: true,
  });
}
