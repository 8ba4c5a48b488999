// Entering dice, by the pad's keys or the keyboard's.
import { keyIn, rollInHand } from "./pad.js";

/** @import { Ordering } from "./ordering.js" */

/** @param {Ordering} ordering @param {number} face */
export function enterFace(ordering, face) {
  const [faces, rehearsal] = [ordering.draft?.saved.faces, ordering.preview?.rehearsal];
  if (faces && rehearsal?.next && rollInHand(faces, rehearsal)) ordering.change(() => faces.push(face));
}

/** @param {Ordering} ordering @param {string} digit */
export function enterDigit(ordering, digit) {
  const next = ordering.preview?.rehearsal?.next;
  if (!next) return;
  const { face, digits } = keyIn(next, ordering.digits + digit);
  ordering.digits = digits;
  if (face) enterFace(ordering, face);
  else ordering.draw();
}

/** Drops the dice, and goes back to the order. @param {Ordering} ordering */
export function stopRolling(ordering) {
  const { draft, sending } = ordering;
  if (!draft || sending) return;
  ordering.raiseGuard();
  ordering.change(() => {
    [draft.saved.faces, ordering.digits] = [null, ""];
  });
}

/** @param {Ordering} ordering */
export function eraseFace(ordering) {
  const [faces, halfTyped] = [ordering.draft?.saved.faces, ordering.digits];
  if (!faces || ordering.sending) return;
  if (!faces.length && !halfTyped) return stopRolling(ordering);
  ordering.digits = "";
  ordering.change(() => halfTyped || faces.pop());
}

/** @param {Ordering} ordering @param {KeyboardEvent} event */
export function readDiceKey(ordering, event) {
  const typing = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
  const rolling = ordering.draft?.saved.faces && ordering.page.at === null && ordering.page.game.status === "playing";
  if (typing || !rolling || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^\d$/.test(event.key)) enterDigit(ordering, event.key);
  if (event.key === "Backspace") eraseFace(ordering);
}
