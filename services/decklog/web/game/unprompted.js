// Orders that the page gives without a touch: what was laid with a move, and those with nothing to decide in them.
import { newKey } from "../shared/api.js";
import { stored } from "../shared/storage.js";
import { inSight } from "./follow-up.js";
import { dispatch } from "./giving.js";

/** @import { Ordering } from "./ordering.js" */

/** Set if the player wants to be asked even where there is nothing to decide. */
export const asksAlways = stored("localStorage", "asks-always");

/** Gives the next order that was laid with a move, or says why he is asked instead. @param {Ordering} ordering */
export function followUpIfDue(ordering) {
  const { hand, page, sending, nameOf } = ordering;
  const { offer, saved } = hand;
  if (!saved.following || sending || saved.giving || offer.seq < saved.following.after) return;
  const { after, key, orders, ...laid } = saved.following;
  const [order, ...rest] = orders;
  saved.following = null;
  // If he wants to be asked, nothing may be given for him as idle.
  if (!order && offer.seq === after) hand.noteWork();
  hand.save();
  // It may have been given from another tab.
  if (!order || page.lastOwnOrder > after || page.game.result) return;
  const movedOn = offer.seq !== after || !hand.adopt(order, null);
  // If there is still nothing to decide, what was sighted makes no difference.
  if (movedOn || (inSight(page) !== laid.inSight && JSON.stringify(order) !== JSON.stringify(offer.idle))) {
    const [why, who] = [movedOn ? "The game moved on" : "What is in sight has changed", nameOf(laid.unit)];
    return hand.notify(`${why}, so ${who} has not been told to ${laid.text}.`);
  }
  dispatch(ordering, { key, following: rest.length ? { ...laid, orders: rest, key: newKey() } : undefined });
}

/** An order with nothing to decide in it takes no tap, once the player has given one from this browser. After an undo
 * it waits for him, or he could never go back past it; and so it does while a take-back or a draw is asked, which it would end.
 * @param {Ordering} ordering */
export function giveIfIdle(ordering) {
  const { hand, page, plan, mayEdit, idledAt } = ordering;
  const { idle, seq } = hand.offer;
  const { given, kept, worked } = hand.saved;
  const last = page.entries.filter(({ type }) => type === "OrderGiven" || type === "Undone").pop();
  const held =
    last?.type === "Undone" || page.game.take_back || page.game.draw || asksAlways.get() || plan.playsByItself;
  if (!idle || !mayEdit || idledAt === seq || held || kept.length || worked || !given.length) return;
  ordering.idledAt = seq;
  hand.saved.unit = hand.adopt(idle, null);
  if (hand.choice?.type === idle.type) dispatch(ordering, { unasked: true });
}
