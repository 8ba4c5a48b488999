// The hash chain. Events are hashed as they were read, whatever their types and fields.
import { sha256 } from "./crypto.js";

/** @import { Fault } from "./log.js" */

/** RFC 8785, for JSON without fractions. @param {any} value @returns {string} */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`);
  return `{${members.join(",")}}`;
}

export class Chain {
  seq = 0;
  head = "0".repeat(64);
  /** What each event hashes to, by its seq. @type {Map<number, string>} */
  hashes = new Map();

  /** @param {Fault} fault */
  constructor(fault) {
    this.fault = fault;
  }

  /** @param {any} event */
  async hashOf({ hash: _, ...event }) {
    const digest = event.type === "Withheld" && "digest" in event ? event.digest : await sha256(canonical(event));
    return sha256(`${this.head}${digest}`);
  }

  /** @param {any} event @param {string} flaw @param {boolean} canHash if not, each hash is taken as written */
  async follow(event, flaw, canHash) {
    const written = event.hash;
    const due = this.seq + 1;
    const seq = Number.isSafeInteger(event.seq) ? event.seq : due;
    const workedOut = canHash ? await this.hashOf(event) : written;
    if (flaw) {
      this.fault("chain", seq, event.turn, `Event ${seq} ${flaw}.`);
    } else if (event.seq !== due) {
      const message = `Event ${due} should come here, not ${seq}: an event is ${seq > due ? "missing" : "repeated"} or out of order.`;
      this.fault("chain", Math.min(seq, due), event.turn, message);
    } else if (written !== workedOut) {
      this.fault("chain", seq, event.turn, `Event ${seq} is not as it was written: it no longer gives its own hash.`);
    }
    // Going on from the hash as written keeps one change to one finding.
    this.seq = seq;
    this.head = typeof written === "string" ? written : workedOut;
    this.hashes.set(seq, workedOut);
  }
}
