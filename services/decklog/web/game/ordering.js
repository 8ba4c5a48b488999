// A side's order in hand: the state that the dock and the plot draw, and what pointing does to it.
import { h, patch } from "../shared/dom.js";
import { addUnlikelyOptions, keyOf, steers } from "./choices.js";
import { drawDock, revealChosenChips } from "./dock.js";
import { Draft } from "./draft.js";
import { overlayOf } from "./outlook.js";
import { bringUpToDate } from "./previews.js";
import { readDiceKey } from "./rolling.js";

/** @import { Overlay, Point } from "../plot/types.js" */
/** @import { Offer } from "./choices.js" */
/** @import { Preview } from "./outlook.js" */
/** @import { Session } from "./session.js" */

// A button that has just taken on a new meaning ignores taps for longer than a double tap lasts.
const GUARD_MS = 600;

export class Ordering {
  node = h("div");
  /** @type {Draft | null} */ draft = null;
  /** @type {Preview | null} */ preview = null;
  /** @type {{ message: string, code?: string, rule?: string } | null} */ trouble = null;
  /** Where the player has pointed, until the server has made an order of it. @type {{ unit: string, to: Point } | null} */
  pointed = null;
  /** @type {{ unit: string | null, seq: number, areas: Overlay["reach"] } | null} */ reach = null;
  /** The question that `preview` and `trouble` answer. */ answered = "";
  /** Of a die that takes more than one key. */ digits = "";
  busy = false;
  sending = false;
  guard = 0;

  /** @param {Session} page */
  constructor(page) {
    this.page = page;
    addEventListener("keydown", (event) => readDiceKey(this, event));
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
      draft?.offer.choices.length ? overlayOf(draft, this.preview, reach?.unit === draft.unit ? reach.areas : []) : {},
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
      this.reach = null;
    }
    // Dice that were rolled for an order which can no longer be given are no use.
    if (this.draft?.saved.faces && offer.choices.length && !this.question) this.draft.saved.faces = null;
    if (this.draft !== was || meaning() !== meant) this.raiseGuard();
    bringUpToDate(this);
  }

  /** @param {() => unknown} change */
  change(change) {
    this.page.viewer.skip();
    change();
    this.trouble = null;
    this.answered = "";
    this.draft?.save();
    bringUpToDate(this);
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
}
