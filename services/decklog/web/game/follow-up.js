// Where a unit fires straight after it moves, as in cruel-seas, what it will do is laid with the move. The page gives
// that next, unless the move has changed what can be seen.
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { broadsides, oddsInWords } from "./outlook.js";

/** @import { Order } from "./choices.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Ordering } from "./ordering.js" */
/** @import { Shot } from "./outlook.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{ label: string, text: string, target: string | null, orders: Order[], shots: Shot[], likeliest: boolean }} FollowUp */
/** The follow-up that a player picked for a unit. @typedef {{ label: string, target: string | null }} Wish */
/**
 * @typedef {object} Following the orders that are to follow one that he confirmed
 * @property {string} unit
 * @property {string} text
 * @property {Order[]} orders
 * @property {string} inSight the enemy as he saw them
 * @property {string} key for the first of them, so that two tabs can't both give it
 */

/** @param {Session} page */
export const inSight = ({ present, side }) =>
  JSON.stringify(present?.pieces.filter((piece) => piece.side !== side).map(({ id, shape }) => [id, shape]));

/** What he picked for this move is never swapped for another: if it can't be done from there, he is asked afterwards.
 * Otherwise a unit goes on as he last had it, against its last target.
 * @param {FollowUp[]} offered @param {Hand} hand @param {boolean} asksAlways */
export function followUpAmong(offered, { unit, saved: { wishes, habits, targets } }, asksAlways) {
  const [asking, likeliest] = [offered.find(({ orders }) => !orders.length), offered.find((each) => each.likeliest)];
  const [wish, habit, lastTarget] = [wishes[unit ?? ""], habits[unit ?? ""], targets[unit ?? ""]];
  if (wish) return offered.find(({ label, target }) => label === wish.label && target === wish.target) ?? asking;
  if (asksAlways) return asking;
  if (!likeliest?.target) return likeliest;
  const isWorthIt = (/** @type {FollowUp} */ { target, shots }) => !target || shots.some((shot) => shot.expected_hits);
  const kinds = [habit, likeliest.label].map((kind) =>
    offered.filter((each) => each.label === kind && isWorthIt(each)),
  );
  const alike = kinds.find((kind) => kind.length) ?? [];
  const isAgain = (/** @type {FollowUp} */ { target }) => target === lastTarget;
  return alike.find(isAgain) ?? alike.find(({ target }) => target === likeliest.target) ?? alike[0];
}

/** A chip for each kind of follow-up, and then the one that is laid. @param {Ordering} ordering */
export function drawFollowUp({ hand, followUps, followUp, wishFor, nameOf }) {
  if (!followUp) return null;
  const chips = [...new Set(followUps.map(({ label }) => label))].map((label) => {
    const alike = followUps.filter((each) => each.label === label);
    // Another press goes on to the next target, for a keyboard or a crowd.
    const next = alike.includes(followUp)
      ? alike[(alike.indexOf(followUp) + 1) % alike.length]
      : (alike.find(({ target, shots }) => shots.length && target === followUp.target) ?? alike[0]);
    const attributes = { class: "chip", "aria-pressed": label === followUp.label, "data-key": label };
    return button(label, () => wishFor(next), attributes);
  });
  const [broadside] = broadsides(followUp.shots);
  const wish = hand.saved.wishes[hand.unit ?? ""];
  const thwarted = wish?.target && !followUp.orders.length && `${nameOf(wish.target)} is out of reach from there. `;
  const told = `Then ${followUp.text}${broadside ? `: ${oddsInWords(broadside)}` : ""}.`;
  return h(
    "div",
    { class: "follow-up", "data-key": "follow-up" },
    h("div", { class: "chips", role: "group", "aria-label": "After the move" }, chips),
    h("p", { "aria-live": "polite" }, thwarted && h("span", { class: "note" }, thwarted), h("b", {}, told)),
  );
}
