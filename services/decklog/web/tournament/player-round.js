// The card at the top of a player's page: where he is to be, and what he is to do.
import { button } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { countdown, roundClock } from "./clock.js";
import { showFleet } from "./fleet.js";
import { inWords, nameIn, outcomeFields, playersAt, rollOf, roundName } from "./tables.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Client } from "./client.js" */
/** @import { Roll } from "./tables.js" */
/** @import { Player, Round, Table, Tournament } from "./types.js" */

/** @param {string} kicker @param {string} title @param {Child[]} more */
const card = (kicker, title, ...more) =>
  h(
    "section",
    { class: "panel now", "data-key": "now" },
    h("p", { class: "kicker" }, kicker),
    h("h2", {}, title),
    more,
  );

/** @param {Client} client @param {Roll} roll @param {Round} round @param {Table} table @param {string} me */
function reporting(client, roll, round, table, me, label = "") {
  const [players, path] = [playersAt(round, table), `/rounds/${round.round}/tables/${table.table}`];
  const mine = table.reports.find(({ player }) => player === me);
  const theirs = table.reports.find(({ player }) => player !== me);
  const report = () => {
    const fields = outcomeFields(roll, players, mine ?? theirs);
    const note = h("p", {}, "This is for a game played without Decklog. It counts once your opponent confirms it.");
    return ask("Report the result", "Report", [note, fields.nodes], () => client.post(`${path}/report`, fields.read()));
  };
  if (theirs) {
    return h(
      "div",
      { class: "notice", role: "status" },
      h("p", {}, `${nameIn(roll, theirs.player)} reports: `, h("b", {}, inWords(roll, players, theirs)), "."),
      mine && h("p", {}, `You reported: ${inWords(roll, players, mine)}. The organiser sees both.`),
      h(
        "div",
        { class: "tools" },
        button("Confirm", () => client.post(`${path}/confirmation`, { report: theirs.id }), { class: "primary" }),
        button(mine ? "Change yours" : "That is not right", report),
      ),
    );
  }
  if (!mine) return button(label || "Report a result played off Decklog", report, { class: label ? null : "wide" });
  return h(
    "div",
    { class: "notice", role: "status" },
    h("p", {}, "You reported: ", h("b", {}, inWords(roll, players, mine)), ". Your opponent has yet to confirm it."),
    button("Change it", report),
  );
}

/** @param {Roll} roll @param {Round} round @param {Table} table @param {string} me */
function howItStands(roll, round, table, me) {
  if (table.status === "paused") return "A dispute is waiting to be settled.";
  if (table.result)
    return [h("b", {}, inWords(roll, playersAt(round, table), table.result)), ". The next round will show here."];
  if (table.absent.length) {
    const theirs = table.absent.some((player) => player !== me);
    if (!table.absent.includes(me)) return "Your opponent has yet to turn up. No clock runs until then.";
    return theirs
      ? "Neither of you has turned up yet."
      : h("b", {}, "Your opponent has turned up, and is waiting for you.");
  }
  const turn = table.turn ? `Turn ${table.turn}. ` : "";
  const whose = table.waiting_for.includes(me) ? h("b", {}, "It is your move.") : "Waiting for your opponent.";
  return [turn, whose, table.due_at && [" The game’s clock has ", countdown(table.due_at), " to run."]];
}

/** @param {Client} client @param {Tournament} tournament @param {Player} player */
const fleetLink = (client, tournament, player) =>
  player.fielded &&
  button(`${player.fielded.points} points`, () => showFleet(client, tournament, player, true), { class: "link" });

/** A league's open fixtures, with those that wait for him first.
 * @param {Client} client @param {Tournament} tournament @param {Round} round @param {Player} me */
function fixturesCard(client, tournament, round, me) {
  const roll = rollOf(tournament);
  const isHis = (/** @type {Table} */ { absent, waiting_for: awaited }) =>
    Number(absent.length ? absent.length === 1 && absent[0] === me.id : awaited.includes(me.id));
  const open = round.tables.filter((table) => table.status !== "finished").sort((a, b) => isHis(b) - isHis(a));
  /** @param {Table} table */
  function fixture(table) {
    const players = playersAt(round, table);
    const side = players.indexOf(me.id);
    const opponent = /** @type {Player} */ (roll.get(players[1 - side]));
    const turnUp = () => client.post(`/rounds/${round.round}/tables/${table.table}/arrival`);
    const away = table.absent.includes(me.id);
    const link = {
      class: `button${!away && isHis(table) ? " primary" : ""}`,
      href: `/games/${table.game}#${client.fragment()}`,
    };
    return h(
      "li",
      { "data-key": table.game },
      h(
        "h3",
        {},
        `v ${opponent.label} `,
        h("small", { class: `flag side-${side}` }, `as ${round.sides[side].name}`),
        fleetLink(client, tournament, opponent),
      ),
      h(
        "p",
        {},
        table.overdue && [h("span", { class: "badge warn" }, "Overdue"), " "],
        howItStands(roll, round, table, me.id),
      ),
      h(
        "div",
        { class: "tools" },
        away && button("I am ready to play", turnUp, { class: isHis(table) ? "primary" : null }),
        h("a", link, "Open the game"),
        !table.reports.length && !table.result && reporting(client, roll, round, table, me.id, "Report a result"),
      ),
      table.reports.length > 0 && reporting(client, roll, round, table, me.id),
    );
  }
  const title = open.length ? `${plural(open.length, "fixture")} to play` : "You have played every fixture";
  return h(
    "section",
    { class: "panel now", "data-key": "now" },
    h(
      "header",
      {},
      h("div", {}, h("p", { class: "kicker" }, round.title), h("h2", {}, title)),
      roundClock(round.timer),
    ),
    h("ul", { class: "fixtures" }, open.map(fixture)),
  );
}

/** The card of a player who has no table. @param {Client} client @param {Tournament} tournament @param {Round | undefined} round @param {Player} me */
function waitingCard(client, tournament, round, me) {
  const stay = h("p", {}, "Keep this page: it shows your table as soon as you have one.");
  if (round?.byes.length) {
    const [title, words] = round.byes_score
      ? ["You have a bye", `It is worth ${plural(tournament.scoring.bye, "point")}.`]
      : round.method === "cut"
        ? ["You go through", "You have no opponent in this round."]
        : ["You sit this round out", "That scores nothing, and you will still meet everybody."];
    return card(
      roundName(round),
      title,
      h("p", {}, `${words} The next round will show here.`),
      roundClock(round.timer),
    );
  }
  if (me.withdrawn) return card("Withdrawn", "You have withdrawn", h("p", {}, "The organiser can take you back in."));
  if (tournament.seeds.length && !tournament.seeds.includes(me.id)) return card("The cut", "You did not make the cut");
  if (tournament.seeds.length && round) return card("The cut", "You are out of the cut");
  if (tournament.seeds.length) return card("The cut", `You are seed ${tournament.seeds.indexOf(me.id) + 1}`, stay);
  if (tournament.check_in && !me.checked_in) {
    const checkIn = button("Check in", () => client.post(`/players/${me.id}/check-in`), { class: "wide primary" });
    return card("You are entered", "Are you here?", h("p", {}, "Only those who have checked in are paired."), checkIn);
  }
  if (round) return card(roundName(round), "You have no table in this round", stay);
  const state = tournament.check_in ? "You are checked in" : "You are entered";
  return card(state, `Round ${tournament.rounds.length + 1} has not been paired yet`, stay);
}

/** @param {Client} client @param {Tournament} tournament @param {Player} me */
export function roundCard(client, tournament, me) {
  const round = tournament.rounds.find(({ closed }) => !closed);
  const [table] = round?.tables ?? [];
  if (!round || !table) return waitingCard(client, tournament, round, me);
  if (round.method === "league") return fixturesCard(client, tournament, round, me);
  const roll = rollOf(tournament);
  const players = playersAt(round, table);
  const side = players.indexOf(me.id);
  const opponent = /** @type {Player} */ (roll.get(players[1 - side]));
  const fact = (/** @type {string} */ term, /** @type {Child[]} */ ...told) =>
    h("div", {}, h("dt", {}, term), h("dd", {}, told));
  const open = {
    class: `button wide${table.result ? "" : " primary"}`,
    href: `/games/${table.game}#${client.fragment()}`,
  };
  return h(
    "section",
    { class: "panel now", "data-key": "now" },
    h(
      "header",
      {},
      h("div", {}, h("p", { class: "kicker" }, roundName(round)), h("h2", { class: "place" }, `Table ${table.table}`)),
      roundClock(round.timer),
    ),
    h(
      "dl",
      {},
      fact(
        "Opponent",
        h("b", {}, opponent.label),
        opponent.label === opponent.name && opponent.club && h("small", {}, ` ${opponent.club}`),
        opponent.withdrawn && h("span", { class: "badge warn" }, "Withdrew"),
        fleetLink(client, tournament, opponent),
      ),
      fact("Your side", h("b", { class: `flag side-${side}` }, round.sides[side].name)),
      fact("Scenario", round.title),
    ),
    h("p", { role: "status" }, howItStands(roll, round, table, me.id)),
    h("a", open, table.result ? "Open the game" : "Play your game"),
    !table.result && reporting(client, roll, round, table, me.id),
  );
}
