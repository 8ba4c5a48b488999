// An order in hand, on the plot: where the unit can get to, its ghost, its lines of fire, and their figures.
import { svg } from "../shared/dom.js";
import { clamp } from "./camera.js";
import { boxAt } from "./labels.js";
import { between } from "./motion.js";
import { drawHull, pixelFor, pixelsLong, translate } from "./pieces.js";

/** @import { Pen } from "./camera.js" */
/** @import { Overlay, PlacedPiece, Point } from "./types.js" */

/** @param {string} text */
const widthOf = (text) => text.length * 7 + 14;

/** A few words on a tag, kept inside the plot. @param {string} text @param {Point} pixel @param {Pen} pen */
function tagAt(text, { x, y }, pen) {
  const width = widthOf(text);
  const centre = { x: clamp(x, width / 2 + 3, pen.width - width / 2 - 3), y: clamp(y, 14, pen.height - 14) };
  const plate = svg("rect", { x: -width / 2, y: -11, width, height: 22, rx: 11 });
  const node = svg("g", { class: "tag", transform: translate(centre) }, plate, svg("text", { y: 4 }, text));
  return { node, box: boxAt(centre, width, 24) };
}

/** Above a piece, clear of a finger, unless the plot ends there. @param {string} text @param {PlacedPiece} piece @param {Pen} pen */
function tagOver(text, piece, pen) {
  const [{ x, y }, gap] = [pixelFor(piece, pen), pixelsLong(piece, pen) / 2 + 18];
  return tagAt(text, { x, y: y - gap < 12 ? y + gap : y - gap }, pen);
}

/** Half way along a line of fire, where that hides neither end.
 * @param {string} text @param {PlacedPiece} from @param {PlacedPiece} to @param {Pen} pen */
function tagBetween(text, from, to, pen) {
  const [a, b] = [pixelFor(from, pen), pixelFor(to, pen)];
  const roomy = Math.abs(a.x - b.x) > widthOf(text) + 56 || Math.abs(a.y - b.y) > 76;
  return roomy ? tagAt(text, between(a, b, 0.5), pen) : tagOver(text, a.y < b.y ? from : to, pen);
}

/** The ghosts, as pieces. @param {Overlay} overlay @param {PlacedPiece[]} pieces */
export const ghostsIn = (overlay, pieces) =>
  (overlay.ghosts ?? []).flatMap(({ unit, at, heading, track, label, kept }) => {
    const piece = pieces.find(({ id }) => id === unit);
    return piece && at ? [{ ...piece, at, heading, track, label, kept }] : [];
  });

/** What goes `under` the pieces and `over` them, and the boxes that names must keep out of.
 * @param {Overlay} overlay @param {PlacedPiece[]} pieces @param {Pen} pen */
export function drawOverlay(overlay, pieces, pen) {
  const ghosts = ghostsIn(overlay, pieces);
  const aims = (overlay.aims ?? []).flatMap(({ unit, target, label, kept, fromGhost }) => {
    const [from, to] = [
      [...(fromGhost ? ghosts : []), ...pieces].find(({ id }) => id === unit),
      pieces.find(({ id }) => id === target),
    ];
    return from && to ? [{ from, to, label, kept }] : [];
  });
  const tags = [
    ...ghosts.flatMap((ghost) => (ghost.label ? [tagOver(ghost.label, ghost, pen)] : [])),
    ...aims.flatMap(({ label, from, to }) => (label ? [tagBetween(label, from, to, pen)] : [])),
  ];
  /** @param {string} name @param {string} unit @param {boolean} [kept] */
  const look = (name, unit, kept) => (kept ? `${name} other kept` : unit === overlay.chosen ? name : `${name} other`);
  const drawGhost = (/** @type {(typeof ghosts)[number]} */ ghost) =>
    svg(
      "g",
      { class: look("ghost", ghost.id, ghost.kept), "data-ghost": ghost.id, transform: translate(pen.at(ghost.at)) },
      drawHull(ghost, pen),
    );
  const reach = (overlay.reach ?? []).map(({ label, outline }) =>
    svg("path", { class: "reach", d: `${pen.path(outline)}Z` }, svg("title", {}, label)),
  );
  const lines = aims.map(({ from, to, kept }) =>
    svg("path", { class: look("aim", from.id, kept), d: pen.path([from.at, to.at]) }),
  );
  const courses = ghosts.map(({ id, track, kept }) =>
    svg("path", { class: look("course", id, kept), d: pen.path(track) }),
  );
  return {
    under: [reach, lines, courses, ghosts.filter(({ id }) => id !== overlay.chosen).map(drawGhost)],
    over: [ghosts.filter(({ id }) => id === overlay.chosen).map(drawGhost), tags.map(({ node }) => node)],
    boxes: [...tags.map(({ box }) => box), ...ghosts.map((ghost) => boxAt(pen.at(ghost.at), 28, 28))],
  };
}
