// A rule's figures, grids and charts, with what house rules have changed.
import { h } from "../shared/dom.js";

/** @typedef {{ cells: string[], changed: boolean, usual: string[] | null }} Row */
/** @typedef {{ kind: string, title: string, keys: string[], headings: string[], rows: Row[], replaces: string[][] | null }} Exhibit */

/** @param {Row} row */
function drawRow({ cells, changed, usual }) {
  const cell = (/** @type {string} */ text, /** @type {number} */ n) =>
    h(
      n ? "td" : "th",
      { scope: n ? null : "row" },
      usual && usual[n] !== text ? [h("b", {}, text), h("small", {}, ` usually ${usual[n]}`)] : text,
      changed && n === 0 && h("span", { class: "unseen" }, " (house rule)"),
    );
  return h("tr", { class: changed && "changed" }, cells.map(cell));
}

/** @param {Exhibit} exhibit @param {string} label @param {Row[]} rows @param {boolean} [headed] */
const drawTable = ({ kind, headings }, label, rows, headed = kind !== "figures") =>
  h(
    "div",
    {
      class: "scrolls",
      tabindex: kind === "grid" && 0,
      role: kind === "grid" && "group",
      "aria-label": kind === "grid" ? label : null,
    },
    h(
      "table",
      { class: kind },
      headed &&
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            headings.map((heading) => h(heading ? "th" : "td", {}, heading)),
          ),
        ),
      h("tbody", {}, rows.map(drawRow)),
    ),
  );

/** One that an earlier rule has shown is folded, unless it is changed. @param {Exhibit} exhibit @param {boolean} repeated */
export function drawExhibit(exhibit, repeated) {
  const { kind, title, keys, rows, replaces } = exhibit;
  if (kind === "figures") return drawTable(exhibit, title, rows);
  const usualRows = replaces?.map((cells) => ({ cells, changed: false, usual: null }));
  return h(
    "details",
    { class: "exhibit", open: !repeated || Boolean(replaces) || rows.some(({ changed }) => changed) },
    h("summary", {}, title, " ", h("code", {}, keys[0])),
    drawTable(exhibit, title, rows),
    usualRows?.length
      ? h("details", {}, h("summary", {}, "What it replaces"), drawTable(exhibit, title, usualRows, kind === "grid"))
      : null,
  );
}
