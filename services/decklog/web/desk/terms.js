// The fields for a game's terms, which single games and tournaments share.
import { api } from "../shared/api.js";
import { checkbox, field, select, tick } from "../shared/controls.js";
import { h, put } from "../shared/dom.js";
import { LEVELS } from "../shared/levels.js";
import { fileField, mistake } from "../tournament/files.js";

/** @import { Attributes } from "../shared/dom.js" */
/** @import { Side } from "../tournament/types.js" */
/** @typedef {{ id: string, name: string, scenarios: { id: string, title: string, briefing: string, sides: Side[] }[] }} Ruleset */
/** @typedef {{ seconds: number, increment: number, expiry: string }} Clock */

// Neither can be a scenario's id.
const [FROM_A_FILE, NONE] = ["(file)", "(none)"];
const DAY = 86_400;

/** @returns {Promise<Ruleset[]>} */
export const loadRulesets = async () => (await api("/v1/rulesets")).rulesets;

/** @param {number | string | null | undefined} value @param {number} min @param {number} max @param {Attributes} [more] */
export const numberInput = (value, min, max, more = {}) =>
  h("input", { type: "number", step: 1, min, max, value, ...more });

/**
 * @param {string} token @param {() => Ruleset} ruleset
 * @param {{ none: string, first?: boolean, changed?: () => void }} how the words for having none, and whether that comes first
 */
export function scenarioField(token, ruleset, { none, first = false, changed = () => {} }) {
  const [briefing, choice] = [h("p", { class: "quiet briefing" }), h("select", { onchange: () => arrange() })];
  /** @type {Side[] | undefined} */
  let writtenSides;
  const readFile = () => file.read((body) => api(`/v1/rulesets/${ruleset().id}/scenarios`, { token, body }));
  const file = fileField("Scenario file (TOML or JSON)", async () => {
    writtenSides = (await readFile().catch(() => undefined))?.sides;
    changed();
  });
  const shipped = () => ruleset().scenarios.find(({ id }) => id === choice.value);
  function arrange() {
    put(briefing, shipped()?.briefing);
    file.node.hidden = choice.value !== FROM_A_FILE;
    changed();
  }
  return {
    nodes: [field("Scenario", choice), briefing, file.node],
    /** Call it first, and whenever the ruleset changes. */
    fill() {
      const listed = [...ruleset().scenarios.map(({ id, title }) => [id, title]), [FROM_A_FILE, "From a file…"]];
      const options = first ? [[NONE, none], ...listed] : [...listed, [NONE, none]];
      put(
        choice,
        options.map(([value, label]) => h("option", { value }, label)),
      );
      arrange();
    },
    isNone: () => choice.value === NONE,
    sides: () => (choice.value === FROM_A_FILE ? writtenSides : shipped()?.sides),
    /** @returns {Promise<string | object | null>} */
    async read() {
      if (choice.value !== FROM_A_FILE) return shipped()?.id ?? null;
      const written = await readFile();
      if (!written) throw mistake("Choose the scenario’s file.");
      return written.scenario;
    },
  };
}

/** Dice, positions, the clock, and whom the players must trust.
 * @param {{ dice?: string, positions?: string, clock?: Clock | null, blind?: boolean, witnessed?: boolean | null, level?: string }} [before] */
export function playFields(before) {
  const {
    dice = "server",
    positions = "tracked",
    clock,
    blind = !before,
    witnessed = null,
    level = "captain",
  } = before ?? {};
  const [isBlind, isWitnessed, skill] = [checkbox(blind), checkbox(witnessed !== false), select(LEVELS, level)];
  const skillField = field("The built-in player", skill);
  let hasBuiltInSide = false;
  const byDays = clock && clock.increment === clock.seconds && clock.seconds % DAY === 0;
  const kinds = [
    ["", "No clock"],
    ["chess", "A chess clock"],
    ["days", "Days a move"],
  ];
  const kind = select(kinds, clock ? (byDays ? "days" : "chess") : "", { onchange: () => arrange() });
  const diceFrom = select(
    [
      ["server", "Decklog’s"],
      ["entered", "Real dice, typed in"],
    ],
    dice,
  );
  const table = select(
    [
      ["tracked", "On screen"],
      ["declared", "On a real table"],
    ],
    positions,
  );
  const minutes = numberInput(clock && !byDays ? clock.seconds / 60 : 45, 0.01, 527_040, {
    step: "any",
    required: true,
  });
  const increment = numberInput(clock && !byDays ? clock.increment : 0, 0, 366 * DAY);
  const days = numberInput(byDays ? clock.seconds / DAY : 1, 1, 366, { required: true });
  const expiry = select(
    [
      ["forfeit", "The side forfeits"],
      ["suggestion", "The built-in player moves"],
    ],
    clock?.expiry,
    { onchange: () => showLevel() },
  );
  const chess = [field("Minutes a side", minutes), field("Seconds gained an order", increment)];
  const details = h("div", { class: "fields" });
  function showLevel(wanted = hasBuiltInSide) {
    hasBuiltInSide = wanted;
    skillField.hidden = !wanted && !(kind.value && expiry.value === "suggestion");
  }
  function arrange() {
    showLevel();
    put(
      details,
      kind.value === "chess" && chess,
      kind.value === "days" && field("Days", days),
      kind.value && field("When time runs out", expiry),
    );
  }
  arrange();
  function readClock() {
    const seconds = kind.value === "days" ? Number(days.value) * DAY : Math.round(Number(minutes.value) * 60);
    return { seconds, increment: kind.value === "days" ? seconds : Number(increment.value), expiry: expiry.value };
  }
  return {
    nodes: [
      h(
        "div",
        { class: "fields" },
        field("Dice", diceFrom),
        field("Positions", table),
        field("Each game’s clock", kind),
      ),
      details,
      skillField,
      h(
        "div",
        { class: "choices" },
        tick("Blind: the umpire and I see no secret of a game until it has a result", isBlind),
        tick("Have the dice witnessed, if this server has a witness", isWitnessed),
      ),
    ],
    showLevel,
    read: () => ({
      dice: diceFrom.value,
      positions: table.value,
      clock: kind.value ? readClock() : null,
      blind: isBlind.checked,
      witnessed: isWitnessed.checked && (diceFrom.value === "server" ? witnessed || null : null),
      level: skill.value,
    }),
  };
}

/** All of the terms. @param {string} token @param {Ruleset[]} rulesets @param {Parameters<typeof scenarioField>[2]} how */
export function termsFields(token, rulesets, how) {
  const choice = select(
    rulesets.map(({ id, name }) => [id, name]),
    "vas",
    { onchange: () => scenario.fill() },
  );
  const ruleset = () => rulesets[choice.selectedIndex];
  const scenario = scenarioField(token, ruleset, how);
  const [play, houseRules] = [playFields(), fileField("House rules, if any (TOML or JSON)")];
  return {
    what: [field("Ruleset", choice), scenario.nodes],
    how: [play.nodes, houseRules.node],
    ruleset,
    scenario,
    showLevel: play.showLevel,
    async read() {
      const rules = await houseRules.read((body) => api(`/v1/rulesets/${choice.value}/house-rules`, { token, body }));
      return {
        ruleset: choice.value,
        scenario: await scenario.read(),
        house_rules: rules?.house_rules,
        ...play.read(),
      };
    },
  };
}
