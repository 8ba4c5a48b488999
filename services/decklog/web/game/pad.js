// The dice pad: one running list of faces for a whole order, and a last look before any of it is stored.
import { drawDie } from "../plot/dice.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";

/** @import { NextRoll, Rehearsal } from "./outlook.js" */

const MOST_KEYS = 12;

/** The faces of the roll in hand: those after all the whole rolls. It is null where the rehearsal is out of date.
 * @param {number[]} faces @param {Rehearsal} rehearsal */
export function rollInHand(faces, { rolls, next }) {
  const done = rolls.reduce((sum, roll) => sum + (roll.kept ? 0 : roll.faces.length), 0);
  return faces.length >= done && faces.length - done < (next?.count ?? 1) ? faces.slice(done) : null;
}

/** What a key makes of a die. One with many faces takes its digits in turn, and 00 is 100, as on percentile dice.
 * @param {NextRoll} roll @param {string} digits @returns {{ face?: number, digits: string }} */
export function keyIn({ faces }, digits) {
  const most = faces[faces.length - 1];
  const width = most === 100 ? 2 : most === 10 ? 1 : String(most).length;
  if (digits.length < width) return { digits };
  const face = Number(digits) || (most === 10 || most === 100 ? most : 0);
  return faces.includes(face) ? { face, digits: "" } : { digits: "" };
}

/** @param {NextRoll} roll */
const diceInWords = ({ count, die }) =>
  die === "average" ? `${count} average ${count === 1 ? "die" : "dice"}` : `${count} × ${die.toUpperCase()}`;

/**
 * @param {{ rehearsal: Rehearsal, faces: number[], digits: string }} state
 * @param {{ face: (face: number) => void, digit: (digit: string) => void }} press
 */
export function drawPad({ rehearsal, faces, digits }, press) {
  const { rolls, next, outcome } = rehearsal;
  const inHand = rollInHand(faces, rehearsal);
  const earlier = rolls.map(({ text, die, faces, needs, kept }) =>
    h(
      "li",
      {},
      h("span", {}, text, h("small", {}, kept ? "Kept from before the undo" : needs)),
      h(
        "span",
        { class: "roll" },
        faces.map((face) => drawDie(die, face)),
      ),
    ),
  );
  const lastLook = !next && [
    h("p", { class: "lead" }, "A last look: nothing is stored yet."),
    outcome.map((line) => h("p", {}, line)),
  ];
  const history = h(
    "div",
    { class: `rolled ${next ? "running" : ""}`, tabindex: 0, role: "group", "aria-label": "Rolls so far" },
    h(
      "div",
      {},
      lastLook,
      earlier.length > 0 && h("ol", {}, earlier),
      next && outcome.length > 0 && h("p", { class: "quiet" }, outcome[outcome.length - 1]),
    ),
  );
  if (!next) return [history];

  const shown = inHand ?? faces.slice(-next.count);
  const slots = Array.from({ length: next.count }, (_, n) =>
    n === shown.length && digits ? h("span", { class: "die unrolled" }, digits) : drawDie(next.die, shown[n] ?? null),
  );
  const waiting = { "aria-disabled": !inHand };
  const keys =
    next.faces.length > MOST_KEYS
      ? [..."1234567890"].map((digit) => button(digit, () => press.digit(digit), waiting))
      : next.faces.map((face) => button(drawDie(next.die, face), () => press.face(face), waiting));
  return [
    history,
    h(
      "div",
      { class: "asked", role: "status" },
      h("p", { class: "lead" }, next.text),
      h(
        "p",
        {},
        `Roll ${diceInWords(next)}. `,
        next.needs && h("b", {}, `${next.needs}.`),
        next.faces.length === 100 && " Two digits each; 00 is 100.",
      ),
      h("div", { class: "roll" }, slots),
    ),
    h("div", { class: "keys", "data-count": keys.length }, keys),
  ];
}
