// A JSON Schema in words.
import { table } from "../shared/controls.js";
import { h } from "../shared/dom.js";

/** @import { Child } from "../shared/dom.js" */
/** @typedef {Record<string, any>} Schema */

/** Paragraphs, with what is in backticks as code. @param {string} [text] */
export function prose(text = "") {
  const marked = (/** @type {string} */ words) =>
    words.split("`").map((part, n) => (n % 2 ? h("code", {}, part) : part));
  return text.split("\n\n").map((paragraph) => paragraph && h("p", {}, marked(paragraph)));
}

/** @param {Child[]} parts */
const either = (parts) => parts.map((part, n) => [n > 0 && " or ", part]);

/** @param {Schema} schema @returns {string | undefined} */
export const nameOf = (schema) => schema.$ref?.split("/").pop();

/** @param {Schema} schema @returns {Child} */
export function typeOf(schema) {
  if (schema.$ref) return h("a", { href: `#${nameOf(schema)}` }, nameOf(schema));
  const members = schema.anyOf ?? schema.oneOf;
  if (members) return either(members.map(typeOf));
  /** @type {unknown[] | undefined} */
  const values = schema.enum ?? (schema.const && [schema.const]);
  if (values) return either(values.map((value) => h("code", {}, JSON.stringify(value))));
  if (schema.items) return ["list of ", typeOf(schema.items)];
  if (typeof schema.additionalProperties === "object") return ["map to ", typeOf(schema.additionalProperties)];
  const bounded = schema.minimum !== undefined && schema.maximum < 1e9;
  return [
    schema.format === "binary" ? "a file" : (schema.type ?? "any"),
    bounded && `, ${schema.minimum} to ${schema.maximum}`,
  ];
}

/** @param {Schema} schema */
export function shape(schema) {
  if (!schema.properties) return h("p", {}, typeOf(schema));
  const rows = Object.entries(schema.properties).map(([name, property]) => [
    [h("code", {}, name), !schema.required?.includes(name) && h("small", {}, " optional")],
    typeOf(property),
    prose(property.description),
  ]);
  return table(["Field", "Type", "Meaning"], rows);
}
