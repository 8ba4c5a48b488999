// Giving the order in hand.
import { ApiError, newKey } from "../shared/api.js";
import { leaveStanding } from "./later.js";
import { bringUpToDate } from "./previews.js";

/** @import { Draft } from "./draft.js" */
/** @import { Ordering } from "./ordering.js" */

const MOVED_ON = "The game moved on, so that order was not given. Look again, and give it if it still stands.";

/** The rival's secret order moves the log on and changes nothing that can be seen, so the order is then sent again.
 * @param {Ordering} ordering @param {Draft} draft @param {object} body */
async function send(ordering, draft, body) {
  const { page } = ordering;
  const position = () => JSON.stringify([page.game.status, page.frame?.pieces, draft.choice, draft.reading.order]);
  const [key, seen] = [newKey(), position()];
  for (;;) {
    const { seq } = draft.offer;
    try {
      return await page.send("/orders", { ...body, expected_seq: seq }, key);
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== "stale") throw error;
      await page.refresh();
      await page.viewer.skip();
      if (ordering.draft !== draft || draft.offer.seq === seq || position() !== seen) throw new Error(MOVED_ON);
    }
  }
}

/** With entered dice, an order that rolls any opens the pad instead. @param {Ordering} ordering */
export async function give(ordering) {
  const { draft, question, page } = ordering;
  if (!ordering.mayGive || !draft || !question) return;
  [ordering.sending, ordering.trouble] = [true, null];
  ordering.draw();
  try {
    if (page.game.dice === "entered" && !question.dice) {
      const preview = await page.call("/dry-run", { body: { ...question, dice: [] } });
      if (preview.rehearsal.next || preview.rehearsal.rolls.length) {
        [draft.saved.faces, ordering.preview] = [[], preview];
        return draft.save();
      }
    }
    const later = draft.later.map(({ order }) => order);
    await send(ordering, draft, question);
    if (later.length) await leaveStanding(page, later);
  } catch (error) {
    ordering.trouble = /** @type {ApiError} */ (error);
  } finally {
    ordering.sending = false;
    ordering.raiseGuard();
    bringUpToDate(ordering);
  }
}
