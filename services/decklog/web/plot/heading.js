// The bar over the plot, and the line of words under it.
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { clockTime } from "../shared/words.js";
import { drawRolls } from "./dice.js";
import { scoreOf, sharedBy, sideClass } from "./standing.js";
import { sentencesOf } from "./steps.js";
import { gravestFirst } from "./telling.js";

/** @import { Step } from "./steps.js" */
/** @import { Frame, Game } from "./types.js" */

/** Between turns, the present is the start of the next and the past is the end of the last.
 * @param {Game} game @param {Frame} frame @param {boolean} present */
function moment(game, frame, present) {
  if (frame.result) return [`Turn ${frame.turn} of ${game.turn_limit}`, "Finished"];
  if (frame.turn_over && !present) return [frame.turn ? `End of turn ${frame.turn}` : "Set-up", ""];
  return [`Turn ${frame.turn + Number(frame.turn_over)} of ${game.turn_limit}`, frame.phase];
}

/** `elapsed` is the time since the view was read, or null where no clock should run, as in an export.
 * @param {Game} game @param {Frame} frame @param {boolean} present @param {number | null} elapsed @param {() => void} openBriefing */
export function drawHeading(game, frame, present, elapsed, openBriefing) {
  const [first, second] = game.sides.map(({ id, name }) => {
    const [waited, left] = [game.waiting_for.includes(id), game.time_left_ms?.[id]];
    const ms = game.clock && left !== undefined ? left - (waited && game.due_at ? (elapsed ?? 0) : 0) : null;
    const due = sharedBy(game, id).filter(({ awaited }) => awaited && present);
    const player =
      (due.length
        ? due.map(({ seat, name: who }) => (seat === game.seat ? "You" : who === name ? "Its leader" : who)).join(", ")
        : null) ??
      game.players[id] ??
      (game.built_in?.includes(id) ? `Built-in ${game.level ?? "captain"}` : id === game.side ? "You" : "");
    return h(
      "div",
      { class: `flag ${sideClass(game, id)} ${waited && present ? "waited" : ""}` },
      h("b", { class: "points", title: "Score" }, scoreOf(frame, id)),
      h(
        "span",
        { class: "who" },
        h("b", {}, name),
        h(
          "small",
          {},
          ms !== null &&
            h("span", { class: `clock ${ms < 30_000 && waited ? "low" : ""}`, role: "timer" }, clockTime(ms)),
          player,
        ),
      ),
    );
  });
  const [turn, phase] = moment(game, frame, present);
  const caption = button([h("b", {}, turn), h("small", {}, phase)], openBriefing, {
    class: "caption",
    title: "The briefing and the score",
  });
  return [first, caption, second];
}

/** What a step that harmed nobody came to. @param {Frame} frame @param {Step} step */
function gistOf(frame, step) {
  const sentences = sentencesOf(step).map(({ text }) => text);
  // Where one unit moved, the sentence that tells of its track says the most.
  const moved = step.entries.filter(({ seq }) => frame.tracks.some((track) => track.seq === seq));
  return (moved.length === 1 ? moved[0].text : frame.rolls.length ? sentences[1] : null) ?? sentences[0];
}

/** What those steps came to, outcomes first. @param {Game} game @param {Frame} frame @param {Step[]} steps
 * @param {() => void} openLog */
export function drawWords(game, frame, steps, openLog) {
  const [last, grave] = [steps[steps.length - 1], gravestFirst(steps)];
  const [first] = (grave[0] ?? last).entries;
  const ended = last.entries.find(({ type }) => type === "GameEnded")?.text;
  const alone = grave.every((step) => step === last);
  return h(
    "div",
    { class: sideClass(game, first.actor), "data-key": last.seq },
    h(
      "p",
      {},
      grave.map(({ entries }) => [h("b", {}, entries[0].outcome), " "]),
      ended ?? (grave.length > 1 ? "" : grave.length ? first.text : gistOf(frame, last)),
    ),
    alone
      ? drawRolls(frame.rolls, innerWidth < 700 ? 4 : grave.length ? 8 : 18)
      : button("In full", openLog, { class: "plain" }),
  );
}
