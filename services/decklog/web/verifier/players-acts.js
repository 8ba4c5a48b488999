// In a tournament's own log, each event is by somebody who may make it, and a keyed player signed his own.
import { bodyOf } from "./asking.js";
import { sha256, signedBy } from "./crypto.js";

/** @import { Tournament } from "./tournament.js" */

const PASSED_OVER = [
  "id",
  "x",
  "y",
  "heading",
  "shuffle",
  "scatter",
  "value",
  "group",
  "arrives",
  "division",
  "points",
  "cost",
];

/** @param {any} value @returns {string} */
const sorted = (value) =>
  JSON.stringify(value, (_, each) =>
    each?.constructor === Object ? Object.fromEntries(Object.entries(each).sort()) : each,
  );

/** @param {any} data */
const atTable = ({ round, table }) => `/rounds/${round}/tables/${table}`;

/** For each thing that a player may do, whether a path and a body ask for it.
 * @type {Record<string, (path: string, body: any, data: any, tournament: Tournament) => boolean>} */
const ASKS_FOR = {
  PlayerWithdrew: (path, { reason = "" }, data) =>
    path === `/players/${data.player}/withdrawal` && reason === (data.reason ?? ""),
  PlayerCheckedIn: (path, { present = true }, data) =>
    path === `/players/${data.player}/check-in` && present === (data.present ?? true),
  PlayerTurnedUp: (path, _, data) => path === `${atTable(data)}/arrival`,
  ResultConfirmed: (path, { report }, data) => path === `${atTable(data)}/confirmation` && report === data.report,
  ResultReported(path, { winner, scores }, data, tournament) {
    const asked = { winner, scores: tournament.tableAt(data).players.map((player) => scores?.[player] ?? 0) };
    return path === `${atTable(data)}/report` && sorted(asked) === sorted(data.outcome);
  },
  FleetSent(path, { units }, data) {
    const logged = JSON.parse(data.units);
    const kept = (/** @type {any} */ unit, /** @type {number} */ n) =>
      Object.fromEntries(
        Object.entries(unit).filter(([key]) => key in (logged[n] ?? {}) || !PASSED_OVER.includes(key)),
      );
    return path === `/players/${data.player}/fleet` && sorted(units.map(kept)) === sorted(logged);
  },
};

export class PlayersActs {
  /** How many acts each player signed. @type {Map<string, number>} */
  signed = new Map();
  /** @type {Map<string, number>} */
  lastAct = new Map();
  reseatedAt = 0;

  /** @param {Map<number, string>} hashes of the log's events @param {boolean} canCheckSignatures */
  constructor(hashes, canCheckSignatures) {
    this.hashes = hashes;
    this.canCheckSignatures = canCheckSignatures;
  }

  /** Returns what is wrong with an event, given the tournament as it stood before. @param {any} event @param {Tournament} tournament */
  async judge({ type, seq, actor, data }, tournament) {
    if (type === "PlayersSwapped" || type === "RoundAnnulled") this.reseatedAt = seq;
    if (actor === "organiser" || (actor === "entrant" && type === "PlayersEntered")) return;
    const [{ claim }, before] = [tournament.player(actor), this.lastAct.get(actor) ?? 0];
    this.lastAct.set(actor, seq);
    if (type === "PlayerClaimed") return claim ? "This seat is claimed already." : undefined;
    if (!Object.keys(ASKS_FOR).includes(type) || (data.player ?? actor) !== actor)
      return "Only the organiser may do this.";
    if (!claim?.key || !this.canCheckSignatures) return;
    if (!data.signed) return "This player claimed his seat with a key, and this act of his is not signed.";
    const { seq: seen, path, key, body, signature } = data.signed;
    const text = `decklog/1 act ${tournament.id} ${actor} ${seen} ${this.hashes.get(seen)} ${path} ${key} ${await sha256(String(body))}`;
    if (!(await signedBy(claim.key, text, signature)))
      return "This is not the player's signature of this act, in this log.";
    if (!ASKS_FOR[type](path, bodyOf(data.signed), data, tournament))
      return "The request that was signed does not ask for this.";
    if (seen < Math.max(before, path.startsWith("/rounds/") ? this.reseatedAt : 0))
      return `This was signed after event ${seen}, and he has acted since, or the tables have changed.`;
    this.signed.set(actor, (this.signed.get(actor) ?? 0) + 1);
  }
}
