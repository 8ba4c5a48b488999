// A control for each kind of field. Each is drawn from its value, and calls `set` with a new one.

import { icon } from "../plot/icons.js";
import { button, checkbox, field as labelled, select, tick } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { amountInWords, readValue, unitMark } from "./values.js";

/** @import { Field } from "./choices.js" */
/** @typedef {(value: any) => void} Setter */

/** @param {Field} field @param {any} left */
function numberText(field, left) {
  const value = readValue(field, left);
  return typeof left === "string" ? left : value === undefined ? "" : String(value / field.scale);
}

/** @param {Field} field @param {any} left @param {Setter} set @param {string} inputmode */
const numberBox = (field, left, set, inputmode) =>
  h("input", {
    name: field.name,
    value: numberText(field, left),
    inputmode,
    autocomplete: "off",
    oninput: (event) => set(event.currentTarget.value),
  });

/** @param {Field} field */
const withUnit = (field) => [field.label, unitMark(field).trim().replace("″", "inches")].filter(Boolean).join(", ");

/** @param {Field} field */
const bounds = (field) =>
  h("small", {}, `${field.least / field.scale} to ${amountInWords(field, field.most)}`.replace("-", "−"));

/** A slider, since a phone's number keys have no minus; and a box, for an exact figure.
 * @param {Field} field @param {any} left @param {Setter} set */
function whole(field, left, set) {
  if (field.measured) return labelled([field.label, " ", bounds(field)], numberBox(field, left, set, "decimal"));
  const [min, max, step] = [field.least, field.most, 1].map((number) => number / field.scale);
  const value = (readValue(field, left) ?? field.least) / field.scale;
  const oninput = (/** @type {any} */ event) => set(event.currentTarget.value);
  return h(
    "div",
    { class: "amount" },
    labelled(withUnit(field), h("input", { type: "range", min, max, step, value, oninput })),
    h("input", {
      type: "number",
      name: field.name,
      min,
      max,
      step,
      value: numberText(field, left),
      "aria-label": `${field.label}, typed`,
      oninput,
    }),
  );
}

/** @param {Field} field @param {(value: unknown) => boolean} isOn @param {(value: any) => void} press */
const chips = (field, isOn, press) =>
  h(
    "fieldset",
    { class: "bare options", name: field.name },
    h("legend", {}, field.label),
    h(
      "div",
      {},
      field.options.map(({ value, label }) =>
        button(label, () => press(value), { class: "chip", "aria-pressed": isOn(value) }),
      ),
    ),
  );

/** @param {Field} field @param {any} left @param {Setter} set */
function oneOf(field, left, set) {
  const value = readValue(field, left);
  if (field.options.length <= 8) return chips(field, (each) => each === value, set);
  const chosen = field.options.findIndex((option) => option.value === value);
  const pairs = field.options.map(({ label }, n) => [n, label]);
  const onchange = (/** @type {any} */ event) => set(field.options[event.currentTarget.value]?.value);
  return labelled(
    field.label,
    select(chosen < 0 ? [[-1, "Choose…"], ...pairs] : pairs, chosen, { name: field.name, onchange }),
  );
}

/** @param {Field} field @param {any} left what `set` was last given, or undefined @param {Setter} set */
export function fieldControl(field, left, set) {
  if (field.kind === "whole") return whole(field, left, set);
  if (field.kind === "one_of") return oneOf(field, left, set);
  const value = readValue(field, left);
  if (field.kind === "flag") {
    return tick(
      field.label,
      checkbox(value, { name: field.name, onchange: (event) => set(event.currentTarget.checked) }),
    );
  }
  const toggle = (/** @type {unknown} */ one) =>
    set(value.includes(one) ? value.filter((/** @type {unknown} */ each) => each !== one) : [...value, one]);
  return field.options.length > 0 && chips(field, (each) => value.includes(each), toggle);
}

/** A distance read off the tape has keys of its own, since a phone's keyboard would cover the rest of the order.
 * @param {Field} field @param {any} left @param {Setter} set */
export function tapeControl(field, left, set) {
  if (field.kind !== "whole" || !field.measured) return fieldControl(field, left, set);
  const text = numberText(field, left);
  const key = (/** @type {string} */ digit) => button(digit, () => set((text + digit).slice(0, 9)), { tabindex: -1 });
  return h(
    "div",
    { class: "tape" },
    labelled(withUnit(field), numberBox(field, left, set, "none")),
    [..."12345"].map(key),
    button(icon("erase"), () => set(text.slice(0, -1)), { tabindex: -1, "aria-label": "Erase" }),
    [..."67890."].map(key),
  );
}
