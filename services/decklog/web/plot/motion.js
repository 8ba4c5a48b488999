// One request played out: units run along their tracks, the shots fall, and the harm appears.
import { svg } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { translate } from "./pieces.js";

/** @import { Pen } from "./camera.js" */
/** @import { Effect, Frame, PlacedPiece, Point } from "./types.js" */
/** @typedef {{ unit: string, target: string, hits: number }} Exchange */
/** @typedef {ReturnType<typeof timingOf> & { before: Frame, elapsed: number }} Motion */

/** @param {number} part */
export const eased = (part) => part * part * (3 - 2 * part);

/** @param {Point} a @param {Point} b @param {number} part */
export const between = (a, b, part) => ({ x: a.x + (b.x - a.x) * part, y: a.y + (b.y - a.y) * part });

/** @param {Point[]} track @param {number} part */
function along(track, part) {
  const legs = track.slice(1).map((point, n) => Math.hypot(point.x - track[n].x, point.y - track[n].y));
  let left = part * legs.reduce((sum, leg) => sum + leg, 0);
  for (const [n, leg] of legs.entries()) {
    if (left < leg) return between(track[n], track[n + 1], left / leg);
    left -= leg;
  }
  return track[track.length - 1];
}

/** The shots made after an event, added up for each unit and target. @param {Frame} frame @param {number} after */
export function exchangesAfter(frame, after) {
  /** @type {Map<string, Exchange>} */
  const found = new Map();
  for (const { unit, target, hits } of frame.fire.filter(({ seq }) => seq > after)) {
    found.set(`${unit} ${target}`, { unit, target, hits: hits + (found.get(`${unit} ${target}`)?.hits ?? 0) });
  }
  return [...found.values()];
}

/** When each part of the step from one frame to the next ends, in milliseconds: the moves, the shells' flight, and
 * the harm that is then shown. All are 0 if nothing on the plot happens.
 * @param {Frame} before @param {Frame} frame @param {Effect[]} harm @param {number} pace */
export function timingOf(before, frame, harm, pace) {
  const shots = exchangesAfter(frame, before.seq).length > 0;
  const moving = frame.tracks.some(({ seq }) => seq > before.seq) ? 550 * pace : 0;
  const landing = moving + (shots ? 400 * pace : 0);
  // A loss is never hurried.
  const lingering = harm.some(({ out }) => out) ? 1600 : (harm.length ? 1100 : shots ? 700 : 0) * pace;
  return { moving, landing, total: landing + lingering };
}

/** The units part of the way from where they were, and as yet unharmed.
 * @param {PlacedPiece[]} pieces @param {Frame} before @param {Frame} frame @param {number} part */
export const underWay = (pieces, before, frame, part) =>
  pieces.map((piece) => {
    const was = before.pieces.find(({ id }) => id === piece.id);
    if (!was) return piece;
    const unharmed = { ...piece, out: was.out, burning: was.burning, gauges: was.gauges };
    if (!was.at || part >= 1) return unharmed;
    const made = frame.tracks
      .filter(({ unit, seq }) => unit === piece.id && seq > before.seq)
      .flatMap(({ points }) => points);
    const turn = ((piece.heading - was.heading + 540) % 360) - 180;
    return {
      ...unharmed,
      at: along([was.at, ...made, piece.at], eased(part)),
      heading: was.heading + turn * eased(part),
    };
  });

/** @param {Point} from @param {Point} to @param {number} flown @param {Pen} pen */
export const drawShell = (from, to, flown, pen) =>
  svg("path", {
    class: "shell",
    d: pen.path([between(from, to, Math.max(0, flown - 0.12)), between(from, to, flown)]),
  });

/** A shell's burst or its splash. It has words unless the harm that it did is told instead.
 * @param {Point} at @param {number} hits @param {boolean} worded @param {number} part @param {Pen} pen */
export const drawBurst = (at, hits, worded, part, pen) =>
  svg(
    "g",
    { class: hits ? "burst" : "burst splash", transform: translate(pen.at(at)), opacity: Math.min(1, 4 * (1 - part)) },
    svg("circle", { r: 8 + 22 * Math.sqrt(part) }),
    worded && svg("text", { y: -24 - 14 * part }, hits ? plural(hits, "hit") : "Miss"),
  );
