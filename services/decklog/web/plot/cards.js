// A unit's card.
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { clamp } from "./camera.js";
import { sharedBy, sideClass } from "./standing.js";

/** @import { Game, Gauge, Piece } from "./types.js" */

/** @param {Gauge} gauge */
const drawGauge = ({ label, left, full }) =>
  h(
    "div",
    { class: "gauge" },
    h("span", {}, label),
    h("b", {}, `${left} of ${full} left`),
    h("div", {}, h("i", { style: `width: ${clamp((100 * left) / (full || 1), 0, 100)}%` })),
  );

/** @param {string} look @param {string[]} lines */
const linesOf = (look, lines) =>
  lines.length > 0 &&
  h(
    "ul",
    { class: look },
    lines.map((line) => h("li", {}, line)),
  );

/** An `open` card shows the unit's ratings too. With `choose`, its name is a button.
 * @param {Pick<Game, "sides" | "seats">} game @param {Piece} piece @param {{ open?: boolean, choose?: (unit: string) => void }} [options] */
export function card(game, piece, { open = false, choose } = {}) {
  const name = choose
    ? button(piece.name, () => choose(piece.id), { class: "plain", "aria-expanded": open })
    : piece.name;
  const leader = sharedBy(game, piece.side).find(({ units }) => units?.includes(piece.id));
  const look = ["card", sideClass(game, piece.side), piece.out && "out", open && "open"];
  return h(
    "div",
    { class: look.filter(Boolean).join(" "), "data-key": piece.id },
    h("p", { class: "card-name" }, name, piece.status && h("small", {}, piece.status)),
    leader && h("p", { class: "quiet" }, `Led by ${leader.name}`),
    piece.gauges.map(drawGauge),
    linesOf("troubles", piece.troubles),
    open && linesOf("stats", piece.stats),
  );
}
