// A form as the player has filled it in, and the order that comes of it.
import { aims, entriesOf, fieldsAs, givenAs, steers, targetsIn, targetsOf, unitOf } from "./choices.js";
import { amountInWords, fits, readValue } from "./values.js";

/** @import { Choice, Field, FormEntry, Order, Value } from "./choices.js" */
/** @typedef {Record<string, any>} Values by a field's name */
/**
 * @typedef {object} Filling
 * @property {Values} values
 * @property {Record<string, Values | null>} entries by `entryKey`; null for one that the player has taken out
 * @property {Record<string, Values>} measurements by `sightKey`, so that each is held once for all the weapons
 */

// Every row of arcs is in this order, whichever weapon named each first.
const ARCS = ["fore", "starboard", "aft", "port"];

/** @returns {Filling} */
export const blank = () => ({ values: {}, entries: {}, measurements: {} });

/** @param {Field} list @param {FormEntry} entry */
export const entryKey = (list, entry) => `${list.name} ${JSON.stringify(entry.given)}`;

/** An entry's values, or null if it is not in the order.
 * @param {Choice} choice @param {Filling} filling @param {Field} list @param {FormEntry} entry @returns {Values | null} */
export const valuesOf = (choice, filling, list, entry) =>
  filling.entries[entryKey(list, entry)] ?? (alwaysIn(choice, list, entry) ? {} : null);

/** A unit with settings of its own, such as a speed, has them whether or not they are changed. And some lists must be
 * given whole. @param {Choice} choice @param {Field} list @param {FormEntry} entry */
export function alwaysIn(choice, list, entry) {
  const hasSettings = givenAs(choice, "unit", entry) && entry.fields.some(({ measured }) => !measured);
  return !targetsIn(choice, entry).length && Boolean(hasSettings || list.least >= list.entries.length);
}

/** A target is never assumed. @param {Choice} choice @param {Field} field @param {Values} values */
export function fieldValue(choice, field, values) {
  const left = values[field.name];
  if (choice.roles[field.name] !== "target") return readValue(field, left);
  return fits(field, left ?? null) ? (left ?? null) : undefined;
}

/** @param {Choice} choice @param {Choice | FormEntry} part @param {Values} values @returns {string | undefined} */
export const targetOf = (choice, part, values) =>
  givenAs(choice, "target", part) ??
  fieldsAs(choice, "target", part)
    .map((field) => fieldValue(choice, field, values))
    .find(Boolean);

/** @param {Choice} choice @param {FormEntry} entry @param {Values} values */
const sightKey = (choice, entry, values) => `${unitOf(choice, entry)} ${targetOf(choice, entry, values)}`;

/** One field that takes whatever any of the weapons would. @param {Field | undefined} wide @param {Field} field @returns {Field} */
function widened(wide, field) {
  if (field.kind === "whole")
    return {
      ...field,
      least: Math.min(field.least, wide?.least ?? Infinity),
      most: Math.max(field.most, wide?.most ?? 0),
    };
  if (field.kind !== "one_of") return field;
  const options = new Map([...(wide?.options ?? []), ...field.options].map((option) => [option.value, option]));
  const place = (/** @type {{ value: Value }} */ { value }) => ARCS.indexOf(String(value));
  return { ...field, options: [...options.values()].sort((a, b) => place(a) - place(b)), default: null };
}

/** What must be measured: once for each unit and target. @param {Choice} choice @param {Filling} filling */
export function sightsOf(choice, filling) {
  /** @type {Map<string, { key: string, unit?: string, target?: string, fields: Map<string, Field> }>} */
  const sights = new Map();
  for (const { list, entry } of entriesOf(choice)) {
    const values = valuesOf(choice, filling, list, entry);
    for (const field of values ? fieldsAs(choice, "measurement", entry) : []) {
      const key = sightKey(choice, entry, values ?? {});
      const sight = sights.get(key) ?? {
        key,
        unit: unitOf(choice, entry),
        target: targetOf(choice, entry, values ?? {}),
        fields: new Map(),
      };
      sights.set(key, sight);
      sight.fields.set(field.name, widened(sight.fields.get(field.name), field));
    }
  }
  return [...sights.values()];
}

/** The order so far. `wanting` says what it still lacks, and `idle` says which weapons don't bear as measured.
 * @param {Choice} choice @param {Filling} filling */
export function orderOf(choice, filling) {
  /** @type {string[]} */
  const wants = [];
  /** @type {string[]} */
  const idle = [];
  /** @param {Field} field @param {any} value */
  function checked(field, value) {
    const label = field.label.replace(/ \(.*\)$/, "");
    if (value === undefined)
      wants.push(
        choice.roles[field.name] === "target"
          ? "Tap a target."
          : `Still to give: ${label[0].toLowerCase()}${label.slice(1)}.`,
      );
    else if (!fits(field, value))
      wants.push(`${label} is from ${amountInWords(field, field.least)} to ${amountInWords(field, field.most)}.`);
    return value !== undefined && fits(field, value) ? value : (field.default ?? undefined);
  }

  /** @type {Map<string, Values>} */
  const measured = new Map();
  for (const { key, fields } of sightsOf(choice, filling)) {
    const read = (/** @type {Field} */ field) =>
      checked(field, readValue(field, filling.measurements[key]?.[field.name]));
    measured.set(key, Object.fromEntries([...fields.values()].map((field) => [field.name, read(field)])));
  }

  /** @param {Field} list @param {FormEntry} entry @returns {Order[]} */
  function itemOf(list, entry) {
    const values = valuesOf(choice, filling, list, entry);
    if (!values) return [];
    const sight = measured.get(sightKey(choice, entry, values)) ?? {};
    const unmet = fieldsAs(choice, "measurement", entry).find(
      (field) => sight[field.name] !== undefined && !fits(field, sight[field.name]),
    );
    if (unmet) {
      idle.push(`${entry.label} is out of ${unmet.kind === "whole" ? "range" : "arc"}.`);
      return [];
    }
    const read = (/** @type {Field} */ field) =>
      choice.roles[field.name] === "measurement"
        ? sight[field.name]
        : checked(field, fieldValue(choice, field, values));
    return [{ ...entry.given, ...Object.fromEntries(entry.fields.map((field) => [field.name, read(field)])) }];
  }

  /** @param {Field} list */
  function itemsOf(list) {
    const items = list.entries.flatMap((entry) => itemOf(list, entry));
    if (items.length > list.most) wants.push(`${list.label}: ${list.most} at most.`);
    if (items.length < list.least)
      wants.push(
        idle.length
          ? "No weapon bears as measured."
          : aims(choice)
            ? "Tap a target."
            : `${list.label}: ${list.least} at least.`,
      );
    return items;
  }

  /** @type {Order} */
  const order = { type: choice.type, ...choice.given };
  for (const field of choice.fields) {
    order[field.name] =
      field.kind === "entries" ? itemsOf(field) : checked(field, fieldValue(choice, field, filling.values));
  }
  return { order, wanting: wants[0] ?? null, idle };
}

/** Lays a unit's weapons on a target, or with null holds them all. Scarce ones are spared if any other bears.
 * @param {Choice} choice @param {Filling} filling @param {string | null} unit @param {Value} target */
export function aimAt(choice, filling, unit, target) {
  const bears = (/** @type {Choice | FormEntry} */ part) =>
    targetsIn(choice, part).some(({ value }) => value === target);
  const aimed = (/** @type {Choice | FormEntry} */ part) =>
    Object.fromEntries(fieldsAs(choice, "target", part).map(({ name }) => [name, bears(part) ? target : null]));
  Object.assign(filling.values, aimed(choice));
  for (const list of choice.fields.filter(({ kind }) => kind === "entries")) {
    const weapons = list.entries.filter((entry) => unitOf(choice, entry) === unit && targetsIn(choice, entry).length);
    const likely = weapons.filter((entry) =>
      targetsIn(choice, entry).some(({ value, unlikely }) => value === target && !unlikely),
    );
    const bearing = likely.length ? likely : weapons.filter(bears);
    const firing = (bearing.some(({ scarce }) => !scarce) ? bearing.filter(({ scarce }) => !scarce) : bearing).slice(
      0,
      list.most,
    );
    for (const entry of weapons) {
      const key = entryKey(list, entry);
      filling.entries[key] = firing.includes(entry) ? { ...filling.entries[key], ...aimed(entry) } : null;
    }
  }
}

/** What one unit's attack starts out aimed at: its only target, or else its last. A weapon that runs out is never
 * laid unasked. @param {Choice} choice @param {Value | undefined} last */
export function likelyTarget(choice, last) {
  const unit = givenAs(choice, "unit");
  if (!unit || steers(choice) || givenAs(choice, "target") || choice.roles.target !== "target") return null;
  const targets = targetsOf(choice, unit).map(({ value }) => value);
  const target = targets.length === 1 ? targets[0] : targets.find((value) => value === last);
  const bearing = entriesOf(choice).filter(({ entry }) =>
    targetsIn(choice, entry).some(({ value }) => value === target),
  );
  return target && !(bearing.length && bearing.every(({ entry }) => entry.scarce)) ? target : null;
}

/** The first target that a form is aimed at. @param {Choice} choice @param {Filling} filling */
export const firstTarget = (choice, filling) =>
  entriesOf(choice)
    .map(({ list, entry }) => {
      const values = valuesOf(choice, filling, list, entry);
      return values && targetOf(choice, entry, values);
    })
    .find(Boolean) ?? (steers(choice) ? undefined : targetOf(choice, choice, filling.values));

/** Whether a course could be set, and none has been. @param {Choice} choice @param {Filling} filling */
export const isUnsteered = (choice, { values, entries }) =>
  steers(choice) &&
  !Object.values(entries).some(Boolean) &&
  fieldsAs(choice, "course").every(({ name }) => values[name] === undefined);

/** Whether it is an attack that may be given with no weapon in it, and so far has none. @param {Choice} choice @param {Order | null} order */
export const isEmptyAttack = (choice, order) =>
  !steers(choice) &&
  choice.fields.some(({ kind }) => kind === "entries") &&
  (aims(choice) || Boolean(givenAs(choice, "unit"))) &&
  choice.fields.every(({ name }) => !order?.[name]?.length);

/** @param {any} value */
const isNothing = (value) => !value || value.length === 0;
/** @param {Order} written @param {Record<string, Value>} given */
const holds = (written, given) =>
  Object.entries(given).every(([name, value]) => written[name] === value || (!value && !written[name]));

/** An order leaves out a number that is 0, and an option that is none. @param {Field} field */
const leftOut = (field) =>
  field.kind === "whole" && fits(field, 0) ? 0 : field.kind === "one_of" && fits(field, null) ? null : undefined;

/** @param {Field[]} fields @param {Order} written */
const valuesIn = (fields, written) =>
  Object.fromEntries(
    fields.filter(({ kind }) => kind !== "entries").map((field) => [field.name, written[field.name] ?? leftOut(field)]),
  );

/** Whether that choice can be filled in to give the order. @param {Choice} choice @param {Order} order */
export const canGive = (choice, order) =>
  choice.type === order.type &&
  holds(order, choice.given) &&
  choice.fields.every(
    (field) => field.kind === "entries" || fits(field, order[field.name] ?? (field.kind === "whole" ? 0 : null)),
  ) &&
  Object.entries(order).every(
    ([name, value]) =>
      name === "type" || isNothing(value) || name in choice.given || choice.fields.some((field) => field.name === name),
  );

/** @param {Choice} choice @param {Order} order @returns {Filling} */
export function fillingFor(choice, order) {
  const entries = entriesOf(choice).map(({ list, entry }) => {
    const item = (order[list.name] ?? []).find((/** @type {Order} */ each) => holds(each, entry.given));
    return [entryKey(list, entry), item ? valuesIn(entry.fields, item) : null];
  });
  return { ...blank(), values: valuesIn(choice.fields, order), entries: Object.fromEntries(entries) };
}
