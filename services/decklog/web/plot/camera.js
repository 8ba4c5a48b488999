// What part of the table is in view. A camera is the point in the middle, and pixels to a thousandth of the unit.

/** @import { Point } from "./types.js" */
/** @typedef {{ x: number, y: number, scale: number }} Camera */
/** @typedef {{ width: number, height: number }} Size */
/** @typedef {ReturnType<typeof penFor>} Pen */

// Room at the edges for a hull and its name, in pixels.
const MARGIN = 46;
// A move's reach is drawn at least this long, so that a finger can pick a place in it.
const REACH_PIXELS = 125;

/** Turns places on the table into pixels, and back. @param {Camera} camera @param {Size} size */
export function penFor({ x, y, scale }, { width, height }) {
  /** @param {Point} point */
  const at = (point) => ({ x: width / 2 + (point.x - x) * scale, y: height / 2 - (point.y - y) * scale });
  /** @param {Point} pixel */
  const under = (pixel) => ({ x: x + (pixel.x - width / 2) / scale, y: y - (pixel.y - height / 2) / scale });
  /** @param {Point[]} points */
  const path = (points) =>
    points
      .map(at)
      .map((pixel, n) => `${n ? "L" : "M"}${pixel.x.toFixed(1)} ${pixel.y.toFixed(1)}`)
      .join("");
  return { scale, width, height, at, under, path };
}

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @param {Point[]} points */
function boxAround(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [west, east, south, north] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { x: (west + east) / 2, y: (south + north) / 2, across: east - west, along: north - south };
}

/** @param {number} pixels */
const inside = (pixels) => Math.max(pixels * 0.5, pixels - 2 * MARGIN);

/** The closest camera that shows them all, and `least` of the table at any rate.
 * @param {Point[]} points @param {Size} size @param {number} least @returns {Camera} */
export function fitting(points, size, least) {
  const { x, y, across, along } = boxAround(points);
  const scale = Math.min(inside(size.width) / Math.max(across, least), inside(size.height) / Math.max(along, least));
  return { x, y, scale };
}

/** Moves the camera no further than it takes to bring those points into view.
 * @param {Camera} camera @param {Point[]} points @param {Size} size @returns {Camera} */
export function including(camera, points, size) {
  const box = boxAround(points);
  const slack = (/** @type {number} */ pixels, /** @type {number} */ span) =>
    Math.max(0, (inside(pixels) / camera.scale - span) / 2);
  const [x, y] = [slack(size.width, box.across), slack(size.height, box.along)];
  return { ...camera, x: clamp(camera.x, box.x - x, box.x + x), y: clamp(camera.y, box.y - y, box.y + y) };
}

/** As much of the wide view as leaves a unit's reach big enough to point in.
 * @param {Camera} wide @param {Point[]} points the unit, and then its reach @param {Size} size */
export function closingOn(wide, points, size) {
  const [unit, close] = [points[0], fitting(points, size, 1)];
  const radius = Math.max(...points.map(({ x, y }) => Math.hypot(x - unit.x, y - unit.y)));
  const scale = radius ? Math.min(REACH_PIXELS / radius, close.scale, wide.scale * 12) : 0;
  if (scale <= wide.scale) return wide;
  return partWay(including({ ...wide, scale }, points, size), { ...close, scale }, 0.4);
}

/** Whether the view would gain too little to be worth disturbing. @param {Camera} now @param {Camera} wanted
 * @param {Point[]} points @param {Size} size */
export function willDo(now, wanted, points, size) {
  const [pen, ratio] = [penFor(now, size), now.scale / wanted.scale];
  const shown = (/** @type {Point} */ { x, y }) => x > 24 && y > 24 && x < size.width - 24 && y < size.height - 24;
  return ratio > 0.8 && ratio < 1.2 && points.map(pen.at).every(shown);
}

/** The camera at that scale which puts a place on the table under a pixel.
 * @param {Point} place @param {Point} pixel @param {number} scale @param {Size} size @returns {Camera} */
export const pinning = (place, pixel, scale, { width, height }) => ({
  x: place.x - (pixel.x - width / 2) / scale,
  y: place.y + (pixel.y - height / 2) / scale,
  scale,
});

/** @param {Camera} from @param {Camera} to @param {number} part @returns {Camera} */
export const partWay = (from, to, part) => ({
  x: from.x + (to.x - from.x) * part,
  y: from.y + (to.y - from.y) * part,
  scale: from.scale * (to.scale / from.scale) ** part,
});
