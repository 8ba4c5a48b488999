// What the order in hand would do: in words.
import { h } from "../shared/dom.js";

import { entriesOf, fieldsAs, givenAs, steers } from "./choices.js";
import { amountInWords, unitMark } from "./values.js";

/** @import { Point, Reason, Roll } from "../plot/types.js" */
/** @import { Choice, Order } from "./choices.js" */
/** @import { FollowUp } from "./follow-up.js" */
/** @import { Hand } from "./hand.js" */
/** @typedef {{ unit: string, weapon: string, target: string, needs: number | null, text: string, modifiers: Reason[], expected_hits: number | null }} Shot */
/** @typedef {{ purpose: string, die: string, count: number, faces: number[], text: string, needs: string }} NextRoll */
/** @typedef {{ rolls: Roll[], next: NextRoll | null, outcome: string[] }} Rehearsal */
/** @typedef {{ unit: string, track: Point[], at: Point | null, heading: number }} Move */
/** As much of a preview as draws an order on the plot. @typedef {{ moves: Move[], aims: { unit: string, target: string }[] }} Sketch */
/** @typedef {{ moves: Move[], shots: Shot[], notes: string[], rehearsal: Rehearsal | null, follow_ups: FollowUp[] }} Preview */

/** "6″ · 045°": the part of a unit's course that is no angle, and its new heading.
 * @param {Choice} choice @param {Order} order @param {string} unit @param {number} heading */
export function courseInWords(choice, order, unit, heading) {
  const own = entriesOf(choice).find(({ entry }) => givenAs(choice, "unit", entry) === unit);
  const item = own
    ? order[own.list.name]?.find((/** @type {Order} */ each) => Object.values(each).includes(unit))
    : order;
  const run = fieldsAs(choice, "course", own?.entry ?? choice).find(
    (field) => field.kind === "whole" && unitMark(field) !== "°",
  );
  const bearing = `${String(heading).padStart(3, "0")}°`;
  return run && item ? `${amountInWords(run, item[run.name] ?? 0)} · ${bearing}` : bearing;
}

/** The shots of each unit at each target, with their odds in a few words. @param {Shot[]} shots */
export function broadsides(shots) {
  /** @type {Map<string, Shot[]>} */
  const grouped = new Map();
  for (const shot of shots)
    grouped.set(`${shot.unit} ${shot.target}`, [...(grouped.get(`${shot.unit} ${shot.target}`) ?? []), shot]);
  return [...grouped.values()].map((group) => {
    const needs = [...new Set(group.flatMap(({ needs }) => (needs && needs > 0 ? needs : [])))].sort((a, b) => a - b);
    const known = group.flatMap((shot) => shot.expected_hits ?? []);
    const mean = known.reduce((sum, hits) => sum + hits, 0) / 1000;
    const score = needs.length
      ? `needs ${needs.length > 2 ? `${needs[0]} to ${needs[needs.length - 1]}` : needs.join(" or ")}`
      : "";
    const hopeless = known.length === group.length && !mean;
    const hits = known.length && !hopeless ? `${mean.toFixed(mean < 0.1 ? 2 : 1)} hits` : "";
    return { unit: group[0].unit, target: group[0].target, shots: group, score: hopeless ? "can't hit" : score, hits };
  });
}

/** @param {{ score: string, hits: string }} broadside */
export const oddsInWords = ({ score, hits }) => [score, hits && `expect ${hits}`].filter(Boolean).join(", ");

/** @param {Preview} preview @returns {Sketch} */
export const sketchOf = ({ moves, shots }) => ({
  moves,
  aims: broadsides(shots).map(({ unit, target }) => ({ unit, target })),
});

/** The gist: where the unit ends, the odds of its shots, and any warning about a move.
 * @param {Hand} hand @param {Preview} preview @param {(unit: string) => string} nameOf */
export function drawOutlook({ choice, unit, reading: { order } }, { moves, shots, notes }, nameOf) {
  const move = moves.find((each) => each.unit === unit && each.at);
  const course = move && choice && steers(choice) && order && courseInWords(choice, order, move.unit, move.heading);
  const ownFirst = broadsides(shots).sort((a, b) => Number(b.unit === unit) - Number(a.unit === unit));
  const lines = ownFirst.map((each) => {
    const odds = oddsInWords(each);
    const who = each.unit === unit ? "" : `${nameOf(each.unit)} on `;
    return h("p", { class: who ? null : "lead" }, `${who}${nameOf(each.target)}`, odds && `: ${odds}`);
  });
  return [
    course && h("p", { class: "lead" }, course.replace(" · ", ", to heading ")),
    lines,
    (move || !shots.length) && notes.map((text) => h("p", { class: "note" }, text)),
  ];
}

/** Each weapon's shot, and the rest of a long label.
 * @param {Hand} hand @param {Preview | null} preview @param {(unit: string) => string} nameOf */
export function drawSmallPrint({ choice, unit, reading: { idle } }, preview, nameOf) {
  const { shots = [], moves = [], notes = [] } = preview ?? {};
  const lines = [
    idle.join(" "),
    ...shots.map((shot) => (shot.unit === unit ? shot.text : `${nameOf(shot.unit)}: ${shot.text}`)),
    ...(shots.length && !moves.length ? notes : []),
    choice && /\(.*\)$/.test(choice.label) && choice.label,
  ];
  return [...new Set(lines)].map((text) => text && h("p", {}, text));
}
