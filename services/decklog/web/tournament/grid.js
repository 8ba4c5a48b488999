// A league's results, as a grid of every player against every other.
import { h } from "../shared/dom.js";

/** @import { Outcome, Placing } from "./types.js" */
/** @typedef {{ table: number, players: Record<string, string>, result: Outcome | null, turn?: number | null, overdue?: unknown }} Fixture */

/** Returns a cell's class, its mark and its words, from one player's side. @param {Fixture} fixture @param {string} player @param {string} opponent */
function cellOf({ result, turn, overdue }, player, opponent) {
  if (!result) return overdue ? ["overdue", "!", "overdue"] : turn ? ["", "…", "being played"] : ["", "·", "not begun"];
  const scores = [player, opponent].map((each) => result.scores[each]);
  const told = scores.some(Boolean) ? ` ${scores.join("–")}` : "";
  if (result.winner === player) return ["won", "W", `won${told}`];
  return result.winner || result.both_lose ? ["lost", "L", `lost${told}`] : ["drawn", "D", `drew${told}`];
}

/** @template {Fixture} F @param {Placing[]} rows in the order to show @param {F[]} fixtures
 * @param {{ own?: string | null, open?: (fixture: F) => unknown }} [how] `open` makes each cell a button */
export function leagueGrid(rows, fixtures, { own, open } = {}) {
  const keyOf = (/** @type {string[]} */ players) => [...players].sort().join();
  const found = new Map(fixtures.map((fixture) => [keyOf(Object.values(fixture.players)), fixture]));
  const seated = new Set(fixtures.flatMap(({ players }) => Object.values(players)));
  const players = rows.filter(({ player }) => seated.has(player));
  /** @param {Placing} row @param {Placing} other */
  function cell(row, other) {
    const fixture = row !== other && found.get(keyOf([row.player, other.player]));
    if (!fixture) return h("td", { class: "none" });
    const [mood, mark, words] = cellOf(fixture, row.player, other.player);
    const title = `${row.label} v ${other.label}: ${words}`;
    const scores = words.includes("–") && h("small", {}, words.split(" ")[1]);
    const content = open
      ? h("button", { type: "button", "aria-label": title, onclick: () => open(fixture) }, mark, scores)
      : [h("span", { "aria-hidden": true }, mark, scores), h("span", { class: "unseen" }, words)];
    return h("td", { class: mood, title }, content);
  }
  const headings = players.map(({ label }, n) => h("th", { scope: "col" }, h("abbr", { title: label }, n + 1)));
  const body = players.map((row, n) =>
    h(
      "tr",
      { "data-key": row.player, class: row.player === own ? "own" : null },
      h("th", { scope: "row" }, h("small", {}, `${n + 1} `), row.label),
      players.map((other) => cell(row, other)),
    ),
  );
  const head = h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Player"), headings));
  const table = h("table", { class: "grid" }, head, h("tbody", {}, body));
  return h("div", { class: "wide-table", tabindex: 0, role: "group", "aria-label": "Results" }, table);
}
