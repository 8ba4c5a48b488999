// A player's one page for the whole event. It follows the rounds by itself.
import { button, problemNote } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h, patch, showPage } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { bracketOf } from "./bracket.js";
import { briefingButton } from "./briefing.js";
import { clientFor, keepFresh } from "./client.js";
import { setClock } from "./clock.js";
import { fleetTable, sendFleet } from "./fleet.js";
import { leagueGrid } from "./grid.js";
import { messagesButton } from "./messages.js";
import { roundCard } from "./player-round.js";
import { playerSeat } from "./seat.js";
import { placeInWords, standingsTable, tieBreaks } from "./standings.js";
import { inWords, nameIn, playersAt, rollOf } from "./tables.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Seat } from "../shared/seats.js" */
/** @import { Client } from "./client.js" */
/** @import { PlayerSeat } from "./seat.js" */
/** @import { Roll } from "./tables.js" */
/** @import { Fleet, Placing, Player, Round, Standings, Table, Tournament } from "./types.js" */
/** `league` has every table of the latest round, if that is a league's.
 * @typedef {{ tournament: Tournament, standings: Standings, fleet: Fleet | null, league: Table[] | null }} Loaded */

// Other tables' results move the standings, but are not worth asking for every few seconds.
const STANDINGS_MS = 12_000;

/** @param {Client} client @param {Loaded} loaded @param {Player} me */
function fleetPanel(client, { tournament, fleet }, me) {
  const locked = tournament.fleets_locked && Boolean(fleet);
  const may = !tournament.closed && !locked;
  const send = button(fleet ? "Send another" : "Send your fleet", () => sendFleet(client, tournament, me), {
    class: fleet ? null : "primary",
  });
  const limit = tournament.points_limit ? ` of up to ${tournament.points_limit} points` : "";
  return h(
    "section",
    { class: "panel", "data-key": "fleet" },
    h("header", {}, h("h2", {}, "Your fleet"), may && fleet && send, locked && h("span", { class: "badge" }, "Locked")),
    fleet
      ? fleetTable(fleet, tournament.points_limit)
      : [h("p", {}, `You need a fleet${limit} to be paired.`), may && send],
    may &&
      h(
        "p",
        { class: "quiet" },
        "Rivals see a fleet only once a round is paired with it, and a round keeps the fleet that it began with.",
      ),
  );
}

/** His finished games in a round, or what he did instead. @param {Client} client @param {Roll} roll @param {string} me @param {Round} round */
function pastRound(client, roll, me, round) {
  const label = () => h("span", { class: "number" }, round.round);
  const instead = !round.byes.length ? "You did not play" : round.byes_score ? "A bye" : "You had no opponent";
  if (!round.tables.length)
    return round.closed && round.method !== "cut" ? [h("li", {}, label(), h("div", {}, instead))] : [];
  const past = round.tables.filter(
    (table) => round.closed || (round.method === "league" && table.status === "finished"),
  );
  return past.map((table) => {
    const players = playersAt(round, table);
    const opponent = h("b", {}, `v ${nameIn(roll, players[players[0] === me ? 1 : 0])}`);
    return h(
      "li",
      {},
      label(),
      h("div", {}, opponent, table.result && h("small", {}, inWords(roll, players, table.result))),
      table.game_finished && h("a", { class: "button", href: `/games/${table.game}#${client.fragment()}` }, "Replay"),
    );
  });
}

/** @param {Client} client @param {Loaded} loaded @param {Player} me */
function finalCard(client, { standings }, me) {
  const row = /** @type {Placing} */ (standings.standings.find(({ player }) => player === me.id));
  return h(
    "section",
    { class: "panel now", "data-key": "final" },
    h("p", { class: "kicker" }, "The tournament has ended"),
    h("h2", {}, `You placed ${placeInWords(standings, row)}, with ${plural(row.points, "point")}`),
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

/** @param {Client} client @param {Player} me */
function withdraw(client, me) {
  const warning =
    "You will be left out of later rounds, and only the organiser can take you back in. What you have played stands, and he may give an unfinished game to your opponent.";
  return ask("Withdraw from the tournament", "Withdraw", h("p", {}, warning), () =>
    client.post(`/players/${me.id}/withdrawal`),
  );
}

/** @param {string} title @param {Child[]} children */
const panel = (title, ...children) => h("section", { class: "panel", "data-key": title }, h("h2", {}, title), children);

/** @param {Client} client @param {PlayerSeat} seat @param {Loaded} loaded */
function draw(client, seat, loaded) {
  const { tournament, standings, league } = loaded;
  const roll = rollOf(tournament);
  const me = /** @type {Player} */ (roll.get(tournament.player ?? ""));
  const past = [...tournament.rounds].reverse().flatMap((round) => pastRound(client, roll, me.id, round));
  const leave =
    !tournament.closed && !me.withdrawn && button("Withdraw", () => withdraw(client, me), { class: "danger" });
  return [
    h(
      "header",
      { class: "title" },
      h(
        "div",
        {},
        h("p", { class: "kicker" }, tournament.name),
        h("h1", {}, me.label, me.club && me.label === me.name && h("small", {}, ` ${me.club}`)),
      ),
      h(
        "div",
        { class: "tools" },
        h("a", { class: "button", href: `#${client.fragment()}&board` }, "All tables"),
        briefingButton(client, tournament),
        button("Your link", seat.showOwnLink),
        !tournament.closed && messagesButton(client.token, "Tell me when a round is paired, and when it is my move"),
      ),
    ),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack" },
        seat.offerCard(),
        tournament.closed ? finalCard(client, loaded, me) : roundCard(client, tournament, me),
        tournament.own_fleets && fleetPanel(client, loaded, me),
        past.length > 0 && panel("Your games", h("ul", { class: "past" }, past)),
        seat.panel(client, leave),
      ),
      h(
        "div",
        { class: "stack" },
        standings.bracket && panel("The cut", bracketOf(standings, me.id)),
        panel("Standings", standingsTable(standings, me.id), tieBreaks(standings)),
        league && panel("Results", leagueGrid(standings.standings, league, { own: me.id })),
      ),
    ),
  ];
}

/** @param {Tournament} first @param {Seat} held @param {AbortSignal} signal @param {(error: any, token: string) => void} refused */
export function showPlayer(first, held, signal, refused) {
  const root = h("div", { class: "player" });
  /** @type {Loaded | null} */
  let state = null;
  let [loadedAt, version] = [0, ""];
  const seen = () => state?.tournament ?? first;
  const seat = playerSeat(first.id, held, seen, () => {
    // At once, or the page would shift under his next tap.
    if (state) patch(root, draw(client, seat, state));
    return refresh();
  });
  const client = clientFor(first.id, held, () => refresh(), seat.send);

  /** @returns {Promise<Loaded>} */
  async function loadAll() {
    /** @type {Tournament} */
    const tournament = await client.get(`?player=${held.seat}`);
    setClock(tournament.now);
    const now = JSON.stringify([
      tournament.seq,
      tournament.rounds.map(({ tables }) => tables.map(({ result }) => result)),
    ]);
    if (state && now === version && Date.now() - loadedAt < STANDINGS_MS) return { ...state, tournament };
    const hasFleet = tournament.own_fleets && rollOf(tournament).get(held.seat)?.has_fleet;
    const [standings, fleet, whole] = await Promise.all([
      client.get("/standings"),
      hasFleet ? client.get(`/players/${held.seat}/fleet`) : null,
      tournament.rounds[tournament.rounds.length - 1]?.method === "league" ? client.get("?latest=true") : null,
    ]);
    [loadedAt, version] = [Date.now(), now];
    return { tournament, standings, fleet, league: whole?.rounds[0]?.tables ?? null };
  }

  /** A load that overlaps his own claim is refused for its old token, which is no news. */
  async function load() {
    const { token } = held;
    return loadAll().catch((error) => {
      if (error.status === 401 && (token !== held.token || seat.writer.isClaiming())) return state;
      throw error;
    });
  }

  showPage(first.name, root);
  const refresh = keepFresh(
    load,
    (loaded, error) => {
      if (error?.status === 401) return refused(error, held.token);
      state = loaded ?? state;
      patch(root, error && problemNote(error), state && draw(client, seat, state));
      const tables = seen().rounds[seen().rounds.length - 1]?.tables ?? [];
      const his = tables.some(({ waiting_for: awaited, absent }) => awaited.includes(held.seat) && absent.length < 2);
      document.title = `${his ? "Your move · " : ""}${seen().name} · Decklog`;
    },
    signal,
  );
  seat.writer.finish();
}
