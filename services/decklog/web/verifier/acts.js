// Every act of a seat that was claimed with a key is signed, fresh, and what was asked for.
// Only the rules can say whether a routine order was due, whether a wait that ran out of time had ended, or whether the
// other side had played since a signature.
import { bodyOf, isAct, isAskedFor, ORDERS, same } from "./asking.js";
import { sha256, signedBy } from "./crypto.js";
import { isObject } from "./reading.js";

/** @import { Fault } from "./log.js" */

/** `key` is null if the seat has none now. The lists hold the seqs of its acts since it was first claimed, and of the
 * events that freed it.
 * @typedef {{ key: string | null, claimedAt: number, signed: number[], unsigned: number[], freed: number[] }} SeatRecord */

export class Acts {
  /** The seats that have been claimed. @type {Map<string, SeatRecord>} */
  seats = new Map();
  /** @type {Set<string>} */
  claimed = new Set();
  /** For each seat, the seq of its last act, of its last order of its own, and of the last plan that was followed.
   * @type {Record<"act" | "order" | "plan", Map<string, number>>} */
  last = { act: new Map(), order: new Map(), plan: new Map() };
  /** The last place that was given from each plan. @type {Map<string, number>} */
  places = new Map();
  /** The seats that the server plays by the game's terms, or by their side's word. @type {Set<string>} */
  builtIn = new Set();
  /** Each commander's side. @type {Map<string, string>} */
  sides = new Map();
  /** The sides whose time has run out, under a clock that then plays for them. @type {Set<string>} */
  outOfTime = new Set();
  clockPlays = false;
  rewrittenAt = 0;
  brokenAt = 0;
  /** The parts of orders that are yet to be joined, by seq; null for one that is withheld. @type {Map<number, any>} */
  parts = new Map();
  previous = "";
  game = "";

  /** @param {Fault} fault @param {Map<number, string>} hashes */
  constructor(fault, hashes) {
    this.fault = fault;
    this.hashes = hashes;
  }

  /** @param {any} event @param {number} seq */
  async follow(event, seq) {
    const data = isObject(event.data) ? event.data : {};
    const seat = data.commander ?? event.actor;
    if (event.type === "OrderGiven" && this.previous === "OrderLodged") {
      // It was signed for when it was lodged, and the witness's check sees that it is the same.
    } else if (ORDERS.includes(event.type) && event.type !== "OrderPartGiven" && data.parts) {
      if (!this.isMadeOfParts(data, seq))
        this.fault("signature", seq, event.turn, "This order is not made of the parts that were sent.");
    } else if (isAct(event.type)) await this.act(event, data, seat, seq);
    if (event.type === "OrderPartGiven" || event.type === "Withheld") this.parts.set(seq, data.order ?? null);
    // Only these two may come between a lodged order and its dice.
    if (event.type !== "SeedsRetired" && event.type !== "WitnessRuled") this.previous = event.type;
    this.note(event.type, data, seat, seq);
  }

  /** @param {any} data @param {number} seq */
  isMadeOfParts({ parts: seqs, order }, seq) {
    if (!Array.isArray(seqs) || !seqs.includes(seq - 1)) return false;
    const parts = seqs.map((each) => this.parts.get(each));
    for (const each of seqs) this.parts.delete(each);
    if (parts.includes(undefined) || parts.includes(null)) return !parts.includes(undefined);
    const joined = (/** @type {string} */ name) => parts.flatMap((part) => part[name] ?? []);
    const names = Object.keys(Object.assign({}, ...parts)).filter((name) => name !== "type");
    return same(order, { type: parts[0].type, ...Object.fromEntries(names.map((name) => [name, joined(name)])) });
  }

  /** @param {string} type @param {any} data @param {string} seat @param {number} seq */
  note(type, data, seat, seq) {
    if (type === "GameCreated") [this.game, this.builtIn] = [data.game, new Set([data.built_in ?? []].flat())];
    if (type === "CommanderAppointed" && data.built_in) this.builtIn.add(data.seat);
    if (type === "CommanderAppointed") this.sides.set(data.seat, this.sides.get(seat) ?? seat);
    if (type === "GameCreated") this.clockPlays = data.clock?.expiry === "suggestion";
    if (type === "ClockExpired" && this.clockPlays) this.outOfTime.add(data.side);
    if (type === "TimeGiven") this.outOfTime.delete(data.side);
    if (type === "Undone") this.outOfTime.clear();
    if (type === "Undone" || type === "Amended") this.rewrittenAt = seq;
    if (type === "Undone" || type === "DisputeRaised") this.brokenAt = seq;
    if (type === "TokenReplaced") this.free(data.seat, seq);
    if (type === "SeedsRetired" && data.former_key) for (const each of [...this.claimed]) this.free(each, seq);
    if (type !== "SeatClaimed") return;
    if (this.claimed.has(seat)) return this.fault("signature", seq, null, "This seat is claimed already.");
    const record = this.seats.get(seat) ?? { key: null, signed: [], unsigned: [], freed: [] };
    this.seats.set(seat, { ...record, key: data.public_key ?? null, claimedAt: seq });
    this.claimed.add(seat);
    this.last.act.set(seat, seq);
  }

  /** @param {string} seat @param {number} seq */
  free(seat, seq) {
    const record = this.seats.get(seat);
    if (!record || !this.claimed.delete(seat)) return;
    record.key = null;
    record.freed.push(seq);
  }

  /** @param {any} event @param {any} data @param {string} seat @param {number} seq */
  async act(event, data, seat, seq) {
    const record = this.seats.get(seat);
    const isDue = !data.signed && (!record?.key || this.needsNoSignature(event, data, seat));
    const problem = isDue ? undefined : await this.judge(event, data, seat, record?.key);
    if (problem) this.fault("signature", seq, event.turn, problem);
    record?.[isDue || problem ? "unsigned" : "signed"].push(seq);
    this.last.act.set(seat, seq);
    if (ORDERS.includes(event.type) && !data.given_by) this.last.order.set(seat, seq);
  }

  /** @param {any} event @param {any} data @param {string} seat */
  needsNoSignature({ type, actor }, { given_by: how }, seat) {
    const isBuiltIn = this.builtIn.has(actor) || this.builtIn.has(seat);
    if (type === "TakeBackAccepted" || type === "TakeBackRefused") return this.builtIn.has(actor);
    if (!ORDERS.includes(type)) return false;
    if (how === "clock") return this.outOfTime.has(this.sides.get(seat) ?? seat);
    return how === "routine" || (how === "built_in" && isBuiltIn);
  }

  /** @param {any} event @param {any} data @param {string} seat @param {string | null | undefined} key */
  async judge({ type, turn }, data, seat, key) {
    if (!data.signed && data.given_by === "clock")
      return "The log says that the clock gave this order, but no time had run out under a clock that plays on.";
    if (!isObject(data.signed)) return "This seat was claimed with a key, and this act of its is not signed.";
    const { seq, path, key: request, body: text, signature } = data.signed;
    const signed = `decklog/1 act ${this.game} ${seat} ${seq} ${this.hashes.get(seq)} ${path} ${request} ${await sha256(String(text))}`;
    if (!(await signedBy(key, signed, signature))) return "This is not the seat's signature of this act, in this log.";
    const body = bodyOf(data.signed);
    if (body && data.given_by && turn > body.turn) return "This standing order had lapsed with its turn.";
    if (body && data.given_by) return this.judgeAuthority(data, body, seat);
    if (!body || !isAskedFor(type, data, body)) return "The request that was signed does not ask for this.";
    if (seq < Math.max(this.last.act.get(seat) ?? 0, this.rewrittenAt))
      return `This was signed after event ${seq}, and the seat has acted since, or play was undone or amended.`;
  }

  /** @param {any} data @param {any} body @param {string} seat */
  judgeAuthority({ given_by: how, signed: { seq, path, key }, order }, body, seat) {
    if (how === "built_in") {
      const stands = path === "/standing-orders" && body.built_in === true && seq >= (this.last.order.get(seat) ?? 0);
      return stands ? undefined : "The seat had not handed itself to the built-in player, or had taken over again.";
    }
    const [place, plan] = [Number(/^\/standing-orders\/(\d{1,6})$/.exec(path)?.[1]), `${seat} ${seq} ${key}`];
    // An order that may be passed over may also be cut down, which only the rules can judge.
    if (how !== "standing_order" || Number.isNaN(place) || !(body.pass_over === true || same(body.order, order)))
      return "What was signed is not this standing order.";
    if (seq < Math.max(this.brokenAt, this.last.plan.get(seat) ?? 0) || place <= (this.places.get(plan) ?? -1))
      return "This standing order had lapsed, or had been given already.";
    this.last.plan.set(seat, seq);
    this.places.set(plan, place);
  }
}
