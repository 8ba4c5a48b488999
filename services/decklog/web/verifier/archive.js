// A tournament's logs as one thing: that each holds, that they belong together, and the standings that follow.
import { abilities, signedBy } from "./crypto.js";
import { PlayersActs } from "./players-acts.js";
import { linesOf } from "./reading.js";
import { outcomeFrom, standingsOf } from "./standings.js";
import { readTournament } from "./tournament.js";
import { verify } from "./verify.js";

/** @import { Placing } from "../tournament/types.js" */
/** @import { Receipt } from "./reading.js" */
/** @import { Table, Tournament } from "./tournament.js" */
/** @import { Verified } from "./verify.js" */
/** @typedef {{ name: string, read: () => Promise<string> }} GameFile */
/** @typedef {Awaited<ReturnType<typeof checkArchive>>} CheckedArchive */

/** The events of one type, without parsing the rest again. @param {string} text @param {string} type */
const eventsOf = (text, type) =>
  text
    .split(/[\r\n]/)
    .filter((line) => line.includes(`"${type}"`))
    .map((line) => JSON.parse(line))
    .filter((event) => event.type === type);

/** Returns why a game is not the one that the tournament's log recorded, if it is not.
 * @param {Tournament} tournament @param {Table} table @param {Verified} game @param {string} text @param {string} sealedAt */
function strangeness(tournament, table, game, text, sealedAt) {
  const [{ head, sides, seated }, fixture] = [table, game.created.fixture];
  if (game.hashes.get(2) !== table.hash) return "This is not the game that the tournament created.";
  if (fixture?.tournament !== tournament.id || sides.some((side, n) => fixture.players?.[side] !== seated[n]))
    return "It does not seat the players that the tournament paired.";
  const claims = eventsOf(text, "SeatClaimed").filter(({ data }) => !data.commander);
  const keys = sides.map((side) =>
    claims.filter(({ actor }) => actor === side).map(({ data }) => data.public_key ?? null),
  );
  if (JSON.stringify(keys) !== JSON.stringify(table.claims))
    return "Its seats' claims are not those in the tournament's log.";
  if (!head && eventsOf(text, "GameClosed").length)
    return "It is closed, so the tournament's log is an earlier copy of itself.";
  if (!head)
    return (game.seal?.at ?? "") < sealedAt
      ? "It was sealed before the tournament's log, so it is an earlier copy of itself."
      : null;
  if (game.hashes.get(head.seq) !== head.hash)
    return "This is not the game that the tournament's log recorded, or it is an earlier copy of it.";
  const own = outcomeFrom(table, game.results.get(head.seq), tournament.revision);
  return JSON.stringify(own) === JSON.stringify(head.outcome)
    ? null
    : "The tournament recorded another result than this game's own.";
}

/** Returns how a list of standings differs from the one that was worked out, if it does. Cells may be text.
 * @param {Placing[]} due @param {Record<string, unknown>[]} given */
export function differenceFrom(due, given) {
  const figures = ["rank", "points", "opponents_points", "margin", "scored", "played", "won", "drawn", "lost", "byes"];
  const plain = (/** @type {unknown} */ name) =>
    String(name)
      .normalize("NFC")
      .replace(/^['\s]+|[\s\u200b\u200e\u200f\u2060\ufeff]/g, "");
  if (due.length !== given.length) return `has ${given.length} players, and the logs give ${due.length}`;
  for (const [n, row] of due.entries()) {
    const wrong = figures.find((key) => Number(given[n][key]) !== row[/** @type {"rank"} */ (key)]);
    if (given[n].player !== row.player || plain(given[n].name) !== plain(row.name))
      return `does not have ${row.label} in place ${n + 1}`;
    if (wrong)
      return `gives ${row.label} ${given[n][wrong]} under ${wrong}, and the logs give ${row[/** @type {"rank"} */ (wrong)]}`;
  }
  return null;
}

/** The rows of `standings.csv`, by heading. A spreadsheet may have saved it with another separator. @param {string} text */
export function rowsInCsv(text) {
  const separator = /[,;\t]/.exec(text)?.[0] ?? ",";
  const cell = new RegExp(`(?:^|${separator})(?:"((?:[^"]|"")*)"|([^${separator}]*))`, "g");
  const [headings = [], ...rows] = text
    .split(/[\r\n]+/)
    .map((line) => [...line.matchAll(cell)].map(([, quoted, bare]) => (quoted?.replace(/""/g, '"') ?? bare).trim()))
    .filter((cells) => cells.some(Boolean));
  return rows.map((cells) => Object.fromEntries(headings.map((heading, n) => [heading, cells[n]])));
}

/**
 * Whether each order, pairing and fleet was rightly decided is left to `decklog audit`.
 * @param {string} log the tournament's own @param {GameFile[]} files
 * @param {{ receipts?: Receipt[], knownKeys?: string[], requiredKey?: string }} given @param {(done: number) => void} progress
 */
export async function checkArchive(log, files, { receipts = [], ...keys }, progress) {
  const id = linesOf(log).next().value.value.data?.tournament;
  const own = await verify(log, { ...keys, receipts: receipts.filter(({ game }) => game === id) });
  const acts = new PlayersActs(own.hashes, (await abilities()).signatures);
  const read = await readTournament(log, (event, tournament) => acts.judge(event, tournament));
  const { tournament } = read;
  const faults = [...own.findings.map(({ seq, message }) => `event ${seq}: ${message}`), ...read.faults].map(
    (fault) => `The tournament's log, ${fault}`,
  );
  const counts = {
    rolls: 0,
    entered: 0,
    unwitnessed: 0,
    signed: [...acts.signed.values()].reduce((sum, each) => sum + each, 0),
    freed: 0,
    ruled: 0,
  };
  /** @type {[Map<string, any>, Map<string, GameFile>]} */
  const [results, found] = [new Map(), new Map()];
  let signerIsKnown = Boolean(own.signerKnownBy);
  for (const [done, file] of files.entries()) {
    try {
      const text = await file.read();
      const game = linesOf(text).next().value.value.data?.game;
      const table = tournament.games.get(game);
      if (!table) throw new Error("This game is foreign: the tournament did not create it.");
      if (found.has(game)) throw new Error("This game is in the archive twice.");
      found.set(game, file);
      const verified = await verify(text, {
        requiredKey: own.seal?.key,
        receipts: receipts.filter((each) => each.game === game),
      });
      const told = [
        ...verified.findings.slice(0, 3).map(({ message }) => message),
        strangeness(tournament, table, verified, text, own.seal?.at ?? ""),
      ];
      faults.push(...told.flatMap((fault) => (fault ? `Round ${table.round}, table ${table.table}: ${fault}` : [])));
      results.set(game, verified.result);
      signerIsKnown ||= await isVouchedFor(
        own.seal?.key,
        receipts.find((each) => each.game === game),
      );
      counts.rolls += verified.rolls.server + verified.rolls.kept;
      counts.ruled += Number(/"type":\s*"(Undone|Amended|ForfeitAwarded|Unsealed)"/.test(text));
      counts.entered += Number(verified.rolls.entered > 0);
      counts.unwitnessed += Number(
        verified.rolls.server > 0 && (!verified.created.witness || verified.seeds.unwitnessed > 0),
      );
      for (const { signed, freed } of verified.seats.values()) {
        counts.signed += signed.length;
        counts.freed += freed.length;
      }
    } catch (error) {
      faults.push(`${file.name}: ${/** @type {Error} */ (error).message}`);
    }
    progress(done + 1);
  }
  for (const { game, round, table } of tournament.games.values())
    if (!found.has(game)) faults.push(`Round ${round}, table ${table}: Its game, ${game}, is missing.`);
  for (const game of new Set(receipts.map((receipt) => receipt.game)))
    if (game !== id && !tournament.games.has(game))
      faults.push(`A receipt is for game ${game}, and this archive lacks that game.`);
  const standings = standingsOf(tournament, results);
  return { tournament, results, standings, found, faults, counts, can: own.can, signer: own.seal?.key, signerIsKnown };
}

/** @param {string | undefined} key @param {Receipt | undefined} receipt */
const isVouchedFor = async (key, receipt) =>
  Boolean(
    receipt &&
      (await signedBy(key, `decklog/1 receipt ${receipt.game} ${receipt.seq} ${receipt.hash}`, receipt.signature)),
  );
