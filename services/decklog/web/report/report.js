// The battle report: strength turn by turn, luck in the game's terms, and who hurt whom.
import { table } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { percentChart } from "./chart.js";

const FIRST_PAIRS = 8;

/** @param {string} text */
const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {number} thousandths */
const tenths = (thousandths) => String(Math.round(thousandths / 100) / 10);

/** A bar of `value`, with a tick at `mark`. @param {number} value @param {number} most @param {number} [mark] */
function bar(value, most, mark) {
  const share = (/** @type {number} */ part) => `${(100 * part) / Math.max(most, 1)}%`;
  return h(
    "span",
    { class: "bar", "aria-hidden": true },
    h("span", { class: "filled", style: `width: ${share(value)}` }),
    mark !== undefined && h("span", { class: "par", style: `left: ${share(mark)}` }),
  );
}

/** Each side's strength, as a share of what it began with. @param {any[]} sides @param {string} measure */
function strengthChart(sides, measure) {
  const lines = sides.map(({ name, strength }) => ({
    name,
    shares: strength.map((/** @type {any} */ { left, full }) => (full ? Math.round((100 * left) / full) : null)),
    tell: (/** @type {number} */ at) => `${strength[at].left} of ${strength[at].full} ${measure}`,
  }));
  const turns = sides[0].strength.map((/** @type {any} */ { turn }) => turn);
  return percentChart("Strength left", turns, lines);
}

/** @param {any[]} sides */
function luck(sides) {
  const most = 1.05 * Math.max(...sides.flatMap((side) => [side.hits, side.expected_hits / 1000]));
  return sides.map((side, number) =>
    h(
      "div",
      { class: `luck side-${number}` },
      h("p", {}, h("b", {}, side.name), " ", side.luck),
      most > 0 && bar(side.hits, most, side.expected_hits / 1000),
    ),
  );
}

/** @param {any} report an answer of `GET /report` */
export function battleReport(report) {
  /** @type {{ sides: any[], units: any[], hurt: any[], notes: string[], measure: string, hits_called: string }} */
  const { sides, units, hurt, notes, measure, hits_called: called } = report;
  const byId = new Map(units.map((unit) => [unit.unit, unit]));
  const sideOf = (/** @type {string} */ id) => `side-${sides.findIndex(({ side }) => side === byId.get(id)?.side)}`;
  const named = (/** @type {string} */ id) => h("b", { class: `named ${sideOf(id)}` }, byId.get(id)?.name ?? id);
  const worst = Math.max(...hurt.map(({ damage }) => damage));
  const pairs = hurt
    .filter(({ hits, damage }) => hits || damage)
    .map(({ unit, target, hits, damage }) =>
      h(
        "li",
        { class: sideOf(unit) },
        h("span", {}, named(unit), " on ", named(target)),
        h("span", { class: "quiet" }, `${called}: ${hits}${called === "hits" ? `, damage: ${damage}` : ""}`),
        bar(damage, worst),
      ),
    );
  const unitRows = units.map((unit) => [
    named(unit.unit),
    unit.hits,
    tenths(unit.expected_hits),
    unit.damage,
    unit.full === null ? "unseen" : `${unit.left}/${unit.full}`,
  ]);
  const commandRows = report.commands.map((/** @type {any} */ each) => [
    each.name,
    each.orders,
    each.hits,
    tenths(each.expected_hits),
    each.damage,
  ]);
  const turnRows = sides[0].strength.map((/** @type {any} */ { turn }, /** @type {number} */ at) => [
    at ? turn : "Start",
    ...sides.map(({ strength }) => `${strength[at].left} of ${strength[at].full}`),
  ]);
  return h(
    "div",
    { class: "battle-report" },
    h(
      "section",
      {},
      h("h3", {}, `${capital(measure)} left after each turn`),
      strengthChart(sides, measure),
      h("details", {}, h("summary", {}, "As figures"), table(["Turn", ...sides.map(({ name }) => name)], turnRows)),
    ),
    h(
      "section",
      {},
      h("h3", {}, "Luck"),
      luck(sides),
      h("p", { class: "quiet" }, `The tick is the number of ${called} that the same attacks score on average.`),
      h("h3", {}, "Who hurt whom"),
      pairs.length ? h("ul", { class: "hurt" }, pairs.slice(0, FIRST_PAIRS)) : h("p", {}, "Nobody, so far."),
      pairs.length > FIRST_PAIRS &&
        h("details", {}, h("summary", {}, "The rest"), h("ul", { class: "hurt" }, pairs.slice(FIRST_PAIRS))),
    ),
    h(
      "section",
      {},
      h("h3", {}, "Unit by unit"),
      table(["Unit", capital(called), "Expected", "Damage", "Left"], unitRows),
      commandRows.length > 0 && [
        h("h3", {}, "Who commanded"),
        table(["Seat", "Orders", capital(called), "Expected", "Damage"], commandRows),
      ],
      notes.map((note) => h("p", { class: "quiet" }, note)),
    ),
  );
}
