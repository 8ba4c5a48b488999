// Each side's strength, turn by turn, as a share of what it began with.
import { h, svg } from "../shared/dom.js";

/** @typedef {{ turn: number, left: number, full: number }} Strength */
/** @typedef {{ name: string, strength: Strength[] }} Side */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, FOOT] = [360, 180, 36, 40, 8, 22];

/** @param {Strength} strength */
export const percent = ({ left, full }) => (full ? Math.round((100 * left) / full) : null);

/** @param {number} share */
const heightOf = (share) => TOP + ((100 - share) * (HEIGHT - TOP - FOOT)) / 100;

/** @param {Side[]} sides @param {string} measure */
export function strengthChart(sides, measure) {
  const turns = sides[0].strength.map(({ turn }) => turn);
  const across = (/** @type {number} */ at) => LEFT + (at * (WIDTH - LEFT - RIGHT)) / Math.max(1, turns.length - 1);
  const every = Math.ceil(turns.length / 9);
  const ends = sides.map(({ strength }) => percent(strength[strength.length - 1]));

  /** @param {Side} side @param {number} number */
  function line({ name, strength }, number) {
    const known = strength.flatMap((point, at) => {
      const share = percent(point);
      return share === null ? [] : [{ ...point, x: across(at), y: heightOf(share) }];
    });
    const dot = (/** @type {(typeof known)[0]} */ { x, y, turn, left, full }) =>
      svg("circle", { cx: x, cy: y, r: 2.5 }, svg("title", {}, `${name}, turn ${turn}: ${left} of ${full} ${measure}`));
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
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `Strength left: ${summary.join(", ")}` },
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
