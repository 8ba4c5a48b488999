// A field's value: as the player left it, and as an order takes it.

/** @import { Field } from "./choices.js" */

/** @type {Record<string, string>} */
const MARKS = { inch: "″", degree: "°", degrees: "°", "°": "°", "%": "%", knots: " kn", yard: " yd", yards: " yd" };

/** @param {Field} field */
export const unitMark = ({ unit }) => MARKS[unit] ?? (unit ? ` ${unit}` : "");

/** @param {Field} field @param {number} value */
export const amountInWords = (field, value) =>
  `${Math.round((10 * value) / field.scale) / 10}${unitMark(field)}`.replace("-", "−");

/** @param {Field} field @param {unknown} value */
export function fits(field, value) {
  if (field.kind === "whole") return typeof value === "number" && value >= field.least && value <= field.most;
  return field.kind !== "one_of" || field.options.some((option) => option.value === value);
}

/** A number is kept as the text that was typed, so that "12." survives a redraw. @param {Field} field @param {string} text */
function typedNumber(field, text) {
  const plain = text.trim().replace(",", ".").replace("−", "-");
  const value = /^[-+]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) * field.scale : Number.NaN;
  return Math.abs(value - Math.round(value)) < 1e-6 ? Math.round(value) : undefined;
}

/** The value for an order, which may still be out of bounds; undefined while the player has yet to give one.
 * @param {Field} field @param {any} left what its control last set, or undefined */
export function readValue(field, left) {
  const offered = (/** @type {unknown} */ value) => fits({ ...field, kind: "one_of" }, value);
  switch (field.kind) {
    case "whole":
      if (typeof left === "string") return typedNumber(field, left);
      return left ?? field.default ?? (field.measured ? undefined : Math.min(field.most, Math.max(0, field.least)));
    case "one_of":
      if (left !== undefined && offered(left)) return left;
      if (offered(field.default)) return field.default;
      return field.options.length === 1 ? field.options[0].value : undefined;
    case "several":
      return (left ?? field.default).filter(offered);
    default:
      return left ?? field.default;
  }
}
