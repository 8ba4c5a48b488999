// The dock while the side has no order to give: it is waiting, looking back, or the game is over.
import { icon } from "../plot/icons.js";
import { standing } from "../plot/standing.js";
import { sentencesOf } from "../plot/steps.js";
import { h } from "../shared/dom.js";
import { takeBackButton } from "./take-back.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Page } from "./panels.js" */

/** The briefing before the first order, and after it what the last step came to. @param {Page} page */
export function drawLately({ game, steps }) {
  const told = steps.length > 1 ? sentencesOf(steps[steps.length - 1]).map(({ text }) => text) : [game.briefing];
  return (told.length > 1 ? told.slice(1) : told).map((text) => h("p", {}, text));
}

/** Where a player goes once his game is over. @param {Page} page */
function wayOn({ game }) {
  if (game.tournament_id)
    return h("a", { class: "button primary", href: `/tournaments/${game.tournament_id}` }, "Back to the tournament");
  return Boolean(game.built_in?.length) && h("a", { class: "button primary", href: "/solo" }, "Play another");
}

/** @param {Page} page @param {Child} trouble */
export function drawWaiting(page, trouble) {
  const { game } = page;
  const body = (/** @type {Child[]} */ ...children) =>
    h("div", { class: "body quiet", tabindex: 0, role: "group", "aria-label": "Lately" }, children);
  if (page.at !== null) {
    return (
      !game.result &&
      h(
        "div",
        { class: "orders idle" },
        body(h("p", {}, "This is an earlier position. Orders are given in the present.")),
      )
    );
  }
  const over = Boolean(game.result || game.closed);
  const ending = [game.result?.summary, game.closed && "This round is closed, so nothing more can be changed."];
  return h(
    "div",
    { class: `orders ${over ? "over" : "idle"}` },
    h("div", { class: "pickers" }, h("h2", {}, standing(game))),
    body(trouble, over ? ending.map((text) => text && h("p", {}, text)) : drawLately(page)),
    h("div", { class: "actions" }, takeBackButton(page, [icon("undo"), " Take back"]), over && wayOn(page)),
  );
}
