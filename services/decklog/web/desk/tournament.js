// The desk for one tournament: its tables, its players and its standings.
import { button } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { clientFor } from "../tournament/client.js";
import { setClock } from "../tournament/clock.js";
import { linkOf, showCode } from "../tournament/links.js";
import { standingsTable, tieBreaks } from "../tournament/standings.js";
import { pairRound } from "./pairing.js";
import { playersPanel } from "./players.js";
import { roundPanel } from "./round.js";
import { backToDesk, badge, liveScreen } from "./screen.js";
import { changeSettings } from "./settings.js";

/** @import { Client } from "../tournament/client.js" */
/** @import { Standings, Tournament } from "../tournament/types.js" */
/** @import { Desk } from "./screen.js" */
/** @typedef {{ tab: "tables" | "players" | null, round: number | null, search: string }} Choices */
/** @typedef {(changes: Partial<Choices>) => void} Choose */

/** What stands between the organiser and the next round, if anything does. @param {Tournament} tournament */
function nextStep({ closed, players, rounds, own_fleets: own }) {
  const tables = rounds.find((round) => !round.closed)?.tables ?? [];
  const active = players.filter((player) => !player.withdrawn);
  const disputed = tables.filter((table) => table.status === "paused").length;
  const playing = tables.filter((table) => !table.result).length;
  const fleetless = own ? active.filter((player) => !player.has_fleet).length : 0;
  if (closed) return { over: true, words: "The tournament has ended. Results and names can still be corrected." };
  if (disputed || playing) {
    const words = [
      playing && `${playing} of ${plural(tables.length, "table")} to finish.`,
      disputed && `${plural(disputed, "dispute")} to settle.`,
    ];
    return { over: false, words: words.filter(Boolean).join(" ") };
  }
  if (active.length < 2) return { over: true, words: "Enter two players or more, or let them enter themselves." };
  if (fleetless)
    return {
      over: true,
      ready: true,
      words: `${plural(fleetless, "player has", "players have")} yet to send a fleet.`,
    };
  return {
    over: true,
    ready: true,
    words: tables.length ? "Every table has its result." : `${plural(active.length, "player")} ready.`,
  };
}

/** @param {Client} client */
const end = (client) =>
  ask(
    "End the tournament",
    "End it",
    h(
      "p",
      {},
      "The standings become final, and no further round can be paired. This can’t be undone, though results and names can still be corrected.",
    ),
    () => client.post("/closure"),
  );

/** @param {Client} client @param {Tournament} tournament @param {Choose} choose */
function stepBar(client, tournament, choose) {
  const { over, ready, words } = nextStep(tournament);
  const pair = async () => (await pairRound(client, tournament)) && choose({ tab: "tables", round: null });
  const actions = tournament.closed
    ? [
        button("Download the archive", () => client.download("/archive"), { class: "primary" }),
        button("Download as a website", () => client.download("/site")),
      ]
    : [
        tournament.rounds.length > 0 && button("End the tournament", () => end(client), { disabled: !over }),
        button(`Pair round ${tournament.rounds.length + 1}`, pair, { class: "primary", disabled: !ready }),
      ];
  return h(
    "section",
    { class: "panel step" },
    h("p", { role: "status" }, words),
    h("div", { class: "tools" }, actions),
  );
}

/** @param {Client} client @param {Tournament} tournament */
function heading(client, tournament) {
  const { id, name, ruleset, system, points_limit: limit, closed } = tournament;
  const share = async () => {
    const link = await linkOf(client, "public");
    if (link) showCode("The public page", "Anyone may open it.", link);
  };
  // The new tab takes a copy of this one's key, which a tournament that is not public needs.
  const projector = h(
    "a",
    { class: "button", href: `/tournaments/${id}#projector`, target: "_blank", rel: "opener" },
    "Projector",
  );
  const facts = [
    ruleset,
    system === "swiss" ? "Swiss" : "All-play-all",
    limit && `${limit} points`,
    tournament.public ? "Public" : "Private",
  ];
  return h(
    "header",
    { class: "title" },
    h(
      "div",
      {},
      backToDesk(),
      h("h1", {}, name),
      h(
        "p",
        { class: "facts" },
        facts.map((fact) => fact && badge(fact)),
      ),
    ),
    h(
      "div",
      { class: "tools" },
      projector,
      tournament.public && button("Public link", share),
      !closed && [
        button("Settings", () => changeSettings(client, tournament)),
        tournament.rounds.length > 0 && button("Archive so far", () => client.download("/archive")),
      ],
    ),
  );
}

/** @param {Desk} desk @param {string} id */
export function showTournament(desk, id) {
  const client = clientFor(id, desk.token, () => refresh());
  /** @returns {Promise<[Tournament, Standings]>} */
  async function load() {
    const loaded = await Promise.all([client.get(), client.get("/standings")]);
    setClock(loaded[0].now);
    return loaded;
  }
  /** @type {Choices} */
  const first = { tab: null, round: null, search: "" };
  const refresh = liveScreen(desk, first, load, ([tournament, standings], choices, choose) => {
    const tab = tournament.rounds.length ? (choices.tab ?? "tables") : "players";
    const tabButton = (/** @type {"tables" | "players"} */ name, /** @type {string} */ label) =>
      button(label, () => choose({ tab: name, search: "" }), { "aria-pressed": tab === name });
    const search = h("input", {
      type: "search",
      placeholder: "Find a player",
      "aria-label": "Find a player",
      value: choices.search,
      oninput: (event) => choose({ search: event.currentTarget.value }),
    });
    return [
      heading(client, tournament),
      stepBar(client, tournament, choose),
      h(
        "div",
        { class: "columns tables", "data-key": "body" },
        h(
          "div",
          { class: "stack" },
          h(
            "nav",
            { class: "tabs", "aria-label": "Tables or players" },
            tournament.rounds.length > 0 && [
              tabButton("tables", "Tables"),
              tabButton("players", `Players (${tournament.players.length})`),
            ],
            tournament.players.length > 8 && search,
          ),
          tab === "tables"
            ? roundPanel(client, tournament, choices, choose)
            : playersPanel(client, tournament, choices.search),
        ),
        tournament.rounds.length > 0 &&
          h(
            "section",
            { class: "panel" },
            h(
              "header",
              {},
              h("h2", {}, "Standings"),
              button("CSV", () => client.download("/standings.csv")),
            ),
            standingsTable(standings),
            tieBreaks(standings),
          ),
      ),
    ];
  });
}
