// The units' names. Every unit has one: in a crowd it stands further off, on a leader line.
import { svg } from "../shared/dom.js";
import { clamp } from "./camera.js";
import { pixelFor, pixelsLong, translate } from "./pieces.js";

/** @import { Pen } from "./camera.js" */
/** @import { PlacedPiece, Point } from "./types.js" */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** A `doubtful` label could be taken for another unit's. @typedef {Box & { doubtful?: boolean }} Label */

const [HEIGHT, LETTER, RINGS, BESIDE] = [17, 6.9, 7, 32];
// East and west first, where a name reads best.
const DIRECTIONS = [90, 270, 180, 0, 120, 240, 60, 300, 150, 210, 30, 330].map((degrees) => (degrees * Math.PI) / 180);

/** The end is kept, since it may be all that tells two units apart. @param {string} name @param {number} [most] letters */
function shortened(name, most = 22) {
  const end = Math.max(2, Math.floor(most / 3.5));
  return name.length > most ? `${name.slice(0, Math.max(1, most - end - 1)).trimEnd()}…${name.slice(-end)}` : name;
}

/** @param {Box} a @param {Box} b */
export const overlap = (a, b) =>
  Math.max(0, Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)) *
  Math.max(0, Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y));

/** @param {Point} centre @param {number} width @param {number} height @returns {Box} */
export const boxAt = ({ x, y }, width, height) => ({ x: x - width / 2, y: y - height / 2, width, height });

/** The room that a unit's hull takes. @param {PlacedPiece} piece @param {Pen} pen */
function hullBox(piece, pen) {
  const pixel = pixelFor(piece, pen);
  const size = 0.8 * (pixel.beyond === null ? pixelsLong(piece, pen) : 14);
  return boxAt(pixel, size, size);
}

/** Writes the lesser words of the plot, each at the first of its places that is clear and in view, or not at all.
 * @typedef {(words: string, places: Point[], upright?: boolean) => SVGElement | undefined} Caption
 * @param {Box[]} taken @param {Pen} pen @returns {Caption} */
export const captioner = (taken, pen) => (words, places, upright) => {
  const [long, plot] = [words.length * 6, { x: 0, y: 0, width: pen.width, height: pen.height }];
  const boxOf = (/** @type {Point} */ place) => (upright ? boxAt(place, 13, long) : boxAt(place, long, 13));
  const isClear = (/** @type {Box} */ box) =>
    overlap(box, plot) > 13 * long - 1 && !taken.some((other) => overlap(box, other));
  const place = places.find((each) => isClear(boxOf(each)));
  if (!place) return;
  taken.push(boxOf(place));
  return svg(
    "text",
    { class: "lettering", y: 4, transform: `${translate(place)} rotate(${upright ? -90 : 0})` },
    words,
  );
};

/** @param {Point} pixel @param {Box} box */
const gapTo = ({ x, y }, box) =>
  Math.hypot(x - clamp(x, box.x, box.x + box.width), y - clamp(y, box.y, box.y + box.height));

/** The first clear place around a pixel that is nearer to it than to any of the others, or else the least crowded.
 * @param {Point} pixel @param {number} gap @param {number} width @param {Box[]} taken @param {Point[]} others
 * @param {Pen} pen @param {number} hand @returns {Label} */
function placeFor(pixel, gap, width, taken, others, pen, hand) {
  let best = { box: { ...boxAt(pixel, width, HEIGHT), doubtful: true }, cost: Infinity };
  for (let ring = 0; ring < RINGS; ring++) {
    for (const angle of DIRECTIONS) {
      const [east, south, out] = [hand * Math.sin(angle), -Math.cos(angle), gap + ring * HEIGHT];
      const x = pixel.x + east * out + clamp(2 * east, -1, 1) * (width / 2);
      const centre = {
        x: clamp(x, width / 2 + 2, pen.width - width / 2 - 2),
        y: clamp(pixel.y + south * (out + HEIGHT / 2), 10, pen.height - 10),
      };
      const box = boxAt(centre, width, HEIGHT);
      const covered = taken.reduce((sum, other) => sum + overlap(box, other), 0);
      const nearest = Math.min(...others.map((other) => gapTo(other, box)));
      const doubtful = nearest < gapTo(pixel, box) + 6;
      // Right beside another unit, a name is read as that unit's, whatever its leader line says.
      const cost = 4 * covered + 2 * ring + (doubtful ? 5 + 3 * Math.max(0, BESIDE - nearest) : 0);
      if (cost < best.cost) best = { box: { ...box, doubtful }, cost };
      if (best.cost <= 2 * ring) return best.box;
    }
  }
  return best.box;
}

/** Each unit's label, measured from the unit. `taken` gains the labels and the hulls.
 * @param {PlacedPiece[]} pieces @param {Pen} pen @param {Box[]} taken @returns {Map<string, Label>} */
export function placeLabels(pieces, pen, taken) {
  const pixels = pieces.map((piece) => pixelFor(piece, pen));
  const hulls = pieces.map((piece) => hullBox(piece, pen));
  taken.push(...hulls);
  return new Map(
    pieces.map((piece, n) => {
      // Astern of a unit, its name is out of the way of its next move.
      const hand = piece.heading > 0 && piece.heading < 180 ? -1 : 1;
      const [width, others] = [shortened(piece.name).length * LETTER, pixels.filter((_, other) => other !== n)];
      const box = placeFor(pixels[n], hulls[n].width / 1.6 + 7, width, taken, others, pen, hand);
      taken.push(box);
      return [piece.id, { ...box, x: box.x - pixels[n].x, y: box.y - pixels[n].y }];
    }),
  );
}

/** Where units are drawn up in files, each has its name astern, cut to the room that it has.
 * @param {PlacedPiece[]} pieces @param {Pen} pen @returns {Map<string, Label>} */
export function labelsAstern(pieces, pen) {
  const pixels = pieces.map((piece) => pixelFor(piece, pen));
  return new Map(
    pieces.map((piece, n) => {
      const [{ x, y }, way, gap] = [pixels[n], piece.heading < 180 ? -1 : 1, pixelsLong(piece, pen) / 2 + 7];
      const astern = pixels.filter((other) => Math.abs(other.y - y) < HEIGHT && way * (other.x - x) > 0);
      const room = Math.min(way < 0 ? x : pen.width - x, ...astern.map((other) => Math.abs(other.x - x) - gap));
      const width = LETTER * shortened(piece.name, clamp(Math.floor((room - gap) / LETTER), 6, 30)).length;
      return [piece.id, boxAt({ x: way * (gap + width / 2), y: 0 }, width, HEIGHT)];
    }),
  );
}

/** @param {PlacedPiece} piece @param {Label} box @param {Pen} pen @param {string} look */
export function drawLabel(piece, box, pen, look) {
  const near = { x: clamp(0, box.x, box.x + box.width), y: clamp(0, box.y, box.y + box.height) };
  const [away, clear] = [Math.hypot(near.x, near.y), pixelsLong(piece, pen) / 2];
  const anchor = box.x >= 0 ? "start" : box.x + box.width <= 0 ? "end" : "middle";
  const share = { start: 0, middle: 0.5, end: 1 }[anchor];
  const [x, strength] = [box.x + box.width * share, piece.gauges[0]];
  const bar = (/** @type {string} */ name, /** @type {number} */ part) =>
    svg("rect", { class: name, x: x - 30 * share, y: box.y + 14, width: 30 * clamp(part, 0, 1), height: 3, rx: 1.5 });
  const hurt = strength && !piece.out && strength.left < strength.full;
  return svg(
    "g",
    {
      class: `label ${look} ${piece.out ? "out" : ""}`,
      "data-key": piece.id,
      transform: translate(pixelFor(piece, pen)),
    },
    (away > clear + 12 || (box.doubtful && away > 8)) && [
      svg("path", { class: "leader", d: `M0 0L${near.x} ${near.y}` }),
      svg("circle", { class: "leader", r: 2.5 }),
    ],
    svg("text", { x, y: box.y + 11, "text-anchor": anchor }, shortened(piece.name, Math.round(box.width / LETTER))),
    hurt && [bar("lost", 1), bar("left", strength.left / strength.full)],
  );
}
