// The dice pad: the rolls of a whole order, any die of which can be tapped, and a last look before any is stored.
import { drawDie } from "../plot/dice.js";
import { icon } from "../plot/icons.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import {
  chooseDie,
  diceIn,
  enterDigit,
  enterFace,
  eraseFace,
  rollInHand,
  rollOnKeys,
  rollTheRest,
  stopRolling,
} from "./rolling.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Ordering } from "./ordering.js" */
/** @import { NextRoll } from "./outlook.js" */
/** @import { Dice } from "./rolling.js" */

const MOST_KEYS = 12;

/** @param {NextRoll} roll */
const diceInWords = ({ count, die }) =>
  die === "average" ? `${count} average ${count === 1 ? "die" : "dice"}` : `${count} × ${die.toUpperCase()}`;

/** A roll's dice, with a slot for each that is still to come. @param {Ordering} ordering @param {Dice} dice @param {NextRoll} roll */
function drawFaces(ordering, dice, roll) {
  const [index, entered, { changing }] = [dice.rolls.indexOf(roll), diceIn(dice, roll), dice];
  const slots = Array.from({ length: roll.count }, (_, n) => {
    const chosen = changing?.roll === index && changing.die === n;
    const typing = ordering.digits && (changing ? chosen : n === entered.length);
    const shown = typing
      ? h("span", { class: "die unrolled" }, ordering.digits)
      : drawDie(roll.die, entered[n]?.face ?? null);
    if (!entered[n]) return shown;
    const { face, byDevice } = entered[n];
    return button(shown, () => chooseDie(ordering, index, n), {
      class: `change-die ${byDevice ? "by-device" : ""}`,
      "aria-label": `Change the ${face}${byDevice ? " that this device rolled" : ""}`,
      "aria-pressed": chosen,
    });
  });
  return h("span", { class: "roll" }, slots);
}

/** @param {Ordering} ordering @param {Dice} dice @param {NextRoll} roll */
function drawKeys(ordering, dice, roll) {
  const waiting = { "aria-disabled": !rollOnKeys(dice) };
  const cutOff = !rollOnKeys(dice) && !(ordering.page.connected && navigator.onLine);
  const keys =
    roll.faces.length > MOST_KEYS
      ? [..."1234567890"].map((digit) => button(digit, () => enterDigit(ordering, digit), waiting))
      : roll.faces.map((face) => button(drawDie(roll.die, face), () => enterFace(ordering, face), waiting));
  return [
    h(
      "div",
      { class: "asked", role: "status" },
      h("p", { class: "lead" }, roll.text),
      cutOff && h("p", { class: "note" }, "Your dice are kept. The next roll is asked for once the network is back."),
      h(
        "p",
        { hidden: cutOff },
        dice.changing ? "What does the marked die show? " : `Roll ${diceInWords(roll)}. `,
        roll.needs && h("b", {}, `${roll.needs}.`),
        roll.faces.length === 100 && " Two digits each; 00 is 100.",
      ),
      drawFaces(ordering, dice, roll),
    ),
    h("div", { class: "keys", "data-count": keys.length }, keys),
  ];
}

/** @param {Ordering} ordering @param {Dice} dice @param {Child} trouble @param {Child} record the button that gives the order */
export function drawPad(ordering, dice, trouble, record) {
  const { rolls = [], outcome = [] } = ordering.answer?.preview?.rehearsal ?? {};
  const done = ordering.answerTo(ordering.question)?.preview?.rehearsal?.next === null;
  const [inHand, onKeys] = [rollInHand(dice), rollOnKeys(dice)];
  const row = (/** @type {string} */ text, /** @type {string} */ note, /** @type {Child} */ faces) =>
    h("li", {}, h("span", {}, text, h("small", {}, note)), faces);
  const earlier = [
    ...rolls
      .filter(({ kept }) => kept)
      .map(({ text, die, faces }) =>
        row(
          text,
          "Kept from before the undo",
          h(
            "span",
            { class: "roll" },
            faces.map((face) => drawDie(die, face)),
          ),
        ),
      ),
    ...dice.rolls
      .filter((roll) => roll !== inHand)
      .map((roll) => row(roll.text, roll.needs, drawFaces(ordering, dice, roll))),
  ];
  const history = h(
    "div",
    { class: `rolled ${done ? "" : "running"}`, tabindex: 0, role: "group", "aria-label": "Rolls so far" },
    h(
      "div",
      {},
      done && h("p", { class: "lead" }, "A last look: nothing is stored yet. Tap a die to change it."),
      earlier.length > 0 && h("ol", { "data-key": "rolls" }, earlier),
      (done ? outcome : outcome.slice(-1)).map((line) => h("p", { class: done ? null : "quiet" }, line)),
    ),
  );
  // While the next roll is being asked for, the keys stay where they are.
  const awaited = !onKeys && !done && dice.rolls[dice.rolls.length - 1];
  const keyed = onKeys ?? awaited;
  const rest = button("Roll the rest", () => rollTheRest(ordering), {
    class: "roll-the-rest",
    "data-key": "rest",
    title: "This device rolls the dice that are still wanted, and the log says so.",
  });
  return [
    h("div", { class: "pad" }, history, keyed && drawKeys(ordering, dice, keyed)),
    trouble,
    h(
      "div",
      { class: "actions" },
      button([icon("erase"), " Back"], () => eraseFace(ordering), { "data-key": "back" }),
      button("Change order", () => stopRolling(ordering), { "data-key": "change" }),
      done ? record : rest,
    ),
  ];
}
