// An event that is only a name on some games, as the first release made them.
import { allPages, api } from "../shared/api.js";
import { button, field, select } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { download } from "../tournament/client.js";
import { standingsTable, tieBreaks } from "../tournament/standings.js";
import { gameList, placeOf } from "./games.js";
import { newGame } from "./new-game.js";
import { backToDesk, liveScreen } from "./screen.js";
import { showSheets } from "./sheets.js";

/** @import { Link, Standings } from "../tournament/types.js" */
/** @import { Game } from "./games.js" */
/** @import { Desk } from "./screen.js" */
/** @typedef {Standings & { organiser: string, other_organisers: string[] }} Ranked */

/** @param {string} token @param {string} query */
async function printSheets(token, query) {
  /** @type {{ sheets: { game: Game, links: Link[] }[] }} */
  const { sheets } = await api(`/v1/sheets?${query}`, { token, patience: 300_000 });
  const named = (/** @type {Game} */ game, /** @type {Link} */ link) =>
    game.players[link.seat] ? { ...link, label: `${link.label}: ${game.players[link.seat]}` } : link;
  showSheets(
    "Table sheets",
    sheets.map(({ game, links }) => ({ heading: placeOf(game), links: links.map((link) => named(game, link)) })),
  );
}

/** @param {Headers} headers */
function verdictIn(headers) {
  const [games, valid, unfinished] = ["Games", "Valid", "Unfinished"].map((name) =>
    Number(headers.get(`Decklog-${name}`)),
  );
  const warning = unfinished
    ? ` ${plural(unfinished, "game is", "games are")} not finished, and can prove no result.`
    : "";
  return {
    sound: games === valid,
    words: `${valid} of ${plural(games, "log")} valid.${warning} The exports and audit.txt are in the download.`,
  };
}

/** @param {Desk} desk @param {string} name @param {string | null} organiser */
export function showNamedEvent(desk, name, organiser) {
  const { token } = desk;
  const whole = `tournament=${encodeURIComponent(name)}`;
  const whose = (/** @type {string | null} */ one) => (one ? `&organiser=${encodeURIComponent(one)}` : "");
  /** @returns {Promise<[Ranked, Game[]]>} */
  async function load() {
    const ranked = await api(`/v1/standings?${whole}${whose(organiser)}`, { token });
    return [ranked, await allPages(`/v1/games?limit=200&${whole}${whose(ranked.organiser)}`, "games", token)];
  }
  const choices = { round: "", verdict: /** @type {ReturnType<typeof verdictIn> | null} */ (null) };
  /** @type {() => Promise<void>} */
  const refresh = liveScreen(desk, choices, load, ([ranked, games], { round, verdict }, choose) => {
    const query = `${whole}${whose(ranked.organiser)}${round && `&round=${round}`}`;
    const numbers = [...new Set(games.map((game) => game.round ?? 0))].filter(Boolean).sort((a, b) => a - b);
    const rounds = select([["", "All rounds"], ...numbers.map((n) => [String(n), `Round ${n}`])], round, {
      onchange: (event) => choose({ round: event.currentTarget.value, verdict: null }),
    });
    const audit = async () => choose({ verdict: verdictIn(await download(`/v1/archive?${query}`, token)) });
    const another = (/** @type {string} */ other) => [
      " ",
      h("a", { href: `#name=${encodeURIComponent(name)}${whose(other)}` }, other),
    ];
    const next = { tournament: name, round: Math.max(0, ...numbers) + 1 };
    return [
      h(
        "header",
        { class: "title" },
        h("div", {}, backToDesk(), h("h1", {}, name)),
        h(
          "div",
          { class: "tools" },
          button("Add a round", () => newGame(token, refresh, next)),
          button("Sheets with QR codes", () => printSheets(token, query)),
          button(round ? `Audit round ${round} and download` : "Audit all and download", audit),
        ),
      ),
      ranked.other_organisers.length > 0 &&
        h(
          "p",
          { class: "notice" },
          `This is the event of ${ranked.organiser}. Others have one of the same name:`,
          ranked.other_organisers.map(another),
        ),
      verdict && h("p", { class: verdict.sound ? "notice" : "problem", role: "status" }, verdict.words),
      h(
        "div",
        { class: "columns tables" },
        h(
          "section",
          { class: "panel" },
          h("header", {}, h("h2", {}, "Games"), field(h("span", { class: "unseen" }, "Round"), rounds)),
          gameList(
            token,
            games.filter((game) => !round || game.round === Number(round)),
          ),
        ),
        h(
          "section",
          { class: "panel" },
          h(
            "header",
            {},
            h("h2", {}, "Standings"),
            button("CSV", () => download(`/v1/standings.csv?${whole}${whose(ranked.organiser)}`, token)),
          ),
          standingsTable(ranked),
          tieBreaks(ranked),
        ),
      ),
    ];
  });
}
