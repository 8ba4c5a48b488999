// What the server says of the orders in hand. One question is out at a time, so that a drag never builds a queue.
import { sleep } from "../shared/api.js";
import { orderOf } from "./filling.js";
import { askFor } from "./rolling.js";

/** @import { Point } from "../plot/types.js" */
/** @import { ApiError } from "../shared/api.js" */
/** @import { Ordering } from "./ordering.js" */
/** @import { Preview } from "./outlook.js" */
/** An answer with neither part is one that never came. @typedef {{ preview?: Preview, error?: ApiError }} Answer */

// The ghost follows the finger by itself, so the server need not hear of every place that it passes.
const BETWEEN_ASKS_MS = 120;
const MOST_ANSWERS = 500;
const MOST_IN_CONVOY = 8;
const NO_STEERING = "No answer from the server. You can still give the order by its numbers.";

/** @param {Ordering} ordering @param {object} question @param {Answer} answer */
function note(ordering, question, answer) {
  const { answers } = ordering;
  if (answers.size > MOST_ANSWERS) answers.clear();
  answers.set(JSON.stringify(question), answer);
}

/** @param {Ordering} ordering @param {string} unit @param {Point} to */
async function steer(ordering, unit, to) {
  const { hand, page, pointed } = ordering;
  const [{ seq }, choice] = [hand.offer, hand.steeringFor(unit)];
  if (!choice) return void pointed.delete(unit);
  const begun = () => orderOf(choice, hand.fillingOf(choice)).order;
  const body = { unit, to, order: begun() };
  const { error, order, preview } = await page.call("/towards", { body, tries: 2 }).catch((error) => ({ error }));
  // A later place in the same drag doesn't spoil this answer, but any other change does.
  if (!pointed.has(unit) || hand.offer.seq !== seq || JSON.stringify(begun()) !== JSON.stringify(body.order)) return;
  if (pointed.get(unit) === to) pointed.delete(unit);
  ordering.trouble = error ? { message: error.code === "offline" ? NO_STEERING : error.message } : null;
  if (!order) return;
  hand.adopt(order, choice);
  if (unit === hand.unit) hand.noteWork();
  hand.save();
  note(ordering, { order: hand.readingOf(unit).order }, { preview });
  if (pointed.has(unit)) {
    ordering.draw();
    await sleep(BETWEEN_ASKS_MS);
  }
}

/** @param {Ordering} ordering @param {{ order: unknown, dice?: number[] }} body */
async function tryOut(ordering, body) {
  const { hand, page } = ordering;
  const { seq } = hand.offer;
  const answer = await page.call("/dry-run", { body, tries: body.dice ? Infinity : 1 }).then(
    (preview) => ({ preview }),
    // A 409 means that the game has moved on, as the page is about to hear; and an order needs no preview to be given.
    (error) => ([0, 409, 429].includes(error.status) ? {} : { error }),
  );
  if (hand.offer.seq !== seq) return;
  const wasKnown = ordering.followUps.length > 0;
  note(ordering, body, answer);
  // The button now gives more than it did a moment ago.
  if (!wasKnown && ordering.followUp?.orders.length) ordering.raiseGuard();
}

/** @param {Ordering} ordering @param {string} unit */
async function outline(ordering, unit) {
  const { hand, page, reaches } = ordering;
  const { seq } = hand.offer;
  reaches.set(unit, null);
  const { areas } = await page.call(`/reach?unit=${unit}`, { tries: 1 }).catch(() => ({ areas: [] }));
  if (hand.offer.seq === seq) reaches.set(unit, areas);
  ordering.draw();
}

/** The most pressing thing to ask, if any. @param {Ordering} ordering */
function nextQuestion(ordering) {
  const { hand, pointed, reaches, sending, plan } = ordering;
  if (!hand.isDue || sending || hand.saved.giving) return null;
  const { unit } = hand;
  if (unit && hand.steeringFor(unit) && !reaches.has(unit)) outline(ordering, unit);
  const [pointing] = pointed;
  const answer = ordering.answerTo(ordering.question);
  if (answer) ordering.lastAnswer = answer;
  if (pointing) return () => steer(ordering, ...pointing);
  if (answer?.preview?.rehearsal && askFor(ordering, answer.preview.rehearsal.next)) return async () => {};
  const whole = [...hand.followers.filter(({ wanting }) => !wanting), ...hand.company.slice(0, MOST_IN_CONVOY)];
  const others = [...whole.map(({ order }) => order), ...plan.unsketched];
  const question = [ordering.question, ...others.map((order) => ({ order }))].find(
    (each) => each && !ordering.answerTo(each),
  );
  return question && (() => tryOut(ordering, question));
}

/** Draws, and goes on asking and drawing until all is known. @param {Ordering} ordering */
export async function bringUpToDate(ordering) {
  if (ordering.busy) return ordering.draw();
  ordering.busy = true;
  try {
    for (let ask = nextQuestion(ordering); ask; ask = nextQuestion(ordering)) {
      ordering.draw();
      await ask();
    }
  } finally {
    ordering.busy = false;
    ordering.draw();
  }
}

/** Finds which of a unit's weapons can't engage a target, and why. @param {Ordering} ordering @param {string} unit
 * @param {string} target */
export async function askWhyNot(ordering, unit, target) {
  const whyNot = { unit, target, reasons: [] };
  ordering.whyNot = whyNot;
  if (!ordering.hand.tracked) return;
  const { question, hand, page } = ordering;
  const after = unit === hand.unit && ordering.answerTo(question)?.preview?.moves.length ? question?.order : undefined;
  const asking = page.call("/why-not", { body: { unit, target, after }, tries: 1 });
  whyNot.reasons = (await asking.catch(() => whyNot)).reasons;
  ordering.draw();
}
