// The standings, with what decided each tie.
import { h } from "../shared/dom.js";
import { plural, signed } from "../shared/words.js";

/** @import { Placing, Standings } from "./types.js" */

/** @type {["points" | "opponents_points" | "margin" | "scored", string, string][]} */
const MERITS = [
  ["points", "Points", "Pts"],
  ["opponents_points", "Opponents’ points", "Opp"],
  ["margin", "Margin", "Mgn"],
  ["scored", "Scored", "Scd"],
];

/** @param {Placing} row */
const nameOf = (row) => row.name ?? row.player;

/** The tie-break that puts a player above the next, if points did not. @param {Placing} row @param {Placing} [next] */
function decider(row, next) {
  const found = next ? MERITS.findIndex(([key]) => row[key] !== next[key]) : -1;
  return next && found > 0 ? { found, why: `Above ${nameOf(next)} on ${MERITS[found][1].toLowerCase()}` } : null;
}

/** @param {Placing[]} rows @param {number} n @param {string | null} own */
function placing(rows, n, own) {
  const row = rows[n];
  const tie = decider(row, rows[n + 1]);
  const shared = [rows[n - 1], rows[n + 1]].some((other) => other?.rank === row.rank);
  const figures = MERITS.map(([key], column) => {
    const text = key === "margin" && row.margin ? signed(row.margin) : row[key];
    const marked =
      tie?.found === column && h("mark", { title: tie.why }, text, h("span", { class: "unseen" }, `. ${tie.why}`));
    return h("td", { class: key }, marked || text);
  });
  return h(
    "tr",
    { "data-key": row.player, class: row.player === own ? "own" : null },
    h("td", { class: "rank" }, row.rank, shared && "="),
    h(
      "th",
      { scope: "row" },
      nameOf(row),
      row.withdrawn ? h("small", {}, " withdrew") : row.club && h("small", { class: "club" }, ` ${row.club}`),
    ),
    h("td", { class: "record" }, `${row.won}–${row.drawn}–${row.lost}`, !!row.byes && h("small", {}, ` +${row.byes}B`)),
    figures,
  );
}

/** @param {Standings} standings @param {string | null} [own] the reader's player */
export function standingsTable({ standings: rows }, own = null) {
  if (!rows.length) return h("p", { class: "empty" }, "Nobody has entered yet.");
  const heading = (/** @type {string} */ long, /** @type {string} */ short, /** @type {string} */ name) =>
    h("th", { scope: "col", class: name }, h("abbr", { title: long }, short));
  return h(
    "table",
    { class: "standings" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        heading("Rank", "#", "rank"),
        h("th", { scope: "col" }, "Player"),
        heading("Won, drawn and lost; and byes", "W–D–L", "record"),
        MERITS.map(([key, long, short]) => heading(long, short, key)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map((_, n) => placing(rows, n, own)),
    ),
  );
}

/** @param {Standings} standings */
export function tieBreaks({ tie_breaks: rules, unfinished, under_appeal: appealed }) {
  const pending = [
    unfinished > 0 && `${plural(unfinished, "table has", "tables have")} no result yet.`,
    appealed > 0 && `${plural(appealed, "result is", "results are")} under appeal.`,
  ];
  return h(
    "div",
    { class: "tie-breaks" },
    h(
      "ol",
      { "aria-label": "How players are ranked" },
      rules.map((rule, n) => h("li", {}, h("b", {}, MERITS[n][2]), " ", rule)),
    ),
    h(
      "p",
      {},
      h("mark", {}, "Marked"),
      " figures broke a tie with the player below. ",
      pending.filter(Boolean).join(" "),
    ),
  );
}
