// A line for each side, turn by turn, in percentages.
import { h, svg } from "../shared/dom.js";

/** `tell` puts one point in words. A share is null where it is not known.
 * @typedef {{ name: string, shares: (number | null)[], tell: (at: number) => string }} Line */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, FOOT] = [360, 180, 36, 40, 8, 22];

/** @param {number} share */
const heightOf = (share) => TOP + ((100 - share) * (HEIGHT - TOP - FOOT)) / 100;

/** @param {string} title @param {number[]} turns the first of which is the start @param {Line[]} sides */
export function percentChart(title, turns, sides) {
  const across = (/** @type {number} */ at) => LEFT + (at * (WIDTH - LEFT - RIGHT)) / Math.max(1, turns.length - 1);
  const every = Math.ceil(turns.length / 9);
  const ends = sides.map(({ shares }) => shares[shares.length - 1]);

  /** @param {Line} side @param {number} number */
  function line({ name, shares, tell }, number) {
    const known = shares.flatMap((share, at) => (share === null ? [] : [{ at, x: across(at), y: heightOf(share) }]));
    const dot = (/** @type {(typeof known)[0]} */ { x, y, at }) =>
      svg("circle", { cx: x, cy: y, r: 2.5 }, svg("title", {}, `${name}, turn ${turns[at]}: ${tell(at)}`));
    const [own, other] = [ends[number], ends[1 - number]];
    // Two labels that would overlap part, the stronger side's upwards.
    const clash = own !== null && other !== null && Math.abs(own - other) < 8;
    const nudge = clash ? Math.sign(other - own || number - 0.5) * 5 : 0;
    return svg(
      "g",
      { class: `line side-${number}` },
      svg("polyline", { points: known.map(({ x, y }) => `${x},${y}`).join(" ") }),
      known.length <= 31 && known.map(dot),
      own !== null && svg("text", { x: across(turns.length - 1) + 6, y: heightOf(own) + 4 + nudge }, `${own}%`),
    );
  }

  const grid = [0, 25, 50, 75, 100].map((share) => [
    svg("line", { x1: LEFT, x2: WIDTH - RIGHT, y1: heightOf(share), y2: heightOf(share) }),
    svg("text", { x: LEFT - 5, y: heightOf(share) + 4, "text-anchor": "end" }, `${share}%`),
  ]);
  const ticks = turns.map(
    (turn, at) =>
      at % every === 0 && svg("text", { x: across(at), y: HEIGHT - 6, "text-anchor": "middle" }, at ? turn : "Start"),
  );
  const summary = sides.map(({ name }, number) => `${name} ${ends[number] === null ? "unseen" : `${ends[number]}%`}`);
  return h(
    "figure",
    { class: "strength" },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}: ${summary.join(", ")}` },
      svg("g", { class: "grid" }, grid, ticks),
      sides.map(line),
    ),
    h(
      "figcaption",
      {},
      sides.map(({ name }, number) => h("span", { class: `key side-${number}` }, name)),
    ),
  );
}
