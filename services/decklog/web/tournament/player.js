// A player's one page for the whole event. It follows the rounds by itself.
import { button, problemNote } from "../shared/controls.js";
import { h, patch, showPage } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { clientFor, keepFresh } from "./client.js";
import { setClock } from "./clock.js";
import { fleetTable, sendFleet } from "./fleet.js";
import { linkOf, showCode } from "./links.js";
import { messagesButton } from "./messages.js";
import { roundCard } from "./player-round.js";
import { standingsTable, tieBreaks } from "./standings.js";
import { inWords, nameIn, playersAt, rollOf } from "./tables.js";

/** @import { Client } from "./client.js" */
/** @import { Roll } from "./tables.js" */
/** @import { Fleet, Player, Round, Standings, Tournament } from "./types.js" */
/** @typedef {{ tournament: Tournament, standings: Standings, fleet: Fleet | null }} Loaded */

// Other tables' results move the standings, but are not worth asking for every few seconds.
const STANDINGS_MS = 12_000;

/** @param {Client} client @param {Loaded} loaded @param {Player} me */
function fleetPanel(client, { tournament, fleet }, me) {
  const may = !tournament.closed;
  const send = button(fleet ? "Send another" : "Send your fleet", () => sendFleet(client, tournament, me), {
    class: fleet ? null : "primary",
  });
  const limit = tournament.points_limit ? ` of up to ${tournament.points_limit} points` : "";
  return h(
    "section",
    { class: "panel", "data-key": "fleet" },
    h("header", {}, h("h2", {}, "Your fleet"), may && fleet && send),
    fleet
      ? fleetTable(fleet, tournament.points_limit)
      : [h("p", {}, `You need a fleet${limit} to be paired.`), may && send],
    !tournament.rounds.length && h("p", { class: "quiet" }, "Rivals can’t see it until the first round is paired."),
  );
}

/** @param {Client} client @param {Roll} roll @param {string} me @param {Round} round */
function pastRound(client, roll, me, round) {
  const [table] = round.tables;
  const label = h("span", { class: "number" }, round.round);
  if (!table) return h("li", {}, label, h("div", {}, round.byes.length ? "A bye" : "You did not play"));
  const players = playersAt(round, table);
  const opponent = players[players[0] === me ? 1 : 0];
  return h(
    "li",
    {},
    label,
    h(
      "div",
      {},
      h("b", {}, `v ${nameIn(roll, opponent)}`),
      table.result && h("small", {}, inWords(roll, players, table.result)),
    ),
    table.game_finished && h("a", { class: "button", href: `/games/${table.game}#token=${client.token}` }, "Replay"),
  );
}

/** @param {Client} client @param {Loaded} loaded @param {Player} me */
function finalCard(client, { standings }, me) {
  const row = standings.standings.find(({ player }) => player === me.id);
  return h(
    "section",
    { class: "panel now", "data-key": "final" },
    h("p", { class: "kicker" }, "The tournament has ended"),
    h("h2", {}, `You placed ${row?.rank} of ${standings.standings.length}, with ${plural(row?.points ?? 0, "point")}`),
    h(
      "p",
      {},
      "The archive has every signed log. Anyone can work the standings out again from it, on the ",
      h("a", { href: "/replay" }, "Audit page"),
      ".",
    ),
    button("Download the archive", () => client.download("/archive")),
  );
}

/** @param {Client} client @param {Loaded} loaded */
function draw(client, loaded) {
  const { tournament, standings } = loaded;
  const roll = rollOf(tournament);
  const me = /** @type {Player} */ (roll.get(tournament.player ?? ""));
  const past = tournament.rounds.filter((round) => round.closed).reverse();
  const myLink = async () => {
    const link = await linkOf(client, me.id);
    if (link) showCode("Your link", "Keep it to yourself: whoever has it plays as you.", link);
  };
  const fleet = tournament.own_fleets && fleetPanel(client, loaded, me);
  return [
    h(
      "header",
      { class: "title" },
      h(
        "div",
        {},
        h("p", { class: "kicker" }, tournament.name),
        h("h1", {}, me.name, me.club && h("small", {}, ` ${me.club}`)),
      ),
      h(
        "div",
        { class: "tools" },
        h("a", { class: "button", href: `#token=${client.token}&board` }, "All tables"),
        button("Your link", myLink),
        !tournament.closed && messagesButton(client.token, "Tell me when a round is paired, and when it is my move"),
      ),
    ),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack" },
        tournament.closed ? finalCard(client, loaded, me) : roundCard(client, tournament, me),
        fleet,
        past.length > 0 &&
          h(
            "section",
            { class: "panel", "data-key": "past" },
            h("h2", {}, "Your rounds"),
            h(
              "ul",
              { class: "past" },
              past.map((round) => pastRound(client, roll, me.id, round)),
            ),
          ),
      ),
      h(
        "section",
        { class: "panel" },
        h("h2", {}, "Standings"),
        standingsTable(standings, me.id),
        tieBreaks(standings),
      ),
    ),
  ];
}

/** @param {Tournament} first @param {string} token @param {AbortSignal} signal @param {(error: any) => void} refused */
export function showPlayer(first, token, signal, refused) {
  const client = clientFor(first.id, token, () => refresh());
  const root = h("div", { class: "player" });
  /** @type {Loaded | null} */
  let state = null;
  let [loadedAt, version] = [0, ""];

  /** @returns {Promise<Loaded>} */
  async function load() {
    /** @type {Tournament} */
    const tournament = await client.get(`?player=${first.player}`);
    setClock(tournament.now);
    const now = JSON.stringify([tournament.seq, tournament.rounds.map((round) => round.tables[0]?.result)]);
    if (state && now === version && Date.now() - loadedAt < STANDINGS_MS) return { ...state, tournament };
    const hasFleet = tournament.own_fleets && rollOf(tournament).get(first.player ?? "")?.has_fleet;
    const [standings, fleet] = await Promise.all([
      client.get("/standings"),
      hasFleet ? client.get(`/players/${first.player}/fleet`) : null,
    ]);
    [loadedAt, version] = [Date.now(), now];
    return { tournament, standings, fleet };
  }

  showPage(first.name, root);
  const refresh = keepFresh(
    load,
    (loaded, error) => {
      if (error?.status === 401) return refused(error);
      state = loaded ?? state;
      patch(root, error && problemNote(error), state && draw(client, state));
      const table = state?.tournament.rounds[state.tournament.rounds.length - 1]?.tables[0];
      document.title = `${table?.waiting_for.includes(first.player ?? "") ? "Your move · " : ""}${state?.tournament.name ?? first.name} · Decklog`;
    },
    signal,
  );
}
