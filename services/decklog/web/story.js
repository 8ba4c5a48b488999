// The narrative, a request at a time, with struck play ruled through.
import { button, checkbox, h, put, tick } from "./dom.js";

const ORIGINS = { source: "stated in the source", base: "from the published game", decklog: "supplied by Decklog" };
const MOST_SHOWN = 400;

export const originBadge = (origin) => h("span", { class: `origin ${origin}`, title: ORIGINS[origin] }, origin);

export function ruleLink(rulebook, id, text) {
  const rule = rulebook.rules.find((candidate) => candidate.id === id);
  const href = `/rules/${rulebook.id}#${encodeURIComponent(id)}`;
  return h("a", { class: "rule", href, target: "_blank", title: rule?.text }, text ?? rule?.title ?? id, rule && originBadge(rule.origin));
}

export const reasonLink = (rulebook, { rule, text, value }) =>
  ruleLink(rulebook, rule, value == null ? text : `${text} ${value < 0 ? "−" : "+"}${Math.abs(value)}`);

/** One step for each request that this seat can see something of. */
export function stepsOf(entries) {
  const steps = [];
  for (const entry of entries) {
    if (steps.at(-1)?.seq !== entry.request_end) steps.push({ seq: entry.request_end, turn: entry.turn, entries: [] });
    const step = steps.at(-1);
    step.entries.push(entry);
    step.struckBy ??= entry.struck_by;
  }
  return steps;
}

export function createStory(rulebook, seek) {
  const list = h("ol", { class: "story", tabindex: 0, "aria-label": "Narrative" });
  const everyRoll = checkbox(false, { onchange: () => list.classList.toggle("every-roll", everyRoll.checked) });
  const node = h("section", { class: "panel log" }, h("header", {}, h("h2", {}, "Deck log"), tick("Every roll", everyRoll)), list);
  let drawn = {};

  function request(step, game) {
    const side = game.sides.findIndex(({ id }) => id === step.entries[0].actor);
    return h("li", { class: `step side-${side}`, "data-seq": step.seq }, step.entries.map((entry, n) =>
      h("p", { "data-type": entry.type },
        h(entry.struck ? "del" : "span", {}, n ? entry.text : button(entry.text, () => seek(step.seq), { class: "plain" })),
        entry.explain.length > 0 && h("span", { class: "rules" }, entry.explain.map((reason) => reasonLink(rulebook, reason))))));
  }

  function show(game, steps, index) {
    const first = Math.max(0, Math.min(steps.length - MOST_SHOWN, (Math.floor(index / 100) - 1) * 100));
    if (drawn.steps !== steps || drawn.first !== first) {
      drawn = { steps, first };
      const said = new Map(steps.flatMap((step) => step.entries.map((entry) => [entry.seq, entry.text])));
      put(list, steps.slice(first, first + MOST_SHOWN).map((step, n) => {
        const before = steps[first + n - 1];
        return [
          step.turn !== before?.turn && step.entries.some((entry) => entry.type !== "Undone" && !entry.type.startsWith("Dispute")) || !n
            ? h("li", { class: "turn" }, step.turn ? `Turn ${step.turn}` : "Set-up")
            : null,
          step.struckBy && step.struckBy !== before?.struckBy && h("li", { class: "strike" }, `Struck. ${said.get(step.struckBy) ?? ""}`),
          request(step, game),
        ];
      }));
    }
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    list.querySelector(`[data-seq="${steps[index].seq}"]`).setAttribute("aria-current", "step");
    scroll();
  }

  // Not scrollIntoView, which would move the whole page too.
  function scroll() {
    const current = list.querySelector("[aria-current]");
    if (current) list.scrollTop = current.offsetTop - Math.max(30, (list.clientHeight - current.clientHeight) / 2);
  }
  new ResizeObserver(scroll).observe(list);
  return { node, show };
}
