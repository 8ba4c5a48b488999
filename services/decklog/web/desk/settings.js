// Creating a tournament, and changing its settings.
import { api } from "../shared/api.js";
import { checkbox, field, select, tick } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { loadRulesets, numberInput, playFields, scenarioField, termsFields } from "./terms.js";

/** @import { Client } from "../tournament/client.js" */
/** @import { Tournament } from "../tournament/types.js" */

/** @param {Partial<Tournament>} before */
function settingsFields({ name = "", system = "swiss", scoring = { win: 2, draw: 1, loss: 0, bye: 2 }, ...before }) {
  const title = h("input", { required: true, maxlength: 80, value: name });
  const pairing = select(
    [
      ["swiss", "Swiss"],
      ["all-play-all", "All-play-all"],
    ],
    system,
  );
  const points = Object.entries(scoring).map(([key, value]) => ({
    key,
    input: numberInput(value, 0, 100, { required: true }),
  }));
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
      h(
        "div",
        { class: "fields scoring" },
        field("Pairing", pairing),
        points.map(({ key, input }) => field(`A ${key}`, input)),
      ),
      tick("Public: anyone may see the pairings and standings", open),
    ],
    arrange,
    read: () => ({
      name: title.value,
      system: pairing.value,
      public: open.checked,
      own_fleets: own.checked,
      points_limit: own.checked && limit.value ? Number(limit.value) : null,
      scoring: Object.fromEntries(points.map(({ key, input }) => [key, Number(input.value)])),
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
  const [settings, play] = [settingsFields(tournament), playFields(tournament.terms)];
  const scenario = await anotherScenario(client, tournament);
  const reason = h("input", { maxlength: 2000 });
  const begun = tournament.rounds.length > 0 && [
    h(
      "p",
      { class: "quiet" },
      "Games that exist keep their terms. Scoring applies to every round, and the audit notes the change.",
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
