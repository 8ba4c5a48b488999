// Giving the order in hand, and then leaving those that were kept. Each step is saved before it is taken, so a reload
// or a lost connection only delays it.
import { newKey } from "../shared/api.js";
import { listed } from "../shared/words.js";
import { isRefusal } from "../shared/writer.js";
import { keyOf, steers } from "./choices.js";
import { firstTarget } from "./filling.js";
import { inSight } from "./follow-up.js";
import { noteHintSeen } from "./notices.js";
import { sketchOf } from "./outlook.js";
import { bringUpToDate } from "./previews.js";
import { devicePlaces, startRolling } from "./rolling.js";

/** @import { ApiError } from "../shared/api.js" */
/** @import { Write } from "../shared/writer.js" */
/** @import { Order } from "./choices.js" */
/** @import { Following } from "./follow-up.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Ordering } from "./ordering.js" */
/** @import { Session } from "./session.js" */
/**
 * @typedef {object} Giving
 * @property {Write & { body: { order: Order, expected_seq: number } }} write
 * @property {string} position what the player saw as he gave it
 * @property {number} turn
 * @property {string | null} phase
 * @property {string | null} unit
 * @property {string} choice its key
 * @property {boolean} unasked whether the page gave it for him
 * @property {{ unit: string, order: Order }[]} followers
 * @property {Following} [following]
 * @property {number} [seq] where it is in the log, once it is
 * @property {Write} [leaving] the write that leaves the followers with the server
 */

const MOVED_ON = "The game moved on, so that order was not given. Look again, and give it if it still stands.";
const RETRY_MS = 5000;

/** @param {Session} page */
const positionOf = ({ game, present, turn, lastOwnOrder }) =>
  JSON.stringify([game.status, turn, lastOwnOrder, present?.pieces]);

/** @param {Session} page */
const headOf = ({ game: { seq, hash } }) => ({ seq, hash });

/** Another seat's secret order moves the log on and changes nothing that can be seen, so the order is then sent again.
 * @param {Session} page @param {Hand} hand @param {Giving} giving */
async function sendOrder(page, hand, giving) {
  for (;;) {
    try {
      const { events } = await page.writers[hand.seat].post(giving.write);
      return /** @type {number} */ (events[events.length - 1].seq);
    } catch (error) {
      if (/** @type {ApiError} */ (error).code !== "stale") throw error;
      await page.refresh();
      const [{ write }, seen] = [giving, headOf(page)];
      const stands = positionOf(page) === giving.position && hand.offer.choices.map(keyOf).includes(giving.choice);
      if (!stands || seen.seq === write.seen.seq)
        throw Object.assign(/** @type {Error} */ (error), { message: MOVED_ON });
      giving.write = { ...write, seen, body: { ...write.body, expected_seq: seen.seq } };
      hand.save();
    }
  }
}

/** Adds the followers to the standing orders, and takes out any that the order has replaced.
 * @param {Ordering} ordering @param {Hand} hand @param {Giving} giving */
async function leaveFollowers({ page, plan }, hand, giving) {
  const { followers, turn, phase, seq = 0, write } = giving;
  const fresh = [write.body.order, ...followers.map(({ order }) => order)];
  const stays = (/** @type {Order} */ old) => !fresh.some(({ type, unit }) => type === old.type && unit === old.unit);
  if (!followers.length && plan.orders.every(stays)) return;
  for (;;) {
    if (!giving.leaving) {
      await page.refresh();
      const ended = page.game.result || page.turn !== turn || hand.offer.phase !== phase;
      if (ended || page.isStruck(seq) || page.game.status === "paused")
        return followers.length > 0 && "The game had moved on.";
      giving.leaving = await plan.writeFor((left) => {
        // Orders that a program left for later phases must not lapse with this one.
        const terms = { turn, phase: left.orders.some(stays) && !left.phase ? null : phase, pass_over: true };
        return { orders: [...left.orders.filter(stays), ...fresh.slice(1)], ...(followers.length > 0 && terms) };
      });
      hand.save();
    }
    try {
      return void (await plan.put(giving.leaving));
    } catch (error) {
      if (/** @type {ApiError} */ (error).code !== "stale") throw error;
      giving.leaving = undefined;
    }
  }
}

/** Finishes giving whatever that hand has on its way. @param {Ordering} ordering @param {Hand} hand */
export async function deliver(ordering, hand) {
  const [{ page, nameOf }, { giving }] = [ordering, hand.saved];
  if (!giving || ordering.sending) return;
  const notLeft = (/** @type {string} */ why) =>
    `What you kept for ${listed(giving.followers.map(({ unit }) => nameOf(unit)))} was not given. ${why}`;
  [ordering.sending, ordering.trouble] = [true, null];
  ordering.draw();
  try {
    if (!giving.seq) {
      giving.seq = await sendOrder(page, hand, giving);
      hand.noteGiven(giving);
    }
    const why = await leaveFollowers(ordering, hand, giving);
    if (why) hand.notify(notLeft(why));
  } catch (error) {
    const { message, code } = /** @type {ApiError} */ (error);
    if (!isRefusal(error)) {
      ordering.trouble = { message: `${message} The order will be sent again.` };
      ordering.draw();
      return void setTimeout(() => {
        ordering.sending = false;
        page.refresh();
      }, RETRY_MS);
    }
    if (giving.seq && giving.followers.length) hand.notify(notLeft(message));
    else if (!giving.seq && (!giving.unasked || !["stale", "not_your_turn"].includes(code)))
      hand.notify(message === MOVED_ON ? message : `That order was not given. ${message}`);
    // He has now been told of this one.
    hand.saved.worked = null;
  }
  hand.saved.giving = null;
  hand.save();
  await page.refresh();
  ordering.sending = false;
  ordering.raiseGuard();
  ordering.update(ordering.hand.offer);
}

/** With entered dice, an order that rolls any opens the pad instead.
 * @param {Ordering} ordering @param {{ unasked?: boolean, key?: string, following?: Following }} how */
export async function dispatch(ordering, { unasked = false, key = newKey(), following }) {
  const { hand, question, page, followers } = ordering;
  const { choice, unit, saved } = hand;
  if (!question || !choice) return;
  const [seen, position] = [headOf(page), positionOf(page)];
  if (page.game.dice === "entered" && !question.dice) {
    ordering.sending = true;
    ordering.draw();
    const { rehearsal } = await page.call("/dry-run", { body: { ...question, dice: [] } }).catch(() => ({}));
    ordering.sending = false;
    if (rehearsal?.next || rehearsal?.rolls.length) {
      startRolling(hand, keyOf(choice));
      return bringUpToDate(ordering);
    }
  }
  for (const { order, preview } of followers) if (preview) saved.sketches[JSON.stringify(order)] = sketchOf(preview);
  for (const each of [unit, ...followers.map((follower) => follower.unit)]) {
    const own = hand.choiceOf(each);
    const target = own && firstTarget(own, hand.fillingOf(own));
    if (each && target) saved.targets[each] = target;
    if (each && own && steers(own)) saved.heldCourse[each] = hand.goesStraightOn(each);
  }
  const byDevice = question.dice && saved.dice ? devicePlaces(saved.dice) : [];
  const body = { ...question, ...(byDevice.length > 0 && { device_dice: byDevice }), expected_seq: seen.seq };
  hand.saved.giving = {
    write: { path: "/orders", body, key, seen },
    position,
    turn: page.turn,
    phase: hand.offer.phase,
    unit,
    choice: keyOf(choice),
    unasked,
    followers: followers.flatMap(({ unit, order }) => (order ? [{ unit, order }] : [])),
    following,
  };
  hand.save();
  await deliver(ordering, hand);
}

/** @param {Ordering} ordering */
export async function give(ordering) {
  const { page, hand, followUp, mayGive } = ordering;
  const { choice, unit, saved } = hand;
  if (!mayGive || !choice) return;
  page.viewer.skip();
  saved.notices = [];
  noteHintSeen(page, choice);
  if (unit && saved.wishes[unit] && followUp?.orders.length) saved.habits[unit] = followUp.label;
  const laid = unit && followUp && { unit, text: followUp.text, orders: followUp.orders, inSight: inSight(page) };
  await dispatch(ordering, { following: laid ? { ...laid, key: newKey() } : undefined });
}
