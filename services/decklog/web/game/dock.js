// The order in hand, under or beside the plot: who acts, how, with what prospects, and the one button that gives it.
import { icon } from "../plot/icons.js";
import { standing } from "../plot/standing.js";
import { ruleLink } from "../plot/story.js";
import { button, select } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { aims, keyOf, shortLabel, steers } from "./choices.js";
import { drawForm, drawTargets, foldedPart } from "./form.js";
import { drawOutlook } from "./outlook.js";
import { drawPad } from "./pad.js";
import { takeBackButton } from "./take-back.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Ordering } from "./ordering.js" */

/** @param {Ordering} ordering @param {Child} label */
function giveButton(ordering, label) {
  // Enter, held down, must not run on into the next order.
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.repeat && event.preventDefault();
  return h(
    "button",
    { class: "primary give", "data-key": "give", "aria-disabled": !ordering.mayGive, onkeydown },
    ordering.sending ? "Sending…" : label,
  );
}

/** @param {Ordering} ordering */
function drawTrouble({ trouble, page }) {
  const rule = trouble?.rule && ruleLink(page.rulebook, { rule: trouble.rule, text: "" }, page.ruleHref);
  return trouble && h("p", { class: "problem", role: "alert" }, trouble.message, " ", rule);
}

/** @param {Ordering} ordering @param {Draft} draft */
function drawPickers(ordering, draft) {
  const { unit, units, choice, choices } = draft;
  const name = unit ? ordering.nameOf(unit) : "";
  const onchange = (/** @type {any} */ { currentTarget: { value } }) => ordering.edit(() => draft.select(value));
  const chips = choices.map((each) =>
    button(shortLabel(each, name), () => ordering.edit(() => draft.pick(each)), {
      class: "chip",
      title: each.label,
      "aria-pressed": each === choice,
      "data-key": keyOf(each),
    }),
  );
  return h(
    "div",
    { class: "pickers" },
    units.length > 1
      ? select(
          units.map((id) => [id, ordering.nameOf(id)]),
          unit,
          { "aria-label": "Unit", onchange },
        )
      : h("h2", {}, name || "Your order"),
    choices.length > 1 || !choice ? h("div", { class: "chips", role: "group", "aria-label": "Order" }, chips) : null,
  );
}

/** @param {Ordering} ordering @param {Draft} draft */
function drawOrder(ordering, draft) {
  const { choice, unit, reading } = draft;
  const { expanded } = draft.saved;
  const { page, preview, nameOf, edit } = ordering;
  const form = choice && { choice, filling: draft.fillingOf(choice), unit, expanded, nameOf, edit, aim: ordering.aim };
  const folded = choice && foldedPart(choice);
  const unfold = () =>
    edit(() => {
      draft.saved.expanded = !expanded;
    });
  const unaimed =
    choice &&
    aims(choice) &&
    !steers(choice) &&
    !Object.entries(reading.order ?? {}).some(
      ([name, value]) => !(name in choice.given) && name !== "type" && (value?.length ?? value),
    );
  const optional = unaimed && !reading.wanting && choice.fields.some(({ kind }) => kind === "entries");
  const hint =
    reading.wanting ??
    (optional
      ? "Tap a target, or go on without firing."
      : choice && steers(choice) && !choice.given.unit && !preview?.notes.length
        ? "Drag each ship, or leave it on its course."
        : "");
  const smallPrint = choice && /\(.*\)$/.test(choice.label) && h("p", { class: "quiet" }, choice.label);
  const outlook = h(
    "div",
    { class: "outlook", "aria-live": "polite", "data-key": "outlook" },
    drawTrouble(ordering),
    preview && !reading.wanting && drawOutlook(draft, preview, nameOf),
    hint && h("p", { class: "hint" }, hint),
    smallPrint,
  );
  const controls = h("div", { class: "controls", "data-key": "controls" }, form && drawForm(form));
  // At a real table the measuring comes first, and the odds follow from it.
  const measuring = page.game.positions === "declared";
  return [
    drawPickers(ordering, draft),
    h(
      "div",
      { class: "body", tabindex: 0, role: "group", "aria-label": "The order" },
      form && drawTargets(form),
      measuring || expanded ? [controls, outlook] : [outlook, controls],
    ),
    h(
      "div",
      { class: "actions" },
      takeBackButton(page, icon("undo")),
      (!measuring && choice?.fields.length !== 0) || (!measuring && draft.offer.choices.length > 1)
        ? button("Suggest", ordering.suggest, { "data-key": "suggest" })
        : null,
      folded && button(folded, unfold, { "aria-expanded": expanded, "data-key": "unfold" }),
      giveButton(
        ordering,
        optional && !choice.label.startsWith("Repair")
          ? "Hold fire"
          : choice
            ? shortLabel(choice, unit ? nameOf(unit) : "")
            : "Give order",
      ),
    ),
  ];
}

/** @param {Ordering} ordering @param {number[]} faces */
function drawRolling(ordering, faces) {
  const rehearsal = ordering.preview?.rehearsal;
  const press = { face: ordering.enterFace, digit: ordering.enterDigit };
  return [
    h("div", { class: "pad" }, rehearsal && drawPad({ rehearsal, faces, digits: ordering.digits }, press)),
    drawTrouble(ordering),
    h(
      "div",
      { class: "actions" },
      button([icon("erase"), " Back"], ordering.eraseFace, { "data-key": "back" }),
      button("Change order", ordering.stopRolling, { "data-key": "change" }),
      giveButton(ordering, "Record it"),
    ),
  ];
}

/** What has happened since the side's last order. @param {Ordering} ordering */
function drawWaiting({ page }) {
  const lately = page.entries.filter(({ kind, struck }) => kind !== "roll" && !struck).slice(-4);
  return [
    h("div", { class: "pickers" }, h("h2", {}, standing(page.game))),
    h(
      "div",
      { class: "body quiet", tabindex: 0, role: "group", "aria-label": "Lately" },
      page.game.result ? h("p", {}, page.game.result.summary) : lately.map(({ text }) => h("p", {}, text)),
    ),
    h("div", { class: "actions" }, takeBackButton(page, [icon("undo"), " Take back"])),
  ];
}

/** @param {Ordering} ordering */
export function drawDock(ordering) {
  const { draft, page } = ordering;
  if (page.game.status === "paused") return null;
  if (page.at !== null) {
    return h(
      "div",
      { class: "orders idle" },
      h(
        "div",
        { class: "body" },
        h("p", { class: "hint" }, "This is an earlier position. Orders are given in the present."),
      ),
    );
  }
  if (!draft?.offer.choices.length)
    return h("div", { class: `orders ${page.game.result ? "over" : "idle"}` }, drawWaiting(ordering));
  const { faces, expanded } = draft.saved;
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    ordering.give();
  };
  const tall = faces || expanded || page.game.positions === "declared";
  return h(
    "form",
    {
      class: `orders ${tall ? "tall" : ""}`,
      novalidate: true,
      "data-seq": draft.offer.seq,
      "aria-busy": ordering.busy,
      onsubmit,
    },
    faces ? drawRolling(ordering, faces) : drawOrder(ordering, draft),
  );
}
