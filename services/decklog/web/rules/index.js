// Every ruleset, with its scenarios.
import { h } from "../shared/dom.js";

/** @typedef {{ id: string, name: string, summary: string, credit: string, scenarios: { title: string, briefing: string }[] }} Summary */

/** @param {Summary} ruleset */
const card = ({ id, name, summary, credit, scenarios }) =>
  h(
    "section",
    { class: "panel" },
    h("h2", {}, h("a", { href: `/rules/${id}` }, name)),
    h("p", {}, summary),
    h("p", { class: "quiet" }, credit),
    scenarios.map(({ title, briefing }) => h("details", {}, h("summary", {}, title), h("p", {}, briefing))),
  );

/** @param {Summary[]} rulesets */
export const drawIndex = (rulesets) => [
  h("h1", {}, "Rules"),
  h("p", {}, "Each rulebook says which of its rules come from its source, and which Decklog supplied."),
  h("div", { class: "shelf" }, rulesets.map(card)),
];
