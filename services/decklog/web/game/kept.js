// Orders kept for later, so that a player by post can lay a whole phase in one visit. They become standing orders.
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { listed } from "../shared/words.js";
import { givenAs } from "./choices.js";
import { give } from "./giving.js";

/** @import { Ordering } from "./ordering.js" */

/** One tap moves the unit in hand, and keeps the moves of the others whose ghosts are shown. @param {Ordering} ordering */
export function drawConvoy(ordering) {
  const { hand, convoy, nameOf, mayGive, answer } = ordering;
  if (!convoy.length || !answer?.preview?.moves.length) return null;
  const units = convoy.map(({ unit }) => unit);
  function sail() {
    if (!ordering.mayGive) return;
    hand.keepAsShown(units);
    give(ordering);
  }
  const all = units.length > 1 ? `all ${units.length + 1}` : "both";
  const isStraightOn = hand.goesStraightOn(hand.unit) && !convoy.some(({ steered }) => steered);
  const title = `With ${listed(units.map(nameOf))}, as their ghosts show`;
  const attributes = { class: "convoy", "data-key": `convoy ${units}`, "aria-disabled": !mayGive, title };
  return button(isStraightOn ? `Straight on, ${all}` : `Move ${all}`, sail, attributes);
}

/** @param {Ordering} ordering */
export function drawKept(ordering) {
  const { page, hand, question, answer, followers, convoy, followUp, pointed, nameOf, browse } = ordering;
  const { choice, unit, units, saved } = hand;
  // The server can neither roll a real die nor measure a real table.
  if (page.game.dice !== "server" || !hand.tracked || page.scoresBoth) return null;
  const next = units.find((each) => each !== unit && !saved.kept.includes(each));
  const mayKeep = next && question && !answer?.error && choice && givenAs(choice, "unit");
  const keep = () => next && !ordering.answerTo(ordering.question)?.error && browse(() => hand.keep(next));
  const drop = (/** @type {string} */ whose) =>
    button("Drop", () => browse(() => [hand.drop(whose), pointed.delete(whose)]), {
      class: "plain",
      "aria-label": `Drop the order for ${nameOf(whose)}`,
    });
  const rows = followers.map(({ unit: whose, fault }) =>
    h(
      "p",
      { class: fault ? "note" : null, "data-key": whose },
      `Kept, to follow by itself: ${nameOf(whose)}. ${fault ?? ""} `,
      button("Change", () => browse(() => hand.select(whose)), {
        class: "plain",
        "aria-label": `Change the order for ${nameOf(whose)}`,
      }),
      " ",
      drop(whose),
    ),
  );
  const laid = convoy
    .filter(({ steered }) => steered)
    .map(({ unit: whose }) =>
      h("p", { "data-key": whose }, `Steered, but not yet given: ${nameOf(whose)}. `, drop(whose)),
    );
  return h(
    "div",
    { class: "later", "data-key": "later" },
    unit &&
      saved.kept.includes(unit) &&
      h("p", { "data-key": "this" }, "This order is kept, as it is now shown. ", drop(unit)),
    mayKeep &&
      button(`Keep ${followUp ? "the move " : ""}for later, and order ${nameOf(next)}`, keep, {
        class: "plain",
        "data-key": "keep",
      }),
    rows,
    laid,
  );
}
