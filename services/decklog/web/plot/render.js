// The whole plot as a function of its state.
import { svg } from "../shared/dom.js";
import { drawHarm } from "./harm.js";
import { boxAt, captioner, drawLabel, labelsAstern, placeLabels } from "./labels.js";
import { drawMark, drawRanges, drawSectors } from "./marks.js";
import { drawBurst, drawShell, exchangesAfter, underWay } from "./motion.js";
import { drawOverlay, ghostsIn } from "./overlay.js";
import { drawPiece, placedPieces } from "./pieces.js";
import { drawSea } from "./sea.js";
import { sharedBy, sideClass } from "./standing.js";

/** @import { Pen } from "./camera.js" */
/** @import { Motion } from "./motion.js" */
/** @import { Effect, Frame, Game, Overlay, PlacedPiece } from "./types.js" */
/**
 * @typedef {object} Scene
 * @property {Game} game
 * @property {Frame} frame
 * @property {Overlay} overlay
 * @property {string | null} inspected the unit whose arcs are shown
 * @property {Effect[]} harm what is told on the units that suffered it
 * @property {Motion | null} motion
 */

/** The zoom buttons, the compass and the scale bar keep their corners. @param {Pen} pen */
const cornersOf = ({ width, height }) => [
  boxAt({ x: width - 26, y: height }, 52, width < 600 ? 100 : 264),
  boxAt({ x: 24, y: 30 }, 34, 50),
  boxAt({ x: 44, y: height - 12 }, 84, 22),
];

/** On a side with commanders, whether a unit is the reader's own or a comrade's. @param {Game} game @param {string} unit */
function commandOver(game, unit) {
  const holder = sharedBy(game, game.side).find(({ units }) => units?.includes(unit));
  return holder ? (holder.seat === game.seat ? "own" : "comrades") : "";
}

/** @param {Scene} scene @param {PlacedPiece} piece */
function lookOf({ game, overlay, inspected }, { id, side }) {
  // An enemy spotter is drawn as "side/spotter", and aimed at as "spotter".
  const aimedAs = side === game.side ? id : id.replace(/^.*\//, "");
  const looks = [
    sideClass(game, side),
    commandOver(game, id),
    (id === overlay.chosen || id === inspected) && "chosen",
    overlay.ready?.includes(id) && "ready",
    overlay.targets?.includes(aimedAs) && "target",
    overlay.aims?.some(({ target }) => target === aimedAs) && "aimed",
  ];
  return looks.filter(Boolean).join(" ");
}

/** The turn's tracks and lines of fire, and any shells in the air. @param {Scene} scene @param {PlacedPiece[]} pieces @param {Pen} pen */
function drawAction({ game, frame, harm, motion }, pieces, pen) {
  const byId = new Map(pieces.map((piece) => [piece.id, piece]));
  const sideOf = (/** @type {string} */ unit) => sideClass(game, byId.get(unit)?.side);
  const shotsAfter = (/** @type {number} */ seq) =>
    exchangesAfter(frame, seq).flatMap((shot) => {
      const [from, to] = [byId.get(shot.unit), byId.get(shot.target)];
      return from && to ? [{ ...shot, ends: [from.at, to.at] }] : [];
    });
  const sailing = motion && motion.elapsed < motion.moving;
  const made = frame.tracks.filter(({ seq }) => !sailing || seq <= motion.before.seq);
  /** @param {Motion} motion */
  const shells = ({ before, elapsed, moving, landing, total }) =>
    shotsAfter(before.seq).map(({ target, hits, ends: [from, to] }) =>
      elapsed < landing
        ? drawShell(from, to, (elapsed - moving) / (landing - moving), pen)
        : drawBurst(to, hits, !harm.some(({ unit }) => unit === target), (elapsed - landing) / (total - landing), pen),
    );
  return {
    tracks: made.map(({ unit, points }) => svg("path", { class: `track ${sideOf(unit)}`, d: pen.path(points) })),
    fire: shotsAfter(0).map(({ unit, hits, ends }) =>
      svg("path", { class: `fire ${hits ? "hit" : ""} ${sideOf(unit)}`, d: pen.path(ends) }),
    ),
    shells: motion && !sailing && shells(motion),
  };
}

/** @param {Scene} scene @param {Pen} pen */
export function render(scene, pen) {
  const { game, frame, overlay, inspected, motion } = scene;
  const [tracked, settled] = [game.positions === "tracked", placedPieces(game, frame, pen)];
  const early = motion && motion.elapsed < motion.landing;
  const pieces = early ? underWay(settled, motion.before, frame, motion.elapsed / (motion.moving || 1e-9)) : settled;
  const { tracks, fire, shells } = drawAction(scene, pieces, pen);
  const told = motion && (motion.elapsed - motion.landing) / (motion.total - motion.landing);
  const harm = drawHarm(early ? [] : scene.harm, pieces, told, pen);
  // Files of declared units have no room for figures between them.
  const order = drawOverlay(
    tracked ? overlay : { ...overlay, aims: overlay.aims?.map((aim) => ({ ...aim, label: "" })) },
    pieces,
    pen,
  );
  const taken = [...cornersOf(pen), ...order.boxes, ...harm.boxes];
  const labels = tracked ? placeLabels(settled, pen, taken) : labelsAstern(settled, pen);
  const caption = captioner(taken, pen);
  // A unit that is being steered shows its arcs as they would be.
  const armed = [...ghostsIn(overlay, pieces), ...pieces].find(({ id }) => id === (inspected ?? overlay.chosen));
  const faint = !inspected && overlay.reach?.length ? "faint" : "";
  const sunkFirst = [...pieces].sort((a, b) => Number(b.out) - Number(a.out));

  const layers = {
    sea: tracked
      ? drawSea(game.board, pen, caption, (side) => sideClass(game, side))
      : pen.height > 190 && svg("text", { x: 10, y: pen.height - 8 }, "Not to scale: the models are on your table."),
    sectors: armed && [
      drawSectors(armed, pen, `${sideClass(game, armed.side)} ${faint}`),
      drawRanges(armed, pen, game.board.unit, caption),
    ],
    marks: frame.marks
      .filter(({ points }) => points.length)
      .map((mark) => drawMark(mark, pen, sideClass(game, mark.side))),
    tracks,
    fire,
    under: order.under,
    pieces: sunkFirst.map((piece) => drawPiece(piece, pen, lookOf(scene, piece))),
    labels: pieces.map((piece) =>
      drawLabel(
        piece,
        labels.get(piece.id) ?? boxAt(piece.at, 0, 0),
        pen,
        `${sideClass(game, piece.side)} ${commandOver(game, piece.id)}`,
      ),
    ),
    shells,
    harm: harm.nodes,
    over: order.over,
  };
  return Object.entries(layers).map(([name, drawn]) => svg("g", { "data-key": name }, drawn));
}
