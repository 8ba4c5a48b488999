// On the game page: the umpire's tools, and a side's disputes.
import { sideName } from "../plot/standing.js";
import { button } from "../shared/controls.js";
import { h, patch } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { amend } from "./amend.js";
import { accept, acceptanceOf, dismiss, disputeNote, raise, withdraw } from "./disputes.js";
import { callTime, forfeit, setResult } from "./endings.js";
import { replaceLink } from "./links.js";
import { ruleOnWitness, unseal } from "./secrets.js";
import { targetsFor } from "./targets.js";
import { undo } from "./undo.js";

/** @import { Page, Panel } from "../game/panels.js" */
/** @import { Child } from "../shared/dom.js" */

/** @param {Child[]} buttons */
const tools = (...buttons) => h("div", { class: "tools" }, buttons);

/** @param {Page} page @param {any} dispute */
function umpireTools(page, dispute) {
  const { game } = page;
  if (game.lodged)
    return tools(
      "An order waits for the witness.",
      button("Rule on it…", () => ruleOnWitness(page)),
    );
  const unsealing = game.blind && button("Unseal…", () => unseal(page));
  if (dispute)
    return tools(
      button("Uphold: undo…", () => undo(page), { class: "primary" }),
      button("Uphold: amend…", () => amend(page)),
      button("Uphold: set the result…", () => setResult(page)),
      button("Dismiss…", () => dismiss(page, dispute)),
      unsealing,
    );
  return tools(
    targetsFor(game, page.entries, null).length > 0 && button("Undo…", () => undo(page)),
    button("Amend…", () => amend(page)),
    !game.result && button("Call time…", () => callTime(page)),
    !game.result && button("Forfeit…", () => forfeit(page)),
    button("Set the result…", () => setResult(page)),
    unsealing,
  );
}

/** @param {Page} page @param {any} dispute */
function sideTools(page, dispute) {
  const { game, scoresBoth } = page;
  const isOurs = game.side === dispute.side;
  const mayAccept = acceptanceOf(page, dispute) && (!game.result || game.seat === game.side);
  return tools(
    (isOurs || scoresBoth) && button("Withdraw it…", () => withdraw(page, dispute)),
    (!isOurs || scoresBoth) && mayAccept && button("Accept it…", () => accept(page, dispute)),
    !isOurs && !acceptanceOf(page, dispute) && "Only the umpire can settle this.",
  );
}

/** @param {Page} page */
function raising(page) {
  const { game } = page;
  const left = game.disputes_left[game.side ?? ""];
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
    const isSide = Boolean(game.side);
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
