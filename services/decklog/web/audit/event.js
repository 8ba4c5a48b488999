// A tournament as this browser worked it out from its logs: the verdict, the standings and the rounds.
import { table } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { listed, plural } from "../shared/words.js";
import { bracketOf, stageName } from "../tournament/bracket.js";
import { leagueGrid } from "../tournament/grid.js";
import { standingsTable, tieBreaks } from "../tournament/standings.js";
import { labelsOf, outcomeAt } from "../verifier/standings.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Standings } from "../tournament/types.js" */
/** @import { CheckedArchive } from "../verifier/archive.js" */
/** @import { Results } from "../verifier/standings.js" */
/** @import { Outcome, Round, Table, Tournament } from "../verifier/tournament.js" */
/** @typedef {{ kind: string, title: string, body: Child }} Verdict */

/** @param {CheckedArchive} checked */
function restsOn({ tournament, counts }) {
  const [players, labels] = [[...tournament.players.values()], labelsOf(tournament)];
  const keyless = players.filter(({ claim }) => !claim?.key).map(({ id }) => labels.get(id) ?? id);
  const named = listed([...keyless.slice(0, 12), ...(keyless.length > 12 ? [`${keyless.length - 12} more`] : [])]);
  const byHand = tournament.rounds.flatMap(({ tables }) => tables).filter(({ ruling }) => ruling).length;
  const adjusted = players.filter(({ adjustment }) => adjustment).length;
  const lines = [
    counts.signed > 0 && `${plural(counts.signed, "act is", "acts are")} signed by the players themselves.`,
    keyless.length > 0 && `With no key at the end, so their acts may be the server’s word: ${named}.`,
    counts.freed > 0 && `A claimed seat was freed ${plural(counts.freed, "time")} in the games.`,
    byHand > 0 &&
      `${plural(byHand, "result is", "results are")} the organiser’s or the players’ word, and not a logged game’s.`,
    adjusted > 0 && `The organiser adjusted the points of ${plural(adjusted, "player")}.`,
    counts.ruled > 0 &&
      `In ${plural(counts.ruled, "game")}, play was undone, amended, forfeited or unsealed. Open a game to see why.`,
    counts.unwitnessed > 0 && `In ${plural(counts.unwitnessed, "game")}, dice are the server’s word alone.`,
    counts.entered > 0 && `In ${plural(counts.entered, "game")}, the players entered their own dice.`,
    !tournament.closed && "The tournament had not ended, so these standings are not final.",
  ];
  return [
    h("h3", {}, "What this rests on"),
    h(
      "ul",
      {},
      lines.map((line) => line && h("li", {}, line)),
    ),
  ];
}

/** @param {Pick<CheckedArchive, "faults" | "can" | "signer" | "signerIsKnown">} checked @param {string} made what was done, in words
 * @param {string} voucher whose key a known signer's is @param {Child} [more] @returns {Verdict} */
export function verdictOn({ faults, can, signer, signerIsKnown }, made, voucher, more) {
  const items = faults.slice(0, 50).map((fault) => h("li", {}, fault));
  if (faults.length > 0) return { kind: "invalid", title: "Not valid", body: h("ul", { class: "faults" }, items) };
  if (!can.signatures) {
    const cause = can.hashes
      ? `${made} It can’t check Ed25519 signatures.`
      : "A browser withholds its cryptography from a page on plain HTTP, so it checked no hash, die or signature. The standings are what the logs claim.";
    return {
      kind: "incomplete",
      title: can.hashes ? "Seals not checked" : "Not checked in this browser",
      body: h("p", {}, cause),
    };
  }
  const key = h("p", { class: "quiet key" }, "Signer: ", h("code", {}, signer));
  if (signerIsKnown)
    return {
      kind: "valid",
      title: "Every log holds",
      body: [h("p", {}, `${made} All are sealed with ${voucher}.`), key, more],
    };
  const advice = `${made} All are sealed with one key, but anyone can make a key. Compare it with the organiser’s.`;
  return { kind: "unknown-signer", title: "Unknown signer", body: [h("p", {}, advice), key, more] };
}

/** @param {CheckedArchive} checked @param {string} voucher */
export function archiveVerdict(checked, voucher) {
  const checks = `${plural(checked.found.size, "game")} and ${plural(checked.counts.rolls, "roll")}`;
  return verdictOn(
    checked,
    `This browser checked ${checks}, and worked the standings out again.`,
    voucher,
    restsOn(checked),
  );
}

/** @param {Standings} standings */
export const standingsPanels = (standings) => [
  standings.bracket &&
    h("section", { class: "panel", "data-key": "cut" }, h("h2", {}, "The cut"), bracketOf(standings)),
  h(
    "section",
    { class: "panel", "data-key": "standings" },
    h("h2", {}, "Standings"),
    standingsTable(standings),
    tieBreaks(standings),
  ),
];

/** @param {string[]} names @param {Outcome | null} outcome */
function resultInWords(names, outcome) {
  if (!outcome) return "No result";
  const { winner, scores, both_lose: bothLose, forfeit } = outcome;
  const figures = scores.some(Boolean) ? `, ${(winner === 1 ? [...scores].reverse() : scores).join("–")}` : "";
  return `${winner === null ? (bothLose ? "Both lost" : "A draw") : `${names[winner]} won${forfeit ? " by forfeit" : ""}`}${figures}`;
}

/** @param {Tournament} tournament @param {Results} results @param {Standings} standings
 * @param {(table: Table, names: string) => Child} link how each game is opened */
export function roundPanels(tournament, results, standings, link) {
  const labels = labelsOf(tournament);
  const namesOf = (/** @type {string[]} */ players) => players.map((id) => labels.get(id) ?? id);
  /** @param {Table} each */
  const row = (each) => [
    tournament.counts(each) ? each.table : `${each.table}, round ${each.round}`,
    link(each, namesOf(each.players).join(" v ")),
    tournament.counts(each)
      ? resultInWords(namesOf(each.players), outcomeAt(tournament, each, results))
      : "It counts for nothing",
  ];
  /** @param {Table} each */
  function fixture(each) {
    const [{ players }, outcome] = [each, outcomeAt(tournament, each, results)];
    const scores = Object.fromEntries(players.map((id, n) => [id, outcome?.scores[n] ?? 0]));
    const result = outcome && { ...outcome, winner: outcome.winner === null ? null : players[outcome.winner], scores };
    return { table: each.table, players: { first: players[0], second: players[1] }, result };
  }
  /** @param {string} title @param {Table[]} tables @param {Child} [above] @param {Child} [below] */
  const panel = (title, tables, above, below) =>
    h(
      "section",
      { class: "panel rounds" },
      h("h2", {}, title),
      above,
      table(["Table", "Game", "Result"], tables.map(row)),
      below,
    );
  const roundPanel = (/** @type {Round} */ { round, method, tables, byes, byesScore }) =>
    panel(
      method === "cut" ? stageName(2 * (tables.length + byes.length)) : `Round ${round}`,
      tables,
      method === "league" && leagueGrid(standings.standings, tables.map(fixture)),
      byes.length > 0 && h("p", {}, `${byesScore ? "Bye" : "No opponent"}: ${listed(namesOf(byes))}`),
    );
  const annulled = [...tournament.games.values()].filter((each) => !tournament.counts(each));
  return [tournament.rounds.map(roundPanel), annulled.length > 0 && panel("Annulled or swapped", annulled)];
}
