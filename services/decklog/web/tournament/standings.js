// The standings, with what decided each tie.
import { h } from "../shared/dom.js";
import { plural, signed } from "../shared/words.js";

/** @import { Placing, Scoring, Standings } from "./types.js" */
/** `order` compares two players exactly, where the figure that is shown is rounded.
 * @typedef {{ name: string, short: string, rule: string, figure: (row: Placing) => number, order?: (one: Placing, other: Placing) => number }} Merit */

/** @type {Record<string, Merit>} */
export const TIE_BREAKS = {
  opponents_average: {
    name: "Opponents’ average",
    short: "Avg",
    rule: "the mean of the points of the opponents met. A bye is no opponent.",
    figure: (row) => row.opponents_average,
    order: (one, other) => one.opponents_points * (other.played || 1) - other.opponents_points * (one.played || 1),
  },
  opponents_points: {
    name: "Opponents’ points",
    short: "Opp",
    rule: "the points of each opponent met, added up.",
    figure: (row) => row.opponents_points,
  },
  margin: {
    name: "Margin",
    short: "Mgn",
    rule: "victory points scored, less those conceded. A win never counts below 0, nor a loss above.",
    figure: (row) => row.margin,
  },
  scored: { name: "Scored", short: "Scd", rule: "victory points scored in all games.", figure: (row) => row.scored },
  wins: { name: "Wins", short: "Won", rule: "games won, without byes.", figure: (row) => row.won },
  head_to_head: {
    name: "Head to head",
    short: "H2H",
    rule: "wins over those who are level on points.",
    figure: (row) => row.head_to_head,
  },
};

/** @param {Scoring} scoring @returns {Merit} */
const points = ({ win, draw, loss, bye, bye_margin: margin }) => ({
  name: "Points",
  short: "Pts",
  rule: `${win} for a win, ${draw} for a draw, ${loss} for a loss and ${bye} for a bye${margin ? `, which adds ${margin} to the margin` : ""}.`,
  figure: (row) => row.points,
});

/** @param {Standings} standings */
const meritsOf = (standings) => [points(standings.scoring), ...standings.tie_breaks.map((name) => TIE_BREAKS[name])];

/** Returns the column that puts a player above the next, or -1. @param {Merit[]} merits @param {Placing} row @param {Placing} [next] */
const decider = (merits, row, next) =>
  next && !row.seed
    ? merits.findIndex(({ figure, order }) => (order ? order(row, next) : figure(row) - figure(next)))
    : -1;

/** @param {Merit[]} merits @param {Placing[]} rows @param {number} n @param {string | null} own */
function placing(merits, rows, n, own) {
  const [row, next] = [rows[n], rows[n + 1]];
  const decided = decider(merits, row, next);
  const shared = [rows[n - 1], next].some((other) => other?.rank === row.rank);
  const figures = merits.map((merit, column) => {
    const figure = merit.figure(row);
    const text = merit === TIE_BREAKS.margin && figure ? signed(figure) : merit.order ? figure.toFixed(2) : figure;
    const why = column > 0 && column === decided && `Above ${next.label} on ${merit.name.toLowerCase()}`;
    const marked = why && h("mark", { title: why }, text, h("span", { class: "unseen" }, `. ${why}`));
    return h("td", { class: column ? null : "points" }, marked || text);
  });
  const remarks = [
    row.seed && `seed ${row.seed}`,
    row.adjustment && `adjusted ${signed(row.adjustment)}`,
    row.withdrawn && "withdrew",
  ].filter(Boolean);
  const club = row.club && row.label === row.name && h("small", { class: "club" }, ` ${row.club}`);
  return h(
    "tr",
    { "data-key": row.player, class: row.player === own ? "own" : null },
    h("td", { class: "rank" }, row.rank, shared && "="),
    h("th", { scope: "row" }, row.label, club, remarks.length > 0 && h("small", {}, ` ${remarks.join(", ")}`)),
    h("td", { class: "record" }, `${row.won}–${row.drawn}–${row.lost}`, !!row.byes && h("small", {}, ` +${row.byes}B`)),
    figures,
  );
}

/** @param {Standings} standings @param {string | null} [own] the reader's player */
export function standingsTable(standings, own = null) {
  const [rows, merits] = [standings.standings, meritsOf(standings)];
  if (!rows.length) return h("p", { class: "empty" }, "Nobody has entered yet.");
  const heading = (/** @type {string} */ long, /** @type {string} */ short, /** @type {string} */ name) =>
    h("th", { scope: "col", class: name }, h("abbr", { title: long }, short));
  const headings = h(
    "tr",
    {},
    heading("Rank", "#", "rank"),
    h("th", { scope: "col" }, "Player"),
    heading("Won, drawn and lost; and byes", "W–D–L", "record"),
    merits.map(({ name, short }) => heading(name, short, "figure")),
  );
  const body = rows.map((_, n) => placing(merits, rows, n, own));
  const table = h("table", { class: "standings" }, h("thead", {}, headings), h("tbody", {}, body));
  return h("div", { class: "wide-table", tabindex: 0, role: "group", "aria-label": "Standings" }, table);
}

/** @param {Standings} standings */
export function tieBreaks(standings) {
  const { unfinished, under_appeal: appealed, bracket } = standings;
  const remarks = [
    "Players who are still level share a rank.",
    bracket && "The cut’s players come first, by how far they got and then by seed; its games add to no figure.",
    unfinished && `${plural(unfinished, "table has", "tables have")} no result yet.`,
    appealed && `${plural(appealed, "result is", "results are")} under appeal.`,
  ];
  const rules = meritsOf(standings).map(({ name, short, rule }) => h("li", {}, h("b", {}, short), ` ${name}: ${rule}`));
  return h(
    "div",
    { class: "tie-breaks" },
    h("ol", { "aria-label": "How players are ranked" }, rules),
    h(
      "p",
      {},
      h("mark", {}, "Marked"),
      " figures broke a tie with the player below. ",
      remarks.filter(Boolean).join(" "),
    ),
  );
}

/** As "1st of 5", or "joint 1st of 5". @param {Standings} standings @param {Placing} row */
export function placeInWords({ standings: rows }, { rank }) {
  const ending = { one: "st", two: "nd", few: "rd" }[
    /** @type {"one"} */ (new Intl.PluralRules("en", { type: "ordinal" }).select(rank))
  ];
  const joint = rows.filter((other) => other.rank === rank).length > 1 ? "joint " : "";
  return `${joint}${rank}${ending ?? "th"} of ${rows.length}`;
}
