// Fills in offers as the game page would. It reads them as JSON, and writes the orders that come of them.
import { readFileSync } from "node:fs";
import { entriesOf, targetsOf, unitsOf } from "../../../services/decklog/web/game/choices.js";
import {
  aimAt,
  blank,
  canGive,
  entryKey,
  fillingFor,
  orderOf,
  sightsOf,
} from "../../../services/decklog/web/game/filling.js";

const someValue = (field) =>
  ({ whole: String(field.least / field.scale), one_of: field.options?.[0].value })[field.kind];
const valuesFor = (fields) => Object.fromEntries(fields.map((field) => [field.name, someValue(field)]));

/** Tap the first target, and give the least of whatever is asked for. */
function filledIn(choice) {
  const [filling, [unit = null]] = [blank(), unitsOf(choice)];
  filling.values = valuesFor(choice.fields.filter(({ kind }) => kind === "whole" || kind === "one_of"));
  const [target] = targetsOf(choice, unit);
  if (target) aimAt(choice, filling, unit, target.value);
  for (const { list, entry } of entriesOf(choice).slice(0, 1)) {
    filling.entries[entryKey(list, entry)] = valuesFor(entry.fields.filter(({ kind }) => kind !== "several"));
  }
  for (const { key, fields } of sightsOf(choice, filling)) filling.measurements[key] = valuesFor([...fields.values()]);
  return orderOf(choice, filling);
}

function suggestionOf({ choices, suggested }) {
  const choice = choices.find((each) => canGive(each, suggested));
  return choice ? orderOf(choice, fillingFor(choice, suggested)).order : null;
}

const offers = JSON.parse(readFileSync(0, "utf8"));
const answer = (offer) => ({ filled: offer.choices.map(filledIn), suggested: offer.tracked && suggestionOf(offer) });
console.log(JSON.stringify(offers.map(answer)));
