// The verdict on a log, as a card.
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { findingsOf, rowsOf, verdictOf } from "./judgement.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Finding } from "../verifier/log.js" */
/** @import { Evidence, Row } from "./judgement.js" */

const BADGES = { holds: ["good", "Holds"], fails: ["alarm", "Fails"], unchecked: ["", "Not checked"] };
const FIRST_FAULTS = 5;

/** Names in backticks, as messages have them, become code. @param {string} text */
export const withCode = (text) => text.split("`").map((part, at) => (at % 2 ? h("code", {}, part) : part));

/** @param {string} title @param {Child[]} items */
export const folded = (title, items) =>
  items.length > 0 &&
  h(
    "details",
    { "data-key": title },
    h("summary", {}, `${title} (${items.length})`),
    h(
      "ul",
      {},
      items.map((item) => h("li", {}, item)),
    ),
  );

/** @param {Row} row */
function checkRow({ name, state, by, detail }) {
  const [tone, word] = BADGES[state];
  return h(
    "li",
    {},
    h("b", {}, name),
    h("span", { class: `badge ${tone}` }, word),
    h("span", {}, by && `By ${by}. `, h("span", { class: "quiet" }, detail)),
  );
}

/** @param {Finding[]} findings @param {((seq: number) => void) | undefined} seek */
function faults(findings, seek) {
  const items = findings.map(({ seq, turn, check, message }) => {
    const place = `${turn === null ? "Event" : `Turn ${turn}, event`} ${seq}`;
    const link = seek ? button(place, () => seek(seq), { class: "plain" }) : h("b", {}, place);
    return [link, ` (${check}): `, withCode(message)];
  });
  const first = items.slice(0, FIRST_FAULTS).map((item) => h("li", {}, item));
  return items.length > 0 && [h("ul", { class: "faults" }, first), folded("More faults", items.slice(FIRST_FAULTS))];
}

/** The result as the browser itself read it in the log. @param {Evidence["verified"]} verified */
function resultInWords({ created, result }) {
  if (!result) return "the game is not finished";
  const side = created.setup?.sides?.find((/** @type {any} */ each) => each.id === result.winner);
  const player = created.billing?.players?.[result.winner];
  return result.winner ? `won by ${side?.name ?? result.winner}${player ? ` (${player})` : ""}` : "a draw";
}

/** With `brief`, the checks of a log that is not at fault are folded away.
 * @param {Evidence} evidence @param {{ seek?: (seq: number) => void, more?: Child, brief?: boolean }} [extras] */
export function verdictCard(evidence, { seek, more, brief } = {}) {
  const { verified, audit } = evidence;
  const { kind, title, text } = verdictOf(evidence);
  const [origin, atFault] = [verified.created.forked_from, kind === "invalid"];
  // The audit was made without the reader's key, and the verdict itself speaks of the signer.
  const restsOn = (audit?.rests_on ?? []).slice(verified.seal ? 1 : 0);
  const notes = (audit?.notes ?? []).slice(audit?.rests_on.length);
  const dice = (audit?.dice ?? []).map((/** @type {any} */ luck) => `${luck.struck ? "Struck: " : ""}${luck.text}`);
  const result = h(
    "p",
    {},
    kind === "valid" ? "Result: " : "The file claims: ",
    h("b", {}, resultInWords(verified)),
    ".",
  );
  const grounds = restsOn.map((/** @type {string} */ line) => h("li", {}, line));
  const asides = [
    !atFault && grounds.length > 0 && [h("h3", {}, "What this rests on"), h("ul", { class: "key" }, grounds)],
    folded("Disputes and other notes", notes.map(withCode)),
    folded("How the dice fell", dice),
  ];
  const verdict = h(
    "div",
    {},
    h("div", { role: "status" }, h("h2", {}, title), h("p", {}, text)),
    origin && h("p", { class: "notice" }, `This is a trial, forked from game ${origin.game} at event ${origin.seq}.`),
    !atFault && verified.created.game && result,
    faults(findingsOf(evidence), seek),
    verified.gaveUp && h("p", {}, "So much is wrong that the checks stopped short of the end."),
    !brief && asides,
  );
  const checks = [
    h("ul", { class: "checks" }, rowsOf(evidence).map(checkRow)),
    !atFault && verified.seal && h("p", { class: "quiet key" }, "Signer: ", h("code", {}, verified.seal.key)),
    more,
  ];
  const summary = h("summary", {}, "What was checked, and your own receipts");
  return h(
    "section",
    { class: `panel verdict ${kind}`, "aria-label": "Verdict" },
    h("div", { class: "halves" }, verdict, h("div", {}, brief ? [h("details", {}, summary, checks), asides] : checks)),
  );
}
