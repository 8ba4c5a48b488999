// The offer of a draw, and its answer.
import { sideName } from "../plot/standing.js";
import { button } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h, patch } from "../shared/dom.js";

/** @import { Page, Panel } from "../game/panels.js" */

// For each side in a turn.
const MOST_OFFERS = 3;

/** @param {Page} page */
export function offerButton(page) {
  const { draw, built_in: builtIn, seat, turn } = page.game;
  const note = h("p", {}, "The offer stands until your opponent answers it, or plays on.");
  const offer = () => ask("Offer a draw", "Offer it", note, () => page.send("/draws", {}));
  const made = page.entries.filter((each) => each.type === "DrawOffered" && each.actor === seat && each.turn === turn);
  return !draw && !builtIn?.length && made.length < MOST_OFFERS && button("Offer a draw…", offer);
}

/** @param {Page} page @returns {Panel} */
export function mount(page) {
  const banner = h("div", { role: "status" });
  function update() {
    const { game, writers } = page;
    const { draw } = game;
    if (!draw || game.status !== "playing") return patch(banner);
    // Only a side's own seat answers for it.
    const rival = game.sides.find(({ id }) => id !== draw.side && id in writers)?.id;
    const answer = (/** @type {string} */ path, /** @type {string} */ seat) =>
      page.send(`/draws/${draw.id}/${path}`, {}, undefined, seat);
    const note = h("p", {}, "The game ends here, and neither side wins.");
    const buttons = rival
      ? [
          button("Refuse", () => answer("refusal", rival)),
          button("Accept…", () => ask("Accept the draw", "End the game", note, () => answer("acceptance", rival)), {
            class: "primary",
          }),
        ]
      : draw.side in writers && button("Withdraw", () => answer("withdrawal", draw.side));
    const who = draw.side === game.seat && !rival ? "You offer" : `${sideName(game, draw.side)} offers`;
    return patch(banner, h("div", { class: "notice request" }, h("p", {}, h("b", {}, `${who} a draw.`)), buttons));
  }
  return { banner, update };
}
