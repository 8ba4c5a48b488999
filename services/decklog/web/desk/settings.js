// Creating a tournament, and changing its settings.
import { api } from "../shared/api.js";
import { checkbox, field, select, tick } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { TIE_BREAKS } from "../tournament/standings.js";
import { loadRulesets, numberInput, playFields, scenarioField, termsFields } from "./terms.js";

/** @import { Client } from "../tournament/client.js" */
/** @import { Tournament } from "../tournament/types.js" */

/** @type {Record<string, string>} */
export const SYSTEMS = { swiss: "Swiss", "all-play-all": "All-play-all", league: "League" };

/** A menu for each place in the order. @param {string[]} chosen */
function tieBreakFields(chosen) {
  const options = [["", "None"], ...Object.entries(TIE_BREAKS).map(([id, { name }]) => [id, name])];
  const menus = Array.from({ length: Math.max(4, chosen.length) }, (_, n) => select(options, chosen[n] ?? ""));
  return {
    node: h(
      "div",
      { class: "fields tie-order" },
      menus.map((menu, n) => field(`Tie-break ${n + 1}`, menu)),
    ),
    read: () => [...new Set(menus.map(({ value }) => value).filter(Boolean))],
  };
}

/** @param {Partial<Tournament>} before @param {string} [eventRules] */
function settingsFields(
  { name = "", system = "swiss", scoring = { win: 2, draw: 1, loss: 0, bye: 2 }, ...before },
  eventRules = "",
) {
  const title = h("input", { required: true, maxlength: 80, value: name });
  const pairing = select(Object.entries(SYSTEMS), system);
  const points = /** @type {const} */ (["win", "draw", "loss", "bye"]).map((key) => ({
    key,
    input: numberInput(scoring[key], 0, 100, { required: true }),
  }));
  const byeMargin = numberInput(scoring.bye_margin ?? 0, -1e9, 1e9);
  const rounds = numberInput(before.planned_rounds, 1, 100, { placeholder: "Any" });
  const tieBreaks = tieBreakFields(before.tie_breaks ?? ["opponents_average", "margin", "scored"]);
  const checkIn = checkbox(before.check_in ?? false);
  const rules = h("textarea", { rows: 2, maxlength: 20_000 }, eventRules);
  const open = checkbox(before.public ?? false);
  const own = checkbox(before.own_fleets ?? false, { onchange: () => arrange() });
  const limit = numberInput(before.points_limit, 1, 1e9, { placeholder: "No limit" });
  const limitField = field("Points limit", limit);
  /** @param {boolean} [needed] whether there are no other fleets */
  function arrange(needed = own.disabled) {
    own.checked ||= needed;
    own.disabled = needed;
    limitField.hidden = !own.checked;
  }
  arrange();
  return {
    name: field("Name", title),
    fleets: [tick("Players bring their own fleets", own), limitField],
    rest: [
      h("div", { class: "fields" }, field("Pairing", pairing), field("Rounds, before any cut", rounds)),
      h(
        "div",
        { class: "fields scoring" },
        points.map(({ key, input }) => field(`A ${key}`, input)),
        field("A bye’s margin", byeMargin),
      ),
      tieBreaks.node,
      h(
        "div",
        { class: "choices" },
        tick("Public: anyone may see the pairings and standings", open),
        tick("Pair only those who have checked in", checkIn),
      ),
      field("The event’s own rules, for the players to read", rules),
    ],
    arrange,
    read: () => ({
      name: title.value,
      system: pairing.value,
      public: open.checked,
      own_fleets: own.checked,
      points_limit: own.checked && limit.value ? Number(limit.value) : null,
      scoring: {
        ...Object.fromEntries(points.map(({ key, input }) => [key, Number(input.value)])),
        bye_margin: Number(byeMargin.value),
      },
      tie_breaks: tieBreaks.read(),
      planned_rounds: Number(rounds.value) || null,
      check_in: checkIn.checked,
      event_rules: rules.value.trim(),
    }),
  };
}

/** @param {string} token */
export async function newTournament(token) {
  const settings = settingsFields({});
  const changed = () => settings.arrange(terms.scenario.isNone());
  const terms = termsFields(token, await loadRulesets(), {
    none: "None: the players’ fleets, on an open table",
    changed,
  });
  terms.scenario.fill();
  const fields = [settings.name, terms.what, settings.fleets, settings.rest, terms.how];
  const create = async () => api("/v1/tournaments", { token, body: { ...(await terms.read()), ...settings.read() } });
  const made = await ask("New tournament", "Create", fields, create);
  if (made) location.hash = `tournament=${made.id}`;
}

/** A choice of scenario that starts at the tournament's own. @param {Client} client @param {Tournament} tournament */
export async function anotherScenario(client, { ruleset: id, terms }) {
  const rulesets = await loadRulesets();
  const ruleset = rulesets.find((each) => each.id === id) ?? rulesets[0];
  const title = ruleset.scenarios.find((each) => each.id === terms.scenario)?.title ?? terms.scenario?.title;
  const none = `The tournament’s: ${title ?? (terms.scenario ? "its own" : "an open table")}`;
  const scenario = scenarioField(client.token ?? "", () => ruleset, { none, first: true });
  scenario.fill();
  return scenario;
}

/** @param {Client} client @param {Tournament} tournament */
export async function changeSettings(client, tournament) {
  const { event_rules: rules } = await client.get("/briefing");
  const [settings, play] = [settingsFields(tournament, rules), playFields(tournament.terms)];
  const scenario = await anotherScenario(client, tournament);
  const reason = h("input", { maxlength: 2000 });
  const begun = tournament.rounds.length > 0 && [
    h(
      "p",
      { class: "quiet" },
      "Rounds that are paired keep their terms. Scoring and tie-breaks apply to every round, and the audit notes the change.",
    ),
    field("Reason", reason),
  ];
  const fields = [settings.name, scenario.nodes, settings.fleets, settings.rest, play.nodes, begun];
  await ask("Settings", "Save", fields, async () =>
    client.post("/settings", {
      ...settings.read(),
      ...play.read(),
      scenario: (await scenario.read()) ?? undefined,
      reason: reason.value,
    }),
  );
}
