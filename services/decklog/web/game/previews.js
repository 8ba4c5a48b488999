// What the server says of the order in hand. One question is out at a time, so that a drag never builds a queue.
import { sleep } from "../shared/api.js";
import { orderOf } from "./filling.js";
import { rollInHand } from "./pad.js";

/** @import { Point } from "../plot/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Ordering } from "./ordering.js" */

const BETWEEN_ASKS_MS = 45;
const NO_STEERING = "No answer from the server. You can still give the order by its numbers.";

/** @param {Ordering} ordering @param {Draft} draft @param {{ unit: string, to: Point }} pointed */
async function steer(ordering, draft, pointed) {
  const choice = draft.steeringFor(pointed.unit);
  const body = { ...pointed, order: choice && orderOf(choice, draft.fillingOf(choice)).order };
  const { error, order, preview } = await ordering.page
    .call("/towards", { body, tries: 2 })
    .catch((error) => ({ error }));
  // A later place in the same drag doesn't spoil this answer, but any other change does.
  if (ordering.draft !== draft || ordering.pointed?.unit !== pointed.unit) return;
  if (ordering.pointed === pointed) ordering.pointed = null;
  ordering.trouble = error ? { message: error.code === "offline" ? NO_STEERING : error.message } : null;
  if (order) {
    draft.adopt(order, choice);
    draft.save();
    ordering.preview = preview;
  }
  ordering.answered = JSON.stringify(ordering.question);
  ordering.draw();
}

/** @param {Ordering} ordering */
async function tryOut(ordering) {
  const { question: body, draft, preview, page } = ordering;
  const asked = JSON.stringify(body);
  // Dice are tried out a whole roll at a time.
  const midRoll = body?.dice && preview?.rehearsal?.next && rollInHand(body.dice, preview.rehearsal)?.length;
  const dryRun = () => page.call("/dry-run", { body, tries: body?.dice ? Infinity : 1 }).catch((error) => ({ error }));
  const answer = midRoll ? preview : body && (await dryRun());
  if (ordering.draft !== draft || asked !== JSON.stringify(ordering.question)) return;
  const error = answer?.error;
  [ordering.answered, ordering.preview] = [asked, error ? null : answer];
  // A 409 means that the game has moved on, as the page is about to hear; and an order needs no preview to be given.
  if (error && ![0, 409, 429].includes(error.status)) ordering.trouble = error;
  else if (ordering.trouble?.code) ordering.trouble = null;
  if (answer?.rehearsal?.next === null) ordering.raiseGuard();
}

/** @param {Ordering} ordering @param {Draft} draft */
async function outline(ordering, { unit, offer }) {
  const { areas } = await ordering.page.call(`/reach?unit=${unit}`, { tries: 1 }).catch(() => ({ areas: [] }));
  if (ordering.draft?.offer.seq === offer.seq) ordering.reach = { unit, seq: offer.seq, areas };
}

/** The most pressing thing to ask, if any. @param {Ordering} ordering */
function nextQuestion(ordering) {
  const { draft, pointed, reach, sending, answered, question } = ordering;
  if (!draft?.offer.choices.length || sending) return null;
  if (pointed) return () => Promise.all([steer(ordering, draft, pointed), sleep(BETWEEN_ASKS_MS)]);
  if (answered !== JSON.stringify(question)) return () => tryOut(ordering);
  const outlined = reach?.unit === draft.unit && reach.seq === draft.offer.seq;
  return draft.steeringFor(draft.unit) && !outlined ? () => outline(ordering, draft) : null;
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
