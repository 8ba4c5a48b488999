// A round's tables, with those that need the organiser first.
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { listed, plural } from "../shared/words.js";
import { countdown, msSince, roundClock, since } from "../tournament/clock.js";
import { leagueGrid } from "../tournament/grid.js";
import { byesOf, fullRoundName, inWords, meeting, nameIn, playersAt, rollOf } from "../tournament/tables.js";
import { openAsUmpire } from "./games.js";
import { matches } from "./players.js";
import {
  addTable,
  annul,
  callTime,
  correctPlayers,
  idle,
  setDeadline,
  setResult,
  setTimer,
  settleOverdue,
  swap,
  WHY_OVERDUE,
} from "./round-actions.js";
import { badge } from "./screen.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Client } from "../tournament/client.js" */
/** @import { Roll } from "../tournament/tables.js" */
/** @import { Round, Standings, Table, Tournament } from "../tournament/types.js" */
/** @import { Choices, Choose } from "./tournament.js" */

const STALLED_MS = 10 * 60_000;
const [DISPUTED, DISAGREED, STALLED, USUAL] = [0, 1, 2, 3];

/** @param {Tournament} tournament @param {Round} round @param {Table} table */
function urgency({ terms }, round, table) {
  if (table.status === "paused") return DISPUTED;
  if (table.reports.length > 1) return DISAGREED;
  if (table.overdue) return STALLED;
  if (round.method === "league") return USUAL;
  // By post, a side is not late until half of its days have gone. Where no table logs its game, none has stalled.
  const patience = terms.clock?.seconds >= 86_400 ? terms.clock.seconds * 500 : STALLED_MS;
  const logged = table.status === "playing" || round.tables.some((other) => other.turn);
  return logged && !table.reports.length && table.waiting_since && msSince(table.waiting_since) > patience
    ? STALLED
    : USUAL;
}

/** @param {Roll} roll @param {Round} round @param {Table} table @param {number} level @returns {Child} */
function standing(roll, round, table, level) {
  const [[dispute], { result, reports }] = [table.disputes, table];
  if (dispute)
    return [
      badge("Dispute", "alarm"),
      ` ${nameIn(roll, table.players[dispute.side])}, on turn ${dispute.turn}: `,
      h("q", {}, dispute.reason),
    ];
  if (result?.by === "organiser") return [badge("Set by hand"), " ", h("q", {}, result.reason)];
  if (result) return badge(result.by === "players" ? "Agreed by the players" : "Finished");
  if (reports.length) {
    const told = reports.map(
      (report) => `${nameIn(roll, report.player)} says: ${inWords(roll, playersAt(round, table), report)}.`,
    );
    return [
      reports.length > 1 ? badge("Two reports", "alarm") : badge("To be confirmed", "warn"),
      ` ${told.join(" ")}`,
    ];
  }
  if (table.overdue) return [badge("Overdue", "warn"), ` ${WHY_OVERDUE[table.overdue.why]}`];
  if (table.absent.length > 1) return badge("Not begun");
  if (table.absent.length)
    return [
      badge("Not begun"),
      ` Waiting for ${nameIn(roll, table.absent[0])} to turn up ${since(table.waiting_since ?? "")}`,
    ];
  const stage = table.turn ? `Turn ${table.turn}` : "Not begun";
  const waiting = ` Waiting for ${listed(table.waiting_for.map((player) => nameIn(roll, player)))} ${since(table.waiting_since ?? "")}`;
  return [
    level === STALLED ? badge(`Stalled: ${stage.toLowerCase()}`, "warn") : badge(stage, table.turn ? "good" : ""),
    (!!table.turn || level === STALLED) && waiting,
    table.due_at && [" · ", countdown(table.due_at)],
  ];
}

/** @param {Tournament} tournament @param {Round} round @param {Table} table */
function rematch({ rounds }, round, table) {
  if (["league", "cut"].includes(round.method)) return null;
  const [one, other] = playersAt(round, table);
  const met = (/** @type {Table} */ { players }) =>
    Object.values(players).every((each) => each === one || each === other);
  const earlier = rounds.slice(0, round.round - 1).find(({ tables }) => tables.some(met));
  return earlier && [" ", badge(`Met in round ${earlier.round}`, "warn")];
}

/** @param {Client} client @param {Tournament} tournament @param {Roll} roll @param {Round} round @param {Table} table @param {number} level */
function tableRow(client, tournament, roll, round, table, level) {
  const about = (/** @type {string} */ deed) => `${deed}, table ${table.table}`;
  return h(
    "li",
    { "data-key": table.game, class: level <= DISAGREED ? "urgent" : level === STALLED ? "stalled" : null },
    h("div", { class: "about row" }, h("span", { class: "number" }, table.table), meeting(roll, round, table)),
    h("div", { class: "how" }, standing(roll, round, table, level), rematch(tournament, round, table)),
    h(
      "div",
      { class: "tools" },
      table.status === "unstarted" &&
        button("Swap", () => swap(client, tournament, round, table), { "aria-label": about("Swap") }),
      round.closed &&
        !["league", "cut"].includes(round.method) &&
        button("Players", () => correctPlayers(client, tournament, round, table), {
          "aria-label": about("Correct the players"),
        }),
      button("Result", () => setResult(client, roll, round, table), {
        "aria-label": about("Result"),
        class: level === DISAGREED ? "primary" : null,
      }),
      button("Umpire", () => openAsUmpire(client.token ?? "", table.game), {
        "aria-label": about("Umpire"),
        class: level === DISPUTED ? "primary" : null,
      }),
    ),
  );
}

/** @param {Client} client @param {Roll} roll @param {Round} round */
function clockBar(client, roll, round) {
  const { timer } = round;
  const overdue = round.tables.filter((table) => table.overdue).length;
  const settle =
    overdue > 0 && button(`Settle ${overdue} overdue`, () => settleOverdue(client, roll, round), { class: "primary" });
  if (round.method === "league") {
    const deadline = button(timer ? "Change the deadline" : "Set a deadline", () => setDeadline(client, round));
    return h("div", { class: "clock-bar" }, roundClock(timer), h("div", { class: "tools" }, deadline, settle));
  }
  const post = (/** @type {object} */ body) => () => client.post(`/rounds/${round.round}/timer`, body);
  const running = Boolean(timer?.ends_at);
  return h(
    "div",
    { class: "clock-bar" },
    roundClock(timer),
    h(
      "div",
      { class: "tools" },
      !!timer?.seconds_left && button(running ? "Pause" : "Resume", post({ running: !running })),
      timer && button("+5 min", post({ add: 300, running: running || !timer.seconds_left })),
      button(timer ? "Set the clock" : "Start a round clock", () => setTimer(client, round)),
      round.tables.some((table) => !table.result) &&
        button("Call time", () => callTime(client, round), { class: timer?.seconds_left === 0 ? "primary" : null }),
      settle,
    ),
  );
}

/** @param {Client} client @param {Tournament} tournament @param {Standings} standings @param {Choices} choices @param {Choose} choose */
export function roundPanel(client, tournament, standings, choices, choose) {
  const { rounds } = tournament;
  const round = rounds.find((each) => each.round === choices.round) ?? rounds[rounds.length - 1];
  const roll = rollOf(tournament);
  const tabs = rounds.map(({ round: n }) =>
    button(String(n), () => choose({ round: n === rounds.length ? null : n }), {
      "aria-pressed": n === round.round,
      "aria-label": `Round ${n}`,
    }),
  );
  const rows = round.tables
    .filter((table) => playersAt(round, table).some((player) => matches(roll.get(player), choices.search)))
    .map((table) => ({ table, level: urgency(tournament, round, table) }))
    .sort((a, b) => a.level - b.level)
    .map(({ table, level }) => tableRow(client, tournament, roll, round, table, level));
  const open = (/** @type {Table} */ table) => setResult(client, roll, round, table);
  const addFixtures = () => client.post(`/rounds/${round.round}/fixtures`);
  const waiting =
    round.closed || round.method === "cut" ? [] : idle(tournament, round).filter(({ id }) => !round.byes.includes(id));
  return h(
    "section",
    { class: "panel", "data-key": "round" },
    h(
      "header",
      {},
      h("h2", {}, `${fullRoundName(round)} `, h("small", {}, round.title), " ", round.closed && badge("Closed")),
      rounds.length > 1 && h("div", { class: "tabs" }, tabs),
    ),
    !round.closed && clockBar(client, roll, round),
    round.method === "league" && !choices.search && leagueGrid(standings.standings, round.tables, { open }),
    h("ul", { class: "rows" }, rows),
    h(
      "footer",
      {},
      h(
        "p",
        {},
        round.byes.length > 0 && [byesOf(roll, round), ". "],
        waiting.length > 0 && `Not in this round: ${listed(waiting.map(({ label }) => label))}.`,
      ),
      !round.closed &&
        h(
          "div",
          { class: "tools" },
          round.fixtures_lacking > 0 && button(`Add ${plural(round.fixtures_lacking, "missing fixture")}`, addFixtures),
          !["league", "cut"].includes(round.method) &&
            idle(tournament, round).length > 1 &&
            button("Add a table", () => addTable(client, tournament, round)),
          button("Annul the round", () => annul(client, round), { class: "danger" }),
        ),
    ),
  );
}
