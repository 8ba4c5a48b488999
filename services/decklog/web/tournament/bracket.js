// A cut, drawn as a bracket.
import { h } from "../shared/dom.js";

/** @import { BracketRound, BracketTable, Standings } from "./types.js" */

/** @param {number} players how many are left */
export const stageName = (players) =>
  players <= 2 ? "Final" : players <= 4 ? "Semi-finals" : players <= 8 ? "Quarter-finals" : `Last ${players}`;

/** @param {BracketRound} round @returns {BracketTable[]} */
const matchesOf = ({ tables, through }) => [
  ...through.map((player) => ({ players: [player], finished: true, scores: [0], goes_on: player })),
  ...tables,
];

/** Seeds are paired afresh each round, so a round's matches are put in the order of those that they lead to.
 * @param {BracketRound[]} rounds */
function columnsOf(rounds) {
  const columns = rounds.map(matchesOf);
  for (let n = columns.length - 2; n >= 0; n--) {
    const next = columns[n + 1].flatMap(({ players }) => players);
    const place = (/** @type {BracketTable} */ { players }) =>
      Math.min(...players.map((player) => (next.includes(player) ? next.indexOf(player) : next.length)));
    columns[n].sort((one, other) => place(one) - place(other));
  }
  return columns;
}

/** @param {Standings} standings @param {string | null} [own] the reader's player */
export function bracketOf({ standings: rows, bracket }, own = null) {
  if (!bracket) return null;
  const labels = new Map(rows.map(({ player, label }) => [player, label]));
  /** @param {BracketTable} match @param {number} n */
  function line({ players, finished, scores, goes_on: winner }, n) {
    const player = players[n];
    if (!player) return h("div", { class: "out" }, h("small", {}), players.length ? "No opponent" : "To be decided");
    return h(
      "div",
      { class: `${player === winner ? "on" : finished ? "out" : ""}${player === own ? " own" : ""}` },
      h("small", { title: "Seed" }, (bracket?.seeds.indexOf(player) ?? 0) + 1),
      h("span", {}, labels.get(player), player === winner && h("span", { class: "unseen" }, " went through")),
      scores.some(Boolean) && h("i", {}, scores[n]),
    );
  }
  const columns = columnsOf(bracket.rounds);
  const unknown = { players: [], finished: false, scores: [], goes_on: null };
  for (let left = columns[columns.length - 1].length; !bracket.decided && left > 1; left = Math.ceil(left / 2))
    columns.push(Array(Math.ceil(left / 2)).fill(unknown));
  const column = (/** @type {BracketTable[]} */ matches) =>
    h(
      "section",
      {},
      h("h3", {}, stageName(2 * matches.length)),
      h(
        "ol",
        {},
        matches.map((match) => h("li", {}, h("div", { class: "match" }, line(match, 0), line(match, 1)))),
      ),
    );
  const winner = bracket.decided && columns[columns.length - 1].find((match) => match.goes_on)?.goes_on;
  return [
    winner && h("p", { class: "champion" }, h("b", {}, labels.get(winner)), " won the cut."),
    h("div", { class: "bracket", tabindex: 0, role: "group", "aria-label": "The cut" }, columns.map(column)),
  ];
}
