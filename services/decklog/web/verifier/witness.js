// Each order that rolled was lodged first, and the witness signed for it once, under the next number.
import { canonical } from "./chain.js";
import { signedBy } from "./crypto.js";
import { isObject } from "./reading.js";

/** @import { Fault } from "./log.js" */

const REPEATED = ["order", "request_id", "given_by", "parts", "commander", "signed"];

/** @param {any} data */
const repeatedOf = (data) => canonical(REPEATED.map((name) => data[name] ?? null));

export class Witness {
  /** The key that must sign now, if any. @type {string | null} */
  key = null;
  /** Every key that the log has named for its witness. @type {Set<string>} */
  keys = new Set();
  /** How many seeds were revealed with the witness's signature, and without. */
  counts = { witnessed: 0, unwitnessed: 0 };
  log = "";
  number = 0;
  /** The order that waits. @type {{ hash: string, data: any, isGiven: boolean } | null} */
  lodged = null;
  /** The hashes of the events since the last seed that the reader can't see, any of which may be a lodged order.
   * @type {Set<string>} */
  withheld = new Set();
  seedRetired = false;

  /** @param {Fault} fault @param {Map<number, string>} hashes */
  constructor(fault, hashes) {
    this.fault = fault;
    this.hashes = hashes;
  }

  /** @param {any} event @param {number} seq */
  async follow(event, seq) {
    const problem = await this.judge(event.type, isObject(event.data) ? event.data : {}, this.hashes.get(seq) ?? "");
    if (problem) this.fault("witness", seq, event.turn, problem);
  }

  /** @param {any} witness */
  name(witness) {
    this.key = isObject(witness) ? String(witness.public_key).toLowerCase() : null;
    if (this.key) this.keys.add(this.key);
  }

  /** @param {string} type @param {any} data @param {string} hash @returns {Promise<string | undefined>} */
  async judge(type, data, hash) {
    switch (type) {
      case "GameCreated":
        this.log = hash;
        return void this.name(data.witness);
      case "WitnessRuled":
        [this.number, this.seedRetired] = [Math.max(this.number, data.number), false];
        return void this.name(data.witness);
      case "Withheld":
        return void this.withheld.add(hash);
      case "SeedsRetired":
        this.seedRetired = this.lodged !== null;
        return;
      case "SeedRevealed":
        return this.reveal(data.witness);
      case "OrderGiven":
        if (this.lodged?.isGiven) this.lodged = null;
        if (!this.lodged) return;
        this.lodged.isGiven = true;
        if (repeatedOf(data) === repeatedOf(this.lodged.data)) return;
        return "This is not the order that was lodged.";
      default: {
        const dropped = this.lodged?.isGiven === false;
        if (dropped || type === "OrderLodged")
          this.lodged = type === "OrderLodged" ? { hash, data, isGiven: false } : null;
        return dropped ? "The order that was lodged was never given." : undefined;
      }
    }
  }

  /** @param {any} statement */
  async reveal(statement) {
    const lodged = this.lodged ? new Set([this.lodged.hash]) : this.withheld;
    [this.lodged, this.withheld] = [null, new Set()];
    this.counts[statement ? "witnessed" : "unwitnessed"] += 1;
    if (!this.key) return statement ? "There is a witness's signature here, but the game has no witness." : undefined;
    if (!isObject(statement)) return "These dice fell without the witness's signature.";
    const { number, hash, signature } = statement;
    this.number += 1;
    if (this.seedRetired) return "This is not the seed that was promised before the order was lodged.";
    if (number !== this.number) return `The witness's number should be ${this.number}: one was skipped or repeated.`;
    if (!lodged.has(hash)) return "The witness signed for another event than the order that was lodged.";
    const text = `decklog/1 witness ${this.log} ${number} ${hash}`;
    if (!/^[0-9a-f]{128}$/.test(signature) || !(await signedBy(this.key, text, signature)))
      return "This is not the witness's signature.";
  }
}
