// The order in hand, under or beside the plot: who acts, how, with what prospects, and the one button that gives it.
import { icon } from "../plot/icons.js";
import { standing } from "../plot/standing.js";
import { ruleLink } from "../plot/story.js";
import { button, select } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { aims, givenAs, keyOf, kindLabel, shortLabel, steers } from "./choices.js";
import { isEmptyAttack, isUnsteered } from "./filling.js";
import { drawFollowUp } from "./follow-up.js";
import { drawForm, drawTargets, foldedPart } from "./form.js";
import { give } from "./giving.js";
import { drawConvoy, drawKept } from "./kept.js";
import { drawOutlook, drawSmallPrint } from "./outlook.js";
import { drawPad } from "./pad.js";
import { takeBackButton } from "./take-back.js";
import { drawLately, drawWaiting } from "./waiting.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Choice } from "./choices.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Ordering } from "./ordering.js" */
/** @import { Shot } from "./outlook.js" */

/** @param {Ordering} ordering @param {Child} label */
function giveButton(ordering, label) {
  // Enter, held down, must not run on into the next order.
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.repeat && event.preventDefault();
  const attributes = { class: "primary give", "data-key": "give", "aria-disabled": !ordering.mayGive, onkeydown };
  return h("button", attributes, ordering.sending ? "Sending…" : label);
}

/** @param {Ordering} ordering */
function drawTrouble(ordering) {
  const { page, question } = ordering;
  /** @type {Ordering["trouble"] | undefined} */
  const trouble = ordering.trouble ?? ordering.answerTo(question)?.error;
  const rule = trouble?.rule && ruleLink(page.rulebook, { rule: trouble.rule, text: "" }, page.ruleHref);
  return trouble && h("p", { class: "problem", role: "alert" }, trouble.message, " ", rule);
}

/** The weapons that can't engage the unit that was tapped. It is small print if others are laid on it.
 * @param {Ordering} ordering @param {boolean} asSmallPrint */
function drawWhyNot({ whyNot, answer, followUp, nameOf }, asSmallPrint) {
  if (!whyNot?.reasons.length) return null;
  const isLaid = (/** @type {Shot} */ { unit, target }) => unit === whyNot.unit && target === whyNot.target;
  const engaged = followUp?.target === whyNot.target || Boolean(answer?.preview?.shots.some(isLaid));
  const lead = engaged ? "Not firing" : `${nameOf(whyNot.unit)} can't engage ${nameOf(whyNot.target)}`;
  const reasons = whyNot.reasons.map(({ text }) => text).join(" ");
  return (
    engaged === asSmallPrint &&
    h("p", { class: "why-not" }, h("b", { class: engaged ? null : "note" }, `${lead}. `), reasons)
  );
}

/** Choices that differ only in their target share one chip, since the target is picked by a tap. @param {Ordering} ordering */
function drawPickers({ page, hand, browse, pointed, nameOf }) {
  const { unit, units, choice, choices } = hand;
  const name = unit ? nameOf(unit) : "";
  const kindOf = (/** @type {Choice} */ each) => (each.given.target ? each.type : keyOf(each));
  const kinds = new Map([...choices].reverse().map((each) => [kindOf(each), each]));
  if (choice) kinds.set(kindOf(choice), choice);
  const chips = [...new Set(choices.map(kindOf))].map((kind) => {
    const each = /** @type {Choice} */ (kinds.get(kind));
    const attributes = { class: "chip", title: each.label, "aria-pressed": each === choice, "data-key": kind };
    const press = () => browse(() => [hand.ask(each), pointed.delete(unit ?? "")]);
    return button(each.given.target ? kindLabel(each) : shortLabel(each, name), press, attributes);
  });
  const onchange = (/** @type {any} */ { currentTarget: { value } }) => browse(() => hand.select(value));
  const named = units.map((id) => [id, nameOf(id)]);
  const who =
    units.length > 1
      ? select(named, unit, { "aria-label": "Unit", onchange })
      : h("h2", {}, name || (page.isAwaited ? "Your move" : standing(page.game)));
  const several = chips.length > 1 || !choice;
  return h("div", { class: "pickers", role: "group", "aria-label": "Order" }, who, several && chips);
}

/** @param {Hand} hand */
function hintFor(hand) {
  const { choice, reading } = hand;
  if (reading.wanting || !choice) return reading.wanting;
  if (isEmptyAttack(choice, reading.order)) return "Tap a target, or go on without firing.";
  if (!steers(choice) || !isUnsteered(choice, hand.fillingOf(choice))) return null;
  return givenAs(choice, "unit")
    ? "Drag it, or tap where it is to go."
    : "Steer each unit in turn, or leave it on its course.";
}

/** @param {Ordering} ordering */
function orderLabel({ hand, pointed, nameOf, followUp }) {
  const { choice, choices, unit, reading } = hand;
  if (!choice) return "Give order";
  const isPlainest = choice === choices[0] && !reading.wanting;
  if (isPlainest && isEmptyAttack(choice, reading.order)) return "Hold fire";
  const holds =
    steers(choice) && givenAs(choice, "unit") && isUnsteered(choice, hand.fillingOf(choice)) && !pointed.size;
  if (isPlainest && holds && !followUp?.orders.length) return "Straight on";
  return choice.given.target ? kindLabel(choice) : shortLabel(choice, unit ? nameOf(unit) : "");
}

/** What the button that gives the order says. @param {Ordering} ordering */
function labelFor(ordering) {
  const { followUp, lifting } = ordering;
  if (lifting.isReady) return "Let go to move";
  return orderLabel(ordering) + (followUp?.orders.length ? `, then ${followUp.label.toLowerCase()}` : "");
}

/** @param {Ordering} ordering */
function drawActions(ordering) {
  const { choice, saved, offer, tracked } = ordering.hand;
  const folded = choice && foldedPart(choice);
  const nothingToDecide = offer.choices.length === 1 && !choice?.fields.length;
  const unfold = () => ordering.browse(() => Object.assign(saved, { expanded: !saved.expanded }));
  return h(
    "div",
    { class: "actions" },
    takeBackButton(ordering.page, icon("undo")),
    // The built-in player can't see a real table.
    tracked && offer.suggested && !nothingToDecide && button("Suggest", ordering.suggest, { "data-key": "suggest" }),
    folded && button(folded, unfold, { "aria-expanded": saved.expanded, "data-key": "unfold" }),
    giveButton(ordering, labelFor(ordering)),
  );
}

/** @param {Ordering} ordering */
function drawOrder(ordering) {
  const { page, hand, nameOf, edit, aim } = ordering;
  const { choice, choices, unit } = hand;
  const [{ expanded }, hint, preview] = [hand.saved, hintFor(hand), ordering.answer?.preview ?? null];
  const form = choice && { choice, filling: hand.fillingOf(choice), unit, expanded, nameOf, edit, aim };
  const outlook = h(
    "div",
    { class: "outlook", "aria-live": "polite", "data-key": "outlook" },
    drawTrouble(ordering),
    drawWhyNot(ordering, false),
    preview && drawOutlook(hand, preview, nameOf),
  );
  const controls = h("div", { class: "controls", "data-key": "controls" }, form && drawForm(form));
  // While a control is in use, nothing above it may change its height.
  const controlsFirst = !hand.tracked || expanded;
  const body = h(
    "div",
    { class: "body", tabindex: 0, role: "group", "aria-label": "The order" },
    form && drawTargets(form, choices),
    !expanded && drawConvoy(ordering),
    controlsFirst ? [controls, outlook] : [outlook, controls],
    drawFollowUp(ordering),
    h("div", { "aria-live": "polite", "data-key": "hint" }, hint && h("p", { class: "hint" }, hint)),
    drawKept(ordering),
    h(
      "div",
      { class: "quiet" },
      drawSmallPrint(hand, preview, nameOf),
      drawWhyNot(ordering, true),
      !unit && !choice?.fields.length && drawLately(page),
    ),
  );
  return [drawPickers(ordering), body, drawActions(ordering)];
}

/** A form with nothing to point at may take room from the plot. @param {Choice | null} choice */
const isLongForm = (choice) =>
  choice &&
  !steers(choice) &&
  !aims(choice) &&
  choice.fields.some(({ name, options }) => !choice.roles[name] && options?.length > 3);

/** @param {Ordering} ordering */
export function drawDock(ordering) {
  const { hand, page, busy, reaches } = ordering;
  if (page.game.status === "paused") return null;
  if (page.at !== null || !hand.isDue) return drawWaiting(page, drawTrouble(ordering));
  const { dice, expanded } = hand.saved;
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    give(ordering);
  };
  const attributes = {
    class: dice?.open || expanded || !hand.tracked || isLongForm(hand.choice) ? "orders tall" : "orders",
    novalidate: true,
    "data-seq": hand.offer.seq,
    "data-unit": hand.unit,
    "aria-busy": busy || [...reaches.values()].includes(null),
    onsubmit,
  };
  const record = giveButton(ordering, "Record it");
  return h(
    "form",
    attributes,
    dice?.open ? drawPad(ordering, dice, drawTrouble(ordering), record) : drawOrder(ordering),
  );
}
