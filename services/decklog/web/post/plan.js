// The orders that a seat has left with the server, as the page last heard of them.
import { allowance } from "../audit/routine.js";
import { sketchOf } from "../game/outlook.js";
import { newKey } from "../shared/api.js";
import { button } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";

/** @import { Order } from "../game/choices.js" */
/** @import { Ordering } from "../game/ordering.js" */
/** @import { Write } from "../shared/writer.js" */
/** @typedef {{ orders: Order[], routine: boolean, built_in: boolean, pass_over: boolean, turn: number | null, phase: string | null }} Asked */
/** @typedef {Asked & { texts: string[], missed: { id: string, text: string }[], refusal: { detail: string } | null }} Left */

const [LOOK_AGAIN_MS, MOST_TOLD] = [1000, 200];

const PATH = "/standing-orders";

/** JSON with its keys in order, which is the form that is signed. @param {object} whole */
const sorted = (whole) =>
  JSON.stringify(whole, (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );

export class Plan {
  /** @type {Left | null} */ left = null;
  /** Told whenever `left` changes. */ changed = () => {};
  asked = 0;
  timer = 0;

  /** @param {Ordering} ordering */
  constructor(ordering) {
    this.ordering = ordering;
  }

  get orders() {
    return this.left?.orders ?? [];
  }

  get playsByItself() {
    return Boolean(this.left?.built_in);
  }

  /** An order that was left from another device is drawn once the server can try it out. @param {Order} order */
  sketchFor(order) {
    const { preview } = this.ordering.answerTo({ order }) ?? {};
    return preview ? sketchOf(preview) : this.ordering.hand.saved.sketches[JSON.stringify(order)];
  }

  get sketches() {
    return this.orders.flatMap((order) => this.sketchFor(order) ?? []);
  }

  get unsketched() {
    return this.orders.slice(0, 10).filter((order) => !this.sketchFor(order));
  }

  /** Only the latest answer is shown, but any tells of orders that were missed. @param {Promise<Left>} asking */
  async load(asking) {
    const asked = ++this.asked;
    const left = await asking;
    const { hand, page } = this.ordering;
    const untold = left.missed.filter(({ id }) => !hand.saved.told.includes(id));
    hand.saved.told = [...hand.saved.told.slice(-MOST_TOLD), ...untold.map(({ id }) => id)];
    for (const { text } of untold) hand.notify(text);
    if (asked === this.asked) {
      if (!left.routine && this.left?.routine !== false) allowance(page, hand.seat).end();
      this.left = left;
    }
    this.changed();
    this.ordering.draw();
    // A refusal is in no log, so nothing would tell the page of it.
    clearTimeout(this.timer);
    if (page.isAwaited && left.orders.length && !left.refusal) this.timer = setTimeout(this.update, LOOK_AGAIN_MS);
    return left;
  }

  update = () => this.load(this.ordering.page.get(PATH)).catch(() => {});

  /** It starts from what is left now, or an order that has just been given would be set again.
   * @param {(asked: Asked) => Partial<Asked>} changes @returns {Promise<Write>} */
  async writeFor(changes) {
    const { page, hand } = this.ordering;
    const { orders, routine, built_in, pass_over, turn, phase } = await this.load(page.get(PATH));
    const asked = {
      orders,
      routine,
      built_in,
      pass_over,
      ...(orders.length ? { turn, phase } : { turn: null, phase: null }),
    };
    const [{ seq, hash }, key, body] = [page.game, newKey(), { ...asked, ...changes(asked) }];
    const write = { path: PATH, method: "PUT", key, seen: { seq, hash }, body };
    const { held, signature } = page.writers[hand.seat];
    if (!held.secret || !body.orders.length) return write;
    // Each order is signed by itself, so that the log can show one without the rest of the plan.
    const terms = { pass_over: body.pass_over, turn: body.turn ?? undefined, phase: body.phase ?? undefined };
    const each = body.orders.map((order, n) => signature(`${PATH}/${n}`, key, write.seen, sorted({ order, ...terms })));
    const builtIn = body.built_in ? await signature(PATH, key, write.seen, sorted({ built_in: true })) : null;
    return { ...write, body: { ...body, authority: { orders: await Promise.all(each), built_in: builtIn } } };
  }

  /** @param {Write} write */
  put(write) {
    const { page, hand } = this.ordering;
    return this.load(page.writers[hand.seat].post(write));
  }

  /** @param {(asked: Asked) => Partial<Asked>} changes */
  async change(changes) {
    // A signature is stale once the server has given an order for the seat, so it is made on the latest view.
    await this.ordering.page.refresh();
    return this.put(await this.writeFor(changes));
  }

  /** It says whether the order was still there to drop. @param {Order} order */
  async drop(order) {
    let place = -1;
    await this.change(({ orders }) => {
      place = orders.findIndex((each) => JSON.stringify(each) === JSON.stringify(order));
      return { orders: orders.filter((_, n) => n !== place) };
    });
    if (place < 0) throw new Error("It was too late: that order is no longer waiting to be given.");
  }

  /** Offers to change or drop a unit's standing order, and says whether it has one. @param {string} unit */
  offerChange(unit) {
    const { ordering } = this;
    const place = this.orders.findIndex((order) => order.unit === unit);
    if (place < 0) return false;
    const order = this.orders[place];
    const drop = async () => {
      await this.drop(order);
      box.close();
    };
    const change = async () => {
      await drop();
      ordering.browse(() => ordering.hand.select(unit));
      if (ordering.hand.choices.some(({ type }) => type === order.type)) ordering.takeUp(order);
    };
    const mayChange = ordering.mayEdit && ordering.hand.units.includes(unit);
    const box = dialog(
      `The order kept for ${ordering.nameOf(unit)}`,
      h("p", {}, h("q", {}, this.left?.texts[place])),
      !mayChange && h("p", { class: "quiet" }, "To change it, drop it. You are then asked when its turn comes."),
      h(
        "div",
        { class: "tools" },
        mayChange && button("Change it", change, { class: "primary" }),
        button("Drop it", drop),
      ),
    );
    return true;
  }
}
