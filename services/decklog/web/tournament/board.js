// The page for everybody: pairings, the clock and the standings. On a projector it fills the screen and turns its own pages.
import { button, problemNote } from "../shared/controls.js";
import { h, patch, showPage } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { bracketOf } from "./bracket.js";
import { briefingButton } from "./briefing.js";
import { clientFor, keepFresh } from "./client.js";
import { roundClock, setClock } from "./clock.js";
import { leagueGrid } from "./grid.js";
import { code, linkOf } from "./links.js";
import { standingsTable, tieBreaks } from "./standings.js";
import { byesOf, fullRoundName, meeting, rollOf } from "./tables.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Client } from "./client.js" */
/** @import { Link, Round, Standings, Tournament } from "./types.js" */
/** @typedef {{ tournament: Tournament, standings: Standings, link: Link | undefined }} Loaded */
/** @typedef {{ loaded: Loaded | null, error: any, round: number | null, projected: boolean }} State */

const PAGE_MS = 8000;
// With more players than this, smaller type saves turning so many pages.
const CROWD = 20;

/** @param {Client} client @param {Tournament} tournament @param {Round} round */
function pairings(client, tournament, round) {
  const roll = rollOf(tournament);
  const rows = round.tables.map((table) => {
    const state = { unstarted: "", playing: `Turn ${table.turn}`, paused: "Paused", finished: "" }[table.status];
    const replay = button("Replay", () => client.replay(round.round, table.table), {
      class: "link",
      "aria-label": `Replay table ${table.table}`,
    });
    return h(
      "li",
      { "data-key": table.game },
      h("span", { class: "number" }, table.table),
      meeting(roll, round, table),
      h("span", { class: "state" }, table.game_finished && table.status === "finished" ? replay : state),
    );
  });
  const byes = round.byes.length > 0 && h("p", { class: "byes" }, byesOf(roll, round));
  const [first, second] = round.sides.map(({ name }, n) => h("span", { class: `seat side-${n}` }, name));
  const sides = h(
    "div",
    { class: "sides", "aria-hidden": true },
    h("div", { class: "meeting" }, first, h("span"), second),
  );
  return [sides, h("ol", { class: "pairings" }, rows), byes];
}

/** The latest first, so that whoever has just entered sees that it worked. @param {Tournament} tournament */
function entrants({ players, check_in: checking }) {
  const names = players
    .filter((player) => !player.withdrawn)
    .map(({ label, checked_in: there }) => h("li", {}, label, checking && !there && h("small", {}, " not checked in")));
  return names.length
    ? h("ul", { class: "entrants" }, names.reverse())
    : h("p", { class: "empty" }, "Nobody has entered yet.");
}

/** @param {string} name @param {Child} heading @param {Child} content */
const panel = (name, heading, content) =>
  h(
    "section",
    { class: `panel ${name}`, "data-key": name },
    h("header", {}, heading),
    h("div", { class: "pages" }, content),
  );

/** @param {Link} link @param {string} words */
const invitation = (link, words) => h("figure", { class: "invitation" }, code(link), h("figcaption", {}, words));

/** @param {Client} client @param {State} state @param {Loaded} loaded @param {(changes: Partial<State>) => void} change */
function draw(client, state, { tournament, standings, link }, change) {
  const latest = tournament.rounds[tournament.rounds.length - 1];
  const round = tournament.rounds.find((each) => each.round === state.round) ?? latest;
  const of =
    tournament.planned_rounds && !["cut", "league"].includes(latest?.method) ? ` of ${tournament.planned_rounds}` : "";
  const stage = tournament.closed
    ? "Final standings"
    : latest
      ? `${fullRoundName(latest)}${of} · ${latest.title}`
      : `${plural(tournament.players.length, "player")} entered`;
  const tabs = Array.from({ length: latest?.round ?? 0 }, (_, n) =>
    button(String(n + 1), () => change({ round: n + 1 === latest.round ? null : n + 1 }), {
      "aria-pressed": n + 1 === round.round,
      "aria-label": `Round ${n + 1}`,
    }),
  );
  const words = link?.seat === "entrant" ? "Scan to enter" : "Follow it here";
  const tools = [
    tournament.seat === "player" && h("a", { class: "button", href: `#${client.fragment()}` }, "Your page"),
    briefingButton(client, tournament),
    tournament.closed && button("Archive", () => client.download("/archive")),
    button(
      state.projected ? "Leave the projector view" : "Projector view",
      () => change({ projected: !state.projected, round: null }),
      { class: "project" },
    ),
  ];
  const waiting = link
    ? invitation(link, words)
    : h("p", { class: "empty" }, "The first round has not been paired yet.");
  const isLeague = round?.method === "league";
  // Of a league's many fixtures, only those with something to show are listed under its grid.
  const listed = isLeague ? round.tables.filter((table) => table.game_finished || table.turn) : round?.tables;
  const tables = round && [
    isLeague && leagueGrid(standings.standings, round.tables, { own: tournament.player }),
    (!isLeague || (listed.length > 0 && !state.projected)) &&
      pairings(client, tournament, { ...round, tables: listed }),
  ];
  const roundHeading = [
    h("h2", {}, round ? fullRoundName(round) : "Welcome"),
    tabs.length > 1 && h("div", { class: "tabs" }, tabs),
  ];
  const roundPanel = panel("round", roundHeading, round ? tables : waiting);
  const playersPanel = latest
    ? panel("players", h("h2", {}, "Standings"), standingsTable(standings, tournament.player))
    : panel("players", h("h2", {}, "Players"), entrants(tournament));
  const cut = standings.bracket && panel("cut", h("h2", {}, "The cut"), bracketOf(standings, tournament.player));
  // A projector has room for two panels, and once there is a cut, that is one of them.
  const beside = cut && state.projected;
  return [
    h(
      "header",
      { class: "title" },
      h("div", {}, h("h1", {}, tournament.name), h("p", { class: "kicker" }, stage)),
      h("div", { class: "tools" }, tools),
      roundClock(latest?.timer ?? null),
      state.projected && round && link && invitation(link, words),
    ),
    !beside && cut,
    h(
      "div",
      { class: `columns${tournament.players.length > CROWD ? " crowded" : ""}${beside ? " with-cut" : ""}` },
      beside ? [cut, tournament.closed ? playersPanel : roundPanel] : [roundPanel, playersPanel],
    ),
    latest && !beside && tieBreaks(standings),
  ];
}

/** @param {Element} root */
function turnPages(root) {
  for (const pane of root.querySelectorAll(".pages")) {
    const atEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 2;
    pane.scrollTop = atEnd ? 0 : pane.scrollTop + pane.clientHeight * 0.8;
  }
}

/** @param {Tournament} first @param {Parameters<typeof clientFor>[1]} pass @param {boolean} projected @param {AbortSignal} signal
 * @param {(error: any) => void} refused */
export function showBoard(first, pass, projected, signal, refused) {
  const client = clientFor(first.id, pass);
  const root = h("div", { class: "board" });
  /** @type {State} */
  const state = { loaded: null, error: null, round: null, projected };

  function redraw() {
    document.documentElement.classList.toggle("projected", state.projected);
    patch(root, state.error && problemNote(state.error), state.loaded && draw(client, state, state.loaded, change));
  }

  /** @param {Partial<State>} changes */
  function change(changes) {
    Object.assign(state, changes);
    if (changes.projected) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (changes.projected === false && document.fullscreenElement) document.exitFullscreen();
    redraw();
    refresh();
  }

  /** @returns {Promise<Loaded>} */
  async function load() {
    const [tournament, standings] = await Promise.all([
      client.get(`?latest=${state.round === null}`),
      client.get("/standings"),
    ]);
    setClock(tournament.now);
    const entering = tournament.seat === "organiser" && tournament.entry_open;
    const wanted = entering ? "entrant" : tournament.public && state.projected ? "public" : undefined;
    const known = state.loaded?.tournament.seq === tournament.seq && state.loaded?.link?.seat === wanted;
    return { tournament, standings, link: known ? state.loaded?.link : wanted && (await linkOf(client, wanted)) };
  }

  showPage(first.name, root);
  const refresh = keepFresh(
    load,
    (loaded, error) => {
      if (error?.status === 401) return refused(error);
      Object.assign(state, { loaded: loaded ?? state.loaded, error });
      redraw();
    },
    signal,
  );
  const turning = setInterval(() => state.projected && turnPages(root), PAGE_MS);
  signal.addEventListener("abort", () => {
    clearInterval(turning);
    document.documentElement.classList.remove("projected");
  });
}
