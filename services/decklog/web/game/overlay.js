// What the orders in hand add to the plot.
import { entriesOf, steers, targetsOf, unitOf } from "./choices.js";
import { targetOf, valuesOf } from "./filling.js";
import { broadsides, courseInWords, sketchOf } from "./outlook.js";

/** @import { Overlay, Point } from "../plot/types.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Ordering } from "./ordering.js" */
/** @import { Move } from "./outlook.js" */

/** @param {Point} a @param {Point} b */
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point} from @param {Point} to */
const bearing = (from, to) => (Math.atan2(to.x - from.x, to.y - from.y) * 180) / Math.PI;

/** The point itself if an outline holds it, and otherwise the nearest on any of them. @param {Point[][]} outlines @param {Point} point */
export function nearestWithin(outlines, point) {
  let best = { at: point, gap: Infinity };
  for (const outline of outlines) {
    let inside = false;
    for (const [n, a] of outline.entries()) {
      const b = outline[(n + 1) % outline.length];
      const [east, north] = [b.x - a.x, b.y - a.y];
      if (a.y > point.y !== b.y > point.y && point.x < a.x + (east * (point.y - a.y)) / north) inside = !inside;
      const along = ((point.x - a.x) * east + (point.y - a.y) * north) / (east ** 2 + north ** 2 || 1);
      const part = Math.max(0, Math.min(1, along));
      const at = { x: a.x + east * part, y: a.y + north * part };
      if (apart(at, point) < best.gap) best = { at, gap: apart(at, point) };
    }
    if (inside) return point;
  }
  return best.at;
}

/** The ghost under a finger, until the server confirms it. It swings round from the last that was confirmed.
 * @param {Ordering} ordering @param {string} unit @param {Point} to @param {Move} [confirmed] @returns {Move[]} */
function guessed({ page, reaches }, unit, to, confirmed) {
  const from = page.present?.pieces.find(({ id }) => id === unit)?.at;
  if (!from) return [];
  const at = nearestWithin(
    (reaches.get(unit) ?? []).map(({ outline }) => outline),
    to,
  );
  const swing = confirmed?.at && apart(from, confirmed.at) > 0 ? confirmed.heading - bearing(from, confirmed.at) : 0;
  return [{ unit, track: [from, at], at, heading: Math.round(bearing(from, at) + swing + 720) % 360 }];
}

/** At a real table a target is chosen before anything is known of the shot. @param {Hand} hand */
function laidOn(hand) {
  const { choice, unit } = hand;
  if (!choice) return [];
  const filling = hand.fillingOf(choice);
  const parts = [
    { unit, target: targetOf(choice, choice, filling.values) },
    ...entriesOf(choice).map(({ list, entry }) => {
      const values = valuesOf(choice, filling, list, entry);
      return { unit: unitOf(choice, entry), target: values && targetOf(choice, entry, values) };
    }),
  ];
  return parts.flatMap(({ unit, target }) => (unit && target ? [{ unit, target, label: "" }] : []));
}

/** @param {Ordering} ordering @returns {Overlay} */
export function overlayOf(ordering) {
  const { hand, plan, followers, convoy, pointed, reaches, answer, followUps, followUp } = ordering;
  const sketches = [...plan.sketches, ...followers.flatMap(({ preview }) => (preview ? [sketchOf(preview)] : []))];
  const keptMoves = sketches.flatMap(({ moves }) => moves.map((move) => ({ ...move, kept: true })));
  const keptAims = sketches.flatMap(({ aims }) => aims.map((aim) => ({ ...aim, label: "", kept: true })));
  if (!hand.isDue) return { ghosts: keptMoves, aims: keptAims };

  const { choice, unit, units, reading } = hand;
  const { moves = [], shots = [] } = answer?.preview ?? {};
  const confirmed = [...keptMoves, ...convoy.flatMap(({ preview }) => preview.moves), ...moves];
  const own = moves.find((move) => move.unit === unit);
  const label =
    own && choice && steers(choice) && reading.order && courseInWords(choice, reading.order, own.unit, own.heading);
  const ghosts = [
    ...confirmed.filter((move) => !pointed.has(move.unit)),
    ...[...pointed].flatMap(([each, to]) =>
      guessed(
        ordering,
        each,
        to,
        confirmed.find((move) => move.unit === each),
      ),
    ),
  ];
  const aims = broadsides(shots).map((each) => ({
    ...each,
    label: each.unit === unit ? [each.score, each.hits].filter(Boolean).join(" · ") : "",
  }));
  const next = unit && followUp?.target ? [{ unit, target: followUp.target, label: "", fromGhost: true }] : [];
  return {
    chosen: unit,
    ready: units,
    targets: [
      ...hand.aiming.flatMap((each) => targetsOf(each, unit).map(({ value }) => String(value))),
      ...followUps.flatMap(({ target }) => target ?? []),
    ],
    reach: (unit && ((choice && steers(choice)) || pointed.has(unit) || !choice) && reaches.get(unit)) || [],
    ghosts: ghosts.map((ghost) => (ghost.unit === unit && label && !("kept" in ghost) ? { ...ghost, label } : ghost)),
    aims: [...keptAims, ...next, ...(aims.length ? aims : laidOn(hand))],
  };
}
