// The units on the plot. Sizes are pixels, so that a hull can be seen and touched at any zoom.
import { svg } from "../shared/dom.js";
import { clamp } from "./camera.js";

/** @import { Pen, Size } from "./camera.js" */
/** @import { Frame, Game, Piece, PlacedPiece, Point } from "./types.js" */

/** Outlines of length 1, bow up, and what is drawn on them. @type {Record<string, string[]>} */
const SHAPES = {
  ship: [
    "M0 -.5C.11 -.36 .14 -.2 .14 0L.12 .4Q0 .56 -.12 .4L-.14 0C-.14 -.2 -.11 -.36 0 -.5Z",
    "M0 -.27V-.19M0 -.08V.14M0 .25V.33",
  ],
  submarine: ["M0 -.5C.13 -.4 .13 .2 .03 .42L.1 .5H-.1L-.03 .42C-.13 .2 -.13 -.4 0 -.5Z", "M0 -.16V-.02"],
  aircraft: ["M0 -.5L.07 -.18L.52 .02V.13L.06 .08L.04 .32L.2 .42V.5H-.2V.42L-.04 .32L-.06 .08L-.52 .13V.02L-.07 -.18Z"],
  marker: ["M0 -.5L.3 .1L0 .4L-.3 .1Z"],
  squad: ["M-.48 -.32H.48V.32H-.48Z", "M-.4 -.25L.4 .25M.4 -.25L-.4 .25"],
  vehicle: ["M-.28 -.3L0 -.5L.28 -.3V.5H-.28Z", "M-.12 0H.12V.28H-.12ZM0 0V-.28"],
  gun: ["M-.32 .05A.32 .32 0 1 0 .32 .05A.32 .32 0 1 0 -.32 .05Z", "M0 .05V-.5"],
};

/** With declared positions there is nothing to measure, so the sides are drawn up in files, facing each other. The
 * places are pixels from the middle, and each file has room astern for its names.
 * @param {Game} game @param {Piece[]} pieces @param {Size} size @returns {PlacedPiece[]} */
function drawnUp(game, pieces, { width, height }) {
  const fleets = game.sides.map((side) => pieces.filter((piece) => piece.side === side.id));
  const rows = clamp(Math.floor((height - 12) / 26), 3, Math.max(3, ...fleets.map((fleet) => fleet.length)));
  const files = fleets.map((fleet) => Math.ceil(fleet.length / rows));
  const across = clamp((width - 30) / (files[0] + files[1]), 118, 260);
  const [between, gap] = [clamp((height - 34) / rows, 26, 76), Math.max(18, (across - 96) / 1.6)];
  const middle = ((files[0] - files[1]) * across) / 2;
  return fleets.flatMap((fleet, side) =>
    fleet.map((piece, n) => {
      const x = middle + (side ? 1 : -1) * (gap + across * Math.floor(n / rows));
      const y = 4 + between * ((Math.min(rows, fleet.length) - 1) / 2 - (n % rows));
      return { ...piece, sectors: [], length: between * 0.75, heading: side ? 270 : 90, at: { x, y } };
    }),
  );
}

/** @param {Game} game @param {Frame} frame @param {Size} size */
export const placedPieces = (game, frame, size) =>
  game.positions === "declared"
    ? drawnUp(game, frame.pieces, size)
    : /** @type {PlacedPiece[]} */ (frame.pieces.filter((piece) => piece.at));

/** @param {Piece} piece @param {Pen} pen */
export function pixelsLong(piece, pen) {
  const long = piece.shape === "ship" || piece.shape === "submarine";
  return clamp(piece.length * pen.scale, long ? 28 : 20, long ? 52 : 34);
}

/** @param {PlacedPiece} piece @param {Pen} pen */
export function drawHull(piece, pen) {
  const [outline, detail] = SHAPES[piece.shape] ?? SHAPES.marker;
  const transform = `rotate(${piece.shape === "squad" ? 0 : piece.heading}) scale(${pixelsLong(piece, pen).toFixed(1)})`;
  return svg(
    "g",
    { transform },
    svg("path", { class: "hull", d: outline }),
    detail && svg("path", { class: "detail", d: detail }),
  );
}

/** @param {Point} pixel */
export const translate = ({ x, y }) => `translate(${x.toFixed(1)} ${y.toFixed(1)})`;

/** Where a unit shows: one that is out of view waits at the edge, so that it can still be found and aimed at.
 * @param {PlacedPiece} piece @param {Pen} pen */
export function pixelFor(piece, pen) {
  const { x, y } = pen.at(piece.at);
  // On the very edge, a finger would land on whatever borders the plot.
  if (Math.min(x, y, pen.width - x, pen.height - y) >= 5) return { x, y, beyond: null };
  const [east, south] = [x - pen.width / 2, y - pen.height / 2];
  const part = Math.min((pen.width / 2 - 13) / Math.abs(east), (pen.height / 2 - 13) / Math.abs(south));
  const beyond = (Math.atan2(east, -south) * 180) / Math.PI;
  const edge = { x: pen.width / 2 + east * part, y: pen.height / 2 + south * part };
  // Not under the zoom buttons.
  return {
    ...edge,
    x: edge.y > pen.height - (pen.width < 600 ? 56 : 140) ? Math.min(edge.x, pen.width - 60) : edge.x,
    beyond,
  };
}

/** @param {PlacedPiece} piece @param {Pen} pen @param {string} look its side's class, and any others */
export function drawPiece(piece, pen, look) {
  const pixel = pixelFor(piece, pen);
  const classes = ["piece", piece.shape, look, piece.out && "out", piece.submerged && "submerged"];
  const inView = pixel.beyond === null;
  return svg(
    "g",
    {
      class: classes.filter(Boolean).join(" "),
      "data-key": piece.id,
      "data-unit": piece.id,
      transform: translate(pixel),
    },
    svg("title", {}, [piece.name, piece.status].filter(Boolean).join(": ")),
    svg("circle", { class: "halo", r: inView ? pixelsLong(piece, pen) / 2 + 4 : 11 }),
    inView
      ? drawHull(piece, pen)
      : svg("path", { class: "hull", d: "M0 -8L6 5L0 2L-6 5Z", transform: `rotate(${pixel.beyond})` }),
    inView &&
      piece.burning &&
      !piece.out &&
      svg("path", { class: "flame", d: "M0 3c-8 -3 -2 -9 0 -14c2 5 8 11 0 14z" }),
  );
}
