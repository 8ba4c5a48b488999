// One line that says what the game's result rests on, and a little more for whoever taps it.
import { button } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { h, patch } from "../shared/dom.js";
import { listed } from "../shared/words.js";

/** @import { Page, Panel } from "../game/panels.js" */
/** @import { Game } from "../plot/types.js" */
/** A few words, and the same in full. @typedef {[string, string]} Ground */

/** @param {Game} game @returns {Ground} */
function signatures({ seats }) {
  const people = seats.filter(({ built_in }) => !built_in);
  const named = (/** @type {typeof seats} */ some) => listed(some.map(({ name }) => name));
  const keyed = people.filter(({ public_key }) => public_key);
  const keyless = people.filter(({ claimed_at, public_key }) => claimed_at && !public_key);
  const open = people.filter(({ claimed_at }) => !claimed_at);
  const brief = !keyed.length
    ? "Nobody signs"
    : keyed.length === people.length
      ? "Every seat signs"
      : `Signed by ${keyed.length > 1 ? `${keyed.length} of ${people.length} seats` : `${named(keyed)} only`}`;
  const full = [
    keyed.length &&
      `Signed with a key of their own: ${named(keyed)}. An act that is forged in their name fails the audit.`,
    keyless.length && `Claimed without a key: ${named(keyless)}. Only whoever runs the server could act in their name.`,
    open.length && `Not claimed: ${named(open)}. Whoever gave out those links could act in their name.`,
  ];
  return [brief, full.filter(Boolean).join(" ")];
}

/** @param {Game} game @returns {Ground} */
function dice({ dice, witness }) {
  if (dice === "entered")
    return ["players' dice", "The dice are rolled at the table, and are the word of whoever enters them."];
  return witness
    ? ["witnessed dice", `Neither this server nor its witness, ${witness.url}, can foresee or choose a roll alone.`]
    : ["server's dice", "Anyone can check the server's dice, but whoever runs the server could foresee them."];
}

/** @param {Game} game @returns {Ground} */
function umpire({ secrets, blind, unsealed }) {
  if (!secrets) return ["no secrets", "This game has no secrets, so the umpire sees what everyone does."];
  if (unsealed)
    return [
      "umpire has unsealed it",
      "The umpire has unsealed this game, and sees every secret. The log gives his reason.",
    ];
  return blind
    ? ["umpire is blind", "The umpire sees no secret until there is a result. Whoever holds the database still could."]
    : ["umpire sees secrets", "The umpire and the organiser see every secret."];
}

/** @param {Page} page @returns {Panel} */
export function mount(page) {
  const foot = h("div", { class: "rests-on" });
  const grounds = () => [signatures, dice, umpire].map((ground) => ground(page.game));
  const explain = () =>
    dialog(
      "What the result rests on",
      grounds().map(([, full]) => h("p", {}, full)),
    );
  const line = () =>
    grounds()
      .map(([brief]) => brief)
      .join(" · ");
  return {
    foot,
    update: () => patch(foot, button(line(), explain, { class: "plain", title: "What the result rests on" })),
  };
}
