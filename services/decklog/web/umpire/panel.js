// On the game page: the umpire's tools, and a side's disputes.
import { sideName } from "../plot/standing.js";
import { button } from "../shared/controls.js";
import { h, patch } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { amend } from "./amend.js";
import { accept, dismiss, disputeNote, raise, withdraw } from "./disputes.js";
import { callTime, forfeit, setResult } from "./endings.js";
import { replaceLink } from "./links.js";
import { undo } from "./undo.js";

/** @import { Page, Panel } from "../game/panels.js" */
/** @import { Child } from "../shared/dom.js" */

const UNDOABLE = ["OrderGiven", "Amended", "GameEnded"];

/** @param {Child[]} buttons */
const tools = (...buttons) => h("div", { class: "tools" }, buttons);

/** @param {Page} page @param {any} dispute */
function umpireTools(page, dispute) {
  const { game } = page;
  if (dispute)
    return tools(
      button("Uphold: undo…", () => undo(page), { class: "primary" }),
      button("Uphold: amend…", () => amend(page)),
      button("Uphold: set the result…", () => setResult(page)),
      button("Dismiss…", () => dismiss(page, dispute)),
    );
  return tools(
    page.entries.some(({ type }) => UNDOABLE.includes(type)) && button("Undo…", () => undo(page)),
    button("Amend…", () => amend(page)),
    !game.result && button("Call time…", () => callTime(page)),
    !game.result && button("Forfeit…", () => forfeit(page)),
    button("Set the result…", () => setResult(page)),
  );
}

/** @param {Page} page @param {any} dispute */
function sideTools(page, dispute) {
  const seats = Object.keys(page.tokens);
  const answers = seats.some((seat) => seat !== dispute.side);
  const byUmpire = ["forfeit", "time", "amendment"].includes(page.game.result?.by ?? "");
  return tools(
    seats.includes(dispute.side) && button("Withdraw it…", () => withdraw(page, dispute)),
    answers && (byUmpire ? "Only the umpire can settle this." : button("Accept it…", () => accept(page, dispute))),
  );
}

/** @param {Page} page */
function raising(page) {
  const { game } = page;
  const left = game.disputes_left[game.seat];
  const may = left > 0 && !game.open_disputes.length && Boolean(game.turn || game.result);
  const opener = may && button(game.result ? "Appeal…" : "Dispute…", () => raise(page));
  return tools(opener, h("span", { class: "quiet" }, `${plural(left, "dispute")} left`));
}

/** @param {any} game */
function settled(game) {
  const items = game.disputes
    .filter((/** @type {any} */ dispute) => dispute.status !== "open")
    .map((/** @type {any} */ { side, turn, status, reason }) =>
      h("li", {}, `${sideName(game, side)}, turn ${turn}, ${status}: `, h("q", {}, reason)),
    );
  return (
    items.length > 0 && h("details", {}, h("summary", {}, plural(items.length, "settled dispute")), h("ul", {}, items))
  );
}

/** @param {Page} page @returns {Panel} */
export function mount(page) {
  const [dock, section] = [h("div", { class: "umpiring" }), h("div")];
  function update() {
    const { game } = page;
    const [dispute] = game.open_disputes;
    const isUmpire = ["umpire", "organiser"].includes(game.seat);
    const isSide = game.seat in game.disputes_left;
    patch(
      dock,
      dispute && [h("b", {}, "The game is paused."), disputeNote(game, dispute)],
      isUmpire && (game.closed ? h("p", {}, "This game's round is closed.") : umpireTools(page, dispute)),
      isSide && dispute && sideTools(page, dispute),
    );
    patch(
      section,
      (isSide || isUmpire) && !game.closed && h("h2", {}, isSide ? "Disputes" : "Seats"),
      isSide && !game.closed && raising(page),
      isUmpire && !game.closed && tools(button("Replace a lost link…", () => replaceLink(page))),
      settled(game),
    );
  }
  return { dock, section, update };
}
