// The list of a seat's standing orders, and what the server may do for it unasked.
import { allowance } from "../audit/routine.js";
import { button, checkbox, problemNote, tick } from "../shared/controls.js";
import { h, patch } from "../shared/dom.js";
import { plural } from "../shared/words.js";

/** @import { Ordering } from "../game/ordering.js" */
/** @import { Asked } from "./plan.js" */

/** @param {Ordering} ordering */
export function standingOrders({ page, plan, hand }) {
  const [node, notice] = [h("section"), h("div")];
  /** @type {unknown} */
  let trouble = null;

  /** @param {Partial<Asked>} changes */
  async function change(changes) {
    trouble = null;
    const allowed = allowance(page, hand.seat);
    if (changes.routine) allowed.grant(page.game.seq);
    await plan
      .change(() => changes)
      .catch((error) => {
        trouble = error;
        if (changes.routine) allowed.end();
      });
    draw();
  }

  /** @param {"routine" | "built_in"} name @param {string} label @param {boolean} on */
  function toggle(name, label, on) {
    const onchange = (/** @type {any} */ event) => change({ [name]: event.target.checked });
    return tick(label, checkbox(on, { onchange, "data-key": `${name}-${on}-${Boolean(trouble)}` }));
  }

  function draw() {
    const [{ left }, { game }] = [plan, page];
    if (!left || game.result || game.closed) return [patch(node), patch(notice)];
    const serverCanPlay = game.dice === "server" && game.positions === "tracked";
    const byTerms = game.built_in?.includes(page.side ?? "");
    const [first] = left.orders;
    // An order that only waits for something else to be done first has not failed.
    const refused = left.refusal && (!left.turn || hand.offer.choices.some(({ type }) => type === first.type));
    const rows = left.orders.map((order, n) =>
      h(
        "li",
        {},
        `${left.texts[n]} `,
        button("Drop", () => plan.drop(order), { class: "plain" }),
      ),
    );
    patch(
      node,
      (serverCanPlay || rows.length > 0) && h("h2", {}, "Standing orders"),
      rows.length > 0 && h("ol", {}, rows),
      serverCanPlay && [
        !rows.length &&
          h("p", { class: "quiet" }, "To order a whole fleet in one visit, choose “Keep for later” under each order."),
        toggle("routine", "Give routine orders for me while I am away, such as the initiative roll", left.routine),
        !byTerms && toggle("built_in", "Let the built-in player take over", left.built_in),
      ],
      Boolean(trouble) && problemNote(trouble),
    );
    patch(
      notice,
      refused &&
        h(
          "p",
          { class: "notice post-notice" },
          `Your next standing order was refused. ${left.refusal?.detail} `,
          button(`Drop ${plural(rows.length, "order")}`, () => change({ orders: [] }), { class: "plain" }),
        ),
      left.built_in &&
        !byTerms &&
        h(
          "p",
          { class: "notice post-notice" },
          "The built-in player is playing for you. ",
          button("Take over again", () => change({ built_in: false }), { class: "plain" }),
        ),
    );
  }

  plan.changed = draw;
  return { node, notice };
}
