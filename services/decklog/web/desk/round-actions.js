// What the organiser can do to a round and its tables.
import { button, checkbox, field, select, tick } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { stored } from "../shared/storage.js";
import { toast } from "../shared/toast.js";
import { plural } from "../shared/words.js";
import { nameIn, outcomeFields, playersAt, rollOf } from "../tournament/tables.js";
import { numberInput } from "./terms.js";

/** @import { Client } from "../tournament/client.js" */
/** @import { Roll } from "../tournament/tables.js" */
/** @import { Round, Table, Tournament } from "../tournament/types.js" */

/** The length of the last round, offered for the next. @param {Client} client */
export const usualMinutes = (client) => stored("localStorage", `minutes:${client.id}`);

/** @param {string} [value] */
const reasonInput = (value = "") => h("input", { required: true, pattern: ".*\\S.*", maxlength: 2000, value });

/** A button inside a dialog that does something else than its form. @param {string} label @param {() => Promise<unknown>} deed */
const instead = (label, deed) =>
  button(
    label,
    async (event) => {
      const box = /** @type {Element} */ (event.target).closest("dialog");
      await deed();
      box?.close();
    },
    { class: "danger aside" },
  );

/** Those who are still in, and have no table. @param {Tournament} tournament @param {Round} round */
export function idle(tournament, round) {
  const seated = new Set(round.tables.flatMap((table) => Object.values(table.players)));
  return tournament.players.filter((player) => !player.withdrawn && !seated.has(player.id));
}

/** @param {Client} client @param {Roll} roll @param {Round} round @param {Table} table */
export function setResult(client, roll, round, table) {
  const path = `/rounds/${round.round}/tables/${table.table}`;
  const fields = outcomeFields(roll, playersAt(round, table), table.result ?? table.reports[0]);
  const reason = reasonInput(table.result || table.turn ? "" : "Played on a real table.");
  const byHand = table.result && table.result.by !== "game" && (table.game_finished || !round.closed);
  const retract = () =>
    client.post(`${path}/retraction`, { reason: reason.value.trim() || "It was entered by mistake." });
  return ask(
    `Round ${round.round}, table ${table.table}`,
    "Set the result",
    [
      fields.nodes,
      field("Reason, for the log", reason),
      (table.game_finished || !!table.turn) &&
        h("p", { class: "quiet" }, "This stands over the game’s own result, and the audit says so."),
      byHand && instead("Take the result back", retract),
    ],
    () => client.post(`${path}/result`, { ...fields.read(), reason: reason.value }),
  );
}

/** @param {Client} client @param {Tournament} tournament @param {Round} round @param {Table} table */
export function swap(client, tournament, round, table) {
  const roll = rollOf(tournament);
  const ours = playersAt(round, table);
  const others = [
    ...idle(tournament, round).map(({ id, name }) => [
      id,
      `${name} (${round.byes.includes(id) ? "the bye" : "no table"})`,
    ]),
    ...round.tables
      .filter((each) => each !== table && each.status === "unstarted")
      .flatMap((each) => playersAt(round, each).map((id) => [id, `${nameIn(roll, id)} (table ${each.table})`])),
  ];
  const one = select(ours.map((id) => [id, nameIn(roll, id)]));
  const other = select([["", "The opponent: they change sides"], ...others]);
  const note = h(
    "p",
    { class: "quiet" },
    "The tables that change get new games, and the players’ pages follow by themselves.",
  );
  return ask(
    `Swap at table ${table.table}`,
    "Swap",
    [field("Player", one), field("Changes places with", other), note],
    () => client.post(`/rounds/${round.round}/swap`, { players: other.value ? [one.value, other.value] : ours }),
  );
}

/** @param {Client} client @param {Tournament} tournament @param {Round} round */
export function addTable(client, tournament, round) {
  const free = idle(tournament, round).map(({ id, name }) => [id, name]);
  const seats = [0, 1].map((n) => select(free, free[n][0]));
  const fields = [
    seats.map((seat, n) => field(round.sides[n].name, seat)),
    h("p", { class: "quiet" }, "Whoever had a bye gives it up."),
  ];
  return ask("Add a table", "Add", fields, () =>
    client.post(`/rounds/${round.round}/tables`, { players: seats.map((seat) => seat.value) }),
  );
}

/** @param {Client} client @param {Round} round */
export function setTimer(client, round) {
  const path = `/rounds/${round.round}/timer`;
  const left = round.timer?.seconds_left
    ? Math.ceil(round.timer.seconds_left / 60)
    : (usualMinutes(client).get() ?? 120);
  const minutes = numberInput(left, 1, 527_040, { required: true });
  const fields = [
    field("Minutes left", minutes),
    h("p", { class: "quiet" }, "Every page shows it. It ends no game by itself: that is what “Call time” does."),
    round.timer && instead("Remove the clock", () => client.post(path, { seconds: null })),
  ];
  return ask("The round’s clock", "Start", fields, () => {
    if (!round.timer) usualMinutes(client).set(Number(minutes.value));
    return client.post(path, { seconds: 60 * Number(minutes.value) });
  });
}

/** @param {Client} client @param {Round} round */
export async function callTime(client, round) {
  const count = (/** @type {string} */ status) => round.tables.filter((table) => table.status === status).length;
  const unstarted = checkbox(false);
  const fields = [
    h(
      "p",
      {},
      `${plural(count("playing"), "game is", "games are")} still being played, and will be scored as things stand.`,
    ),
    count("paused") > 0 &&
      h("p", {}, `${plural(count("paused"), "table has", "tables have")} a dispute, and will wait for your ruling.`),
    count("unstarted") > 0 &&
      tick(
        `Also score the ${plural(count("unstarted"), "table")} where no order was given, rather than wait for a report`,
        unstarted,
      ),
  ];
  const called = await ask("Call time", "Call time", fields, () =>
    client.post(`/rounds/${round.round}/time`, { unstarted: unstarted.checked }),
  );
  if (called) toast(`Time is called at ${plural(called.tables.length, "table")}.`);
}

/** @param {Client} client @param {Round} round */
export function annul(client, round) {
  const reason = reasonInput();
  const warning = h(
    "p",
    {},
    "Its games close and count for nothing, and you pair the round again. This can’t be undone.",
  );
  return ask(`Annul round ${round.round}`, "Annul it", [warning, field("Reason, for the log", reason)], () =>
    client.post(`/rounds/${round.round}/annulment`, { reason: reason.value }),
  );
}
