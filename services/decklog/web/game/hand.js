// A seat's orders in hand. This is their one home: it is saved at every change, so it outlasts a reload, and an order
// leaves it only by being given, by being dropped, or with a notice.
import { stored } from "../shared/storage.js";
import {
  attacksFor,
  choicesFor,
  fieldsAs,
  firstChoice,
  givenAs,
  keyOf,
  steers,
  targetsOf,
  unitsOf,
} from "./choices.js";
import { aimAt, blank, canGive, fillingFor, isUnsteered, likelyTarget, orderOf } from "./filling.js";

/** @import { Choice, Offer, Order } from "./choices.js" */
/** @import { Filling } from "./filling.js" */
/** @import { Following, Wish } from "./follow-up.js" */
/** @import { Giving } from "./giving.js" */
/** @import { Sketch } from "./outlook.js" */
/** @import { Dice } from "./rolling.js" */
/** A unit, and the key of its choice. @typedef {{ unit: string | null, key: string }} Picked */
/**
 * @typedef {object} Work what ends with the phase
 * @property {string | null} unit the one that the player chose
 * @property {Record<string, string>} picked the key of each unit's choice
 * @property {Record<string, string>} asked the same, where he named the choice himself and did not only point
 * @property {Record<string, Filling>} fillings by a choice's key
 * @property {Record<string, Wish>} wishes what he picked for each unit to do after its move
 * @property {string[]} kept the units whose orders are to follow the one that he gives
 * @property {Picked | null} worked the order that he last changed
 * @property {boolean} expanded whether the whole form is shown
 * @property {Dice | null} dice what has been entered for the order in hand
 * @property {Record<string, Sketch>} sketches how the orders that were left with the server look, by their JSON
 */
/**
 * @typedef {object} Lasting what outlasts it
 * @property {number} turn
 * @property {string | null} phase
 * @property {Giving | null} giving the order that is on its way
 * @property {(Following & { after: number }) | null} following what is to follow the order that ended at that seq
 * @property {(Picked & { seq: number, filling: Filling | null, unasked: boolean })[]} given the last few, for a take-back
 * @property {Record<string, string>} targets what each unit last fired at
 * @property {Record<string, string>} habits the kind of follow-up that he last picked for each unit
 * @property {Record<string, boolean>} heldCourse whether each unit went straight on when it last moved
 * @property {string[]} notices
 * @property {string[]} told the standing orders whose fate he has been told
 */
/** @typedef {Work & Lasting} Saved */

const MOST_REMEMBERED = 30;
/** @returns {Work} */
const noWork = () => ({
  unit: null,
  picked: {},
  asked: {},
  fillings: {},
  wishes: {},
  kept: [],
  worked: null,
  expanded: false,
  dice: null,
  sketches: {},
});

export class Hand {
  /** @type {Offer} */ offer = { seq: 0, choices: [], suggested: null, suggested_choice: null, phase: null };

  /** @param {string} game @param {string} seat @param {boolean} tracked */
  constructor(game, seat, tracked) {
    this.seat = seat;
    this.tracked = tracked;
    this.store = stored("localStorage", `hand:${game}:${seat}`);
    this.saved = this.load();
  }

  /** @returns {Saved} */
  load() {
    return {
      ...noWork(),
      turn: 0,
      phase: null,
      giving: null,
      following: null,
      given: [],
      targets: {},
      habits: {},
      heldCourse: {},
      notices: [],
      told: [],
      ...this.store.get(),
    };
  }

  save() {
    this.store.set(this.saved);
  }

  /** @param {string} text */
  notify(text) {
    if (!this.saved.notices.includes(text)) this.saved.notices.push(text);
    this.save();
  }

  get isDue() {
    return this.offer.choices.length > 0;
  }

  get units() {
    return [...new Set(this.offer.choices.flatMap(unitsOf))];
  }

  /** The unit that the player chose, or else the one that the built-in player would. */
  get unit() {
    const [{ units }, { choices, suggested_choice: suggested }] = [this, this.offer];
    const likely = suggested === null ? undefined : givenAs(choices[suggested], "unit");
    return [this.saved.unit, likely, units[0]].find((unit) => unit && units.includes(unit)) ?? null;
  }

  get choices() {
    return choicesFor(this.offer.choices, this.unit);
  }

  /** @param {string | null} unit @returns {Choice | null} */
  choiceOf(unit) {
    const key = this.saved.picked[unit ?? ""];
    const picked = choicesFor(this.offer.choices, unit).find((choice) => keyOf(choice) === key);
    return picked ?? firstChoice(this.offer.choices, unit);
  }

  get choice() {
    return this.choiceOf(this.unit);
  }

  /** A unit that has only one enemy to fire at, or can fire at its last again, starts with its guns laid. @param {Choice} choice */
  fillingOf(choice) {
    if (!this.saved.fillings[keyOf(choice)]) {
      const [filling, unit] = [blank(), givenAs(choice, "unit") ?? ""];
      const target = this.tracked && likelyTarget(choice, this.saved.targets[unit]);
      if (target) aimAt(choice, filling, unit, target);
      this.saved.fillings[keyOf(choice)] = filling;
    }
    return this.saved.fillings[keyOf(choice)];
  }

  /** A unit's order as it stands, and what it is `wanting` before it can be given. @param {string | null} unit */
  readingOf(unit) {
    const choice = this.choiceOf(unit);
    if (!choice) return { order: null, wanting: "Tap a target, or pick an order.", idle: [] };
    const read = orderOf(choice, this.fillingOf(choice));
    // A ship can hold its course, but what may go any way has none to hold.
    const goesAnyWay = fieldsAs(choice, "course").some(({ most }) => most === 359);
    const aimless = goesAnyWay && !this.saved.expanded && isUnsteered(choice, this.fillingOf(choice));
    return aimless && !read.wanting ? { ...read, wanting: "Drag it on the plot, or tap where it is to go." } : read;
  }

  get reading() {
    return this.readingOf(this.unit);
  }

  /** The choice by which a unit would be steered, if it can be. @param {string | null} unit */
  steeringFor(unit) {
    const own = choicesFor(this.offer.choices, unit).filter(steers);
    return own.find((choice) => keyOf(choice) === this.saved.asked[unit ?? ""]) ?? own[0] ?? null;
  }

  /** The choices that a tap on a target could mean, the one in hand first. */
  get aiming() {
    return [...(this.choice ? [this.choice] : []), ...attacksFor(this.offer.choices, this.unit)];
  }

  /** The other units' kept orders, as they now stand. */
  get followers() {
    const units = this.saved.kept.filter((unit) => unit !== this.unit && this.units.includes(unit));
    return units.map((unit) => ({ unit, ...this.readingOf(unit) }));
  }

  /** How a unit is to go, if its order is a whole move of its own.
   * @param {string | null} unit @returns {"straight on" | "steered" | null} */
  courseOf(unit) {
    const choice = this.choiceOf(unit);
    if (!choice || !givenAs(choice, "unit") || !steers(choice) || this.readingOf(unit).wanting) return null;
    return isUnsteered(choice, this.fillingOf(choice)) ? "straight on" : "steered";
  }

  /** @param {string | null} unit */
  goesStraightOn(unit) {
    return this.courseOf(unit) === "straight on";
  }

  /** The others that could move with the unit in hand: those that he has steered, and if it holds its course again,
   * those that would too. One for which he has picked a follow-up is left for him to give. */
  get company() {
    const { heldCourse, kept, wishes } = this.saved;
    const isSteady = (/** @type {string | null} */ unit) => heldCourse[unit ?? ""] && this.goesStraightOn(unit);
    const [{ unit: inHand, tracked }, holdsCourse] = [this, isSteady(this.unit)];
    const others = this.units.filter((unit) => tracked && unit !== inHand && !kept.includes(unit) && !wishes[unit]);
    return others.flatMap((unit) => {
      const steered = this.courseOf(unit) === "steered";
      return steered || (holdsCourse && isSteady(unit)) ? [{ unit, steered, ...this.readingOf(unit) }] : [];
    });
  }

  /** Keeps those units' orders as they stand. @param {string[]} units */
  keepAsShown(units) {
    this.saved.unit = this.unit;
    for (const unit of units) {
      this.pick(/** @type {Choice} */ (this.choiceOf(unit)), unit);
      this.saved.kept.push(unit);
    }
  }

  /** Keeps the order in hand, and takes another unit in hand. @param {string} next */
  keep(next) {
    const { unit, choice, saved } = this;
    if (!unit || !choice) return;
    this.pick(choice, unit);
    if (!saved.kept.includes(unit)) saved.kept.push(unit);
    this.select(next);
  }

  /** Forgets a unit's order. @param {string} unit */
  drop(unit) {
    const { saved } = this;
    for (const choice of this.offer.choices) if (givenAs(choice, "unit") === unit) delete saved.fillings[keyOf(choice)];
    delete saved.picked[unit];
    delete saved.asked[unit];
    delete saved.wishes[unit];
    saved.kept = saved.kept.filter((each) => each !== unit);
    if (saved.worked?.unit === unit) saved.worked = null;
  }

  /** @param {string} unit */
  select(unit) {
    // An order for several units stays in hand from one to the next.
    const { choice } = this;
    if (choice && unitsOf(choice).includes(unit)) this.saved.picked[unit] = keyOf(choice);
    this.saved.unit = unit;
  }

  /** @param {Choice} choice @param {string | null} unit */
  pick(choice, unit = this.unit) {
    const { saved } = this;
    saved.unit ??= unit;
    saved.picked[unit ?? ""] = keyOf(choice);
    for (const { name } of fieldsAs(choice, "unit")) this.fillingOf(choice).values[name] = unit;
    // An order that is not the unit's own can't be kept for it.
    if (!givenAs(choice, "unit")) saved.kept = saved.kept.filter((each) => each !== unit);
  }

  /** The player names a choice himself, so pointing keeps to it. @param {Choice} choice */
  ask(choice) {
    this.pick(choice);
    this.saved.asked[this.unit ?? ""] = keyOf(choice);
  }

  /** It gives the choice that it aimed, or null if the unit can't aim at that. @param {string} target */
  aim(target) {
    const { type } = this.choice ?? {};
    const sameKindFirst = [
      ...this.choices.filter((each) => each.type === type && givenAs(each, "target")),
      ...this.aiming,
    ];
    const choice = sameKindFirst.find((each) => targetsOf(each, this.unit).some(({ value }) => value === target));
    if (!choice) return null;
    this.ask(choice);
    aimAt(choice, this.fillingOf(choice), this.unit, target);
    return choice;
  }

  /** Takes an order that the server made into hand, and gives the unit that it is for.
   * @param {Order} order @param {Choice | null} likely */
  adopt(order, likely) {
    const choice = [...(likely ? [likely] : []), ...this.offer.choices].find((each) => canGive(each, order)) ?? likely;
    if (!choice) return null;
    const unit = givenAs(choice, "unit") ?? this.unit;
    this.pick(choice, unit);
    this.saved.fillings[keyOf(choice)] = fillingFor(choice, order);
    return unit;
  }

  /** Notes that the player has changed the order in hand, so that it can't go away in silence. */
  noteWork() {
    const { unit, choice } = this;
    this.saved.worked = choice && { unit, key: keyOf(choice) };
  }

  /** The order that was on its way is in the log, and those that follow it are now its business. @param {Giving} giving */
  noteGiven({ seq = 0, unit, choice: key, unasked, followers, following }) {
    const { saved } = this;
    saved.following = following ? { ...following, after: seq } : null;
    saved.given = [...saved.given, { seq, unit, key, unasked, filling: saved.fillings[key] }].slice(-MOST_REMEMBERED);
    for (const each of [key, ...followers.map((follower) => saved.picked[follower.unit])]) delete saved.fillings[each];
    const { fillings, sketches, wishes } = saved;
    delete wishes[unit ?? ""];
    this.saved = { ...saved, ...noWork(), fillings, sketches, wishes };
    this.save();
  }

  /** Brings the hand into line with the game. It gives the units whose orders can no longer be given, with null for an
   * order that is no unit's.
   * @param {Offer} offer @param {number} turn @param {(seq: number) => boolean} isStruck */
  update(offer, turn, isStruck) {
    const moved = offer.seq !== this.offer.seq;
    this.offer = offer;
    // Until it is known what became of an order, nothing may be taken from under it.
    if (this.saved.giving) return [];
    const { kept, picked, worked, dice } = this.saved;
    const unsent = [...kept.map((unit) => ({ unit, key: picked[unit] })), ...(worked ? [worked] : [])];
    if (dice?.open && Object.keys(dice.entered).length) unsent.push({ unit: this.saved.unit, key: dice.choice });
    const [keys, phase] = [offer.choices.map(keyOf), offer.phase];
    const ended = turn !== this.saved.turn || phase !== this.saved.phase;
    const lost = unsent.filter(({ key }) => ended || (this.isDue && !keys.includes(key)));
    const saved = Object.assign(this.saved, ended && noWork(), { turn, phase });
    saved.kept = saved.kept.filter((unit) => lost.every((each) => each.unit !== unit));
    if (worked && lost.includes(worked)) saved.worked = null;
    if (dice && this.isDue && (!this.choice || keyOf(this.choice) !== dice.choice || this.reading.wanting))
      dice.open = false;
    // In a new position the same order may call for other rolls.
    if (dice && moved) [dice.rolls, dice.changing] = [[], null];

    // An order that is taken back returns to hand, with its target and its measurements.
    const [back] = saved.given.filter(({ seq, filling, unasked }) => filling && !unasked && isStruck(seq));
    for (const each of saved.given) if (isStruck(each.seq) && each !== back) each.filling = null;
    if (back?.filling) {
      Object.assign(saved, { unit: back.unit, dice: null });
      [saved.fillings[back.key], saved.picked[back.unit ?? ""], back.filling] = [back.filling, back.key, null];
    }
    return [...new Set(lost.map(({ unit }) => unit))];
  }
}
