// Taking back an order: asking, and answering.
import { sideName } from "../plot/standing.js";
import { isOrder, seatIn } from "../plot/steps.js";
import { button } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h, patch } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { resultAtStake } from "../umpire/disputes.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Page, Panel } from "./panels.js" */

/** A routine order is passed over, since the server would only give it again. @param {Page} page @param {string[]} seats */
const lastOrder = ({ entries }, seats) =>
  entries
    .filter((entry) => isOrder(entry) && !entry.struck && entry.given_by !== "routine" && seats.includes(seatIn(entry)))
    .pop();

/** @param {Page} page */
const whatOfTheDice = ({ game }) =>
  game.dice === "server" ? "The same shots will get the same dice." : "Its dice will be asked for again.";

/** A scorer for both sides has nobody to ask, so he is asked himself. @param {Page} page @param {string} side @param {string} text */
function takeBackAlone(page, side, text) {
  const rival = Object.keys(page.writers).find((seat) => seat !== side);
  return ask(
    "Take back the last order",
    "Take it back",
    [h("p", {}, h("q", {}, text)), h("p", {}, whatOfTheDice(page)), resultAtStake(page, rival ?? side)],
    async () => {
      const open = page.game.take_back?.side === side ? page.game.take_back.id : null;
      const id = open ?? (await page.send("/take-backs", { expected_seq: page.game.seq }, undefined, side)).take_back;
      await page.send(`/take-backs/${id}/acceptance`, {}, undefined, rival);
    },
  );
}

/** @param {Page} page @param {Child} label */
export function takeBackButton(page, label) {
  const order = lastOrder(
    page,
    (page.game.may_take_back ?? []).filter((side) => side in page.writers),
  );
  if (!order) return null;
  // The built-in player agrees at once, and a second tap must not then take back another order.
  const act = () =>
    page.scoresBoth
      ? takeBackAlone(page, order.actor, order.text)
      : page.ordering?.guard || page.send("/take-backs", { expected_seq: page.game.seq });
  return button(label, act, {
    class: "take-back",
    "data-key": "take-back",
    "aria-label": "Take back",
    title: `Ask to take back: ${order.text}`,
    "aria-disabled": Boolean(page.ordering?.guard),
  });
}

/** @param {Page} page @returns {Panel} */
export function mount(page) {
  const banner = h("div", { role: "status" });
  function update() {
    const { game, entries } = page;
    const asked = game.take_back;
    if (!asked) return patch(banner);
    const text = entries.find(({ seq }) => seq === asked.order_seq)?.text;
    const since = entries.filter(
      ({ seq, type, struck }) => seq > asked.order_seq && type === "OrderGiven" && !struck,
    ).length;
    const rival = Object.keys(page.writers).find(
      (seat) => (page.scoresBoth ? seat : (page.side ?? asked.side)) !== asked.side,
    );
    /** @param {string} path @param {string} seat */
    const send = (path, seat) => page.send(`/take-backs/${asked.id}/${path}`, {}, undefined, seat);
    /** @param {string} seat */
    const agree = (seat) =>
      game.result
        ? ask("Strike the result", "Strike it", resultAtStake(page, seat), () => send("acceptance", seat))
        : send("acceptance", seat);
    // The sides may not strike play for which the umpire has since changed a clock.
    const ruled = entries.some(({ seq, type }) => seq > asked.id && type === "TimeGiven");
    const who = asked.side === game.seat && !rival ? "You ask" : `${sideName(game, asked.side)} asks`;
    const standing = page.ordering?.plan.orders.length;
    const cleared = standing ? ` Your ${plural(standing, "standing order")} would be cleared.` : "";
    const more = since ? ` The ${since === 1 ? "order" : `${since} orders`} since would go too.` : "";
    return patch(
      banner,
      h(
        "div",
        { class: "notice request" },
        h(
          "p",
          {},
          h("b", {}, `${who} to take back `),
          text ? h("q", {}, text) : "an order.",
          more,
          cleared,
          ruled && " Only the umpire can now allow it.",
        ),
        rival
          ? [
              button("Refuse", () => send("refusal", rival)),
              // Only a side's own seat may give up its result.
              (!game.result || game.seat === game.side) &&
                !ruled &&
                button("Agree", () => agree(rival), { class: "primary" }),
            ]
          : page.side && button("Withdraw", () => send("withdrawal", game.seat)),
      ),
    );
  }
  return { banner, update };
}
