// Playing on from any moment, in a new game that leaves this one untouched.
import { field, select } from "../shared/controls.js";
import { ask, dialog, showLink } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { LEVELS } from "../shared/levels.js";
import { publicLink } from "../shared/root.js";
import { rememberSeat } from "../shared/seats.js";

/** @import { Page } from "../game/panels.js" */

/** @param {any} game */
export const mayFork = (game) =>
  (["umpire", "organiser"].includes(game.seat) && !game.blind) ||
  (game.seat in game.disputes_left && Boolean(game.result));

/** @param {any} fork @param {string} own @param {string | undefined} friends the side that a friend takes */
function showFork({ id, tokens }, own, friends) {
  rememberSeat(id, "umpire", tokens.umpire);
  rememberSeat(id, own, tokens.sides[own]);
  const pathOf = (/** @type {string} */ side) => `/games/${id}#token=${tokens.sides[side]}`;
  const open = h("div", { class: "tools" }, h("a", { class: "button primary", href: pathOf(own) }, "Open the fork"));
  const note = "Send this link to your opponent, and then open your own.";
  if (friends) showLink("The fork is ready", note, publicLink(pathOf(friends)), open);
  else dialog("The fork is ready", h("p", {}, "The built-in player has the other side."), open);
}

/** @param {Page} page */
export async function fork(page) {
  const { game, entries } = page;
  const shown = page.at ?? game.seq;
  const step = entries.find((entry) => entry.request_end >= shown) ?? entries[entries.length - 1];
  /** @type {string[][]} */
  const sides = game.sides.map((/** @type {any} */ { id, name }) => [id, name]);
  const own = select(sides, game.seat, { name: "side" });
  const builtIn = game.positions === "tracked" ? LEVELS : [];
  const against = select([...builtIn, ["friend", "A friend, by a link"]], game.level, { name: "against" });
  const other = () => sides.find(([id]) => id !== own.value)?.[0];
  const content = [
    h("p", {}, `A new game starts from the position after this, in turn ${step.turn}: `, h("q", {}, step.text)),
    h("p", { class: "quiet" }, "It has dice of its own and counts for nothing. This game is left as it is."),
    field("You play", own),
    field("Against", against),
  ];
  const made = await ask("Play on from here", "Start the fork", content, () => {
    const terms = against.value !== "friend" && { built_in: [other()], level: against.value, dice: "server" };
    return page.call("/forks", { body: { at: step.request_end, ...terms } });
  });
  if (made) showFork(made, own.value, against.value === "friend" ? other() : undefined);
}
