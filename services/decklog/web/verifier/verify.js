// Checking a whole export: its chain, seal, dice, signatures and witness, and a player's receipts against it.
import { abilities, signedBy } from "./crypto.js";
import { LogCheck } from "./log.js";
import { isObject, linesOf, Unreadable } from "./reading.js";

/** @import { SeatRecord } from "./acts.js" */
/** @import { Abilities } from "./crypto.js" */
/** @import { Finding } from "./log.js" */
/** @import { Line, Receipt } from "./reading.js" */

/**
 * @typedef {object} Verified
 * @property {Abilities} can what this browser was able to check
 * @property {Finding[]} findings
 * @property {boolean} gaveUp whether so much was wrong that it stopped short of the seal
 * @property {any} created the first event's data
 * @property {number} events
 * @property {Map<number, string>} hashes of each event, by its seq
 * @property {Map<number, any>} results as it stood after each event
 * @property {any} result as the log has it, on the line of play
 * @property {{ server: number, entered: number, kept: number }} rolls
 * @property {Map<string, SeatRecord>} seats those that were claimed
 * @property {{ witnessed: number, unwitnessed: number }} seeds
 * @property {{ key: string, at: string } | null} seal null unless it is well formed and, where that can be told, signed
 * @property {"key" | "receipts" | null} signerKnownBy
 * @property {number} receipts how many were checked
 */

const MOST_FAULTS = 2000;

/** @param {LogCheck} log @param {Line[]} seals @param {Abilities} can */
async function checkSeal(log, seals, can) {
  const fault = (/** @type {string} */ message) => {
    log.fault("seal", log.chain.seq, null, message);
    return null;
  };
  const last = seals[seals.length - 1];
  if (!last) return fault(`There is no seal after event ${log.chain.seq}: the file is cut off.`);
  if (seals.length > 1 || last.flaw) fault("An export has one seal, with each key once.");
  const { game, seq, hash, at, public_key: key, signature } = isObject(last.value.seal) ? last.value.seal : last.value;
  if (!Number.isInteger(seq) || [game, hash, at, key, signature].some((part) => typeof part !== "string"))
    return fault("The seal is malformed.");
  if (can.signatures && !(await signedBy(key, `decklog/1 seal ${game} ${seq} ${hash} ${at}`, signature)))
    return fault("The seal's signature does not match the seal.");
  if (seq !== log.chain.seq) fault(`The seal is for a log of ${seq} events, but this one ends at ${log.chain.seq}.`);
  else if (hash !== log.chain.head || game !== log.id) fault("The seal is for another log than this one.");
  return { key: key.toLowerCase(), at };
}

/** Returns the seals. @param {LogCheck} log @param {Iterable<Line>} lines */
async function follow(log, lines) {
  /** @type {Line[]} */
  const seals = [];
  for (const line of lines) {
    if (log.faults + seals.length > MOST_FAULTS) return null;
    if ("seal" in line.value && !("seq" in line.value)) {
      if (seals.push(line) === 2) log.fault("seal", log.chain.seq, null, "An export has one seal.");
      continue;
    }
    await log.take(line.value, line.flaw);
    if (log.created === line.value.data && /Created$/.test(line.value.type) && ![1, 2].includes(log.created.format))
      throw new Unreadable(`This log is in format ${log.created.format}, and this page reads formats 1 and 2.`);
    if (seals.length > 0) log.fault("seal", log.chain.seq, line.value.turn, "This event comes after the seal.");
  }
  return seals;
}

/**
 * Throws Unreadable for a file that is no export.
 * @param {string} text
 * @param {{ receipts?: Receipt[], knownKeys?: string[], requiredKey?: string }} [given] A seal by one of `knownKeys` has
 * a known signer. One by any other key than `requiredKey` is a fault.
 * @returns {Promise<Verified>}
 */
export async function verify(text, { receipts = [], knownKeys = [], requiredKey } = {}) {
  const can = await abilities();
  const log = new LogCheck(can.hashes, can.signatures);
  const seals = await follow(log, linesOf(text));
  const seal = seals && (await checkSeal(log, seals, can));
  if (seal && requiredKey && seal.key !== requiredKey)
    log.fault("seal", log.chain.seq, null, `The seal was signed by ${seal.key}, not by the key that you gave.`);

  if ([seal?.key, ...log.formerKeys].some((key) => key && log.witness.keys.has(key)))
    log.fault("witness", 1, 0, "The witness's key is this log's own, so it is no witness.");

  const trusted = requiredKey ? [requiredKey] : knownKeys;
  // Receipts from a key that the reader trusts, in a log that another key sealed, are a fault.
  const keys = can.signatures ? (seal && !requiredKey ? [seal.key] : trusted) : null;
  const signers = [];
  for (const receipt of seals ? receipts : []) signers.push(await log.checkReceipt(receipt, keys));
  const proven = can.signatures ? seal?.key : undefined;
  return {
    can,
    findings: log.findings.sort((one, other) => one.seq - other.seq),
    gaveUp: !seals,
    created: log.created,
    events: log.chain.seq,
    hashes: log.chain.hashes,
    results: log.results,
    result: log.results.get(log.chain.seq) ?? null,
    rolls: log.dice.counts,
    seats: log.acts.seats,
    seeds: log.witness.counts,
    seal,
    signerKnownBy: !proven ? null : trusted.includes(proven) ? "key" : signers.includes(proven) ? "receipts" : null,
    receipts: signers.length,
  };
}
