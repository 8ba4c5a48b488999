// The desk's first screen: tournaments, and the games that are in none.
import { allPages } from "../shared/api.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { messagesButton } from "../tournament/messages.js";
import { gameList } from "./games.js";
import { newGame } from "./new-game.js";
import { badge, liveScreen } from "./screen.js";
import { newTournament } from "./settings.js";

/** @import { Game } from "./games.js" */
/** @import { Desk } from "./screen.js" */
/** @typedef {{ id: string, name: string, ruleset: string, public: boolean, closed: boolean, created_at: string }} Listed */

const FIRST_GAMES = 25;

/** @param {Listed} tournament */
function tournamentLink({ id, name, ruleset, closed, created_at: created }) {
  const day = new Date(created).toLocaleDateString(undefined, { day: "numeric", month: "short", year: "numeric" });
  return h(
    "li",
    { "data-key": id },
    h(
      "a",
      { href: `#tournament=${id}` },
      h("div", {}, h("b", {}, name), h("small", {}, `${ruleset} · ${day}`)),
      closed ? badge("Ended") : badge("Open", "good"),
    ),
  );
}

/** @param {Desk} desk */
export function showHome(desk) {
  const { token } = desk;
  /** @returns {Promise<[Listed[], Game[]]>} */
  const load = () =>
    Promise.all([
      allPages("/v1/tournaments?limit=200", "tournaments", token),
      allPages("/v1/games?limit=200&standalone=true", "games", token),
    ]);
  /** @type {() => Promise<void>} */
  const refresh = liveScreen(desk, { all: false }, load, ([tournaments, games], { all }, choose) => {
    const ordered = [...tournaments].reverse().sort((a, b) => Number(a.closed) - Number(b.closed));
    return [
      h(
        "header",
        { class: "title" },
        h("h1", {}, "The organiser’s desk"),
        h(
          "div",
          { class: "tools" },
          messagesButton(token, "Tell me of moves, disputes, results and rounds"),
          button("Lock the desk", desk.lock),
        ),
      ),
      h(
        "div",
        { class: "columns home" },
        h(
          "section",
          { class: "panel" },
          h(
            "header",
            {},
            h("h2", {}, "Tournaments"),
            button("New tournament", () => newTournament(token), { class: "primary" }),
          ),
          ordered.length
            ? h("ul", { class: "events" }, ordered.map(tournamentLink))
            : h(
                "p",
                { class: "empty" },
                "None yet. Decklog takes the entries, pairs the rounds and keeps the standings.",
              ),
        ),
        h(
          "section",
          { class: "panel" },
          h(
            "header",
            {},
            h("h2", {}, "Games"),
            button("New game", () => newGame(token, refresh), { class: "primary" }),
          ),
          gameList(token, [...games].reverse(), all ? Infinity : FIRST_GAMES),
          !all && games.length > FIRST_GAMES && button(`Show all ${games.length}`, () => choose({ all: true })),
        ),
      ),
    ];
  });
}
