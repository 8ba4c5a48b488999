// What lies on the table besides the units: smoke and torpedoes, fields of fire, and the figures of an order in hand.
import { svg } from "../shared/dom.js";
import { clamp } from "./camera.js";
import { boxAt } from "./labels.js";
import { translate } from "./pieces.js";

/** @import { Pen } from "./camera.js" */
/** @import { Mark, PlacedPiece, Point } from "./types.js" */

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

/** A few words on a tag, kept inside the plot. @param {string} text @param {Point} pixel @param {Pen} pen */
export function tagAt(text, { x, y }, pen) {
  const width = text.length * 7 + 14;
  const centre = { x: clamp(x, width / 2 + 3, pen.width - width / 2 - 3), y: clamp(y, 14, pen.height - 14) };
  const node = svg(
    "g",
    { class: "tag", transform: translate(centre) },
    svg("rect", { x: -width / 2, y: -11, width, height: 22, rx: 11 }),
    svg("text", { y: 4 }, text),
  );
  return { node, box: boxAt(centre, width, 24) };
}
