// What the server's forms mean: whose they are, and what can be pointed at. Nothing here knows a ruleset.

/** @typedef {string | number | boolean | null} Value */
/** @typedef {"unit" | "target" | "course" | "measurement"} Role */
/** @typedef {{ value: Value, label: string, unlikely?: boolean }} Option */
/** @typedef {{ label: string, given: Record<string, Value>, fields: Field[], scarce?: boolean }} FormEntry */
/**
 * @typedef {object} Field the parts that its kind doesn't have are missing
 * @property {"whole" | "flag" | "one_of" | "several" | "entries"} kind
 * @property {string} name
 * @property {string} label
 * @property {number} least
 * @property {number} most
 * @property {number} scale
 * @property {string} unit
 * @property {any} default
 * @property {boolean} measured
 * @property {Option[]} options
 * @property {Record<string, Option[]>} [more]
 * @property {FormEntry[]} entries
 */
/** @typedef {{ type: string, label: string, given: Record<string, Value>, fields: Field[], roles: Record<string, Role> }} Choice */
/** @typedef {Record<string, any>} Order */
/** @typedef {{ seq: number, choices: Choice[], suggested: Order | null, suggested_choice: number | null, idle?: Order | null, hints?: Record<string, string>, phase: string | null }} Offer */

/** What finds a choice again in a later offer. @param {Choice} choice */
export const keyOf = ({ type, given, label }) => JSON.stringify([type, given, label]);

/** What a choice or one of its entries is given for a role. @param {Choice} choice @param {Role} role @param {{ given: Record<string, Value> }} [part] */
export const givenAs = (choice, role, part = choice) =>
  /** @type {string | undefined} */ (Object.entries(part.given).find(([name]) => choice.roles[name] === role)?.[1]);

/** @param {Choice} choice @param {Role} role @param {{ fields: Field[] }} [part] */
export const fieldsAs = (choice, role, part = choice) => part.fields.filter(({ name }) => choice.roles[name] === role);

/** @param {Choice} choice */
export const entriesOf = (choice) =>
  choice.fields.flatMap((list) => (list.kind === "entries" ? list.entries.map((entry) => ({ list, entry })) : []));

/** In a very large battle an entry lists only its likeliest options, and its list has the rest. @param {Choice} choice */
export function addUnlikelyOptions(choice) {
  for (const { list, entry } of entriesOf(choice)) {
    for (const { name, options } of entry.fields) {
      const unlisted =
        list.more?.[name]?.filter(({ value }) => options.every((option) => option.value !== value)) ?? [];
      for (const option of unlisted) options.push({ ...option, unlikely: true });
    }
  }
}

/** @param {Choice} choice @param {FormEntry} entry */
export const unitOf = (choice, entry) => givenAs(choice, "unit", entry) ?? givenAs(choice, "unit");

/** Whether its course can be set by pointing. @param {Choice} choice */
export const steers = (choice) =>
  Object.values(choice.roles).includes("course") && givenAs(choice, "course") === undefined;

/** @param {Choice} choice */
export const aims = (choice) => Object.values(choice.roles).includes("target");

/** The units that it gives orders to by pointing. @param {Choice} choice @returns {string[]} */
export function unitsOf(choice) {
  const own = givenAs(choice, "unit");
  if (own) return [own];
  const named =
    steers(choice) || aims(choice) ? entriesOf(choice).flatMap(({ entry }) => unitOf(choice, entry) ?? []) : [];
  return [...new Set(named)];
}

/** A unit's own choices, and then those that are for no unit. @param {Choice[]} choices @param {string | null} unit */
export const choicesFor = (choices, unit) => [
  ...choices.filter((choice) => unit !== null && unitsOf(choice).includes(unit)),
  ...choices.filter((choice) => !unitsOf(choice).length),
];

/** The targets of a choice itself, or of one of its entries.
 * @param {Choice} choice @param {Choice | FormEntry} part @returns {Option[]} */
export function targetsIn(choice, part) {
  const fixed = givenAs(choice, "target", part);
  if (fixed) return [{ value: fixed, label: fixed[0].toUpperCase() + fixed.slice(1) }];
  return fieldsAs(choice, "target", part).flatMap(({ options }) => options.filter(({ value }) => value !== null));
}

/** Everything that a unit can aim at with that choice, each once. @param {Choice} choice @param {string | null} unit */
export function targetsOf(choice, unit) {
  const parts = [choice, ...entriesOf(choice).flatMap(({ entry }) => (unitOf(choice, entry) === unit ? [entry] : []))];
  return [
    ...new Map(parts.flatMap((part) => targetsIn(choice, part)).map((option) => [option.value, option])).values(),
  ];
}

/** The choices that a tap on a target may switch to. One that calls its target something else, such as a victim to ram,
 * must be picked first. @param {Choice[]} choices @param {string | null} unit */
export const attacksFor = (choices, unit) =>
  choicesFor(choices, unit).filter((choice) => choice.roles.target === "target");

/** The choice that a unit starts from. One whose target is given waits for a tap on that target.
 * @param {Choice[]} choices @param {string | null} unit */
export function firstChoice(choices, unit) {
  const own = choicesFor(choices, unit);
  const move = own.find((choice) => steers(choice) && !aims(choice));
  return move ?? (own[0] && !givenAs(own[0], "target") ? own[0] : null);
}

/** What to call the choices of one type that differ only in their target. @param {Choice} choice */
export const kindLabel = ({ type }) => type[0].toUpperCase() + type.slice(1).replaceAll("_", " ");

/** A label without the unit's name or its small print, to fit on a chip. @param {Choice} choice @param {string} name */
export function shortLabel({ label }, name) {
  const forms = name ? [`${name}: `, ` with ${name}`, ` from ${name}`, ` on ${name}`, ` ${name}'s`, ` ${name}`] : [];
  const short = label.replace(forms.find((form) => label.includes(form)) ?? "", "").replace(/ \(.*\)$/, "");
  return short[0].toUpperCase() + short.slice(1);
}
