// A table's two players and its result, and the form that gives one.
import { checkbox, field, tick } from "../shared/controls.js";
import { h } from "../shared/dom.js";

import { listed } from "../shared/words.js";
import { stageName } from "./bracket.js";

/** @import { Outcome, Player, Round, Table, Tournament } from "./types.js" */
/** @typedef {Map<string, Player>} Roll */

/** @param {Tournament} tournament @returns {Roll} */
export const rollOf = (tournament) => new Map(tournament.players.map((player) => [player.id, player]));

/** @param {Roll} roll @param {string} player */
export const nameIn = (roll, player) => roll.get(player)?.label ?? "Somebody";

/** In the order of the sides. @param {Round} round @param {Table} table */
export const playersAt = (round, table) => round.sides.map((side) => table.players[side.id]);

/** As "Round 2", "Semi-finals" or "Fixtures". @param {Round} round */
export function roundName({ round, method }, cutLeft = 0) {
  if (method === "cut") return cutLeft ? stageName(cutLeft) : `Round ${round}, in the cut`;
  return method === "league" && round === 1 ? "Fixtures" : `Round ${round}`;
}

/** Its name, for a round that is shown with all its tables. @param {Round} round */
export const fullRoundName = (round) => roundName(round, 2 * (round.tables.length + round.byes.length));

/** Who sits a round out, and what that is called. @param {Roll} roll @param {Round} round */
export const byesOf = (roll, { byes, byes_score: scores, method }) =>
  byes.length > 0 && [
    scores ? "Bye: " : method === "cut" ? "Through without a game: " : "Waiting: ",
    h("b", {}, listed(byes.map((player) => nameIn(roll, player)))),
  ];

/** As "Player A won, 18–7". @param {Roll} roll @param {string[]} players @param {Outcome} outcome */
export function inWords(roll, players, { winner, scores, both_lose: bothLose, forfeit }) {
  const figures = (winner === players[1] ? [...players].reverse() : players).map((player) => scores[player]);
  const won = winner && `${nameIn(roll, winner)} won${forfeit ? " by forfeit" : ""}`;
  return `${won || (bothLose ? "Both lost" : "A draw")}${figures.some(Boolean) ? `, ${figures.join("–")}` : ""}`;
}

/** The two players, each over his side's name, with the score between. @param {Roll} roll @param {Round} round @param {Table} table */
export function meeting(roll, round, table) {
  const [players, { result }] = [playersAt(round, table), table];
  const seat = (/** @type {number} */ n) =>
    h(
      "div",
      {
        class: `seat side-${n}${result?.winner === players[n] ? " won" : result?.winner || result?.both_lose ? " lost" : ""}`,
      },
      h("b", {}, nameIn(roll, players[n])),
      result?.winner === players[n] && h("span", { class: "unseen" }, " won"),
      h("small", {}, round.sides[n].name),
      !result && roll.get(players[n])?.withdrawn && h("span", { class: "badge warn" }, "Withdrew"),
    );
  const figures = result && players.map((player) => result.scores[player]);
  const scores = figures?.some(Boolean) && figures.join("–");
  const level = result && !result.winner && [result.both_lose ? "L–L" : "Draw", scores && h("small", {}, ` ${scores}`)];
  const between = result ? level || scores || (result.winner === players[0] ? "W–L" : "L–W") : "v";
  return h("div", { class: "meeting" }, seat(0), h("span", { class: figures ? "score" : "versus" }, between), seat(1));
}

/** @param {Roll} roll @param {string[]} players @param {Outcome | null} [before]
 * @param {boolean} [byOrganiser] who can also give a forfeit, or a loss to both */
export function outcomeFields(roll, players, before, byOrganiser = false) {
  const labels = [...players.map((player) => nameIn(roll, player)), "It was a draw", "Both lose"];
  const chosenBefore = before && (before.winner ? players.indexOf(before.winner) : before.both_lose ? 3 : 2);
  const choices = labels
    .slice(0, byOrganiser ? 4 : 3)
    .map((_, n) => h("input", { type: "radio", name: "winner", required: true, checked: n === chosenBefore }));
  const scores = players.map((player) =>
    h("input", { type: "number", step: 1, min: -1e9, max: 1e9, placeholder: "0", value: before?.scores[player] }),
  );
  const forfeit = checkbox(Boolean(before?.forfeit));
  const [byForfeit, doubt] = [tick("By forfeit", forfeit), h("p", { class: "notice", role: "status" })];
  const chosen = () => choices.findIndex((input) => input.checked);
  const winner = () => players[chosen()] ?? null;
  let typed = false;
  function arrange() {
    // The scores of the result before belong to it, and not to another winner.
    if (before && !typed) for (const input of scores) input.value = chosen() === chosenBefore ? input.defaultValue : "";
    byForfeit.hidden = !byOrganiser || !winner();
    doubt.hidden = !winner() || Number(scores[chosen()].value) >= Number(scores[1 - chosen()].value);
    doubt.textContent = `${labels[chosen()]} wins with the lower score, as after a concession. Is that right?`;
  }
  function noteTyping() {
    typed = true;
    arrange();
  }
  arrange();
  return {
    nodes: [
      h(
        "fieldset",
        { class: "choices", onchange: arrange },
        h("legend", {}, "Who won?"),
        choices.map((input, n) => tick(labels[n], input)),
      ),
      byForfeit,
      h(
        "div",
        { class: "fields", oninput: noteTyping },
        players.map((player, n) => field(`Victory points of ${nameIn(roll, player)}`, scores[n])),
      ),
      doubt,
    ],
    /** @returns {Outcome} */
    read: () => ({
      winner: winner(),
      scores: Object.fromEntries(players.map((player, n) => [player, Number(scores[n].value)])),
      ...(byOrganiser && { both_lose: chosen() === 3, forfeit: forfeit.checked && Boolean(winner()) }),
    }),
  };
}
