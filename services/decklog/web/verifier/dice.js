// Every face is the one that the server promised, and rolls were kept exactly as ruled.
import { bytesOf, hmac, sha256 } from "./crypto.js";
import { Pool } from "./pool.js";
import { isObject } from "./reading.js";

/** @import { Fault } from "./log.js" */

/** @param {string} die @returns {number[] | null} */
function sidesOf(die) {
  if (die === "average") return [2, 3, 3, 4, 4, 5];
  const count = /^d\d{1,3}$/.test(die) ? Number(die.slice(1)) : 0;
  return count >= 1 && count <= 256 ? Array.from({ length: count }, (_, side) => side + 1) : null;
}

/** @param {number[]} faces */
const shown = (faces) => faces.slice(0, 40).join(", ");

/** @param {any} roll */
const isRoll = (roll) =>
  typeof roll.purpose === "string" &&
  typeof roll.die === "string" &&
  Array.isArray(roll.faces) &&
  roll.faces.every(Number.isInteger);

/** One order's dice. @param {Uint8Array<ArrayBuffer>} seed @param {string} requestId */
function diceFrom(seed, requestId) {
  let blocks = 0;
  /** @type {number[]} */
  let bytes = [];
  return async (/** @type {number[]} */ sides, /** @type {number} */ count) => {
    const faces = [];
    while (faces.length < count) {
      if (bytes.length === 0) bytes = [...(await hmac(seed, `${requestId}:${blocks++}`))];
      const byte = bytes.shift() ?? 0;
      if (byte < 256 - (256 % sides.length)) faces.push(sides[byte % sides.length]);
    }
    return faces;
  };
}

export class Dice {
  /** How many rolls there were from each source. */
  counts = { server: 0, entered: 0, kept: 0 };
  pool = new Pool();
  mode = "";
  commitment = "";
  /** @type {Set<string>} */
  spent = new Set();
  /** The latest order that the reader can see. @type {any} */
  order = null;
  withheldSince = false;
  /** @type {ReturnType<typeof diceFrom> | null} */
  draw = null;

  /** @param {Fault} fault */
  constructor(fault) {
    this.fault = fault;
  }

  /** @param {any} event @param {number} seq */
  async follow(event, seq) {
    const data = isObject(event.data) ? event.data : {};
    const problem = await this.judge(event, data, seq);
    if (problem) this.fault("dice", seq, event.turn, problem);
    this.pool.add(seq, event.turn, event.type === "DiceRolled" && isRoll(data) ? data : undefined);
  }

  /** @param {any} event @param {any} data @param {number} seq @returns {Promise<string | undefined>} */
  async judge(event, data, seq) {
    switch (event.type) {
      case "GameCreated":
        if (this.mode) return "A game is created only once.";
        [this.mode, this.commitment] = [data.dice, data.commitment];
        return;
      case "OrderGiven":
        [this.order, this.draw, this.withheldSince] = [{ ...event, data }, null, false];
        return;
      case "Withheld":
        this.withheldSince = true;
        return;
      case "SeedsRetired":
        this.spent.add(this.commitment);
        this.commitment = data.commitment;
        return;
      case "Undone":
        return this.pool.undo(seq, data) ? undefined : "This undo goes back to an event that the log does not hold.";
      case "SeedRevealed":
        return this.reveal(event, data);
      case "DiceRolled":
        return isRoll(data) ? this.roll(event.turn, data) : "This is no well-formed roll.";
    }
  }

  /** @param {any} event @param {any} data */
  async reveal(event, data) {
    // A seat does not see its rival's secret order, so it has only the reveal's word for that request id.
    const isSecret = this.withheldSince && (event.actor !== this.order?.actor || event.at !== this.order?.at);
    const requestId = isSecret ? data.request_id : this.order?.data.request_id;
    const [promised, second, seed] = [this.commitment, this.draw !== null && !isSecret, bytesOf(data.seed, 32)];
    this.commitment = data.commitment;
    this.withheldSince = false;
    if (!seed) return "The seed is not 32 bytes in hex.";
    const hash = await sha256(seed);
    const used = this.spent.has(hash);
    this.spent.add(hash);
    const witnessed = isObject(data.witness) ? `:${data.witness.signature}` : "";
    this.draw = diceFrom(seed, `${requestId ?? data.request_id}${witnessed}`);
    if (hash !== promised) return "This is not the seed that the server had promised.";
    if (used || second) return "A seed is used once, and an order has one.";
    if (data.request_id !== requestId) return "The dice must be made from the order's own request id.";
  }

  /** @param {number} turn @param {any} roll */
  async roll(turn, roll) {
    const { purpose, die, faces, source } = roll;
    const sides = sidesOf(die);
    if (!sides) return `There is no such die as ${die.slice(0, 20)}.`;
    if (source === "server" || source === "entered" || source === "kept")
      this.counts[/** @type {"server" | "entered" | "kept"} */ (source)] += 1;
    const due = source === "server" ? await this.draw?.(sides, faces.length) : undefined;
    const kept = this.pool.find(turn, roll);
    if (kept) {
      const same = String(faces) === String(kept.faces.slice(0, faces.length));
      if (source === "kept" && roll.kept_from === kept.firstFell && same) return;
      return `${purpose} should have kept ${shown(kept.faces)} from event ${kept.firstFell}.`;
    }
    if (source === "kept") return `${purpose} is marked as kept, but no ruling kept such a roll.`;
    if (source !== this.mode) return `This game has ${this.mode} dice, but ${purpose} has ${source} ones.`;
    if (!faces.every((/** @type {number} */ face) => sides.includes(face)))
      return `A ${die} can't show ${shown(faces)}.`;
    if (source === "server" && !due) return `${purpose} was rolled without a seed.`;
    if (due && String(due) !== String(faces))
      return `${purpose} shows ${shown(faces)}, but the seed gives ${shown(due)}.`;
  }
}
