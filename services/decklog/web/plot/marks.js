// What lies on the table besides the units: smoke and torpedoes, and fields of fire.
import { svg } from "../shared/dom.js";
import { translate } from "./pieces.js";
import { lengthInWords } from "./sea.js";

/** @import { Pen } from "./camera.js" */
/** @import { Caption } from "./labels.js" */
/** @import { Mark, PlacedPiece } from "./types.js" */

/** @param {Mark} mark @param {Pen} pen @param {string} look */
export function drawMark(mark, pen, look) {
  const [classes, title] = [`mark ${mark.kind} ${look}`, svg("title", {}, mark.label)];
  const [pixel, radius] = [pen.at(mark.points[0]), mark.radius * pen.scale];
  if (mark.kind === "torpedo") {
    const transform = `${translate(pixel)} rotate(${mark.heading})`;
    return svg("path", { class: classes, d: "M0 -7L3 0H-3ZM0 0V16", transform }, title);
  }
  if (mark.points.length === 1)
    return svg("circle", { class: classes, cx: pixel.x, cy: pixel.y, r: Math.max(4, radius) }, title);
  return svg("path", { class: classes, d: pen.path(mark.points), "stroke-width": Math.max(1.5, 2 * radius) }, title);
}

/** One wedge for each arc and range, however many weapons share it. @param {PlacedPiece} piece @param {Pen} pen @param {string} look */
export function drawSectors(piece, pen, look) {
  const distinct = new Map(piece.sectors.map((sector) => [[sector.start, sector.sweep, sector.reach].join(), sector]));
  const wedges = [...distinct.values()].map(({ start, sweep, reach }) => {
    const r = reach * pen.scale;
    const rim = (/** @type {number} */ degrees) =>
      `${r * Math.sin((degrees * Math.PI) / 180)} ${-r * Math.cos((degrees * Math.PI) / 180)}`;
    const d = `M0 0L${rim(start)}A${r} ${r} 0 ${Number(sweep > 180)} 1 ${rim(start + sweep)}Z`;
    return sweep >= 360 ? svg("circle", { r }) : svg("path", { d });
  });
  return svg(
    "g",
    { class: `sectors ${look}`, transform: `${translate(pen.at(piece.at))} rotate(${piece.heading})` },
    wedges,
  );
}

/** Each range is written once, on the first of its arcs that has room for it.
 * @param {PlacedPiece} piece @param {Pen} pen @param {string} unit @param {Caption} caption */
export function drawRanges(piece, pen, unit, caption) {
  const centre = pen.at(piece.at);
  /** @type {Map<number, SVGElement | undefined>} */
  const written = new Map();
  for (const { label, start, sweep, reach } of piece.sectors) {
    const r = reach * pen.scale - 8;
    if (r < 60 || written.get(reach)) continue;
    const places = [0.5, 0.25, 0.75, 0.1, 0.9]
      .map((part) => ((piece.heading + start + sweep * part) * Math.PI) / 180)
      .map((angle) => ({ x: centre.x + r * Math.sin(angle), y: centre.y - r * Math.cos(angle) }));
    const alike = new Set(piece.sectors.filter((sector) => sector.reach === reach).map((sector) => sector.label));
    written.set(reach, caption(`${alike.size === 1 ? `${label}, ` : ""}${lengthInWords(reach / 1000, unit)}`, places));
  }
  return svg("g", { class: "ranges" }, [...written.values()]);
}
