// The deck log in words, a request at a time, with struck play ruled through.
import { button, checkbox, tick } from "../shared/controls.js";
import { h, patch } from "../shared/dom.js";
import { signed } from "../shared/words.js";
import { sideClass } from "./standing.js";

/** @import { Step } from "./steps.js" */
/** @import { Game, Reason, Rulebook } from "./types.js" */

const [FIRST_SHOWN, MORE_SHOWN] = [150, 200];

/** A rule's name, and a link to it where there is a Rules page to go to.
 * @param {Rulebook} rulebook @param {Reason} reason @param {(rule: string) => string} [ruleHref] */
export function ruleLink(rulebook, { rule, text, value }, ruleHref) {
  const known = rulebook.rules.find(({ id }) => id === rule);
  const words = value === null || value === undefined ? text || known?.title || rule : `${text} ${signed(value)}`;
  const origin = known && h("span", { class: `origin ${known.origin}` }, known.origin);
  const about = { class: "rule", title: known?.text };
  return ruleHref
    ? h("a", { ...about, href: ruleHref(rule), target: "_blank" }, words, origin)
    : h("span", about, words, origin);
}

/** @param {{ rulebook: Rulebook, ruleHref?: (rule: string) => string, seek: (seq: number) => void, showStruck: (shown: boolean) => void }} options */
export function createStory({ rulebook, ruleHref, seek, showStruck }) {
  const list = h("ol", { class: "story", tabindex: 0, "aria-label": "Narrative" });
  const toggle = (/** @type {string} */ look) => (/** @type {any} */ event) =>
    list.classList.toggle(look, event.currentTarget.checked);
  const struckTick = tick(
    "Struck play",
    checkbox(true, { onchange: (event) => showStruck(event.currentTarget.checked) }),
  );
  const options = h(
    "div",
    { class: "story-options" },
    tick("Rules", checkbox(false, { onchange: toggle("with-rules") })),
    tick("Every roll", checkbox(false, { onchange: toggle("every-roll") })),
    struckTick,
  );
  /** @type {Map<string, HTMLElement>} */
  const drawn = new Map();
  /** @type {{ game: Game, steps: Step[], current: number, present: boolean } | null} */
  let shown = null;
  // A reader who has scrolled up is left where he is.
  let [first, last, following, scrolled] = [0, 0, true, 0];

  /** @param {Game} game @param {Step} step */
  function drawStep(game, step) {
    const key = `${step.seq} ${step.struckBy}`;
    const [{ outcome }] = step.entries;
    const lines = () =>
      step.entries.map(({ text, type, kind, struck, explain }, n) =>
        h(
          "p",
          { "data-type": type, "data-kind": kind },
          h(struck ? "del" : "span", {}, n ? text : button(text, () => seek(step.seq), { class: "plain" })),
          explain.length > 0 &&
            h(
              "span",
              { class: "rules" },
              explain.map((reason) => ruleLink(rulebook, reason, ruleHref)),
            ),
        ),
      );
    const node =
      drawn.get(key) ??
      h(
        "li",
        { class: `step ${sideClass(game, step.entries[0].actor)}`, "data-key": key, "data-seq": step.seq },
        outcome && h("p", { class: "outcome" }, h(step.struckBy ? "del" : "b", {}, outcome)),
        lines(),
      );
    drawn.set(key, node);
    return node;
  }

  /** @param {string} label @param {() => void} widen */
  function moreButton(label, widen) {
    const showMore = () => {
      const kept = /** @type {HTMLElement} */ (list.querySelector(".step"));
      const top = kept.offsetTop;
      widen();
      draw();
      list.scrollTop += kept.offsetTop - top;
    };
    return h("li", { class: "more", "data-key": label }, button(label, showMore));
  }

  function draw() {
    if (!shown) return;
    const { game, steps, current } = shown;
    const saidAt = (/** @type {number} */ seq) =>
      steps.find((step) => step.seq >= seq)?.entries.find((entry) => entry.seq === seq)?.text;
    const items = steps.slice(first, last).map((step, n) => {
      const before = n ? steps[first + n - 1] : null;
      const turn = step.turn ? `Turn ${step.turn}` : "Set-up";
      const begins =
        !before ||
        (step.turn !== before.turn && step.entries[0].type === "OrderGiven") ||
        (before.entries.some(({ type }) => type === "Undone") && step.entries[0].type === "OrderGiven");
      return [
        begins && h("li", { class: "turn", "data-key": `turn ${step.seq}` }, turn),
        step.struckBy && step.struckBy !== before?.struckBy
          ? h("li", { class: "strike", "data-key": `strike ${step.seq}` }, `Struck. ${saidAt(step.struckBy) ?? ""}`)
          : null,
        drawStep(game, step),
      ];
    });
    const earlier = () => {
      first = Math.max(0, first - MORE_SHOWN);
    };
    const later = () => {
      last = Math.min(steps.length, last + MORE_SHOWN);
    };
    patch(list, first > 0 && moreButton("Earlier", earlier), items, last < steps.length && moreButton("Later", later));
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    list.querySelector(`[data-seq="${steps[current]?.seq}"]`)?.setAttribute("aria-current", "step");
  }

  // Not scrollIntoView, which would move the whole page too.
  function scrollToCurrent() {
    const current = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]"));
    if (shown?.present) list.scrollTop = list.scrollHeight;
    else if (current) list.scrollTop = current.offsetTop - Math.max(8, (list.clientHeight - current.clientHeight) / 2);
    [following, scrolled] = [true, list.scrollTop];
  }
  list.addEventListener("scroll", () => {
    if (!list.clientHeight) return;
    following =
      list.scrollHeight - list.scrollTop - list.clientHeight < 40 || (following && list.scrollTop >= scrolled);
    scrolled = list.scrollTop;
  });
  new ResizeObserver(() => (following || !shown?.present) && scrollToCurrent()).observe(list);

  return {
    node: h("div", { class: "log" }, options, list),
    /** @param {Game} game @param {Step[]} steps @param {number} current @param {boolean} present @param {boolean} anyStruck */
    show(game, steps, current, present, anyStruck) {
      const was = shown;
      if (was?.steps === steps && was.current === current && was.present === present) return;
      const sought =
        !was || was.present !== present || (!present && was.steps[was.current]?.seq !== steps[current]?.seq);
      shown = { game, steps, current, present };
      struckTick.hidden = !anyStruck;
      if (was && last >= was.steps.length) last = steps.length;
      if ((sought || (present && following)) && (current < first || current >= last || last - first > 4 * MORE_SHOWN)) {
        [first, last] = [Math.max(0, current - FIRST_SHOWN), Math.min(steps.length, current + FIRST_SHOWN)];
      }
      first = Math.min(first, Math.max(0, steps.length - FIRST_SHOWN));
      draw();
      if (sought || (present && following)) scrollToCurrent();
    },
  };
}
