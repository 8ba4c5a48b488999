// Orders kept for later, so that a player by post can lay a whole phase in one visit. They become standing orders.
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { listed } from "../shared/words.js";
import { givenAs } from "./choices.js";

/** @import { Order } from "./choices.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Ordering } from "./ordering.js" */
/** @import { Page } from "./panels.js" */

/** @param {Ordering} ordering @param {Draft} draft */
export function drawLater(ordering, draft) {
  const { page, preview, trouble, question, nameOf, edit } = ordering;
  const { choice, unit, units, later } = draft;
  // The server can neither roll a real die nor measure a real table.
  if (page.game.dice !== "server" || page.game.positions !== "tracked" || page.scoresBoth) return null;
  const next = units.find((each) => each !== unit && !later.some((kept) => kept.unit === each));
  const mayKeep = next && question && preview && !trouble && choice && givenAs(choice, "unit");
  const keep = () => next && question && preview && edit(() => draft.keepForLater(question.order, preview, next));
  const forget = button("Forget them", () => edit(() => draft.saved.later.splice(0)), { class: "plain" });
  return h(
    "div",
    { class: "later", "data-key": "later" },
    later.length > 0 &&
      h(
        "p",
        {},
        `Kept, to follow this order by themselves: ${listed(later.map((kept) => nameOf(kept.unit)))}. `,
        forget,
      ),
    mayKeep && button(`Keep for later, and order ${nameOf(next)}`, keep, { class: "plain", "data-key": "keep" }),
  );
}

/** @param {Page} page @param {Order[]} orders */
export async function leaveStanding(page, orders) {
  const { orders: standing, routine, built_in } = await page.get("/standing-orders");
  const body = { orders: [...standing, ...orders], routine, built_in, pass_over: true };
  await page.call("/standing-orders", { method: "PUT", body });
  await page.refresh();
}
