// Entering dice, by the pad's keys or the keyboard's. Faces are held by what they were rolled for, so that a change to
// one die keeps every other that still applies.

/** @import { Hand } from "./hand.js" */
/** @import { Ordering } from "./ordering.js" */
/** @import { NextRoll } from "./outlook.js" */
/** @typedef {{ face: number, byDevice?: boolean }} Die */
/**
 * @typedef {object} Dice
 * @property {string} choice the key of the choice that they were entered for
 * @property {boolean} open whether the pad is shown, and the order can no longer be changed
 * @property {NextRoll[]} rolls those that the order has called for so far; only the last may be short of faces
 * @property {Record<string, Die[]>} entered by `nameOf` a roll
 * @property {Record<string, number[]>} drawn what the device rolled, so that asking it again changes nothing
 * @property {boolean} byDevice whether the device rolls whatever is still wanted
 * @property {{ roll: number, die: number } | null} changing the die that the next key replaces
 */

const AVERAGE = [2, 3, 3, 4, 4, 5];

/** @param {NextRoll} roll */
const nameOf = ({ purpose, die }) => `${purpose} ${die}`;

/** @param {Dice} dice @param {NextRoll} roll */
export const diceIn = (dice, roll) => (dice.entered[nameOf(roll)] ?? []).slice(0, roll.count);

/** @param {Dice} dice */
const wholeRolls = (dice) => dice.rolls.filter((roll) => diceIn(dice, roll).length === roll.count);

/** The roll that is short of faces, if there is one. @param {Dice} dice */
export const rollInHand = (dice) => dice.rolls.find((roll) => diceIn(dice, roll).length < roll.count);

/** @param {Dice} dice */
const inOrder = (dice) => wholeRolls(dice).flatMap((roll) => diceIn(dice, roll));

/** @param {Dice} dice */
export const facesOf = (dice) => inOrder(dice).map(({ face }) => face);

/** @param {Dice} dice */
export const devicePlaces = (dice) => inOrder(dice).flatMap(({ byDevice }, place) => (byDevice ? [place] : []));

/** A byte that would favour the low faces is passed over. @param {NextRoll} roll */
function randomFace({ die, faces }) {
  const sides = die === "average" ? AVERAGE : faces;
  for (;;) {
    const [byte] = crypto.getRandomValues(new Uint8Array(1));
    if (byte < 256 - (256 % sides.length)) return sides[byte % sides.length];
  }
}

/** @param {Dice} dice @param {NextRoll} roll */
function fillByDevice(dice, roll) {
  const name = nameOf(roll);
  const [entered, drawn] = [dice.entered[name] ?? [], dice.drawn[name] ?? []];
  while (drawn.length < roll.count) drawn.push(randomFace(roll));
  while (entered.length < roll.count) entered.push({ face: drawn[entered.length], byDevice: true });
  [dice.entered[name], dice.drawn[name]] = [entered, drawn];
}

/** @param {Hand} hand @param {string} choice */
export function startRolling(hand, choice) {
  hand.saved.dice = {
    entered: {},
    drawn: {},
    ...hand.saved.dice,
    choice,
    open: true,
    rolls: [],
    byDevice: false,
    changing: null,
  };
  hand.save();
}

/** Takes on the roll that the server says comes next, and says whether that changed anything.
 * @param {Ordering} ordering @param {NextRoll | null} next */
export function askFor({ hand }, next) {
  const { dice } = hand.saved;
  if (!dice || !next || rollInHand(dice)) return false;
  dice.rolls.push(next);
  if (dice.byDevice) fillByDevice(dice, next);
  hand.save();
  return true;
}

/** @param {Ordering} ordering @param {(dice: Dice) => unknown} change */
function changeDice(ordering, change) {
  const { dice, giving } = ordering.hand.saved;
  if (!dice?.open || giving || ordering.sending) return;
  ordering.digits = "";
  ordering.change(() => change(dice));
}

/** The roll that the keys are for. @param {Dice} dice */
export const rollOnKeys = (dice) => (dice.changing ? dice.rolls[dice.changing.roll] : rollInHand(dice));

/** @param {Ordering} ordering @param {number} face */
export const enterFace = (ordering, face) =>
  changeDice(ordering, (dice) => {
    const [roll, { changing }] = [rollOnKeys(dice), dice];
    if (!roll) return;
    const entered = dice.entered[nameOf(roll)] ?? [];
    entered[changing?.die ?? entered.length] = { face };
    [dice.entered[nameOf(roll)], dice.changing] = [entered, null];
    if (changing) dice.rolls.length = changing.roll + 1;
    // The last key must not run on into the button that takes its place.
    ordering.raiseGuard();
  });

/** A second tap on the same die leaves it as it is. @param {Ordering} ordering @param {number} roll @param {number} die */
export const chooseDie = (ordering, roll, die) =>
  changeDice(ordering, (dice) => {
    dice.changing = dice.changing?.roll === roll && dice.changing.die === die ? null : { roll, die };
  });

/** @param {Ordering} ordering */
export const rollTheRest = (ordering) =>
  changeDice(ordering, (dice) => {
    const roll = rollInHand(dice);
    [dice.byDevice, dice.changing] = [true, null];
    if (roll) fillByDevice(dice, roll);
    ordering.raiseGuard();
  });

/** What a key makes of a die. One with many faces takes its digits in turn, and 00 is 100, as on percentile dice.
 * @param {NextRoll} roll @param {string} digits @returns {{ face?: number, digits: string }} */
function keyIn({ faces }, digits) {
  const most = faces[faces.length - 1];
  const width = most === 100 ? 2 : most === 10 ? 1 : String(most).length;
  if (digits.length < width) return { digits };
  const face = Number(digits) || (most === 10 || most === 100 ? most : 0);
  return faces.includes(face) ? { face, digits: "" } : { digits: "" };
}

/** @param {Ordering} ordering @param {string} digit */
export function enterDigit(ordering, digit) {
  const { dice } = ordering.hand.saved;
  const roll = dice && rollOnKeys(dice);
  if (!roll) return;
  const { face, digits } = keyIn(roll, ordering.digits + digit);
  ordering.digits = digits;
  if (face) enterFace(ordering, face);
  else ordering.draw();
}

/** Goes back to the order. Its dice are kept for any roll that it still calls for. @param {Ordering} ordering */
export const stopRolling = (ordering) =>
  changeDice(ordering, (dice) => {
    [dice.open, ordering.lastAnswer] = [false, null];
    ordering.raiseGuard();
  });

/** @param {Ordering} ordering */
export function eraseFace(ordering) {
  const halfTyped = ordering.digits;
  changeDice(ordering, (dice) => {
    const { changing, rolls } = dice;
    dice.changing = null;
    if (halfTyped || changing) return;
    const last = rolls.map((roll) => diceIn(dice, roll).length > 0).lastIndexOf(true);
    if (last < 0) return stopRolling(ordering);
    dice.entered[nameOf(rolls[last])] = diceIn(dice, rolls[last]).slice(0, -1);
    [rolls.length, dice.byDevice] = [last + 1, false];
  });
}

/** @param {Ordering} ordering @param {KeyboardEvent} event */
export function readDiceKey(ordering, event) {
  const typing = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
  const rolling =
    ordering.hand.saved.dice?.open && ordering.page.at === null && ordering.page.game.status === "playing";
  if (typing || !rolling || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^\d$/.test(event.key)) enterDigit(ordering, event.key);
  if (event.key === "Backspace") eraseFace(ordering);
}
