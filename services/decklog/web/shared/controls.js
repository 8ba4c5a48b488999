// Buttons, fields, forms and tables.
import { h, put } from "./dom.js";
import { report } from "./toast.js";

/** @import { Attributes, Child } from "./dom.js" */

/** A button whose action, if it fails, says why. @param {Child} label @param {(event: MouseEvent) => unknown} action
 * @param {Attributes} [attributes] */
export function button(label, action, attributes = {}) {
  const onclick = async (/** @type {MouseEvent} */ event) => {
    try {
      await action(event);
    } catch (error) {
      report(error);
    }
  };
  return h("button", { type: "button", ...attributes, onclick }, label);
}

/** @param {Child} label @param {Child} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** A checkbox or radio button with its words. @param {Child} label @param {Child} control */
export const tick = (label, control) => h("label", { class: "tick" }, control, h("span", {}, label));

/** @param {boolean} checked @param {Attributes} [attributes] */
export const checkbox = (checked, attributes = {}) => h("input", { type: "checkbox", checked, ...attributes });

/** @param {(readonly [string | number, string] | (string | number)[])[]} pairs values and labels
 * @param {unknown} [chosen] @param {Attributes} [attributes] */
export function select(pairs, chosen, attributes = {}) {
  const options = pairs.map(([value, label]) =>
    h("option", { value: String(value), selected: value === chosen }, label),
  );
  return h("select", attributes, options);
}

/** An error, or each of its `problems`. @param {any} error */
export function problemNote(error) {
  /** @type {string[]} */
  const problems = error.problems ?? [];
  const items = problems.map((problem) => h("li", {}, problem));
  return h("div", { class: "problem", role: "alert" }, items.length > 1 ? h("ul", {}, items) : error.message);
}

/** A form that can't be sent twice at once, and shows a refusal beside its button. Make it once: it is not for `patch`.
 * @param {string} label @param {Child} children @param {() => unknown} send */
export function form(label, children, send) {
  const trouble = h("div");
  const submit = h("button", { class: "primary" }, label);
  let busy = false;
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    submit.setAttribute("aria-disabled", "true");
    put(trouble);
    try {
      await send();
    } catch (error) {
      if (/** @type {Error} */ (error).name !== "AbortError") put(trouble, problemNote(error));
    }
    busy = false;
    submit.removeAttribute("aria-disabled");
  };
  return h("form", { onsubmit }, children, trouble, submit);
}

/** @param {Child[]} headings @param {Child[][]} rows */
export function table(headings, rows) {
  const heads = headings.map((heading) => h("th", { scope: "col" }, heading));
  const cells = (/** @type {Child[]} */ row) => row.map((cell) => h("td", {}, cell));
  const body = rows.map((row) => h("tr", {}, cells(row)));
  return h(
    "div",
    { class: "scrolls", tabindex: 0 },
    h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, body)),
  );
}
