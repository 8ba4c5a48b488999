// A unit's card.
import { button, h } from "./dom.js";

function gauge({ label, left, full }) {
  const bar = h("i");
  bar.style.width = `${Math.max(0, Math.min(100, (100 * left) / (full || 1)))}%`;
  return h("div", { class: "gauge" }, h("span", {}, label), h("div", {}, bar), h("b", {}, `${left}/${full}`));
}

export function card(game, piece, { chosen, choose } = {}) {
  const side = game.sides.findIndex(({ id }) => id === piece.side);
  const name = choose
    ? button(piece.name, () => choose(piece.id), { "aria-pressed": String(chosen), "data-unit": piece.id, title: "Show its ratings and arcs" })
    : piece.name;
  return h("article", { class: `card side-${side} ${piece.out ? "out" : ""}` },
    h("h3", {}, name, piece.status && h("small", {}, piece.status)),
    piece.gauges.map(gauge),
    piece.troubles.length > 0 && h("ul", { class: "troubles" }, piece.troubles.map((text) => h("li", {}, text))),
    chosen && h("ul", { class: "stats" }, piece.stats.map((text) => h("li", {}, text))));
}
