// Setting a unit right by hand.
import { fieldControl } from "../game/fields.js";
import { fits, readValue } from "../game/values.js";
import { field, select } from "../shared/controls.js";
import { h, patch } from "../shared/dom.js";
import { askWithReason, asRuling } from "./reasoned.js";

/** @import { Page } from "../game/panels.js" */

/** @param {Page} page */
export async function amend(page) {
  /** @type {any[]} */
  let units = (await page.get("/amendable")).units;
  /** What the umpire has set, by unit and field. @type {Map<string, Record<string, any>>} */
  const typed = new Map();
  const names = units.map(({ unit, name }) => [unit, name]);
  const chosen = select(names, undefined, { name: "unit", onchange: draw });
  const [form, summary] = [h("div", { class: "amending" }), h("p", { class: "quiet", "aria-live": "polite" })];

  /** A number that can't be read is undefined. @returns {{ name: string, unit: string, changes: [any, unknown][] }[]} */
  function changed() {
    const each = units.map(({ name, unit, fields }) => {
      const values = fields.map((/** @type {any} */ form) => [form, readValue(form, typed.get(unit)?.[form.name])]);
      const isNew = (/** @type {[any, unknown]} */ [form, value]) =>
        JSON.stringify(value) !== JSON.stringify(readValue(form, undefined));
      return { name, unit, changes: values.filter(isNew) };
    });
    return each.filter(({ changes }) => changes.length > 0);
  }

  function draw() {
    const { unit, fields } = units.find((each) => each.unit === chosen.value) ?? units[0];
    const controls = fields.map((/** @type {any} */ each) => {
      const set = (/** @type {any} */ value) => {
        typed.set(unit, { ...typed.get(unit), [each.name]: value });
        draw();
      };
      const control = fieldControl(each, typed.get(unit)?.[each.name], set);
      return control && h("div", { "data-key": `${unit} ${each.name}` }, control);
    });
    patch(form, controls);
    const told = changed().map(({ name, changes }) => `${name} (${changes.map(([{ label }]) => label).join("; ")})`);
    patch(summary, told.length > 0 ? `To be amended: ${told.join(", ")}.` : "Nothing is changed yet.");
  }

  async function redraw() {
    units = (await page.get("/amendable")).units;
    draw();
  }

  function read() {
    const amendments = changed().map(({ name, unit, changes }) => {
      const [bad] = changes.find(([each, value]) => !fits(each, value)) ?? [];
      if (bad)
        throw new Error(`${name}: “${bad.label}” runs from ${bad.least / bad.scale} to ${bad.most / bad.scale}.`);
      return { unit, changes: Object.fromEntries(changes.map(([each, value]) => [each.name, value])) };
    });
    if (amendments.length === 0) throw new Error("Nothing is changed yet.");
    return { amendments };
  }

  draw();
  const content = [field("Unit", chosen), form, summary];
  return askWithReason(
    page,
    asRuling(page, { title: "Amend", label: "Amend", path: "/amendments", content, read, redraw }),
  );
}
