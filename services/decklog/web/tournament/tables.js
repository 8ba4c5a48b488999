// A table's two players and its result, and the form that gives one.
import { field, tick } from "../shared/controls.js";
import { h } from "../shared/dom.js";

/** @import { Outcome, Player, Round, Table, Tournament } from "./types.js" */
/** @typedef {Map<string, Player>} Roll */

/** @param {Tournament} tournament @returns {Roll} */
export const rollOf = (tournament) => new Map(tournament.players.map((player) => [player.id, player]));

/** @param {Roll} roll @param {string} player */
export const nameIn = (roll, player) => roll.get(player)?.name ?? "Somebody";

/** In the order of the sides. @param {Round} round @param {Table} table */
export const playersAt = (round, table) => round.sides.map((side) => table.players[side.id]);

/** As "Player A won, 18–7". @param {Roll} roll @param {string[]} players @param {Outcome} outcome */
export function inWords(roll, players, { winner, scores }) {
  const figures = (winner === players[1] ? [...players].reverse() : players).map((player) => scores[player]);
  return `${winner ? `${nameIn(roll, winner)} won` : "A draw"}${figures.some(Boolean) ? `, ${figures.join("–")}` : ""}`;
}

/** The two players, each over his side's name, with the score between. @param {Roll} roll @param {Round} round @param {Table} table */
export function meeting(roll, round, table) {
  const [players, { result }] = [playersAt(round, table), table];
  const seat = (/** @type {number} */ n) =>
    h(
      "div",
      { class: `seat side-${n}${result?.winner === players[n] ? " won" : result?.winner ? " lost" : ""}` },
      h("b", {}, nameIn(roll, players[n])),
      result?.winner === players[n] && h("span", { class: "unseen" }, " won"),
      h("small", {}, round.sides[n].name),
    );
  const figures = result && players.map((player) => result.scores[player]);
  const verdict = result?.winner ? (result.winner === players[0] ? "W–L" : "L–W") : "Draw";
  const between = figures ? (figures.some(Boolean) ? figures.join("–") : verdict) : "v";
  return h("div", { class: "meeting" }, seat(0), h("span", { class: figures ? "score" : "versus" }, between), seat(1));
}

/** @param {Roll} roll @param {string[]} players @param {Outcome | null} [before] */
export function outcomeFields(roll, players, before) {
  const winners = [...players, null].map((player) =>
    h("input", { type: "radio", name: "winner", required: true, checked: !!before && before.winner === player }),
  );
  const scores = players.map((player) =>
    h("input", { type: "number", step: 1, min: -1e9, max: 1e9, placeholder: "0", value: before?.scores[player] }),
  );
  return {
    nodes: [
      h(
        "fieldset",
        { class: "choices" },
        h("legend", {}, "Who won?"),
        winners.map((input, n) => tick(n < 2 ? nameIn(roll, players[n]) : "It was a draw", input)),
      ),
      h(
        "div",
        { class: "fields" },
        players.map((player, n) => field(`Victory points of ${nameIn(roll, player)}`, scores[n])),
      ),
    ],
    /** @returns {Outcome} */
    read: () => ({
      winner: players[winners.findIndex((input) => input.checked)] ?? null,
      scores: Object.fromEntries(players.map((player, n) => [player, Number(scores[n].value)])),
    }),
  };
}
