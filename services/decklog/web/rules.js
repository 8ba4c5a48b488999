// A ruleset's rulebook.
import { api } from "./api.js";
import { h, showPage, table } from "./dom.js";
import { originBadge } from "./story.js";

const told = (value) =>
  Array.isArray(value) ? value.map(told).join(", ") || "none"
  : value && typeof value === "object" ? `(${Object.entries(value).map(([key, item]) => `${key} ${told(item)}`).join("; ")})`
  : String(value);

function numbers(tables, key) {
  const value = key.split(".").reduce((part, name) => part[name], tables);
  if (!value?.rows) return h("p", { class: "quiet" }, h("code", {}, key), ` ${told(value)}`);
  return table([value.dice, "Result", "Effects"], value.rows.map(({ roll, name, ...effects }) => [roll, name, told(effects).slice(1, -1)]));
}

export function goToFragment() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  target?.classList.add("sought");
  if (target?.tagName === "DETAILS") target.open = true;
  target?.scrollIntoView();
}

export async function openRules(id) {
  const [book, { rulesets }] = await Promise.all([api(`/v1/rulesets/${id}`), api("/v1/rulesets")]);
  const section = (rule) => rule?.id.split(".")[1].replaceAll("-", " ");
  showPage(book.name, h("article", { class: "panel manual" },
    h("nav", { class: "tools", "aria-label": "Rulesets" },
      rulesets.map((each) => h("a", { href: `/rules/${each.id}`, "aria-current": each.id === id && "page" }, each.name))),
    h("h1", {}, book.name), h("p", {}, book.summary), h("p", { class: "quiet" }, book.credit),
    h("p", {}, originBadge("source"), " stated in the source. ", originBadge("base"), " the published game's mechanic. ", originBadge("decklog"), " supplied by us."),
    book.rules.map((rule, n) => [
      section(rule) !== section(book.rules[n - 1]) && h("h2", {}, section(rule)),
      h("section", { id: rule.id },
        h("h3", {}, rule.title, " ", originBadge(rule.origin), " ", h("code", {}, rule.id)), h("p", {}, rule.text),
        rule.reading && h("p", { class: "reading" }, h("b", {}, "Our reading: "), rule.reading),
        rule.tables.map((key) => numbers(book.tables, key))),
    ])));
  goToFragment();
}
