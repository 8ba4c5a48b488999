// The whole plot as a function of its state.
import { svg } from "../shared/dom.js";
import { boxAt, drawLabel, placeLabels } from "./labels.js";
import { drawMark, drawSectors, tagAt } from "./marks.js";
import { between, drawShell, exchangesAfter, timingOf, underWay } from "./motion.js";
import { drawHull, drawPiece, pixelFor, pixelsLong, placedPieces, translate } from "./pieces.js";
import { drawSea } from "./sea.js";
import { sideClass } from "./standing.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Pen } from "./camera.js" */
/** @import { Frame, Game, Overlay, PlacedPiece } from "./types.js" */
/**
 * @typedef {object} Scene
 * @property {Game} game
 * @property {Frame} frame
 * @property {Overlay} overlay
 * @property {string | null} inspected the unit whose arcs are shown
 * @property {{ before: Frame, elapsed: number } | null} motion
 */

/** @param {string} name @param {Child[]} children */
const layer = (name, ...children) => svg("g", { "data-key": name }, children);

/** The ghosts of an order in hand, as pieces. @param {Overlay} overlay @param {Map<string, PlacedPiece>} byId */
export const ghostsIn = (overlay, byId) =>
  (overlay.ghosts ?? []).flatMap(({ unit, at, heading, track, label }) => {
    const piece = byId.get(unit);
    return piece && at ? [{ ...piece, at, heading, track, label }] : [];
  });

/** @param {Scene} scene @param {Pen} pen */
export function render({ game, frame, overlay, inspected, motion }, pen) {
  const tracked = game.positions === "tracked";
  const settled = placedPieces(game, frame);
  const timing = motion && timingOf(motion.before, frame);
  const sailing = tracked && motion && timing && motion.elapsed < timing.moving;
  const pieces = sailing ? underWay(settled, motion.before, frame, motion.elapsed / timing.moving) : settled;
  const byId = new Map(pieces.map((piece) => [piece.id, piece]));
  const sideOf = (/** @type {string} */ unit) => sideClass(game, byId.get(unit)?.side);
  const ghosts = ghostsIn(overlay, byId);

  /** @template {{ unit: string, target: string }} S @param {S[]} shots */
  const withEnds = (shots) =>
    shots.flatMap((shot) => {
      const [from, to] = [byId.get(shot.unit), byId.get(shot.target)];
      return from && to ? [{ ...shot, from, to, d: pen.path([from.at, to.at]) }] : [];
    });
  const aims = withEnds(overlay.aims ?? []);
  const tags = [
    ...ghosts.flatMap((ghost) => {
      const { x, y } = pen.at(ghost.at);
      return ghost.label ? [tagAt(ghost.label, { x, y: y - pixelsLong(ghost, pen) / 2 - 16 }, pen)] : [];
    }),
    ...aims
      .filter(({ label }) => label)
      .map(({ label, from, to }) => tagAt(label, between(pixelFor(from, pen), pixelFor(to, pen), 0.5), pen)),
  ];
  // The zoom buttons, the compass and the scale bar keep their corners.
  const corners = [
    boxAt({ x: pen.width - 26, y: pen.height - 66 }, 52, 132),
    boxAt({ x: 24, y: 30 }, 34, 50),
    boxAt({ x: 44, y: pen.height - 12 }, 84, 22),
  ];
  const reserved = [
    ...corners,
    ...tags.map(({ box }) => box),
    ...ghosts.map((ghost) => boxAt(pen.at(ghost.at), 28, 28)),
  ];
  const labels = placeLabels(settled, pen, reserved);

  const arcsOf = inspected ?? overlay.chosen ?? "";
  const armed = ghosts.find(({ id }) => id === arcsOf) ?? byId.get(arcsOf);
  const shelling =
    motion && timing && !sailing ? (motion.elapsed - timing.moving) / (timing.total - timing.moving) : null;
  const lookOf = (/** @type {string} */ id) =>
    [
      sideOf(id),
      (id === overlay.chosen || id === inspected) && "chosen",
      overlay.ready?.includes(id) && "ready",
      overlay.targets?.includes(id) && "target",
      aims.some(({ target }) => target === id) && "aimed",
    ]
      .filter(Boolean)
      .join(" ");

  return [
    layer(
      "sea",
      tracked
        ? drawSea(
            game.board,
            pen,
            pieces.map(({ at }) => pen.at(at)),
            (side) => sideClass(game, side),
          )
        : svg("text", { class: "aside", x: 10, y: pen.height - 8 }, "Not to scale: the models are on your table."),
    ),
    layer("sectors", armed && drawSectors(armed, pen, sideOf(armed.id))),
    layer(
      "reach",
      overlay.reach?.map(({ label, outline }) =>
        svg("path", { class: "reach", d: `${pen.path(outline)}Z` }, svg("title", {}, label)),
      ),
    ),
    layer(
      "marks",
      frame.marks.filter(({ points }) => points.length).map((mark) => drawMark(mark, pen, sideClass(game, mark.side))),
    ),
    layer(
      "tracks",
      frame.tracks
        .filter(({ seq }) => !sailing || seq <= motion.before.seq)
        .map(({ unit, points }) => svg("path", { class: `track ${sideOf(unit)}`, d: pen.path(points) })),
    ),
    layer(
      "fire",
      withEnds(exchangesAfter(frame, 0)).map(({ unit, hits, d }) =>
        svg("path", { class: `fire ${hits ? "hit" : ""} ${sideOf(unit)}`, d }),
      ),
    ),
    layer(
      "aims",
      aims.map(({ d }) => svg("path", { class: "aim", d })),
      ghosts.map(({ track }) => svg("path", { class: "course", d: pen.path(track) })),
    ),
    layer(
      "pieces",
      [...pieces].sort((a, b) => Number(b.out) - Number(a.out)).map((piece) => drawPiece(piece, pen, lookOf(piece.id))),
    ),
    layer(
      "ghosts",
      ghosts.map((ghost) =>
        svg(
          "g",
          { class: "ghost", "data-ghost": ghost.id, transform: translate(pen.at(ghost.at)) },
          drawHull(ghost, pen),
        ),
      ),
    ),
    layer(
      "labels",
      pieces.map((piece) => drawLabel(piece, labels.get(piece.id) ?? boxAt(piece.at, 0, 0), pen, sideOf(piece.id))),
    ),
    layer(
      "tags",
      tags.map(({ node }) => node),
    ),
    layer(
      "shells",
      motion &&
        shelling !== null &&
        withEnds(exchangesAfter(frame, motion.before.seq)).map(({ from, to, hits }) =>
          drawShell(from.at, to.at, hits, shelling, pen),
        ),
    ),
  ];
}
