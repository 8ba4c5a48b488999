// A rulebook: its contents, and each rule with its origin and its figures.
import { h } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { drawExhibit } from "./exhibits.js";

/** @import { Exhibit } from "./exhibits.js" */
/** @typedef {{ id: string, title: string, origin: "source" | "base" | "decklog", text: string, reading: string | null, exhibits: Exhibit[], changed: boolean }} Rule */
/** @typedef {{ id: string, revision: number, revisions: number[], name: string, summary: string, credit: string, rules: Rule[], changed: string[] }} Book */
/** @typedef {{ id: string, title: string, rules: Rule[] }} Chapter */

const ORIGINS = {
  source: ["source", "good", "is stated in the source"],
  base: ["base game", "", "is the published game's mechanic"],
  decklog: ["ours", "warn", "was supplied by Decklog"],
};

/** @param {Rule["origin"]} origin */
const originBadge = (origin) => h("span", { class: `badge ${ORIGINS[origin][1]}` }, ORIGINS[origin][0]);
const houseBadge = () => h("span", { class: "badge alarm" }, "house rule");

/** By the middle of the rules' ids. A source's numbered items stay with the subject that they stand among.
 * @param {Rule[]} rules */
function chaptersOf(rules) {
  /** @type {Chapter[]} */
  const chapters = [];
  let current = "";
  for (const [n, rule] of rules.entries()) {
    const subjects = rules.map(({ id }) => id.split(".")[1] ?? "");
    const named = (/** @type {string} */ subject) => !/\d/.test(subject);
    current = named(subjects[n] ?? "") ? (subjects[n] ?? "") : current || (subjects.find(named) ?? "");
    const id = `about-${current}`;
    if (!chapters.some((chapter) => chapter.id === id)) {
      chapters.push({ id, title: current.replace(/-/g, " ").replace(/^./, (first) => first.toUpperCase()), rules: [] });
    }
    chapters.find((chapter) => chapter.id === id)?.rules.push(rule);
  }
  return chapters;
}

/** @param {Rule} rule */
const linkTo = ({ id, title }) => h("a", { href: `#${id}` }, title);

/** @param {Chapter[]} chapters */
const drawContents = (chapters) =>
  h(
    "nav",
    { class: "panel contents", "aria-label": "Contents" },
    h("h2", {}, "Contents"),
    chapters.map(({ title, rules }) =>
      h(
        "details",
        {},
        h("summary", {}, title, rules.some(({ changed }) => changed) && [" ", houseBadge()]),
        h(
          "ul",
          {},
          rules.map((rule) => h("li", {}, linkTo(rule))),
        ),
      ),
    ),
  );

/** A rule names a column or a key between backticks. @param {string} text */
const withCode = (text) => text.split("`").map((part, n) => (n % 2 ? h("code", {}, part) : part));

/** @param {Rule} rule @param {Set<string>} shown the grids and charts of the rules before it */
function drawRule(rule, shown) {
  const exhibits = rule.exhibits.map((exhibit) => drawExhibit(exhibit, shown.has(exhibit.keys.join())));
  for (const { keys } of rule.exhibits) shown.add(keys.join());
  return h(
    "section",
    { id: rule.id, class: rule.changed ? "rule changed" : "rule" },
    h("h3", {}, rule.title, " ", originBadge(rule.origin), rule.changed && [" ", houseBadge()]),
    rule.changed && h("p", { class: "notice" }, "Here the marked figures below stand over any in the text."),
    h("p", {}, withCode(rule.text)),
    rule.reading && h("p", { class: "reading" }, h("b", {}, "Our reading: "), withCode(rule.reading)),
    exhibits,
    h("a", { class: "quiet", href: `#${rule.id}` }, h("code", {}, rule.id)),
  );
}

/** @param {string} path of a game's page, or a tournament's */
const kindAt = (path) => (path.startsWith("/games/") ? "game" : "tournament");

/** @param {Book} book @param {string} path */
function aboutTheGame(book, path) {
  const changed = book.rules.filter((rule) => rule.changed);
  return h(
    "div",
    { class: "notice" },
    h(
      "p",
      {},
      "These are the rules of ",
      h("a", { href: path }, `your ${kindAt(path)}`),
      `, which is played under revision ${book.revision}`,
      book.changed.length ? `. Its house rules change ${plural(changed.length, "rule")}:` : ", with no house rules.",
    ),
    changed.length > 0 &&
      h(
        "ul",
        {},
        changed.map((rule) => h("li", {}, linkTo(rule))),
      ),
  );
}

/** @param {Book} book @param {string | null} game the page of the game or tournament that was asked for @param {boolean} own whether these are its rules */
export function drawBook(book, game, own) {
  const chapters = chaptersOf(book.rules);
  const latest = Math.max(...book.revisions);
  const others = book.revisions.filter((revision) => own || revision !== book.revision);
  const shown = new Set();
  return h(
    "div",
    { class: "book" },
    h(
      "header",
      { class: "panel" },
      h("h1", {}, book.name),
      h("p", {}, book.summary),
      game && own && aboutTheGame(book, game),
      game &&
        !own &&
        h(
          "p",
          { class: "problem", role: "alert" },
          `These are the usual rules, and may not be your ${kindAt(game)}'s. To see its own, open it by your link first.`,
        ),
      h("p", { class: "quiet" }, book.credit),
      h(
        "p",
        { class: "quiet" },
        Object.entries(ORIGINS).map(([origin, [, , meaning]]) => [
          originBadge(/** @type {Rule["origin"]} */ (origin)),
          ` ${meaning}. `,
        ]),
      ),
      h(
        "p",
        { class: "tools quiet" },
        h(
          "span",
          {},
          book.revision === latest
            ? `Revision ${latest}.`
            : `Revision ${book.revision}; new games are played under ${latest}.`,
        ),
        others.map((revision) =>
          h("a", { href: `/rules/${book.id}?revision=${revision}` }, `Revision ${revision} as shipped`),
        ),
        h("a", { href: "/rules" }, "All the rulesets"),
      ),
    ),
    drawContents(chapters),
    h(
      "article",
      { class: "panel" },
      chapters.map(({ id, title, rules }) => [h("h2", { id }, title), rules.map((rule) => drawRule(rule, shown))]),
    ),
  );
}
