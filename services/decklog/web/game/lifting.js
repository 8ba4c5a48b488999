// For a player who asks for it, letting go of a dragged unit gives its move. The ghost must first have rested on the
// very move that the server confirmed, for long enough to be seen. Any other drag waits for the button.
import { stored } from "../shared/storage.js";
import { givenAs } from "./choices.js";
import { give } from "./giving.js";

/** @import { Ordering } from "./ordering.js" */

const REST_MS = 300;
export const givesOnLifting = stored("localStorage", "gives-on-lifting");

export class Lifting {
  /** The unit under the finger. @type {string | null} */ held = null;
  /** The position and the order on which the ghost rests, if letting go could give it. */ resting = "";
  isReady = false;
  timer = 0;

  /** @param {Ordering} ordering */
  constructor(ordering) {
    this.ordering = ordering;
  }

  /** A move with a warning, such as of running aground, is never given so. Nor is one order for a whole fleet. */
  get candidate() {
    const { hand, question, answerTo, mayGive, trouble } = this.ordering;
    const isOwn = hand.choice && givenAs(hand.choice, "unit") === this.held;
    const isClear = mayGive && !trouble && answerTo(question)?.preview?.notes.length === 0;
    return isOwn && isClear ? JSON.stringify([hand.offer.seq, question]) : "";
  }

  /** It is called before each drawing. */
  watch() {
    const resting = this.held && givesOnLifting.get() ? this.candidate : "";
    if (resting === this.resting) return;
    [this.resting, this.isReady] = [resting, false];
    clearTimeout(this.timer);
    if (!resting) return;
    this.timer = setTimeout(() => {
      this.isReady = true;
      this.ordering.draw();
    }, REST_MS);
  }

  /** @param {string} unit */
  drop(unit) {
    if (this.isReady && unit === this.held && this.candidate === this.resting) give(this.ordering);
  }

  release() {
    if (!this.held) return;
    this.held = null;
    this.ordering.draw();
  }
}
