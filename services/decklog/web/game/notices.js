// Over the plot: what became of orders that were not given, and a hint the first time that each kind of order is due.
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { stored } from "../shared/storage.js";
import { aims, steers } from "./choices.js";

/** @import { Choice } from "./choices.js" */
/** @import { Ordering } from "./ordering.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} page */
const hintsSeen = ({ game }) => stored("localStorage", `hints:${game.ruleset}`);

/** @param {Session} page @param {Choice} choice */
export function noteHintSeen(page, { type }) {
  hintsSeen(page).set([...new Set([...(hintsSeen(page).get() ?? []), type])]);
}

/** @param {Choice} choice @param {boolean} tracked */
function howToGive(choice, tracked) {
  if (steers(choice)) return "Drag the unit, or tap in the shaded area, and then confirm.";
  if (aims(choice)) return `Tap a ringed enemy, ${tracked ? "" : "give what you measured, "}and then confirm.`;
  return "";
}

/** @param {Ordering} ordering */
function drawHint(ordering) {
  const { hand, page } = ordering;
  const choice = hand.choice ?? hand.choices[0];
  const hint = choice && page.at === null && !hand.saved.dice?.open && hand.offer.hints?.[choice.type];
  if (!hint || hintsSeen(page).get()?.includes(choice.type)) return null;
  const dismiss = () => [noteHintSeen(page, choice), ordering.draw()];
  return h(
    "div",
    { class: "tip", "data-key": "tip" },
    h("p", {}, `${hint} `, h("b", {}, howToGive(choice, hand.tracked))),
    button("Got it", dismiss),
  );
}

/** @param {Ordering} ordering */
export function drawNotices(ordering) {
  const notices = ordering.hands.flatMap(({ saved }) => saved.notices);
  function dismiss() {
    for (const hand of ordering.hands) {
      hand.saved.notices = [];
      hand.save();
    }
    ordering.draw();
  }
  if (!notices.length) return drawHint(ordering);
  return h(
    "div",
    { class: "problem not-given", role: "alert", "data-key": "notices" },
    h(
      "div",
      {},
      notices.map((text) => h("p", {}, text)),
    ),
    button("OK", dismiss),
  );
}
