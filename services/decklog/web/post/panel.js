// Playing by post: a side's standing orders, and being told in a chat when it is its move.
import { h } from "../shared/dom.js";
import { standingOrders } from "./standing-orders.js";
import { webhooks } from "./webhooks.js";

/** @import { Page, Panel } from "../game/panels.js" */

/** @param {Page} page @returns {Panel | null} */
export function mount(page) {
  const { ordering } = page;
  if (page.scoresBoth || !ordering) return null;
  const orders = standingOrders(ordering);
  return {
    section: h(
      "div",
      { class: "post" },
      orders.node,
      webhooks(() => page.token),
    ),
    banner: orders.notice,
    update: ordering.plan.update,
  };
}
