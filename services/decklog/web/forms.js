// Controls for the API's fields. Each gives a node, and a function that reads its value.
import { checkbox, field, h, select, tick } from "./dom.js";

const PLURALS = { inch: "inches", yard: "yards", degree: "degrees", "°": "degrees" };
const labelOf = (spec) => [spec.label, spec.unit && `, ${PLURALS[spec.unit] ?? spec.unit}`, spec.measured && h("em", {}, " from the table")];
const holds = (whole, part) => Object.entries(part).every(([key, value]) => (whole[key] ?? null) === value);

const CONTROLS = {
  whole(spec, start) {
    const value = start ?? spec.default ?? (spec.measured ? null : Math.min(spec.most, Math.max(0, spec.least)));
    const [min, max, step] = [spec.least, spec.most, 1].map((number) => number / spec.scale);
    const input = h("input", { type: "number", name: spec.name, required: true, min, max, step, value: value === null ? null : value / spec.scale });
    input.toggleAttribute("data-measured", spec.measured);
    return { node: field([labelOf(spec), " ", h("small", {}, `${min} to ${max}`)], input), read: () => Math.round(input.value * spec.scale) };
  },
  flag(spec, start) {
    const input = checkbox(start ?? spec.default, { name: spec.name });
    return { node: tick(labelOf(spec), input), read: () => input.checked };
  },
  one_of(spec, start) {
    const place = (value) => spec.options.findIndex((option) => option.value === value);
    const chosen = place(start) < 0 ? place(spec.default) : place(start);
    const pairs = spec.options.map((option, n) => [n, option.label]);
    const unmeasured = spec.measured && chosen < 0 && pairs.length > 1 ? [["", "Choose…"]] : [];
    const input = select([...unmeasured, ...pairs], chosen, { name: spec.name, required: true, "data-measured": spec.measured });
    return { node: field(labelOf(spec), input), read: () => spec.options[input.value]?.value };
  },
  several(spec, start) {
    const inputs = spec.options.map((option) => checkbox((start ?? spec.default).includes(option.value)));
    return {
      node: inputs.length > 0 && h("fieldset", {}, h("legend", {}, labelOf(spec)), spec.options.map((option, n) => tick(option.label, inputs[n]))),
      read: () => spec.options.filter((_, n) => inputs[n].checked).map((option) => option.value),
    };
  },
  entries(spec, start) {
    const all = spec.least >= spec.entries.length;
    const rows = spec.entries.map((entry, n) => {
      const begun = start?.find((item) => holds(item, entry.given));
      const inner = controlsFor(entry.fields, begun);
      // A disabled fieldset is left out of the browser's own checks.
      const body = h("fieldset", { class: "bare" }, inner.node);
      const used = checkbox(all || (start ? !!begun : n < spec.least), { onchange: () => sync() });
      const sync = () => (body.disabled = body.hidden = !used.checked);
      sync();
      return {
        node: h("div", { class: "entry" }, all ? h("b", {}, entry.label) : tick(entry.label, used), body),
        read: () => (used.checked ? [{ ...entry.given, ...inner.read() }] : []),
      };
    });
    // One measurement usually serves every weapon that has the same target.
    function share({ target: typed }) {
      const aim = (control) => control.closest(".entry").querySelector("[name=target]")?.selectedOptions[0].text;
      if (!typed.hasAttribute("data-measured") || typed.type !== "number" || !aim(typed)) return;
      for (const other of typed.form.querySelectorAll(".entry input[data-measured]")) {
        if (other.name === typed.name && !other.value && aim(other) === aim(typed)) other.value = typed.value;
      }
    }
    return {
      node: rows.length > 0 && h("fieldset", { onchange: share }, h("legend", {}, spec.label), rows.map((row) => row.node)),
      read: () => rows.flatMap((row) => row.read()),
    };
  },
};

// What an order leaves out.
const NOTHING = { whole: 0, flag: false, one_of: null, several: [], entries: [] };

/** A suggestion's measurements are made up, so they never fill a control. */
export function controlsFor(fields, start) {
  const controls = fields.map((spec) => [spec.name, CONTROLS[spec.kind](spec, spec.measured || !start ? undefined : (start[spec.name] ?? NOTHING[spec.kind]))]);
  return {
    node: h("div", { class: "fields" }, controls.map(([, control]) => control.node)),
    read: () => Object.fromEntries(controls.map(([name, control]) => [name, control.read()])),
  };
}

export const reasonBox = (required = true) => h("textarea", { name: "reason", required, maxlength: 2000, rows: 2 });

export const turnPicker = (game) =>
  select(Array.from({ length: game.turn || 1 }, (_, n) => [game.turn - n, `Turn ${game.turn - n}`]), game.turn, { name: "turn" });
