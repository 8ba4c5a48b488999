// The order in hand. It is saved at every change, so it outlasts a reload, a dispute and a look at another choice.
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
import { aimAt, blank, canGive, fillingFor, orderOf } from "./filling.js";

/** @import { Choice, Offer, Order } from "./choices.js" */
/** @import { Filling } from "./filling.js" */
/** @import { Preview } from "./outlook.js" */
/**
 * @typedef {object} Saved
 * @property {number} since the side's last order or the last undo, either of which ends a draft
 * @property {string | null} unit
 * @property {Record<string, string>} picked the key of each unit's choice
 * @property {Record<string, Filling>} fillings by a choice's key
 * @property {{ unit: string, order: Order, preview: Preview }[]} later orders that are to follow the one in hand
 * @property {boolean} expanded whether the whole form is shown
 * @property {number[] | null} faces the dice entered so far, or null while the order can still be changed
 */

export class Draft {
  /** @param {string} name @param {number} since @param {Offer} offer */
  constructor(name, since, offer) {
    this.store = stored("localStorage", `draft:${name}`);
    /** @type {Saved | null} */
    const saved = this.store.get();
    /** @type {Saved} */
    this.saved =
      saved?.since === since
        ? saved
        : { since, unit: null, picked: {}, fillings: {}, later: [], expanded: false, faces: null };
    if (saved && saved !== this.saved) this.store.set(null);
    this.name = name;
    this.offer = offer;
  }

  save() {
    this.store.set(this.saved);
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

  /** @returns {Choice | null} */
  get choice() {
    const key = this.saved.picked[this.unit ?? ""];
    return this.choices.find((choice) => keyOf(choice) === key) ?? firstChoice(this.offer.choices, this.unit);
  }

  /** @param {Choice} choice */
  fillingOf(choice) {
    this.saved.fillings[keyOf(choice)] ??= blank();
    return this.saved.fillings[keyOf(choice)];
  }

  /** The order as it stands, and what it is `wanting` before it can be given. */
  get reading() {
    const { choice } = this;
    if (!choice) return { order: null, wanting: "Tap a target, or pick an order.", idle: [] };
    const filling = this.fillingOf(choice);
    const read = orderOf(choice, filling);
    const course = steers(choice) ? fieldsAs(choice, "course") : [];
    const unsteered =
      !this.saved.expanded &&
      course.some(({ least, most }) => least < most) &&
      course.every(({ name }) => filling.values[name] === undefined);
    return unsteered && !read.wanting ? { ...read, wanting: "Drag it on the plot, or tap where it is to go." } : read;
  }

  /** The choice by which a unit would be steered, if it can be. @param {string | null} unit */
  steeringFor(unit) {
    const own = choicesFor(this.offer.choices, unit).filter(steers);
    return own.find((choice) => keyOf(choice) === this.saved.picked[unit ?? ""]) ?? own[0] ?? null;
  }

  /** The choices that a tap on a target could mean, the one in hand first. */
  get aiming() {
    return [...(this.choice ? [this.choice] : []), ...attacksFor(this.offer.choices, this.unit)];
  }

  /** The orders kept for later. One whose unit is in hand again is no longer among them. */
  get later() {
    return this.saved.later.filter(({ unit }) => unit !== this.unit && this.units.includes(unit));
  }

  /** @param {Order} order @param {Preview} preview @param {string} next the unit to take in hand instead */
  keepForLater(order, preview, next) {
    this.saved.later = [...this.later, { unit: this.unit ?? "", order, preview }];
    this.select(next);
  }

  unfold() {
    this.saved.expanded = !this.saved.expanded;
  }

  /** @param {string} unit */
  select(unit) {
    // An order for several units stays in hand from one to the next.
    const { choice } = this;
    if (choice && unitsOf(choice).includes(unit)) this.saved.picked[unit] = keyOf(choice);
    this.saved.unit = unit;
  }

  /** @param {Choice} choice */
  pick(choice) {
    const { unit } = this;
    this.saved.unit = unit;
    this.saved.picked[unit ?? ""] = keyOf(choice);
    for (const { name } of fieldsAs(choice, "unit")) this.fillingOf(choice).values[name] = unit;
  }

  /** It gives the choice that it aimed, or null if the unit can't aim at that. @param {string} target */
  aim(target) {
    const choice = this.aiming.find((each) => targetsOf(each, this.unit).some(({ value }) => value === target));
    if (!choice) return null;
    this.pick(choice);
    aimAt(choice, this.fillingOf(choice), this.unit, target);
    return choice;
  }

  /** Takes an order that the server made into hand. @param {Order} order @param {Choice | null} likely */
  adopt(order, likely) {
    const choice = [...(likely ? [likely] : []), ...this.offer.choices].find((each) => canGive(each, order)) ?? likely;
    if (!choice) return;
    this.saved.unit = givenAs(choice, "unit") ?? this.unit;
    this.pick(choice);
    this.saved.fillings[keyOf(choice)] = fillingFor(choice, order);
  }
}
