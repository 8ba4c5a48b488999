// A log checked one event at a time, whether it comes from a file or from a game in play.
// The verifier follows docs/log-format.md, and shares no code with the server whose word it tests.
import { Acts } from "./acts.js";
import { Chain } from "./chain.js";
import { signedBy } from "./crypto.js";
import { Dice } from "./dice.js";
import { Witness } from "./witness.js";

/** @import { Receipt } from "./reading.js" */
/** @typedef {"chain" | "seal" | "dice" | "rules" | "receipt" | "signature" | "witness"} Check */
/** @typedef {{ check: Check, seq: number, turn: number | null, message: string }} Finding */
/** @typedef {(check: Check, seq: number, turn: unknown, message: string) => void} Fault */

const MOST_FINDINGS = 100;

export class LogCheck {
  /** At most 100 for each check. @type {Finding[]} */
  findings = [];
  /** With those that were too many to keep. */
  faults = 0;
  /** The first event's data. @type {any} */
  created = null;
  /** Keys that the log says its server had before. @type {string[]} */
  formerKeys = [];
  /** The latest order at each event, as the request ids that it and its seed give. @type {Map<number, unknown[]>} */
  requestIds = new Map();
  /** @type {unknown[]} */
  latestIds = [];

  /** The result as it stood after each event. @type {Map<number, any>} */
  results = new Map();

  /** Without hashes, all that can be checked is the order of events, and receipts against the hashes as written. */
  constructor(canHash = true, canCheckSignatures = canHash) {
    this.canHash = canHash;
    this.canCheckSignatures = canCheckSignatures;
  }

  /** @type {Fault} */
  fault = (check, seq, turn, message) => {
    this.faults += 1;
    if (this.findings.filter((finding) => finding.check === check).length < MOST_FINDINGS)
      this.findings.push({ check, seq, turn: Number.isInteger(turn) ? Number(turn) : null, message });
  };

  chain = new Chain(this.fault);
  dice = new Dice(this.fault);
  acts = new Acts(this.fault, this.chain.hashes);
  witness = new Witness(this.fault, this.chain.hashes);

  get id() {
    return this.created?.game ?? this.created?.tournament;
  }

  /** @param {any} event @param {string} [flaw] */
  async take(event, flaw = "") {
    const before = this.results.get(event.type === "Undone" ? event.data?.to_seq : this.chain.seq);
    await this.chain.follow(event, flaw, this.canHash);
    if (this.canHash) await this.dice.follow(event, this.chain.seq);
    if (this.canCheckSignatures) {
      await this.acts.follow(event, this.chain.seq);
      await this.witness.follow(event, this.chain.seq);
    }
    this.results.set(this.chain.seq, event.type === "GameEnded" ? event.data?.result : before);
    this.created ??= event.data ?? {};
    if (["SeedsRetired", "SecretChanged"].includes(event.type) && event.data?.former_key)
      this.formerKeys.push(event.data.former_key);
    if (event.type === "OrderGiven" || event.type === "OrderPartGiven") this.latestIds = [event.data?.request_id];
    if (event.type === "SeedRevealed") this.latestIds = [...this.latestIds.slice(-2), event.data?.request_id];
    this.requestIds.set(this.chain.seq, this.latestIds);
  }

  /** Returns the key that signed it, if one did.
   * @param {Receipt} receipt @param {string[] | null} keys null where the browser can't check signatures */
  async checkReceipt({ game, seq, hash, signature, request_id: sent }, keys) {
    const fault = (/** @type {string} */ message) => this.fault("receipt", seq, null, message);
    if (game !== this.id) return fault(`The receipt for event ${seq} is from game ${game}, not this one.`);
    let signer;
    for (const key of keys ? [...keys, ...this.formerKeys] : []) {
      if (!signer && (await signedBy(key, `decklog/1 receipt ${game} ${seq} ${hash}`, signature))) signer = key;
    }
    if (keys && !signer) fault(`The receipt for event ${seq} was not signed by this log's server.`);
    else if (!this.chain.hashes.has(seq))
      fault(`The server signed for event ${seq}, but this log has no such event: it was cut or rolled back.`);
    else if (this.chain.hashes.get(seq) !== hash)
      fault(`The server signed for another event ${seq} than this log's: the log was rewritten by then.`);
    else if (sent && this.requestIds.get(seq)?.some((id) => id !== sent))
      fault(`The order that ends at event ${seq} was logged under another request id than the one that you sent.`);
    return signer;
  }
}
