// The orders that a side has left with the server.
import { button, checkbox, problemNote, tick } from "../shared/controls.js";
import { h, patch } from "../shared/dom.js";
import { listed, plural } from "../shared/words.js";

/** @import { Page } from "../game/panels.js" */
/**
 * @typedef {object} Plan
 * @property {Record<string, any>[]} orders
 * @property {boolean} routine
 * @property {boolean} built_in
 * @property {boolean} pass_over
 * @property {{ detail: string } | null} refusal
 */

/** "Hood: move, speed 6", for an order of any ruleset.
 * @param {Record<string, any>} order @param {(id: string) => string} nameOf */
function inWords({ type, unit, ...rest }, nameOf) {
  const plain = (/** @type {string} */ key) => key.replaceAll("_", " ");
  const details = Object.entries(rest).flatMap(([key, value]) => {
    if (!Array.isArray(value)) {
      if (!value || typeof value === "object") return [];
      return value === true ? plain(key) : `${plain(key)} ${typeof value === "string" ? nameOf(value) : value}`;
    }
    const targets = [...new Set(value.map((entry) => entry?.target).filter(Boolean))];
    return targets.length ? `at ${listed(targets.map(nameOf))}` : [];
  });
  return `${unit ? `${nameOf(unit)}: ` : ""}${[plain(type), ...details].join(", ")}`;
}

/** @param {Page} page */
export function standingOrders(page) {
  const [node, notice] = [h("section"), h("div")];
  /** @type {{ plan: Plan | null, trouble: unknown, asked: number, timer: number }} */
  const state = { plan: null, trouble: null, asked: 0, timer: 0 };

  /** Only the latest answer is shown. @param {() => Promise<Plan>} ask */
  async function load(ask) {
    const asked = ++state.asked;
    const plan = await ask();
    if (asked === state.asked) state.plan = plan;
    draw();
    // A refusal is in no log, so nothing would tell the page of it.
    clearTimeout(state.timer);
    const isAwaited = page.game.waiting_for.includes(page.game.seat);
    if (isAwaited && plan.orders.length && !plan.refusal) state.timer = setTimeout(update, 1000);
  }

  const update = () => load(() => page.get("/standing-orders")).catch(() => {});

  /** It starts from what is left now, or an order that has just been given would be set again.
   * @param {(plan: Plan) => Partial<Plan>} changes */
  async function change(changes) {
    try {
      state.trouble = null;
      /** @type {Plan} */
      const plan = await page.get("/standing-orders");
      const { refusal: _, ...body } = { ...plan, ...changes(plan) };
      await load(() => page.call("/standing-orders", { method: "PUT", body }));
    } catch (error) {
      state.trouble = error;
      draw();
    }
  }

  /** @param {Record<string, any>} order */
  const drop = (order) =>
    change(({ orders }) => {
      const place = orders.findIndex((each) => JSON.stringify(each) === JSON.stringify(order));
      return { orders: orders.filter((_, n) => n !== place) };
    });

  /** @param {"routine" | "built_in"} name @param {string} label @param {boolean} on */
  function toggle(name, label, on) {
    const onchange = (/** @type {any} */ event) => {
      const wanted = event.target.checked;
      return change(() => ({ [name]: wanted }));
    };
    return tick(label, checkbox(on, { onchange, "data-key": `${name}-${on}-${Boolean(state.trouble)}` }));
  }

  function draw() {
    const { plan, trouble } = state;
    const { game, frame } = page;
    if (!plan || game.result || game.closed) return [patch(node), patch(notice)];
    const nameOf = (/** @type {string} */ id) => frame?.pieces.find((piece) => piece.id === id)?.name ?? id;
    const serverCanPlay = game.dice === "server" && game.positions === "tracked";
    const mayResume = plan.built_in && !game.built_in?.includes(game.seat);
    patch(
      node,
      (serverCanPlay || plan.orders.length > 0) && h("h2", {}, "Standing orders"),
      plan.orders.length > 0 &&
        h(
          "ol",
          {},
          plan.orders.map((order) =>
            h(
              "li",
              {},
              inWords(order, nameOf),
              " ",
              button("Drop", () => drop(order), { class: "plain" }),
            ),
          ),
        ),
      serverCanPlay && [
        !plan.orders.length &&
          h("p", { class: "quiet" }, "To order a whole fleet in one visit, choose “Keep for later” under each order."),
        toggle("routine", "Give routine orders for me, such as the initiative roll", plan.routine),
        !game.built_in?.includes(game.seat) && toggle("built_in", "Let the built-in player take over", plan.built_in),
      ],
      Boolean(trouble) && problemNote(trouble),
    );
    patch(
      notice,
      plan.refusal &&
        h(
          "p",
          { class: "notice post-notice" },
          `Your next standing order was refused. ${plan.refusal.detail} `,
          button(`Drop ${plural(plan.orders.length, "order")}`, () => change(() => ({ orders: [] })), {
            class: "plain",
          }),
        ),
      mayResume &&
        h(
          "p",
          { class: "notice post-notice" },
          "The built-in player is playing your side. ",
          button("Take over again", () => change(() => ({ built_in: false })), { class: "plain" }),
        ),
    );
  }

  return { node, notice, update };
}
