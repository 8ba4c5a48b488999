// A published tournament's front page: standings, rounds, and a check of every log.
import { folded, withCode } from "../audit/verdict.js";
import { button, table } from "../shared/controls.js";
import { h, patch, showPage } from "../shared/dom.js";
import { plural, signed } from "../shared/words.js";
import { abilities } from "../verifier/crypto.js";
import { published } from "./data.js";
import { checkEvent } from "./event-check.js";

/** @import { Child } from "../shared/dom.js" */

/** @param {any[]} placings @param {string[]} tieBreaks */
function standings(placings, tieBreaks) {
  const rows = placings.map((row) => [
    row.rank,
    [h("b", {}, row.name), row.club && h("small", {}, ` ${row.club}`), row.withdrawn && h("small", {}, " withdrew")],
    row.points,
    [`${row.won}–${row.drawn}–${row.lost}`, row.byes > 0 && h("small", {}, ` +${plural(row.byes, "bye")}`)],
    row.opponents_points,
    row.margin ? signed(row.margin) : 0,
    row.scored,
  ]);
  const headings = ["#", "Player", "Points", "W–D–L", "Opponents", "Margin", "Scored"];
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "Standings"),
    table(headings, rows),
    folded("How ties are broken", tieBreaks),
  );
}

/** @param {any[]} tables */
function rounds(tables) {
  const row = (/** @type {any} */ each) => [
    each.table,
    h("a", { href: `${each.page}.html` }, each.players.join(" v ")),
    each.result,
  ];
  return [...new Set(tables.map(({ round }) => round))].map((round) =>
    h(
      "section",
      { class: "panel" },
      h("h2", {}, round ? `Round ${round}` : "Games"),
      table(["Table", "Replay and report", "Result"], tables.filter((each) => each.round === round).map(row)),
    ),
  );
}

/** @param {Awaited<ReturnType<typeof checkEvent>>} checked @param {boolean} signatures @returns {[string, string, Child]} */
function outcome({ faults, signer, rolls }, signatures) {
  const items = faults.slice(0, 50).map((fault) => h("li", {}, fault));
  if (faults.length > 0) return ["invalid", "Not valid", h("ul", { class: "faults" }, items)];
  const made = `This browser checked the chain of ${plural(published.tables.length, "game")}, and ${plural(rolls, "roll")}.`;
  if (!signatures) return ["incomplete", "Seals not checked", h("p", {}, `${made} It can't check Ed25519 signatures.`)];
  const key = h("p", { class: "quiet key" }, "Signer: ", h("code", {}, signer));
  if (published.key)
    return ["valid", "Every log holds", [h("p", {}, `${made} All are sealed with the publisher's key.`), key]];
  const advice = `${made} All are sealed with one key, but anyone can make a key. Compare it with the organiser's.`;
  return ["unknown-signer", "Unknown signer", [h("p", {}, advice), key]];
}

async function checker() {
  const [card, can] = [h("section", { "aria-label": "Verdict" }), await abilities()];
  /** @param {string} kind @param {string} title @param {Child} body */
  function draw(kind, title, body) {
    card.className = `panel verdict ${kind}`;
    const archive = h("a", { href: "archive.zip" }, "archive.zip");
    patch(
      card,
      h("div", { role: "status" }, h("h2", {}, title), body),
      h(
        "p",
        { class: "quiet" },
        "The rules and the standings were checked by the publisher. To work them out again yourself, run ",
        h("code", {}, "decklog audit"),
        [" on ", archive, "."],
      ),
      folded("Notes from the publisher's audit", published.notes.map(withCode)),
    );
  }
  async function check() {
    const progress = (/** @type {number} */ done) =>
      draw("", "Checking…", h("p", {}, `${done} of ${plural(published.tables.length, "game")}`));
    progress(0);
    const event = { ...published, log: published.has_log ? published.log : null };
    const failed = (/** @type {Error} */ error) => ({ faults: [error.message], signer: "", rolls: 0 });
    draw(...outcome(await checkEvent(event, progress).catch(failed), can.signatures));
  }
  const withheld =
    "A browser withholds its cryptography from a page on plain HTTP. Open these pages from a disk, or over HTTPS.";
  const offer = button("Check every log in this browser", check, { class: "primary" });
  draw("", "Was this event fair?", h("p", {}, can.hashes ? offer : withheld));
  return card;
}

export async function showTournament() {
  const { name, tables, closed } = published;
  const played = plural(tables.filter((/** @type {any} */ each) => each.counts).length, "game");
  const about = `${plural(published.standings.length, "player")}, ${played}${closed === false ? ". It had not ended." : ""}`;
  showPage(
    name,
    h("header", { class: "examined" }, h("div", {}, h("h1", {}, name), h("p", { class: "quiet" }, about))),
    h(
      "div",
      { class: "event" },
      h("div", { class: "stack" }, standings(published.standings, published.tie_breaks), await checker()),
      h("div", { class: "stack" }, rounds(tables)),
    ),
  );
}
