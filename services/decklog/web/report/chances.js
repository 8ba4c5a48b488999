// Was it me or the dice? Each side's chance of winning through a finished game, worked out when it is asked for.
import { button, problemNote, table } from "../shared/controls.js";
import { h, patch } from "../shared/dom.js";
import { stored } from "../shared/storage.js";
import { percentChart } from "./chart.js";

/** @import { Page } from "../game/panels.js" */

/** @type {Record<string, string>} */
const CAUSES = { choice: "A choice", roll: "The dice", ruling: "The umpire" };

/** @param {number} points */
const signed = (points) => `${points < 0 ? "−" : "+"}${Math.abs(points)}`;

/** @param {Page} page @param {any} moment */
function turningPoint(page, { seq, turn, text, favoured, before, after, by_choice, by_roll, cause }) {
  const number = page.game.sides.findIndex((/** @type {any} */ { id }) => id === favoured);
  const parts = cause === "ruling" ? "" : ` The choice ${signed(by_choice)}, the dice ${signed(by_roll)}.`;
  return h(
    "li",
    { class: `side-${number}` },
    h("b", {}, `${CAUSES[cause]}, in turn ${turn}. `),
    text,
    h("p", {}, h("b", { class: "named" }, page.game.sides[number].name), `: from ${before}% to ${after}%.${parts}`),
    button("Show it on the plot", () => page.seek(seq)),
  );
}

/** @param {Page} page @param {any} chances the `chances` of `GET /chances` */
function findings(page, { points, moments, margin, notes }) {
  /** @type {{ id: string, name: string }[]} */
  const sides = page.game.sides;
  const turns = points.map((/** @type {any} */ { turn }) => turn);
  const lines = sides.map(({ id, name }) => ({
    name,
    shares: points.map((/** @type {any} */ { percent }) => percent[id]),
    tell: (/** @type {number} */ at) => `${points[at].percent[id]}%, give or take ${margin}`,
  }));
  const rows = turns.map((/** @type {number} */ turn, /** @type {number} */ at) => [
    at ? turn : "Start",
    ...lines.map(({ shares }) => `${shares[at]}%`),
  ]);
  return h(
    "div",
    { class: "battle-report" },
    h(
      "section",
      {},
      h("h4", {}, "Chance of winning after each turn"),
      percentChart("Chance of winning", turns, lines),
      h("details", {}, h("summary", {}, "As figures"), table(["Turn", ...sides.map(({ name }) => name)], rows)),
      notes.map((/** @type {string} */ note) => h("p", { class: "quiet" }, note)),
    ),
    h(
      "section",
      {},
      h("h4", {}, "What moved it most"),
      moments.length
        ? h(
            "ol",
            { class: "moments" },
            moments.map((/** @type {any} */ moment) => turningPoint(page, moment)),
          )
        : h("p", {}, "No one order or roll moved it far."),
    ),
  );
}

/** Makes the report's section, and the function that draws it. @param {Page} page */
export function createChances(page) {
  const node = h("section", { class: "chances" });
  // It takes a while to work out, so it outlasts a reload.
  const kept = stored("sessionStorage", `chances:${page.game.id}`);
  /** @type {{ percent: number | null, trouble: unknown, found: any }} */
  const state = { percent: null, trouble: null, found: kept.get() };

  async function workOut() {
    const { hash } = page.game;
    Object.assign(state, { percent: 0, trouble: null });
    try {
      for (let query = ""; state.found?.hash !== hash; ) {
        draw();
        const { percent, next, chances } = await page.get(`/chances${query}`);
        [state.percent, query] = [percent, `?after=${next}`];
        if (chances) state.found = { hash, chances };
      }
      kept.set(state.found);
    } catch (error) {
      state.trouble = error;
    }
    state.percent = null;
    draw();
  }

  function body() {
    if (state.found?.hash === page.game.hash) return findings(page, state.found.chances);
    if (state.percent !== null)
      return h(
        "label",
        {},
        "Playing the battle out again… ",
        h("progress", { max: 100, value: String(state.percent) }),
      );
    const hint = "Each side's chance of winning, and what moved it. It takes about half a minute.";
    return h("div", { class: "tools" }, button("Work it out", workOut), h("span", { class: "quiet" }, hint));
  }

  function draw() {
    const isDue = Boolean(page.game.result) && page.game.positions === "tracked";
    patch(
      node,
      isDue && [h("h3", {}, "Was it me or the dice?"), state.trouble ? problemNote(state.trouble) : null, body()],
    );
  }

  return { node, draw };
}
