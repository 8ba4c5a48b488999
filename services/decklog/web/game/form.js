// The controls of the order in hand. What can be pointed at on the plot stays folded away until it is asked for.
import { button, checkbox, select, tick } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { entriesOf, givenAs, steers, targetsIn, targetsOf, unitOf } from "./choices.js";
import { fieldControl, tapeControl } from "./fields.js";
import { aimAt, alwaysIn, entryKey, sightsOf, targetOf, valuesOf } from "./filling.js";

/** @import { Choice, Field, FormEntry } from "./choices.js" */
/** @import { Filling, Values } from "./filling.js" */
/**
 * @typedef {object} Form
 * @property {Choice} choice
 * @property {Filling} filling
 * @property {string | null} unit
 * @property {boolean} expanded
 * @property {(unit: string) => string} nameOf
 * @property {(change: () => void) => void} edit
 * @property {(target: string) => void} aim
 */

/** @param {Form} form @param {Field} field */
const isShown = ({ choice, expanded }, { name }) =>
  !choice.roles[name] || choice.roles[name] === "unit" || (expanded && choice.roles[name] === "course");

/** The same taps as on the plot, for a keyboard or a crowd. A second tap holds fire.
 * @param {Form} form @param {Choice[]} choices the unit's, some of which may differ only in their target */
export function drawTargets({ choice, filling, unit, nameOf, edit, aim }, choices) {
  const alike = choices.filter(({ type, given }) => type === choice.type && given.target);
  const targets = choice.given.target
    ? alike.map(({ given }) => ({ value: given.target, label: nameOf(String(given.target)) }))
    : givenAs(choice, "target")
      ? []
      : targetsOf(choice, unit);
  const aimed = entriesOf(choice).map(({ list, entry }) => {
    const values = unitOf(choice, entry) === unit && valuesOf(choice, filling, list, entry);
    return values && targetOf(choice, entry, values);
  });
  const chips = targets.map(({ value, label }) => {
    const on = [targetOf(choice, choice, filling.values), ...aimed].includes(String(value));
    const press = () => (on ? edit(() => aimAt(choice, filling, unit, null)) : aim(String(value)));
    return button(label, press, { class: "chip", "aria-pressed": on });
  });
  return (
    chips.length > 0 &&
    h(
      "div",
      { class: "chips targets", role: "group", "aria-label": "Target" },
      h("span", { class: "quiet" }, "Target"),
      chips,
    )
  );
}

/** @param {Form} form */
function drawSights({ choice, filling, nameOf, edit }) {
  const sights = sightsOf(choice, filling);
  return sights.map(({ key, unit, target, fields }) => {
    const set = (/** @type {Field} */ field) => (/** @type {any} */ value) =>
      edit(() => {
        filling.measurements[key] = { ...filling.measurements[key], [field.name]: value };
      });
    return h(
      "fieldset",
      { class: "bare sight", "data-key": key },
      h(
        "legend",
        { class: sights.length > 1 ? null : "unseen" },
        `From ${nameOf(unit ?? "")} to ${nameOf(target ?? "")}`,
      ),
      [...fields.values()].map((field) => tapeControl(field, filling.measurements[key]?.[field.name], set(field))),
    );
  });
}

/** @param {Form} form @param {Field} list @param {FormEntry} entry */
function drawEntry(form, list, entry) {
  const { choice, filling, edit } = form;
  const [key, values] = [entryKey(list, entry), valuesOf(choice, filling, list, entry)];
  const set = (/** @type {Values | null} */ next) =>
    edit(() => {
      filling.entries[key] = next;
    });
  const inner = values ? entry.fields.filter((field) => isShown(form, field)) : [];
  const controls = inner.map((field) =>
    fieldControl(field, values?.[field.name], (value) => set({ ...values, [field.name]: value })),
  );
  if (alwaysIn(choice, list, entry))
    return (
      (inner.length > 0 || form.expanded) &&
      h(
        "div",
        { class: "entry", "data-key": key },
        (form.expanded || unitOf(choice, entry) !== form.unit) && h("b", {}, entry.label),
        controls,
      )
    );

  const [targets, aimed] = [targetsIn(choice, entry), entry.fields.find(({ name }) => choice.roles[name] === "target")];
  const chosen = targets.findIndex(({ value }) => values && value === targetOf(choice, entry, values));
  const retarget = (/** @type {any} */ event) => {
    const target = targets[event.currentTarget.value];
    set(target && aimed ? { ...values, [aimed.name]: target.value } : null);
  };
  const head = aimed
    ? h(
        "label",
        { class: "weapon" },
        h("span", {}, entry.label),
        select([[-1, "Hold fire"], ...targets.map(({ label }, n) => [n, label])], chosen, { onchange: retarget }),
      )
    : tick(
        entry.label,
        checkbox(Boolean(values), { onchange: (event) => set(event.currentTarget.checked ? {} : null) }),
      );
  return h("div", { class: "entry", "data-key": key }, head, controls);
}

/** @param {Form} form @param {Field} list */
function drawList(form, list) {
  const { choice, filling, unit, expanded } = form;
  if (!isShown(form, list)) return null;
  const pointed = steers(choice) || list.entries.some((entry) => targetsIn(choice, entry).length);
  const shown = list.entries.filter((entry) => {
    if (pointed && unitOf(choice, entry) !== unit) return expanded && steers(choice);
    // A weapon is folded away, unless it is firing and has settings of its own.
    const hasSettings = valuesOf(choice, filling, list, entry) && entry.fields.some((field) => isShown(form, field));
    return expanded || !targetsIn(choice, entry).length || hasSettings;
  });
  const rows = shown.map((entry) => drawEntry(form, list, entry)).filter(Boolean);
  return (
    rows.length > 0 &&
    h(
      "fieldset",
      { class: "bare entries", "data-key": list.name },
      h("legend", { class: steers(choice) && !expanded ? "unseen" : null }, list.label),
      rows,
    )
  );
}

/** @param {Form} form */
export function drawForm(form) {
  const { choice, filling, edit } = form;
  const own = choice.fields.map((field) => {
    if (field.kind === "entries") return drawList(form, field);
    const set = (/** @type {any} */ value) =>
      edit(() => {
        filling.values[field.name] = value;
      });
    return (
      isShown(form, field) && h("div", { "data-key": field.name }, tapeControl(field, filling.values[field.name], set))
    );
  });
  return [drawSights(form), own];
}

/** What the button that unfolds the form is called, or null if nothing is folded away. @param {Choice} choice */
export const foldedPart = (choice) =>
  steers(choice)
    ? "Numbers"
    : entriesOf(choice).some(({ entry }) => targetsIn(choice, entry).length)
      ? "Split fire"
      : null;
