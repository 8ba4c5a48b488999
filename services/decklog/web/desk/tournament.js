// The desk for one tournament: its tables, its players and its standings.
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { rooted } from "../shared/root.js";
import { plural } from "../shared/words.js";
import { bracketOf } from "../tournament/bracket.js";
import { briefingButton, rulesPath } from "../tournament/briefing.js";
import { clientFor } from "../tournament/client.js";
import { setClock } from "../tournament/clock.js";
import { linkOf, showCode } from "../tournament/links.js";
import { standingsTable, tieBreaks } from "../tournament/standings.js";
import { stepBar } from "./next-step.js";
import { choosePaper } from "./paper.js";
import { playersPanel } from "./players.js";
import { roundPanel } from "./round.js";
import { backToDesk, badge, liveScreen } from "./screen.js";
import { changeSettings, SYSTEMS } from "./settings.js";

/** @import { Client } from "../tournament/client.js" */
/** @import { Standings, Tournament } from "../tournament/types.js" */
/** @import { Desk } from "./screen.js" */
/** @typedef {{ tab: "tables" | "players" | null, round: number | null, search: string }} Choices */
/** @typedef {(changes: Partial<Choices>) => void} Choose */

/** @param {Client} client @param {Tournament} tournament @param {() => unknown} print */
function heading(client, tournament, print) {
  const { id, name, ruleset, system, points_limit: limit, planned_rounds: planned, closed, terms } = tournament;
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
    terms.scenario?.title ??
      (typeof terms.scenario === "string" ? terms.scenario : terms.scenario && "Its own scenario"),
    terms.house_rules && "House rules",
    SYSTEMS[system],
    planned && plural(planned, "round"),
    terms.blind && "Blind",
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
      tournament.rounds.length > 0 && button("Print", print),
      briefingButton(client, tournament),
      tournament.public && button("Public link", share),
      closed &&
        button(tournament.public ? "Make it private" : "Make it public", () =>
          client.post("/settings", { public: !tournament.public }),
        ),
      !closed && [
        button("Settings", () => changeSettings(client, tournament)),
        tournament.rounds.length > 0 && button("Archive so far", () => client.download("/archive")),
      ],
    ),
  );
}

/** @param {Desk} desk @param {string} id */
export function showTournament(desk, id) {
  const client = clientFor(id, desk, () => refresh());
  const rulesLink = document.getElementById("rules-link");
  desk.signal.addEventListener("abort", () => rulesLink?.setAttribute("href", rooted("/rules")));
  /** @returns {Promise<[Tournament, Standings]>} */
  async function load() {
    const loaded = await Promise.all([client.get(), client.get("/standings")]);
    setClock(loaded[0].now);
    if (!desk.signal.aborted) rulesLink?.setAttribute("href", rooted(rulesPath(client, loaded[0])));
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
    const inView = tournament.rounds[(choices.round ?? 0) - 1] ?? tournament.rounds[tournament.rounds.length - 1];
    return [
      heading(client, tournament, () => choosePaper(client, tournament, standings, inView)),
      stepBar(client, tournament, standings, () => choose({ tab: "tables", round: null })),
      standings.bracket &&
        h("section", { class: "panel cut", "data-key": "cut" }, h("h2", {}, "The cut"), bracketOf(standings)),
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
            ? roundPanel(client, tournament, standings, choices, choose)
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
