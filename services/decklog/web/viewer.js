// The chart table: plot, sliders, cards and narrative, for a live game or an export.
import { card } from "./cards.js";
import { button, checkbox, h, put, report, svg, tick } from "./dom.js";
import { drawPlot } from "./plot.js";
import { createStory, stepsOf } from "./story.js";

export const sideName = (game, id) => game.sides.find((side) => side.id === id)?.name ?? id;

export function standing(game) {
  if (game.status === "paused") return "Paused for a dispute";
  const who = (side) => game.players[side] ?? sideName(game, side);
  if (game.result) return game.result.winner ? `Won by ${who(game.result.winner)}${game.result.by === "play" ? "" : ` (${game.result.by})`}` : "Drawn";
  return `Waiting for ${game.waiting_for.map(who).join(" and ")}`;
}

function heading(game) {
  const billing = [game.tournament, game.round && `round ${game.round}`, game.table && `table ${game.table}`];
  return [
    h("h1", {}, game.title),
    h("p", {},
      game.sides.map((side, n) => h("span", { class: `flag side-${n}` },
        side.name, game.players[side.id] && ` (${game.players[side.id]})`, game.result && ` ${game.result.scores[side.id]}`)),
      h("span", { class: `status ${game.status}`, role: "status" }, standing(game)),
      h("span", { class: "quiet" }, billing.filter(Boolean).join(", "))),
  ];
}

/** `frameAt(seq)` gives a frame. `moved(seq)` is told of each move of the sliders, with null for the latest. */
export function createViewer({ rulebook, frameAt, moved = () => {}, tools = [], panel }) {
  let game, frame, steps, chosen, preview, at = null, asked = 0;
  const title = h("header", { class: "title" });
  const plot = svg("svg", { class: "plot", role: "img", "aria-label": "The table. The cards give the same in words.", "data-ruleset": rulebook.id });
  const [caption, cards] = [h("p", { class: "caption" }), h("section", { class: "cards", "aria-label": "Units" })];
  const close = checkbox(innerWidth < 700, { onchange: () => draw() });
  const withStruck = checkbox(true, { onchange: () => show() });
  const slider = (label, seqOf) => h("input", { type: "range", min: 0, "aria-label": label, oninput: (event) => seek(seqOf(+event.target.value)) });
  const standingSteps = () => steps.filter((step) => !step.struckBy);
  const stops = () => (withStruck.checked ? steps : standingSteps());
  const byOrder = slider("Order", (n) => stops()[n].seq);
  const byTurn = slider("Turn", (turn) => standingSteps().findLast((step) => step.turn <= turn).seq);
  const [orderCount, turnCount] = [h("output"), h("output")];
  const stepBy = (change) => seek(stops()[Math.max(0, Math.min(stops().length - 1, +byOrder.value + change))].seq);
  const latest = button("Latest", () => seek(null));
  const story = createStory(rulebook, seek);
  document.getElementById("rules-link").href = `/rules/${rulebook.id}`;

  function choose(unit) {
    chosen = chosen === unit ? null : unit;
    draw();
  }

  function draw() {
    if (!frame) return;
    drawPlot(plot, game, frame, { close: close.checked, chosen, choose, preview: at === null && preview });
    const focused = cards.contains(document.activeElement) && document.activeElement.dataset.unit;
    put(cards, frame.pieces.map((piece) => card(game, piece, { chosen: piece.id === chosen, choose })));
    [...cards.querySelectorAll("button")].find((name) => name.dataset.unit === focused)?.focus();
  }

  async function show() {
    const seq = Math.min(at ?? game.seq, game.seq);
    const nearest = (among) => Math.max(0, among.findLastIndex((step) => step.entries[0].seq <= seq));
    const step = steps[nearest(steps)];
    Object.assign(byOrder, { max: stops().length - 1, value: nearest(stops()) });
    Object.assign(byTurn, { max: game.turn, value: step.turn });
    put(orderCount, `${byOrder.value} of ${byOrder.max}`);
    put(turnCount, `${step.turn} of ${game.turn}`);
    latest.setAttribute("aria-pressed", at === null);
    story.show(game, steps, nearest(steps));
    const mine = ++asked;
    const fetched = await frameAt(seq);
    if (mine !== asked) return;
    frame = fetched;
    plot.classList.toggle("struck", !!step.struckBy);
    plot.dataset.seq = frame.seq;
    put(caption, step.struckBy && h("b", { class: "struck" }, "Struck play"), h("b", {}, frame.turn ? `Turn ${frame.turn}` : "Set-up"),
      [frame.result ? frame.result.summary : frame.phase, ...frame.notes].map((note) => h("span", {}, note)));
    draw();
  }

  function seek(seq) {
    at = seq !== null && seq < steps.at(-1).seq ? seq : null;
    moved(at);
    show().catch(report);
  }

  const node = h("div", { class: "game" }, title,
    h("div", { class: "board" },
      h("section", { class: "panel chart" }, caption, plot,
        h("div", { class: "sliders" }, h("span", {}, "Turn"), byTurn, turnCount, h("span", {}, "Order"), byOrder, orderCount),
        h("div", { class: "tools" },
          button("◀", () => stepBy(-1), { "aria-label": "One order back" }),
          button("▶", () => stepBy(1), { "aria-label": "One order on" }),
          latest, tick("Close in", close), tick("Struck play", withStruck), tools)),
      cards),
    h("div", { class: "aside" }, panel, story.node));
  new ResizeObserver(draw).observe(plot);

  return {
    node,
    get at() { return at; },
    seek,
    update(nextGame, entries, moment = at) {
      [game, steps, at] = [nextGame, stepsOf(entries), moment];
      put(title, heading(game));
      close.parentNode.hidden = plot.classList.toggle("schematic", game.positions === "declared");
      return show();
    },
    preview(next) {
      preview = next;
      draw();
    },
  };
}
