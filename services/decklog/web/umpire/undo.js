// Taking play back, after a look at what it would strike.
import { card } from "../plot/cards.js";
import { field, problemNote, select } from "../shared/controls.js";
import { h, put } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { askWithReason, asRuling } from "./reasoned.js";
import { targetsFor } from "./targets.js";

/** @import { Page } from "../game/panels.js" */

const DICE = [
  ["keep", "Keep them: the same shot gets the same dice"],
  ["fresh", "Roll afresh"],
];

/** @param {string} verb @param {number} count @param {any[]} requests */
function listed(verb, count, requests) {
  const rolls = requests.flatMap((request) => request.rolls).length;
  const items = requests.map(({ text }) => h("li", {}, text));
  const summary = h("summary", {}, `${verb} ${plural(count, "step")}`, rolls > 0 && ` and ${plural(rolls, "roll")}`);
  return count > 0 && h("details", { open: count <= 3 }, summary, h("ul", {}, items));
}

/** @param {any} game @param {any} preview */
function outlookOf(game, preview) {
  const place = (/** @type {any} */ { at, heading }) =>
    at &&
    h(
      "p",
      { class: "quiet" },
      `${Math.round(at.x / 100) / 10} east, ${Math.round(at.y / 100) / 10} north, heading ${heading}°`,
    );
  const cell = (/** @type {any} */ piece) => h("div", {}, piece && [card(game, piece), place(piece)]);
  const changed = preview.units.filter((/** @type {any} */ unit) => unit.changed);
  const cards = changed.map((/** @type {any} */ unit) => [cell(unit.before), cell(unit.after)]);
  return [
    preview.warnings.map((/** @type {string} */ warning) => h("p", { class: "notice" }, warning)),
    listed("Strikes", preview.strikes, preview.struck),
    listed("Restores", preview.restores, preview.restored),
    changed.length === 0 && h("p", {}, "No unit changes."),
    changed.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, `Changes ${plural(changed.length, "unit")}`),
        h("div", { class: "before-after" }, h("b", {}, "Now"), h("b", {}, "After the undo"), cards),
      ),
  ];
}

/** @param {Page} page */
export function undo(page) {
  const targets = targetsFor(page.game, page.entries, page.at).map(({ query, label }) => [query, label]);
  const target = select(targets, undefined, { name: "target", onchange: look });
  const dice = select(DICE, "keep", { name: "dice" });
  const outlook = h("div", { class: "outlook", "aria-live": "polite" });
  /** @type {number | undefined} */
  let toSeq;

  async function look() {
    const asked = target.value;
    toSeq = undefined;
    const preview = await page.get(`/undo-preview?${asked}`).catch((error) => ({ error }));
    if (asked !== target.value) return;
    toSeq = preview.to_seq;
    put(outlook, preview.error ? problemNote(preview.error) : outlookOf(page.game, preview));
  }

  function read() {
    if (!toSeq) throw new Error("Wait for the preview, and read it first.");
    return { to_seq: toSeq, dice: dice.value };
  }

  look();
  const hint = h("p", { class: "quiet" }, "For any other moment, close this and move the plot to it.");
  const content = [field("Go back to", target), hint, outlook, field("The dice", dice)];
  return askWithReason(
    page,
    asRuling(page, { title: "Undo", label: "Undo", path: "/undo", content, read, redraw: look }),
  );
}
