// What the game is about, how it is won, and the score item by item.
import { h } from "../shared/dom.js";
import { clockTime, plural } from "../shared/words.js";
import { scoreOf, sideClass, standing } from "./standing.js";

/** @import { Frame, Game } from "./types.js" */

/** @param {string[]} lines */
const bullets = (lines) =>
  h(
    "ul",
    {},
    lines.map((line) => h("li", {}, line)),
  );

/** @param {NonNullable<Game["clock"]>} clock */
function clockInWords({ seconds, increment, expiry }) {
  const gain = increment ? `, and gains ${clockTime(increment * 1000)} with each order, up to that` : "";
  const penalty =
    expiry === "forfeit"
      ? "A side whose time runs out loses."
      : "If it runs out, the built-in player moves for that side.";
  return `Each side has ${clockTime(seconds * 1000)} on its clock${gain}. ${penalty}`;
}

/** @param {Game} game @param {Frame} frame @param {boolean} present */
export function drawBriefing(game, frame, present) {
  const billing = [game.tournament, game.round && `round ${game.round}`, game.table && `table ${game.table}`].filter(
    Boolean,
  );
  const scores = game.sides.map(({ id, name }) => {
    const items = frame.score.filter(({ side }) => side === id);
    const row = (/** @type {string} */ text, /** @type {number} */ points) =>
      h("tr", {}, h("td", {}, text), h("td", {}, points));
    return h(
      "tbody",
      { class: sideClass(game, id) },
      h("tr", {}, h("th", { scope: "row" }, name), h("td", { class: "total" }, scoreOf(frame, id))),
      items.map(({ text, points }) => row(text, points)),
    );
  });
  return [
    h("h2", {}, game.title),
    h("p", { class: "quiet" }, [billing.join(", "), present && `${standing(game)}.`].filter(Boolean).join(". ")),
    frame.result && h("p", {}, frame.result.summary),
    h("h3", {}, present ? "Score" : "Score at this moment"),
    h("table", { class: "score" }, scores),
    h("h3", {}, "How to win"),
    bullets([
      `The game lasts ${plural(game.turn_limit, "turn")} at most, and the higher score wins.`,
      ...(game.how_to_win ?? []),
      ...(game.clock ? [clockInWords(game.clock)] : []),
    ]),
    game.briefing && [h("h3", {}, "Briefing"), h("p", { class: "briefing" }, game.briefing)],
    frame.notes.length > 0 && [h("h3", {}, "Conditions"), bullets(frame.notes)],
  ];
}
