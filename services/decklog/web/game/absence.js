// In a league, no clock runs until both players have turned up.
import { sideName } from "../plot/standing.js";
import { h, patch } from "../shared/dom.js";
import { listed } from "../shared/words.js";

/** @import { Page, Panel } from "./panels.js" */

/** @param {Page} page @returns {Panel} */
export function mount(page) {
  const banner = h("div");
  function update() {
    const { game, side } = page;
    const absent = game.clock && !game.result && !game.closed ? (game.absent ?? []) : [];
    const names = absent.map((each) => (each === side ? "you" : (game.players[each] ?? sideName(game, each))));
    patch(
      banner,
      names.length > 0 && h("p", { class: "notice absence" }, `The clock waits for ${listed(names)} to turn up.`),
    );
  }
  return { banner, update };
}
