// Playing by post: a side's standing orders, and being told in a chat when it is its move.
import { h } from "../shared/dom.js";
import { standingOrders } from "./standing-orders.js";
import { webhooks } from "./webhooks.js";

/** @import { Page, Panel } from "../game/panels.js" */

/** @param {Page} page @returns {Panel | null} */
export function mount(page) {
  const { sides, seat } = page.game;
  if (page.scoresBoth || !sides.some((/** @type {{ id: string }} */ side) => side.id === seat)) return null;
  const orders = standingOrders(page);
  return {
    styles: "post/panel.css",
    section: h(
      "div",
      { class: "post" },
      orders.node,
      webhooks(() => page.token),
    ),
    dock: orders.notice,
    update: orders.update,
  };
}
