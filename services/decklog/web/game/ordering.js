// What pointing does to a seat's hand, and what the page knows of it only while it is open.
import { sideName } from "../plot/standing.js";
import { Plan } from "../post/plan.js";
import { h, patch } from "../shared/dom.js";
import { listed } from "../shared/words.js";
import { addUnlikelyOptions, keyOf, steers } from "./choices.js";
import { drawDock } from "./dock.js";
import { followUpAmong } from "./follow-up.js";
import { deliver } from "./giving.js";
import { Hand } from "./hand.js";
import { Lifting } from "./lifting.js";
import { drawNotices } from "./notices.js";
import { overlayOf } from "./overlay.js";
import { askWhyNot, bringUpToDate } from "./previews.js";
import { facesOf, readDiceKey } from "./rolling.js";
import { asksAlways, followUpIfDue, giveIfIdle } from "./unprompted.js";

/** @import { Point, Reason } from "../plot/types.js" */
/** @import { Offer, Order } from "./choices.js" */
/** @import { FollowUp } from "./follow-up.js" */
/** @import { Answer } from "./previews.js" */
/** @import { Session } from "./session.js" */

// A button that has just taken on a new meaning ignores taps for longer than a double tap lasts.
const GUARD_MS = 600;

export class Ordering {
  node = h("div");
  banner = h("div");
  /** What the server has said of each question in this position. @type {Map<string, Answer>} */ answers = new Map();
  /** The last answer for the choice in hand, shown until the next comes. @type {Answer | null} */ lastAnswer = null;
  /** @type {Map<string, { label: string, outline: Point[] }[] | null>} */ reaches = new Map();
  /** Where each unit was pointed to, until the server has made an order of it. @type {Map<string, Point>} */
  pointed = new Map();
  /** @type {{ message: string, code?: string, rule?: string } | null} */ trouble = null;
  /** @type {{ unit: string, target: string, reasons: Reason[] } | null} */ whyNot = null;
  /** One of the side's units that was tapped, though it has no order to take. @type {string | null} */ idler = null;
  /** The digits so far of a die that takes more than one key. */ digits = "";
  /** The position in which an order was last given without asking. */ idledAt = 0;
  busy = false;
  sending = false;
  guard = 0;

  /** @param {Session} page */
  constructor(page) {
    const { id, positions } = page.game;
    this.page = page;
    this.hands = Object.keys(page.writers).map((seat) => new Hand(id, seat, positions === "tracked"));
    this.plan = new Plan(this);
    this.lifting = new Lifting(this);
    addEventListener("keydown", (event) => readDiceKey(this, event));
    // The same seat may be open in another tab.
    addEventListener("storage", ({ key }) => {
      if (this.sending || !key?.endsWith(`:hand:${id}:${this.hand.seat}`)) return;
      this.hand.saved = this.hand.load();
      this.raiseGuard();
      bringUpToDate(this);
    });
  }

  get hand() {
    return this.hands.find(({ seat }) => seat === this.page.game.seat) ?? this.hands[0];
  }

  /** @param {string} id of a unit or a side */
  nameOf = (id) =>
    this.page.present?.pieces.find((piece) => piece.id === id)?.name ??
    sideName(this.page.game, id).replace(/^./, (first) => first.toUpperCase());

  /** The body of a dry run for the order in hand, or null while it is incomplete.
   * @returns {{ order: Order, dice?: number[] } | null} */
  get question() {
    const { hand } = this;
    const { order, wanting } = hand.isDue ? hand.reading : { order: null, wanting: "" };
    return order && !wanting ? { order, ...(hand.saved.dice?.open && { dice: facesOf(hand.saved.dice) }) } : null;
  }

  /** @param {object | null} question */
  answerTo = (question) => this.answers.get(JSON.stringify(question));

  /** What is shown of the order in hand. */
  get answer() {
    const { question } = this;
    return question && (this.answerTo(question) ?? this.lastAnswer);
  }

  /** What the unit in hand could do after the very move that is shown. */
  get followUps() {
    const { question } = this;
    return (!question?.dice && this.answerTo(question)?.preview?.follow_ups) || [];
  }

  /** The one that would be given with that move. */
  get followUp() {
    return followUpAmong(this.followUps, this.hand, Boolean(asksAlways.get()));
  }

  /** @param {FollowUp} followUp */
  wishFor = ({ label, target }) =>
    this.browse(() => {
      const { saved, unit } = this.hand;
      [saved.unit, saved.wishes[unit ?? ""]] = [unit, { label, target }];
      this.hand.noteWork();
    });

  /** The kept orders, each with what stands in its way. */
  get followers() {
    return this.hand.followers.map(({ unit, order, wanting }) => {
      const { preview, error } = this.answerTo({ order }) ?? {};
      return { unit, order, preview, fault: wanting ?? (error?.code === "illegal_order" ? error.message : null) };
    });
  }

  /** The units that could move with the one in hand. None is sent straight on against a warning. */
  get convoy() {
    if (this.page.game.dice !== "server" || this.page.scoresBoth) return [];
    return this.hand.company.flatMap(({ unit, order, steered }) => {
      const { preview } = this.answerTo({ order }) ?? {};
      const isLeft = this.plan.orders.some((each) => each.unit === unit);
      const mayGo = preview && (steered || !(preview.notes.length || this.pointed.size));
      return mayGo && !isLeft ? [{ unit, preview, steered }] : [];
    });
  }

  /** Whether the orders in hand are whole, not known to be illegal, and the very ones that are shown. */
  get mayGive() {
    const { question, hand } = this;
    const answer = this.answerTo(question);
    if (!question || this.sending || hand.saved.giving || this.guard || this.pointed.size) return false;
    if (answer?.error?.code === "illegal_order" || this.followers.some(({ fault }) => fault)) return false;
    return !question.dice || (answer?.preview?.rehearsal?.next === null && !hand.saved.dice?.changing);
  }

  get mayEdit() {
    const { isDue, saved } = this.hand;
    return isDue && !this.sending && !saved.giving && !saved.dice?.open;
  }

  draw() {
    this.lifting.watch();
    patch(this.node, drawDock(this));
    patch(this.banner, drawNotices(this));
    this.page.viewer.overlay(overlayOf(this));
  }

  raiseGuard() {
    clearTimeout(this.guard);
    this.guard = setTimeout(() => {
      this.guard = 0;
      this.draw();
    }, GUARD_MS);
  }

  /** @param {Offer} offer */
  update(offer) {
    for (const choice of offer.choices) addUnlikelyOptions(choice);
    const { hand, page } = this;
    const meaning = () => (hand.isDue && hand.choice ? keyOf(hand.choice) : "");
    const [meant, moved] = [meaning(), offer.seq !== hand.offer.seq];
    const lost = hand.update(offer, page.game.result ? 0 : page.turn, page.isStruck);
    if (lost.length) {
      const units = listed(lost.flatMap((unit) => (unit ? [this.nameOf(unit)] : [])));
      hand.notify(`The game moved on, so what you had in hand${units && ` for ${units}`} was not given.`);
    }
    hand.save();
    if (moved) {
      this.answers.clear();
      this.reaches.clear();
      [this.whyNot, this.idler] = [null, null];
    }
    if (meaning() !== meant) {
      this.pointed.clear();
      [this.lastAnswer, this.trouble, this.digits] = [null, null, ""];
      this.raiseGuard();
    }
    for (const each of this.hands) deliver(this, each);
    followUpIfDue(this);
    giveIfIdle(this);
    bringUpToDate(this);
  }

  /** @param {() => unknown} change */
  change = (change) => {
    this.page.viewer.skip();
    change();
    this.trouble = null;
    this.hand.save();
    bringUpToDate(this);
  };

  /** Turns to another unit or choice, which is no work on an order. @param {() => unknown} change */
  browse = (change) => {
    if (!this.mayEdit) return;
    this.change(() => {
      const before = this.hand.choice;
      change();
      [this.whyNot, this.idler] = [null, null];
      if (this.hand.choice !== before) this.lastAnswer = null;
    });
  };

  /** @param {() => unknown} change to the order in hand */
  edit = (change) =>
    this.browse(() => {
      this.pointed.delete(this.hand.unit ?? "");
      change();
      this.hand.noteWork();
    });

  /** @param {Order} order @param {number | null} [index] of its choice */
  takeUp(order, index) {
    const { hand } = this;
    this.edit(() => {
      const unit = hand.adopt(order, hand.offer.choices[index ?? -1] ?? null);
      hand.saved.unit = unit;
      delete hand.saved.asked[unit ?? ""];
    });
  }

  suggest = () => {
    const { suggested, suggested_choice: index } = this.hand.offer;
    if (suggested) this.takeUp(suggested, index);
  };

  /** It says whether the unit could aim at that. @param {string} target */
  aim = (target) => {
    const choice = this.mayEdit && this.hand.aim(target);
    if (!choice) {
      const at = this.followUps.filter((each) => each.target === target);
      if (at.length) this.wishFor(at.find(({ label }) => label === this.followUp?.label) ?? at[0]);
      return at.length > 0;
    }
    const [{ unit }, to] = [this.hand, this.page.present?.pieces.find(({ id }) => id === target)?.at];
    this.edit(() => {
      this.lastAnswer = null;
      // To ram is to steer at the victim.
      if (steers(choice) && unit && to) this.pointed.set(unit, to);
    });
    return true;
  };

  /** @param {string} unit */
  canDrag = (unit) => this.mayEdit && this.hand.units.includes(unit) && Boolean(this.hand.steeringFor(unit));

  /** @param {string} unit @param {Point} to */
  drag = (unit, to) => {
    this.lifting.held = unit;
    this.point(unit, to);
  };

  /** @param {string} unit @param {Point} to */
  point = (unit, to) =>
    this.browse(() => {
      this.hand.select(unit);
      this.pointed.set(unit, to);
    });

  /** It says whether it made use of the tap. @param {string | null} unit @param {Point} place */
  tap = (unit, place) => {
    const { hand, page, idler } = this;
    if (unit && this.plan.offerChange(unit)) return true;
    if (!this.mayEdit) return false;
    if (!unit) {
      if (hand.unit && this.canDrag(hand.unit)) this.point(hand.unit, place);
      return true;
    }
    if (hand.units.includes(unit)) {
      this.browse(() => hand.select(unit));
      return true;
    }
    // A side's spotter is drawn as "side/spotter", and aimed at as "spotter".
    const [target, shooter] = [unit.replace(/^.*\//, ""), idler ?? hand.unit];
    const isOurs = page.present?.pieces.find(({ id }) => id === unit)?.side === page.side;
    const aimed = !idler && !(isOurs && target !== unit) && this.aim(target);
    if (!aimed) this.idler = isOurs ? unit : null;
    if (!isOurs && shooter) askWhyNot(this, shooter, target);
    return aimed;
  };
}
