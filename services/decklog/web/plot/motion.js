// One request played out: units run along their tracks, and then the shots fall.
import { svg } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { clamp } from "./camera.js";
import { translate } from "./pieces.js";

/** @import { Pen } from "./camera.js" */
/** @import { Frame, PlacedPiece, Point } from "./types.js" */
/** @typedef {{ unit: string, target: string, hits: number }} Exchange */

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

/** How long the step from one frame to the next should take, in milliseconds: none if nothing on the plot happens.
 * @param {Frame} before @param {Frame} frame */
export function timingOf(before, frame) {
  const moving = frame.tracks.some(({ seq }) => seq > before.seq) ? 550 : 0;
  return { moving, total: moving + (exchangesAfter(frame, before.seq).length ? 1100 : 0) };
}

/** The units part of the way from where they were. @param {PlacedPiece[]} pieces @param {Frame} before @param {Frame} frame
 * @param {number} part */
export const underWay = (pieces, before, frame, part) =>
  pieces.map((piece) => {
    const was = before.pieces.find(({ id }) => id === piece.id);
    if (!was?.at) return piece;
    const made = frame.tracks
      .filter(({ unit, seq }) => unit === piece.id && seq > before.seq)
      .flatMap(({ points }) => points);
    const turn = ((piece.heading - was.heading + 540) % 360) - 180;
    return {
      ...piece,
      out: was.out,
      at: along([was.at, ...made, piece.at], eased(part)),
      heading: was.heading + turn * eased(part),
    };
  });

/** A shell in flight, and then its burst or its splash. @param {Point} from @param {Point} to @param {number} hits
 * @param {number} part @param {Pen} pen */
export function drawShell(from, to, hits, part, pen) {
  const [flown, burst] = [clamp(part / 0.35, 0, 1), clamp((part - 0.35) / 0.65, 0, 1)];
  if (flown < 1)
    return svg("path", {
      class: "shell",
      d: pen.path([between(from, to, Math.max(0, flown - 0.12)), between(from, to, flown)]),
    });
  return svg(
    "g",
    { class: hits ? "burst" : "burst splash", transform: translate(pen.at(to)), opacity: Math.min(1, 4 * (1 - burst)) },
    svg("circle", { r: 8 + 22 * Math.sqrt(burst) }),
    svg("text", { y: -24 - 14 * burst }, hits ? plural(hits, "hit") : "Miss"),
  );
}
