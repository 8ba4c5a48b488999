// The dock while the seat has no order to give: it is waiting, looking back, or the game is over.
import { icon } from "../plot/icons.js";
import { sideName, standing } from "../plot/standing.js";
import { sentencesOf } from "../plot/steps.js";
import { gravestFirst } from "../plot/telling.js";
import { h } from "../shared/dom.js";
import { takeBackButton } from "./take-back.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Page } from "./panels.js" */

/** The briefing before the first order. After it, the outcomes since the player's last order, and then the last step.
 * @param {Page} page */
export function drawLately({ game, steps, since }) {
  if (steps.length < 2) return h("p", {}, game.briefing);
  const news = gravestFirst(steps.filter(({ seq, offLine }) => seq > (since ?? 0) && !offLine));
  const told = sentencesOf(steps[steps.length - 1]).map(({ text }) => text);
  return [
    news.map(({ entries: [{ outcome, text }] }) => h("p", {}, h("b", {}, outcome), ` ${text}`)),
    (told.length > 1 ? told.slice(1) : told).map((text) => h("p", {}, text)),
  ];
}

/** @param {Page} page */
export function verdictFor({ game, side, scoresBoth }) {
  if (!game.result?.winner || scoresBoth || game.status === "paused") return standing(game);
  return game.result.winner === side ? "You won" : "You lost";
}

/** Why it ended so: what ended it, and what each side scored for. @param {Page} page */
function drawEnding({ game, side, present, steps }) {
  if (!game.result) return null;
  const { summary, scores, by } = game.result;
  const oursFirst = [...game.sides].sort((a, b) => Number(b.id === side) - Number(a.id === side));
  const accounts = oursFirst.map(({ id }) => {
    const items = (present?.score ?? []).filter((item) => item.side === id && item.points);
    const told = items.map(({ text, points }) => `${text.replace(/\.$/, "")} (${points})`).join("; ");
    return h("p", {}, h("b", {}, `${sideName(game, id)} ${scores[id]}`), told && `: ${told}.`);
  });
  // The act that ended it has its author's reason.
  const ending = steps.filter(({ entries, struckBy }) => !struckBy && entries.some(({ type }) => type === "GameEnded"));
  const reasoned = by !== "play" && ending.pop()?.entries.find(({ text }) => text.endsWith("”"));
  return [
    h("p", { class: "lead" }, summary),
    reasoned && h("p", {}, reasoned.text),
    ["play", "time"].includes(by) && accounts,
  ];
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
    const note = h("p", {}, "This is an earlier position. Orders are given in the present.");
    return !game.result && h("div", { class: "orders idle" }, body(note));
  }
  const over = Boolean(game.result || game.closed);
  const closed = game.closed && h("p", {}, "This round is closed, so nothing more can be changed.");
  return h(
    "div",
    { class: `orders ${over ? "over" : "idle"}` },
    h("div", { class: "pickers" }, h("h2", {}, verdictFor(page))),
    body(trouble, over ? [drawEnding(page), closed] : drawLately(page)),
    h("div", { class: "actions" }, takeBackButton(page, [icon("undo"), " Take back"]), over && wayOn(page)),
  );
}
