// Ending a game, or setting its result.
import { field, select } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { askWithReason, asRuling } from "./reasoned.js";

/** @import { Page } from "../game/panels.js" */

/** @param {any} game @returns {string[][]} */
export const sidesOf = (game) =>
  game.sides.map((/** @type {any} */ { id, name }) => [
    id,
    game.players?.[id] ? `${name} (${game.players[id]})` : name,
  ]);

/** A score that is left empty stays as it stands. @param {any} game */
function scoreFields(game) {
  const inputs = sidesOf(game).map(([id, name]) => {
    const placeholder = game.result?.scores[id] ?? "as it stands";
    return { id, name, input: h("input", { type: "number", step: 1, name: `score-${id}`, placeholder }) };
  });
  const fields = inputs.map(({ name, input }) => field(`Score for ${name}`, input));
  function read() {
    const typed = inputs.filter(({ input }) => input.value !== "");
    return typed.length > 0 && { scores: Object.fromEntries(typed.map(({ id, input }) => [id, Number(input.value)])) };
  }
  return { node: h("div", { class: "fields" }, fields), read };
}

/** Nobody is chosen at first, so that a slip can't decide a game. @param {string} name @param {string[][]} options */
const choose = (name, options) => select([["", "Choose…"], ...options], "", { name, required: true });

/** @param {Page} page */
export function setResult(page) {
  const [winner, scores] = [
    choose("winner", [...sidesOf(page.game), ["-draw-", "Nobody: a draw"]]),
    scoreFields(page.game),
  ];
  const read = () => ({
    amendments: [{ result: { winner: winner.value === "-draw-" ? null : winner.value, ...scores.read() } }],
  });
  const content = [field("Winner", winner), scores.node];
  const request = { title: "Set the result", label: "Set the result", path: "/amendments", content, read };
  return askWithReason(page, asRuling(page, request));
}

/** @param {Page} page */
export function forfeit(page) {
  const [against, scores] = [choose("against", sidesOf(page.game)), scoreFields(page.game)];
  const read = () => ({ against: against.value, ...scores.read() });
  const content = [field("Against", against), scores.node];
  return askWithReason(page, { title: "Award a forfeit", label: "Award it", path: "/forfeit", content, read });
}

/** @param {Page} page */
export function callTime(page) {
  const content = h("p", {}, "The game ends, and is scored as it stands. An undo can reopen it.");
  return askWithReason(page, { title: "Call time", label: "End the game", path: "/time", content });
}
