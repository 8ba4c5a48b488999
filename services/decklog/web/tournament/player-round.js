// The card at the top of a player's page: where he is to be, and what he is to do.
import { button } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { countdown, roundClock } from "./clock.js";
import { showFleet } from "./fleet.js";
import { inWords, nameIn, outcomeFields, playersAt, rollOf } from "./tables.js";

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
function reporting(client, roll, round, table, me) {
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
  if (!mine) return button("Report a result played off Decklog", report, { class: "wide" });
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
  const turn = table.turn ? `Turn ${table.turn}. ` : "";
  const whose = table.waiting_for.includes(me) ? h("b", {}, "It is your move.") : "Waiting for your opponent.";
  return [turn, whose, table.due_at && [" The game’s clock has ", countdown(table.due_at), " to run."]];
}

/** @param {Client} client @param {Tournament} tournament @param {Player} me */
export function roundCard(client, tournament, me) {
  const round = tournament.rounds.find(({ closed }) => !closed);
  const [table] = round?.tables ?? [];
  const stay = h("p", {}, "Keep this page: it shows your table as soon as you have one.");
  if (!round || !table) {
    if (round?.byes.length) {
      const worth = h(
        "p",
        {},
        `It is worth ${plural(tournament.scoring.bye, "point")}. The next round will show here.`,
      );
      return card(`Round ${round.round}`, "You have a bye", worth, roundClock(round.timer));
    }
    if (me.withdrawn) return card("Withdrawn", "You have withdrawn", h("p", {}, "The organiser can take you back in."));
    if (round) return card(`Round ${round.round}`, "You have no table in this round", stay);
    return card("You are entered", `Round ${tournament.rounds.length + 1} has not been paired yet`, stay);
  }
  const roll = rollOf(tournament);
  const players = playersAt(round, table);
  const side = players.indexOf(me.id);
  const opponent = /** @type {Player} */ (roll.get(players[1 - side]));
  const fact = (/** @type {string} */ term, /** @type {Child[]} */ ...told) =>
    h("div", {}, h("dt", {}, term), h("dd", {}, told));
  const open = {
    class: `button wide${table.result ? "" : " primary"}`,
    href: `/games/${table.game}#token=${client.token}`,
  };
  return h(
    "section",
    { class: "panel now", "data-key": "now" },
    h(
      "header",
      {},
      h(
        "div",
        {},
        h("p", { class: "kicker" }, `Round ${round.round}`),
        h("h2", { class: "place" }, `Table ${table.table}`),
      ),
      roundClock(round.timer),
    ),
    h(
      "dl",
      {},
      fact(
        "Opponent",
        h("b", {}, opponent.name),
        opponent.club && h("small", {}, ` ${opponent.club}`),
        tournament.own_fleets &&
          opponent.fleet &&
          button(`${opponent.fleet.points} points`, () => showFleet(client, tournament, opponent), { class: "link" }),
      ),
      fact("Your side", h("b", { class: `flag side-${side}` }, round.sides[side].name)),
      fact("Scenario", round.title),
    ),
    h("p", { role: "status" }, howItStands(roll, round, table, me.id)),
    h("a", open, table.result ? "Open the game" : "Play your game"),
    !table.result && reporting(client, roll, round, table, me.id),
  );
}
