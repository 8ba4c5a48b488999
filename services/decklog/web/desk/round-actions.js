// What the organiser can do to a round and its tables.
import { button, checkbox, field, select, tick } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { stored } from "../shared/storage.js";
import { toast } from "../shared/toast.js";
import { plural } from "../shared/words.js";
import { inWords, nameIn, outcomeFields, playersAt, rollOf } from "../tournament/tables.js";
import { numberInput } from "./terms.js";

/** @import { Client } from "../tournament/client.js" */
/** @import { Roll } from "../tournament/tables.js" */
/** @import { Player, Round, Table, Tournament } from "../tournament/types.js" */

/** The length of the last round, offered for the next. @param {Client} client */
export const usualMinutes = (client) => stored("localStorage", `minutes:${client.id}`);

/** @param {string} [value] */
export const reasonInput = (value = "") => h("input", { required: true, pattern: ".*\\S.*", maxlength: 2000, value });

/** @param {{ notes: string[] }} answer */
const tellNotes = ({ notes }) => notes.length > 0 && toast(notes.join(" "));

/** @param {number} ms @returns {string} that day on the reader's calendar, as a date input has it */
const dayOf = (ms) => new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** @param {string | null} [time] */
export const dayInput = (time) =>
  h("input", {
    type: "date",
    value: time && dayOf(Date.parse(time)),
    min: dayOf(Date.now()),
    max: dayOf(Date.now() + 364 * 86_400_000),
  });

/** Until the end of the day that was chosen, or 0 if none was. @param {HTMLInputElement} input */
export const secondsUntil = ({ value }) =>
  value ? Math.max(1, Math.round((Date.parse(`${value}T23:59:00`) - Date.now()) / 1000)) : 0;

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

/** @param {Tournament} tournament @param {Player} player */
export const isActive = (tournament, player) => !player.withdrawn && (player.checked_in || !tournament.check_in);

/** Those who are still in, and have no table. @param {Tournament} tournament @param {Round} round */
export function idle(tournament, round) {
  const seated = new Set(round.tables.flatMap((table) => Object.values(table.players)));
  return tournament.players.filter((player) => isActive(tournament, player) && !seated.has(player.id));
}

/** @param {Client} client @param {Roll} roll @param {Round} round @param {Table} table */
export function setResult(client, roll, round, table) {
  const path = `/rounds/${round.round}/tables/${table.table}`;
  const fields = outcomeFields(roll, playersAt(round, table), table.result ?? table.reports[0], true);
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
    ...idle(tournament, round).map(({ id, label }) => [
      id,
      `${label} (${round.byes.includes(id) ? "the bye" : "no table"})`,
    ]),
    ...round.tables
      .filter((each) => each !== table && each.status === "unstarted")
      .flatMap((each) => playersAt(round, each).map((id) => [id, `${nameIn(roll, id)} (table ${each.table})`])),
  ];
  const one = select(ours.map((id) => [id, nameIn(roll, id)]));
  const other = select([
    ["", "The opponent: they change sides"],
    ...(["league", "cut"].includes(round.method) ? [] : others),
  ]);
  const note = h(
    "p",
    { class: "quiet" },
    "The tables that change get new games, and the players’ pages follow by themselves.",
  );
  return ask(
    `Swap at table ${table.table}`,
    "Swap",
    [field("Player", one), field("Changes places with", other), note],
    () =>
      client
        .post(`/rounds/${round.round}/swap`, { players: other.value ? [one.value, other.value] : ours })
        .then(tellNotes),
  );
}

/** @param {Client} client @param {Tournament} tournament @param {Round} round */
export function addTable(client, tournament, round) {
  const free = idle(tournament, round).map(({ id, label }) => [id, label]);
  const seats = [0, 1].map((n) => select(free, free[n][0]));
  const fields = [
    seats.map((seat, n) => field(round.sides[n].name, seat)),
    h("p", { class: "quiet" }, "Whoever had a bye gives it up."),
  ];
  return ask("Add a table", "Add", fields, () =>
    client.post(`/rounds/${round.round}/tables`, { players: seats.map((seat) => seat.value) }).then(tellNotes),
  );
}

/** @param {Client} client @param {Tournament} tournament @param {Round} round @param {Table} table */
export function correctPlayers(client, tournament, round, table) {
  const [roll, ours] = [rollOf(tournament), playersAt(round, table)];
  const placeOf = (/** @type {string} */ id) => {
    const at = round.tables.find((each) => playersAt(round, each).includes(id));
    return at ? `table ${at.table}` : round.byes.includes(id) ? "the bye" : "no table";
  };
  const one = select(ours.map((id) => [id, nameIn(roll, id)]));
  const others = tournament.players
    .filter(({ id }) => !ours.includes(id))
    .sort((a, b) => a.label.localeCompare(b.label));
  const other = select(
    others.map(({ id, label }) => [id, `${label} (${placeOf(id)})`]),
    null,
    { required: true },
  );
  const reason = reasonInput();
  const note =
    "Each takes the other’s place in this round, with the result that it has. Check both results afterwards.";
  const fields = [
    field("Shown here", one),
    field("Who really played in his place", other),
    h("p", { class: "quiet" }, note),
    field("Reason, for the log", reason),
  ];
  return ask(`Who played at table ${table.table} of round ${round.round}?`, "Correct it", fields, () =>
    client.post(`/rounds/${round.round}/correction`, { players: [one.value, other.value], reason: reason.value }),
  );
}

export const WHY_OVERDUE = {
  withdrawn: "A player has withdrawn",
  deadline: "The last day has passed",
  no_show: "A player has not turned up for two weeks",
};

/** @param {Client} client @param {Roll} roll @param {Round} round */
export async function settleOverdue(client, roll, round) {
  const rows = round.tables.flatMap((table) => {
    if (!table.overdue) return [];
    const [players, { why, result }, input] = [playersAt(round, table), table.overdue, checkbox(true)];
    const settled = result ? inWords(roll, players, result) : "Scored as it stands";
    const words = [h("b", {}, players.map((id) => nameIn(roll, id)).join(" v ")), `. ${WHY_OVERDUE[why]}. ${settled}.`];
    return [{ number: table.table, input, node: tick(words, input) }];
  });
  const reason = reasonInput("The table was overdue.");
  const fields = [
    h(
      "div",
      { class: "choices" },
      rows.map(({ node }) => node),
    ),
    field("Reason, for the log", reason),
  ];
  const done = await ask("Settle what is overdue", "Settle those ticked", fields, () => {
    const tables = rows.filter(({ input }) => input.checked).map(({ number }) => number);
    return client.post(`/rounds/${round.round}/settlement`, { tables, reason: reason.value });
  });
  if (done) toast(`${plural(done.tables.length, "table")} settled.`);
}

/** @param {Client} client @param {Round} round */
export function setDeadline(client, round) {
  const day = dayInput(round.timer?.ends_at);
  const note = h(
    "p",
    { class: "quiet" },
    "After it, unfinished fixtures are overdue. Nothing is settled until you say so.",
  );
  return ask("The league’s deadline", "Save", [field("Last day to play, if any", day), note], () =>
    client.post(`/rounds/${round.round}/timer`, { seconds: secondsUntil(day) || null }),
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
