// A side's disputes and appeals, and the note that everyone sees while one is open.
import { sideName } from "../plot/standing.js";
import { field, select } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { askWithReason } from "./reasoned.js";
import { endingOf, isAppeal } from "./targets.js";

/** @import { Page } from "../game/panels.js" */

/** @param {any} game @param {any} dispute */
export function disputeNote(game, dispute) {
  const what = isAppeal(game, dispute) ? `appeals against the ${endingOf(game)}` : `disputes turn ${dispute.turn}`;
  return h("p", { class: "notice" }, `${sideName(game, dispute.side)} ${what}: `, h("q", {}, dispute.reason));
}

/** @param {Page} page */
export function raise(page) {
  const { game } = page;
  const turns = Array.from({ length: game.turn }, (_, back) => [game.turn - back, `Turn ${game.turn - back}`]);
  if (endingOf(game)) turns[0] = [game.turn, `The ${endingOf(game)}${game.turn ? `, or turn ${game.turn}` : ""}`];
  const turn = select(turns, page.at ? page.frame?.turn : game.turn, { name: "turn" });
  const left = plural(game.disputes_left[game.seat], "dispute");
  const note = `The game pauses until the umpire rules, your opponent agrees, or you withdraw. You have ${left} left.`;
  return askWithReason(page, {
    ...(game.result ? { title: "Appeal the result", label: "Appeal" } : { title: "Dispute a turn", label: "Dispute" }),
    path: "/disputes",
    content: [h("p", {}, note), field(game.result ? "Appeal against" : "Which turn", turn)],
    read: () => ({ turn: Number(turn.value) }),
    anyHead: true,
  });
}

/** @param {Page} page @param {any} dispute */
export const withdraw = (page, dispute) =>
  askWithReason(page, {
    title: "Withdraw your dispute",
    label: "Withdraw",
    path: `/disputes/${dispute.id}/withdrawal`,
    seat: dispute.side,
    content: h("p", {}, "The game stands as it is. The dispute still counts against your allowance."),
    optional: true,
    anyHead: true,
  });

/** @param {Page} page @param {any} dispute */
export const accept = (page, dispute) =>
  askWithReason(page, {
    title: "Accept the dispute",
    label: "Accept",
    path: `/disputes/${dispute.id}/acceptance`,
    seat: Object.keys(page.tokens).find((seat) => seat !== dispute.side),
    content: h("p", {}, `Play goes back to the start of turn ${dispute.turn || 1}. The same shots get the same dice.`),
    optional: true,
    anyHead: true,
  });

/** @param {Page} page @param {any} dispute */
export const dismiss = (page, dispute) =>
  askWithReason(page, {
    title: "Dismiss the dispute",
    label: "Dismiss",
    path: `/disputes/${dispute.id}/ruling`,
    content: [disputeNote(page.game, dispute), h("p", {}, "The game stands as it is.")],
    read: () => ({ decision: "dismiss" }),
    anyHead: true,
  });
