// A side's disputes and appeals, and the note that everyone sees while one is open.
import { sideName } from "../plot/standing.js";
import { isOrder } from "../plot/steps.js";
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
  const left = plural(game.disputes_left[game.side ?? ""], "dispute");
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
    seat: page.scoresBoth ? dispute.side : undefined,
    content: h("p", {}, "The game stands as it is. The dispute still counts against your allowance."),
    optional: true,
    anyHead: true,
  });

/** What a seat gives up by agreeing to strike the result, if there is one. @param {Page} page @param {string} seat */
export function resultAtStake({ game }, seat) {
  const { result, secrets_opened: opened } = game;
  const winner =
    result?.winner &&
    (result.winner === seat ? "You give up your win" : `${sideName(game, result.winner)} gives up its win`);
  const secrets = opened
    ? " Since the game ended, both sides have been able to read every secret in it."
    : game.secrets
      ? ""
      : " This game has no secrets to have been laid open.";
  return (
    result &&
    h("p", { class: "notice" }, h("b", {}, winner || "The draw is struck"), ", and the game is reopened.", secrets)
  );
}

/** Where play would go back to if the other side accepted the dispute, or null if only the umpire can settle it.
 * @param {Page} page @param {any} dispute */
export const acceptanceOf = ({ game }, dispute) => game.disputes.find(({ id }) => id === dispute.id)?.acceptance_to_seq;

/** @param {Page} page @param {any} dispute */
export function accept(page, dispute) {
  const seat = page.scoresBoth ? Object.keys(page.writers).find((each) => each !== dispute.side) : page.game.seat;
  const target = acceptanceOf(page, dispute) ?? 0;
  const struck = page.entries.filter((entry) => entry.seq > target && !entry.struck && isOrder(entry)).length;
  const effect = struck
    ? `Play goes back to the start of turn ${dispute.turn || 1}, which strikes ${plural(struck, "order")}. The same shots get the same dice.`
    : `Only the ${endingOf(page.game) ?? "result"} is struck, and every order stands.`;
  return askWithReason(page, {
    title: "Accept the dispute",
    label: "Accept",
    path: `/disputes/${dispute.id}/acceptance`,
    seat,
    content: [h("p", {}, effect), resultAtStake(page, seat ?? "")],
    optional: true,
    anyHead: true,
  });
}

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
