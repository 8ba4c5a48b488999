// What a player should read before he chooses a fleet: the event's own rules, its house rules and its scenario.
import { button } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { clockTime, listed, plural } from "../shared/words.js";

/** @import { Client } from "./client.js" */
/** @import { Side, Tournament } from "./types.js" */

/** The organiser's key stays out of the address: the Rules page finds it in the tab. @param {Client} client @param {Tournament} tournament */
export const rulesPath = ({ token }, { id, ruleset, seat }) =>
  `/rules/${ruleset}?tournament=${id}${token && seat !== "organiser" ? `#token=${token}` : ""}`;

/** @param {any} scenario */
function aboutScenario({ title, briefing, sides, width, depth, unit, turn_limit: turns, terrain, objectives }) {
  const units = { inch: "inches", yard: "yards" }[/** @type {"inch"} */ (unit)] ?? unit;
  const meeting = sides.map((/** @type {Side} */ side) => side.name).join(" v ");
  return [
    h("h3", {}, `Scenario: ${title}`),
    h("p", { class: "prose" }, briefing),
    h("p", {}, `${meeting}, on a table of ${width} by ${depth} ${units}, for up to ${plural(turns, "turn")}.`),
    terrain.length > 0 && h("p", {}, `Terrain: ${listed([...new Set(terrain)])}.`),
    objectives.length > 0 && h("p", {}, `Objectives: ${listed(objectives)}.`),
  ];
}

/** @param {Client} client @param {Tournament} tournament */
async function showBriefing(client, tournament) {
  const [briefing, book] = await Promise.all([client.get("/briefing"), client.get("/rules")]);
  const { event_rules: own, scenario, dice, positions, clock, blind } = briefing;
  const changed = book.rules
    .filter((/** @type {any} */ rule) => rule.changed)
    .map((/** @type {any} */ rule) => rule.title);
  const limit = tournament.points_limit ? `, of up to ${tournament.points_limit} points` : "";
  const terms = [
    tournament.own_fleets && `Players bring their own fleets${limit}.`,
    dice === "entered" ? "Real dice are rolled, and typed in." : "Decklog rolls the dice.",
    positions === "declared" && "Ships move on a real table.",
    clock && `Each side’s clock has ${clockTime(1000 * clock.seconds)}.`,
    blind && "The umpire sees no secret until a game has its result.",
  ];
  dialog(
    "Rules and scenario",
    own && [h("h3", {}, "The event’s rules"), h("p", { class: "prose" }, own)],
    h("h3", {}, book.name),
    h(
      "p",
      {},
      book.changed.length
        ? `House rules change: ${listed(changed.length ? changed : book.changed)}.`
        : "There are no house rules.",
    ),
    h("p", {}, h("a", { href: rulesPath(client, tournament) }, "Read the rules as this event plays them"), "."),
    h("p", {}, terms.filter(Boolean).join(" ")),
    scenario ? aboutScenario(scenario) : [h("h3", {}, "Scenario"), h("p", {}, "The fleets meet on an open table.")],
  );
}

/** @param {Client} client @param {Tournament} tournament */
export const briefingButton = (client, tournament) =>
  button("Rules and scenario", () => showBriefing(client, tournament));
