// A published tournament's front page: standings, rounds, and a check of every log.
import { roundPanels, standingsPanels } from "../audit/event.js";
import { folded, withCode } from "../audit/verdict.js";
import { button, table } from "../shared/controls.js";
import { h, patch, showPage } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { abilities } from "../verifier/crypto.js";
import { standingsOf } from "../verifier/standings.js";
import { readTournament } from "../verifier/tournament.js";
import { loadLog, published } from "./data.js";
import { checkEvent } from "./event-check.js";

/** @import { Verdict } from "../audit/event.js" */
/** @import { Standings } from "../tournament/types.js" */

/** The standings are worked out here, from the tournament's log. Until the games' own logs are checked, the results of
 * those that were not closed are the publisher's word. */
async function fromItsLog() {
  const { tournament } = await readTournament(await loadLog(published.log));
  const games = new Map(published.tables.map((/** @type {any} */ each) => [each.game, each]));
  const results = new Map([...games].map(([game, each]) => [game, each.own_result]));
  const standings = standingsOf(tournament, results);
  const rounds = roundPanels(tournament, results, standings, ({ game }, names) =>
    games.has(game) ? h("a", { href: `${games.get(game).page}.html` }, names) : names,
  );
  return { standings, rounds };
}

/** Games that only share a name have no log, so their standings are the publisher's. */
function asPublished() {
  /** @type {any[]} */
  const tables = published.tables;
  const row = (/** @type {any} */ each) => [
    each.table,
    h("a", { href: `${each.page}.html` }, each.players.join(" v ")),
    each.result,
  ];
  const rounds = [...new Set(tables.map(({ round }) => round))].map((round) =>
    h(
      "section",
      { class: "panel" },
      h("h2", {}, round ? `Round ${round}` : "Games"),
      table(["Table", "Game", "Result"], tables.filter((each) => each.round === round).map(row)),
    ),
  );
  return { standings: /** @type {Standings} */ (published), rounds };
}

/** @param {Standings} standings */
async function checker({ standings: shown }) {
  const [card, can] = [h("section", { "aria-label": "Verdict" }), await abilities()];
  /** @param {Verdict} verdict */
  function draw({ kind, title, body }) {
    card.className = `panel verdict ${kind}`;
    const archive = h("a", { href: "archive.zip" }, "archive.zip");
    patch(
      card,
      h("div", { role: "status" }, h("h2", {}, title), body),
      h(
        "p",
        { class: "quiet" },
        "That each order, fleet and pairing kept the rules was checked by the publisher. To check it yourself, run ",
        h("code", {}, "decklog audit"),
        [" on ", archive, "."],
      ),
      h("div", { class: "key" }, folded("Notes from the publisher's audit", published.notes.map(withCode))),
    );
  }
  async function check() {
    const progress = (/** @type {number} */ done) =>
      draw({ kind: "", title: "Checking…", body: h("p", {}, `${done} of ${plural(published.tables.length, "game")}`) });
    progress(0);
    const failed = (/** @type {Error} */ error) => ({
      kind: "invalid",
      title: "Not valid",
      body: h("p", {}, error.message),
    });
    draw(await checkEvent(shown, progress).catch(failed));
  }
  const withheld =
    "A browser withholds its cryptography from a page on plain HTTP. Open these pages from a disk, or over HTTPS.";
  const offer = button("Check every log in this browser", check, { class: "primary" });
  draw({ kind: "", title: "Was this event fair?", body: h("p", {}, can.hashes ? offer : withheld) });
  return card;
}

export async function showTournament() {
  const { name, tables, closed } = published;
  const { standings, rounds } = published.has_log ? await fromItsLog() : asPublished();
  const played = plural(tables.filter((/** @type {any} */ each) => each.counts).length, "game");
  const about = `${plural(standings.standings.length, "player")}, ${played}${closed === false ? ". It had not ended." : ""}`;
  showPage(
    name,
    h("header", { class: "examined" }, h("div", {}, h("h1", {}, name), h("p", { class: "quiet" }, about))),
    h(
      "div",
      { class: "event" },
      h("div", { class: "stack" }, standingsPanels(standings), await checker(standings)),
      h("div", { class: "stack" }, rounds),
    ),
  );
}
