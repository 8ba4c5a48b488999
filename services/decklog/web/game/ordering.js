// A side's orders: pointing, previews, dice, and giving the order. It holds the state that the dock and the plot draw.
import { ApiError, newKey, sleep } from "../shared/api.js";
import { h, patch } from "../shared/dom.js";
import { addUnlikelyOptions, keyOf, steers } from "./choices.js";
import { drawDock, revealChosenChips } from "./dock.js";
import { Draft } from "./draft.js";
import { orderOf } from "./filling.js";
import { leaveStanding } from "./later.js";
import { overlayOf } from "./outlook.js";
import { keyIn, rollInHand } from "./pad.js";

/** @import { Overlay, Point } from "../plot/types.js" */
/** @import { Offer } from "./choices.js" */
/** @import { Preview } from "./outlook.js" */
/** @import { Session } from "./session.js" */

// A button that has just taken on a new meaning ignores taps for longer than a double tap lasts.
const GUARD_MS = 600;
const BETWEEN_ASKS_MS = 45;
const MOVED_ON = "The game moved on, so that order was not given. Look again, and give it if it still stands.";

export class Ordering {
  node = h("div");
  /** @type {Draft | null} */ draft = null;
  /** @type {Preview | null} */ preview = null;
  /** @type {{ message: string, code?: string, rule?: string } | null} */ trouble = null;
  /** @type {{ unit: string, to: Point } | null} */ pointed = null;
  /** @type {{ unit: string | null, seq: number, areas: Overlay["reach"] }} */ reach = {
    unit: null,
    seq: 0,
    areas: [],
  };
  /** The question that `preview` and `trouble` answer. */ answered = "";
  digits = "";
  busy = false;
  sending = false;
  guard = 0;

  /** @param {Session} page */
  constructor(page) {
    this.page = page;
    addEventListener("keydown", (event) => {
      const typing = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
      if (typing || event.ctrlKey || event.metaKey || event.altKey || !this.draft?.saved.faces || page.at !== null)
        return;
      if (/^\d$/.test(event.key)) this.enterDigit(event.key);
      if (event.key === "Backspace") this.eraseFace();
    });
  }

  /** @param {string} unit */
  nameOf = (unit) => this.page.frame?.pieces.find(({ id }) => id === unit)?.name ?? unit;

  /** The body of a dry run for the order in hand, or null while it is incomplete. */
  get question() {
    const { order, wanting } = this.draft?.offer.choices.length ? this.draft.reading : { order: null, wanting: "" };
    return order && !wanting ? { order, dice: this.draft?.saved.faces ?? undefined } : null;
  }

  /** Whether the order in hand is whole, not known to be illegal, and the very one that is shown. */
  get mayGive() {
    const [{ question }, rehearsal] = [this, this.preview?.rehearsal];
    if (!question || this.sending || this.guard || this.pointed || this.trouble?.code === "illegal_order") return false;
    return !question.dice || (this.answered === JSON.stringify(question) && rehearsal?.next === null);
  }

  get mayEdit() {
    return Boolean(this.draft?.offer.choices.length) && !this.sending && !this.draft?.saved.faces;
  }

  draw() {
    const { draft, reach } = this;
    revealChosenChips(patch(this.node, drawDock(this)));
    this.page.viewer.overlay(
      draft?.offer.choices.length ? overlayOf(draft, this.preview, reach.unit === draft.unit ? reach.areas : []) : {},
    );
  }

  raiseGuard() {
    clearTimeout(this.guard);
    this.guard = setTimeout(() => {
      this.guard = 0;
      this.draw();
    }, GUARD_MS);
  }

  /** @param {Offer} offer @param {number} since the side's last order, or the last undo */
  update(offer, since) {
    for (const choice of offer.choices) addUnlikelyOptions(choice);
    const [name, was] = [`${this.page.id}:${this.page.game.seat}`, this.draft];
    const meaning = () => (this.draft?.offer.choices.length && this.draft.choice ? keyOf(this.draft.choice) : "");
    const meant = meaning();
    if (was?.name === name && was.saved.since === since) {
      if (was.offer.seq !== offer.seq) this.answered = "";
      was.offer = offer;
    } else {
      this.draft = new Draft(name, since, offer);
      [this.preview, this.trouble, this.pointed, this.answered, this.digits] = [null, null, null, "", ""];
      this.reach = { unit: null, seq: 0, areas: [] };
    }
    // Dice that were rolled for an order which can no longer be given are no use.
    if (this.draft?.saved.faces && offer.choices.length && !this.question) this.draft.saved.faces = null;
    if (this.draft !== was || meaning() !== meant) this.raiseGuard();
    this.ask();
  }

  /** @param {() => unknown} change */
  change(change) {
    this.page.viewer.skip();
    change();
    this.trouble = null;
    this.answered = "";
    this.draft?.save();
    this.ask();
  }

  /** @param {() => unknown} change to the order in hand */
  edit = (change) => {
    if (!this.mayEdit) return;
    this.change(() => {
      const before = this.draft?.choice;
      this.pointed = null;
      change();
      if (this.draft?.choice !== before) this.preview = null;
    });
  };

  suggest = () => {
    const { draft } = this;
    const { suggested, choices, suggested_choice: index } = draft?.offer ?? {};
    if (suggested && choices) this.edit(() => draft?.adopt(suggested, choices[index ?? -1] ?? null));
  };

  /** It says whether the unit could aim at that. @param {string} target */
  aim = (target) => {
    const choice = this.mayEdit && this.draft?.aim(target);
    if (!choice) return false;
    const [unit, to] = [this.draft?.unit, this.page.frame?.pieces.find(({ id }) => id === target)?.at];
    this.edit(() => {
      this.preview = null;
      // To ram is to steer at the victim.
      if (steers(choice) && unit && to) this.pointed = { unit, to };
    });
    return true;
  };

  /** @param {string} unit */
  canDrag = (unit) => this.mayEdit && Boolean(this.draft?.units.includes(unit) && this.draft.steeringFor(unit));

  /** @param {string} unit @param {Point} to */
  drag = (unit, to) =>
    this.edit(() => {
      this.draft?.select(unit);
      this.pointed = { unit, to };
    });

  /** @param {string | null} unit @param {Point} place */
  tap = (unit, place) => {
    const chosen = this.draft?.unit;
    if (!this.mayEdit) return false;
    if (unit && this.draft?.units.includes(unit)) this.edit(() => this.draft?.select(unit));
    else if (unit) return this.aim(unit);
    else if (chosen && this.canDrag(chosen)) this.drag(chosen, place);
    return true;
  };

  /** @param {number} face */
  enterFace = (face) => {
    const [faces, rehearsal] = [this.draft?.saved.faces, this.preview?.rehearsal];
    if (faces && rehearsal?.next && rollInHand(faces, rehearsal)) this.change(() => faces.push(face));
  };

  /** @param {string} digit */
  enterDigit = (digit) => {
    const next = this.preview?.rehearsal?.next;
    const { face, digits } = next ? keyIn(next, this.digits + digit) : { face: undefined, digits: "" };
    this.digits = digits;
    if (face) this.enterFace(face);
    else this.draw();
  };

  eraseFace = () => {
    const faces = this.draft?.saved.faces;
    if (!faces || this.sending) return;
    if (!faces.length && !this.digits) return this.stopRolling();
    const halfTyped = this.digits;
    this.digits = "";
    this.change(() => halfTyped || faces.pop());
  };

  stopRolling = () => {
    const { draft } = this;
    if (!draft || this.sending) return;
    draft.saved.faces = null;
    this.digits = "";
    this.raiseGuard();
    this.change(() => {});
  };

  /** @param {Draft} draft @param {{ unit: string, to: Point }} pointed */
  async steer(draft, pointed) {
    const choice = draft.steeringFor(pointed.unit);
    const body = { ...pointed, order: choice && orderOf(choice, draft.fillingOf(choice)).order };
    const answer = await this.page.call("/towards", { body, tries: 2 }).catch((error) => ({ error }));
    // A later place in the same drag doesn't spoil this answer, but any other change does.
    if (this.draft !== draft || this.pointed?.unit !== pointed.unit) return;
    if (this.pointed === pointed) this.pointed = null;
    this.trouble = answer.error ?? null;
    if (answer.error)
      this.trouble = {
        message:
          answer.error.code === "offline"
            ? "No answer from the server. Numbers still takes the order."
            : answer.error.message,
      };
    else {
      draft.adopt(answer.order, choice);
      draft.save();
      this.preview = answer.preview;
    }
    this.answered = JSON.stringify(this.question);
  }

  async tryOut() {
    const { question: body, draft } = this;
    const asked = JSON.stringify(body);
    const rehearsal = this.preview?.rehearsal;
    // Dice are tried out a whole roll at a time.
    const midRoll = body?.dice && rehearsal?.next && rollInHand(body.dice, rehearsal)?.length;
    const answer = midRoll
      ? this.preview
      : body &&
        (await this.page.call("/dry-run", { body, tries: body.dice ? Infinity : 1 }).catch((error) => ({ error })));
    if (this.draft !== draft || asked !== JSON.stringify(this.question)) return;
    [this.answered, this.preview] = [asked, answer?.error ? null : answer];
    // Any other refusal means that the game has moved on, as the page is about to hear.
    if (answer?.error?.status === 422 || answer?.error?.status === 400) this.trouble = answer.error;
    else if (this.trouble?.code) this.trouble = null;
    if (answer?.rehearsal?.next === null) this.raiseGuard();
  }

  /** @param {Draft} draft */
  async outline({ unit, offer }) {
    const { areas } = await this.page.call(`/reach?unit=${unit}`, { tries: 1 }).catch(() => ({ areas: [] }));
    if (this.draft?.offer.seq === offer.seq) this.reach = { unit, seq: offer.seq, areas };
  }

  /** Asks the server whatever is not yet known, one question at a time, so that a drag never builds a queue. */
  async ask() {
    if (this.busy) return this.draw();
    this.busy = true;
    try {
      for (;;) {
        const { draft, pointed, reach } = this;
        const offered = draft?.offer.choices.length && !this.sending;
        const unknown =
          offered && draft.steeringFor(draft.unit) && (reach.unit !== draft.unit || reach.seq !== draft.offer.seq);
        this.draw();
        if (offered && pointed)
          await Promise.all([this.steer(draft, pointed).then(() => this.draw()), sleep(BETWEEN_ASKS_MS)]);
        else if (offered && this.answered !== JSON.stringify(this.question)) await this.tryOut();
        else if (unknown) await this.outline(draft);
        else break;
      }
    } finally {
      this.busy = false;
      this.draw();
    }
  }

  /** The rival's secret order moves the log on and changes nothing, so the order is then sent again.
   * @param {Draft} draft @param {object} body */
  async send(draft, body) {
    const position = () =>
      JSON.stringify([this.page.game.status, this.page.frame?.pieces, draft.choice, draft.reading.order]);
    const [key, seen] = [newKey(), position()];
    for (;;) {
      try {
        return await this.page.send("/orders", { ...body, expected_seq: draft.offer.seq }, key);
      } catch (error) {
        if (!(error instanceof ApiError) || error.status !== 409) throw error;
        await this.page.refresh();
        await this.page.viewer.skip();
        if (error.code !== "stale" || this.draft !== draft || position() !== seen) throw new Error(MOVED_ON);
      }
    }
  }

  async give() {
    const { draft, question } = this;
    if (!this.mayGive || !draft || !question) return;
    [this.sending, this.trouble] = [true, null];
    this.draw();
    try {
      if (this.page.game.dice === "entered" && !question.dice) {
        const preview = await this.page.call("/dry-run", { body: { ...question, dice: [] } });
        if (preview.rehearsal.next || preview.rehearsal.rolls.length) {
          [draft.saved.faces, this.preview] = [[], preview];
          return draft.save();
        }
      }
      const later = draft.later.map(({ order }) => order);
      await this.send(draft, question);
      if (later.length) await leaveStanding(this.page, later);
    } catch (error) {
      this.trouble = /** @type {ApiError} */ (error);
    } finally {
      this.sending = false;
      this.raiseGuard();
      this.ask();
    }
  }
}
