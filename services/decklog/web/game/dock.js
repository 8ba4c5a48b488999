// The order in hand, under or beside the plot: who acts, how, with what prospects, and the one button that gives it.
import { icon } from "../plot/icons.js";
import { ruleLink } from "../plot/story.js";
import { button, select } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { aims, givenAs, keyOf, shortLabel, steers } from "./choices.js";
import { drawForm, drawTargets, foldedPart } from "./form.js";
import { give } from "./giving.js";
import { drawLater } from "./later.js";
import { drawOutlook, drawSmallPrint } from "./outlook.js";
import { drawPad } from "./pad.js";
import { enterDigit, enterFace, eraseFace, stopRolling } from "./rolling.js";
import { takeBackButton } from "./take-back.js";
import { drawLately, drawWaiting } from "./waiting.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Choice } from "./choices.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Ordering } from "./ordering.js" */

/** @param {Ordering} ordering @param {Child} label */
function giveButton(ordering, label) {
  // Enter, held down, must not run on into the next order.
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.repeat && event.preventDefault();
  const attributes = { class: "primary give", "data-key": "give", "aria-disabled": !ordering.mayGive, onkeydown };
  return h("button", attributes, ordering.sending ? "Sending…" : label);
}

/** @param {Ordering} ordering */
function drawTrouble({ trouble, page }) {
  const rule = trouble?.rule && ruleLink(page.rulebook, { rule: trouble.rule, text: "" }, page.ruleHref);
  return trouble && h("p", { class: "problem", role: "alert" }, trouble.message, " ", rule);
}

/** @param {Ordering} ordering @param {Draft} draft */
function drawPickers({ edit, nameOf }, draft) {
  const { unit, units, choice, choices } = draft;
  const name = unit ? nameOf(unit) : "";
  const chips = choices.map((each) => {
    const attributes = { class: "chip", title: each.label, "aria-pressed": each === choice, "data-key": keyOf(each) };
    return button(shortLabel(each, name), () => edit(() => draft.pick(each)), attributes);
  });
  const onchange = (/** @type {any} */ { currentTarget: { value } }) => edit(() => draft.select(value));
  const named = units.map((id) => [id, nameOf(id)]);
  const who =
    units.length > 1 ? select(named, unit, { "aria-label": "Unit", onchange }) : h("h2", {}, name || "Your move");
  const several = choices.length > 1 || !choice;
  return h(
    "div",
    { class: "pickers" },
    who,
    several && h("div", { class: "chips", role: "group", "aria-label": "Order" }, chips),
  );
}

/** An attack that may be given with no weapon in it, and so far has none. @param {Draft} draft */
function isEmptyAttack({ choice, reading: { order, wanting } }) {
  if (!choice || !order || wanting || !aims(choice) || steers(choice)) return false;
  return (
    choice.fields.some(({ kind }) => kind === "entries") && choice.fields.every(({ name }) => !order[name]?.length)
  );
}

/** @param {Draft} draft */
function hintFor(draft) {
  const { choice, reading } = draft;
  if (reading.wanting || !choice) return reading.wanting;
  if (isEmptyAttack(draft)) return "Tap a target, or go on without firing.";
  return steers(choice) && !givenAs(choice, "unit") && "Steer each unit in turn, or leave it on its course.";
}

/** @param {Ordering} ordering @param {Draft} draft */
function drawActions(ordering, draft) {
  const { choice, choices, unit, saved } = draft;
  const folded = choice && foldedPart(choice);
  const nothingToDecide = draft.offer.choices.length === 1 && !choice?.fields.length;
  // The built-in player can't see a real table.
  const maySuggest = ordering.page.game.positions === "tracked" && !nothingToDecide;
  const label = choice ? shortLabel(choice, unit ? ordering.nameOf(unit) : "") : "Give order";
  return h(
    "div",
    { class: "actions" },
    takeBackButton(ordering.page, icon("undo")),
    maySuggest && button("Suggest", ordering.suggest, { "data-key": "suggest" }),
    folded &&
      button(folded, () => ordering.edit(() => draft.unfold()), {
        "aria-expanded": saved.expanded,
        "data-key": "unfold",
      }),
    giveButton(ordering, isEmptyAttack(draft) && choice === choices[0] ? "Hold fire" : label),
  );
}

/** @param {Ordering} ordering @param {Draft} draft */
function drawOrder(ordering, draft) {
  const { choice, unit, reading } = draft;
  const { page, nameOf, edit, aim } = ordering;
  const [{ expanded }, hint] = [draft.saved, hintFor(draft)];
  const preview = reading.wanting ? null : ordering.preview;
  const form = choice && { choice, filling: draft.fillingOf(choice), unit, expanded, nameOf, edit, aim };
  const outlook = h(
    "div",
    { class: "outlook", "aria-live": "polite", "data-key": "outlook" },
    drawTrouble(ordering),
    preview && drawOutlook(draft, preview, nameOf),
  );
  const controls = h("div", { class: "controls", "data-key": "controls" }, form && drawForm(form));
  // While a control is in use, nothing above it may change its height.
  const controlsFirst = page.game.positions === "declared" || expanded;
  const body = h(
    "div",
    { class: "body", tabindex: 0, role: "group", "aria-label": "The order" },
    form && drawTargets(form),
    controlsFirst ? [controls, outlook] : [outlook, controls],
    h("div", { "aria-live": "polite", "data-key": "hint" }, hint && h("p", { class: "hint" }, hint)),
    h(
      "div",
      { class: "quiet" },
      drawSmallPrint(draft, preview, nameOf),
      !unit && !choice?.fields.length && drawLately(page),
    ),
    drawLater(ordering, draft),
  );
  return [drawPickers(ordering, draft), body, drawActions(ordering, draft)];
}

/** @param {Ordering} ordering @param {number[]} faces */
function drawRolling(ordering, faces) {
  const rehearsal = ordering.preview?.rehearsal;
  const press = { face: enterFace.bind(null, ordering), digit: enterDigit.bind(null, ordering) };
  return [
    h("div", { class: "pad" }, rehearsal && drawPad({ rehearsal, faces, digits: ordering.digits }, press)),
    drawTrouble(ordering),
    h(
      "div",
      { class: "actions" },
      button([icon("erase"), " Back"], () => eraseFace(ordering), { "data-key": "back" }),
      button("Change order", () => stopRolling(ordering), { "data-key": "change" }),
      giveButton(ordering, "Record it"),
    ),
  ];
}

/** A form with nothing to point at may take room from the plot. @param {Choice | null} choice */
const isLongForm = (choice) =>
  choice &&
  !steers(choice) &&
  !aims(choice) &&
  choice.fields.some(({ name, options }) => !choice.roles[name] && options?.length > 3);

/** @param {Ordering} ordering */
export function drawDock(ordering) {
  const { draft, page } = ordering;
  if (page.game.status === "paused") return null;
  if (page.at !== null || !draft?.offer.choices.length) return drawWaiting(page, drawTrouble(ordering));
  const { faces, expanded } = draft.saved;
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    give(ordering);
  };
  const look =
    faces || expanded || page.game.positions === "declared" || isLongForm(draft.choice) ? "orders tall" : "orders";
  const attributes = {
    class: look,
    novalidate: true,
    "data-seq": draft.offer.seq,
    "aria-busy": ordering.busy,
    onsubmit,
  };
  return h("form", attributes, faces ? drawRolling(ordering, faces) : drawOrder(ordering, draft));
}

/** @type {WeakMap<Element, string | null>} */
const revealed = new WeakMap();

/** The chosen order's chip may be off the end of its row. @param {Element} dock */
export function revealChosenChips(dock) {
  for (const row of dock.querySelectorAll(".chips")) {
    const chip = row.querySelector('[aria-pressed="true"]');
    if (!chip || revealed.get(row) === chip.textContent) continue;
    revealed.set(row, chip.textContent);
    const [inner, outer] = [chip.getBoundingClientRect(), row.getBoundingClientRect()];
    row.scrollLeft += Math.min(inner.left - outer.left - 4, Math.max(0, inner.right - outer.right + 24));
  }
}
