// What never moves: the table, its grid and scale, its terrain and its objectives.
import { svg } from "../shared/dom.js";

/** @import { Pen } from "./camera.js" */
/** @import { Caption } from "./labels.js" */
/** @import { Area, Board, Point } from "./types.js" */

/** @type {Record<string, string>} */
const UNIT_MARKS = { inch: "″", cm: " cm", yard: " yd" };
const ROUND_STEPS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((n) => [n, 2 * n, 5 * n]);

/** @param {number} length in whole units @param {string} unit */
export const lengthInWords = (length, unit) => `${length.toLocaleString("en")}${UNIT_MARKS[unit] ?? ""}`;

/** @param {Board} board @param {Pen} pen */
function grid(board, pen) {
  const steps = [...(board.unit === "inch" ? [1, 2, 3, 6, 12, 24, 60] : []), ...ROUND_STEPS];
  const step = steps.find((n) => n * 1000 * pen.scale >= 56) ?? 1e7;
  const [low, high] = [pen.under({ x: 0, y: pen.height }), pen.under({ x: pen.width, y: 0 })];
  const [east, north] = [board.width * 1000, board.depth * 1000];
  let lines = "";
  for (
    let x = Math.max(1, Math.ceil(low.x / step / 1000)) * step * 1000;
    x < Math.min(east, high.x);
    x += step * 1000
  ) {
    lines += pen.path([
      { x, y: 0 },
      { x, y: north },
    ]);
  }
  for (
    let y = Math.max(1, Math.ceil(low.y / step / 1000)) * step * 1000;
    y < Math.min(north, high.y);
    y += step * 1000
  ) {
    lines += pen.path([
      { x: 0, y },
      { x: east, y },
    ]);
  }
  const words = lengthInWords(step, board.unit);
  const bar = svg(
    "g",
    { class: "scale-bar", transform: `translate(12 ${pen.height - 10})` },
    svg("path", { d: `M0 -5V0H${step * 1000 * pen.scale}V-5` }),
    svg("text", { x: 5, y: -5 }, words),
  );
  return { lines: svg("path", { class: "grid", d: lines }), bar };
}

/** @param {Board} board @param {Area} area @returns {Point[]} */
function outlineOf({ width, depth }, area) {
  const [west, east, south, north] = [0, width * 1000, 0, depth * 1000];
  /** @type {Record<string, number[]>} */
  const edges = {
    north: [west, north, east, north],
    south: [west, south, east, south],
    east: [east, south, east, north],
    west: [west, south, west, north],
  };
  const [x, y, toX, toY] = edges[area.edge ?? ""] ?? [];
  return area.edge
    ? [
        { x, y },
        { x: toX, y: toY },
      ]
    : area.outline;
}

/** An area is named at or near its middle, if its name fits.
 * @param {Area} area @param {Point[]} outline @param {string} look @param {Pen} pen @param {Caption} caption */
function drawArea(area, outline, look, pen, caption) {
  const pixels = outline.map(pen.at);
  const axes = [pixels.map(({ x }) => x), pixels.map(({ y }) => y)];
  const [x, y] = axes.map((all) => all.reduce((sum, each) => sum + each, 0) / all.length);
  const [width, height] = axes.map((all) => Math.max(...all) - Math.min(...all));
  const places = [0, -0.15, 0.15, -0.3, 0.3].map((part) =>
    height ? { x, y: y + part * height } : { x: x + part * width, y },
  );
  const fits = area.edge || width > area.name.length * 5.6;
  return svg(
    "g",
    { class: look, "data-kind": area.kind },
    svg("title", {}, area.name),
    svg("path", { d: `${pen.path(outline)}Z` }),
    fits && caption(area.name, places, area.edge === "east" || area.edge === "west"),
  );
}

/** @param {Board} board @param {Pen} pen @param {Caption} caption @param {(side?: string | null) => string} sideClass */
export function drawSea(board, pen, caption, sideClass) {
  const [corner, far] = [pen.at({ x: 0, y: 0 }), pen.at({ x: board.width * 1000, y: board.depth * 1000 })];
  const { lines, bar } = grid(board, pen);
  const goal = (/** @type {Area} */ area) =>
    drawArea(
      area,
      outlineOf(board, area),
      `objective ${area.edge ? "edge" : ""} ${sideClass(area.side)}`,
      pen,
      caption,
    );
  // An objective has the first call on room for its name.
  const goals = (board.objectives ?? []).map(goal);
  return [
    svg("rect", { class: "sea", x: corner.x, y: far.y, width: far.x - corner.x, height: corner.y - far.y }),
    lines,
    board.terrain.map((area) => drawArea(area, area.outline, "terrain", pen, caption)),
    goals,
    bar,
    svg(
      "g",
      { class: "rose", transform: "translate(24 38)" },
      svg("path", { d: "M0 -15L2.5 -2.5L12 0L2.5 2.5L0 12L-2.5 2.5L-12 0L-2.5 -2.5Z" }),
      svg("text", { y: -19 }, "N"),
    ),
  ];
}
