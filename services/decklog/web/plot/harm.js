// Harm, shown on the unit that suffered it: a few words beside it, and rings where one is lost.
import { svg } from "../shared/dom.js";
import { clamp } from "./camera.js";
import { boxAt, overlap } from "./labels.js";
import { pixelFor, pixelsLong, translate } from "./pieces.js";

/** @import { Pen } from "./camera.js" */
/** @import { Box } from "./labels.js" */
/** @import { Effect, PlacedPiece } from "./types.js" */

const [LINE, LETTER, LONGEST] = [14, 6.6, 20];

/** @param {Effect} effect @param {PlacedPiece} piece */
function linesFor({ condition, lost, troubles = [], out }, piece) {
  const gauge = piece.gauges[0]?.label.toLowerCase() ?? "";
  const loss = lost && !out && `−${lost} ${lost === 1 ? gauge.replace(/s$/, "") : gauge}`;
  const first = [condition && condition[0].toUpperCase() + condition.slice(1), loss].filter(Boolean).join(", ");
  const more = troubles.length > 1 ? ` and ${troubles.length - 1} more` : "";
  const trouble = !out && troubles[0];
  const second = trouble && (trouble.length > LONGEST ? `${trouble.slice(0, LONGEST).trimEnd()}…` : trouble) + more;
  return [first, second || ""].filter(Boolean);
}

/** @param {PlacedPiece} piece @param {number} part @param {Pen} pen */
const drawRings = (piece, part, pen) =>
  svg(
    "g",
    { class: "sinking", transform: translate(pixelFor(piece, pen)), opacity: clamp(3 * (1 - part), 0, 1) },
    [0, 0.2, 0.4].map((lag) => svg("circle", { r: 64 * Math.sqrt(Math.max(0, part - lag)) })),
  );

/** `part` is how far the telling has got, or null once it is at rest.
 * @param {Effect[]} harm @param {PlacedPiece[]} pieces @param {number | null} part @param {Pen} pen */
export function drawHarm(harm, pieces, part, pen) {
  /** @type {Box[]} */
  const boxes = [];
  const hulls = pieces.map((piece) => boxAt(pixelFor(piece, pen), 24, 24));
  const nodes = harm.map((effect) => {
    const piece = pieces.find(({ id }) => id === effect.unit);
    if (!piece) return null;
    const [lines, pixel] = [linesFor(effect, piece), pixelFor(piece, pen)];
    const [width, height] = [Math.max(...lines.map(({ length }) => length)) * LETTER + 14, lines.length * LINE + 6];
    const [across, up] = [width, height].map((size) => (pixelsLong(piece, pen) + size) / 2 + 5);
    const places = [
      [0, -up],
      [0, up],
      [across, 0],
      [-across, 0],
    ].map(([east, south]) => {
      const x = clamp(pixel.x + east, width / 2 + 3, pen.width - width / 2 - 3);
      return boxAt({ x, y: clamp(pixel.y + south, height / 2 + 3, pen.height - height / 2 - 3) }, width, height);
    });
    const covered = (/** @type {Box} */ box) => [...hulls, ...boxes].reduce((sum, each) => sum + overlap(box, each), 0);
    const [box] = places.sort((a, b) => covered(a) - covered(b));
    boxes.push(box);
    return [
      effect.out && part !== null && drawRings(piece, part, pen),
      svg(
        "g",
        { class: `harm ${effect.out ? "loss" : ""}`, "data-key": piece.id },
        svg("path", { d: `M${pixel.x} ${pixel.y}L${box.x + width / 2} ${box.y + height / 2}` }),
        svg("rect", { ...box, rx: 5 }),
        lines.map((line, n) => svg("text", { x: box.x + width / 2, y: box.y + LINE * (n + 1) }, line)),
      ),
    ];
  });
  return { nodes, boxes };
}
