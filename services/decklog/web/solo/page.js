// Starts a game against the built-in player, with the organiser key that the link carries.
import { api } from "../shared/api.js";
import { button, field, problemNote, select } from "../shared/controls.js";
import { fragment, h, patch, showPage } from "../shared/dom.js";
import { LEVELS } from "../shared/levels.js";
import { rooted } from "../shared/root.js";
import { stored } from "../shared/storage.js";

/** @typedef {{ id: string, title: string, briefing: string, sides: { id: string, name: string }[] }} Scenario */
/** @typedef {{ id: string, name: string, summary: string, scenarios: Scenario[] }} Ruleset */

const [keptKey, lastGame] = [stored("sessionStorage", "organiser"), stored("localStorage", "solo")];
const node = h("section", { class: "panel narrow solo" });
const state = {
  /** @type {Ruleset[]} */ rulesets: [],
  /** @type {any} */ trouble: null,
  ruleset: "",
  scenario: "",
  /** @type {string} */ level: lastGame.get()?.level ?? "captain",
  key: fragment().get("key") ?? keptKey.get() ?? "",
  askForKey: false,
  busy: false,
};

/** @param {Partial<typeof state>} change */
function set(change) {
  Object.assign(state, change);
  draw();
}

/** @param {Ruleset} ruleset @param {Scenario} scenario @param {string} side */
async function start(ruleset, scenario, side) {
  if (state.busy) return;
  set({ busy: true, trouble: null });
  const rivals = scenario.sides.map(({ id }) => id).filter((id) => id !== side);
  try {
    const body = { ruleset: ruleset.id, scenario: scenario.id, built_in: rivals, level: state.level };
    const { id, tokens } = await api("/v1/games", { token: state.key.trim(), body });
    const link = `/games/${id}#token=${tokens.sides[side]}`;
    lastGame.set({ link, title: scenario.title, level: state.level });
    location.assign(rooted(link));
  } catch (error) {
    set({
      busy: false,
      trouble: error,
      askForKey: state.askForKey || [401, 403].includes(/** @type {any} */ (error).status),
    });
  }
}

function draw() {
  const ruleset = state.rulesets.find(({ id }) => id === state.ruleset) ?? state.rulesets[0];
  const scenario = ruleset.scenarios.find(({ id }) => id === state.scenario) ?? ruleset.scenarios[0];
  const [last, keeps] = [
    lastGame.get(),
    (/** @type {string} */ name) => (/** @type {any} */ event) => set({ [name]: event.currentTarget.value }),
  ];
  patch(
    node,
    h("h1", {}, "Play the built-in player"),
    field(
      "Rules",
      select(
        state.rulesets.map(({ id, name }) => [id, name]),
        ruleset.id,
        { onchange: keeps("ruleset") },
      ),
    ),
    h("p", { class: "quiet" }, ruleset.summary),
    field(
      "Scenario",
      select(
        ruleset.scenarios.map(({ id, title }) => [id, title]),
        scenario.id,
        { onchange: keeps("scenario") },
      ),
    ),
    h("p", { class: "briefing" }, scenario.briefing),
    field("Your opponent", select(LEVELS, state.level, { onchange: keeps("level") })),
    state.askForKey &&
      field(
        "Organiser key, which the server prints as it starts",
        h("input", { type: "password", "data-key": "key", oninput: keeps("key") }),
      ),
    state.trouble && problemNote(state.trouble),
    h(
      "div",
      { class: "sides" },
      scenario.sides.map(({ id, name }, n) =>
        button(`Play ${name}`, () => start(ruleset, scenario, id), { class: `side-${n}`, "aria-disabled": state.busy }),
      ),
    ),
    last && h("p", {}, h("a", { href: last.link }, `Go back to ${last.title}`)),
  );
}

// The key opens every game, so it doesn't stay in the address bar.
if (fragment().has("key")) {
  keptKey.set(state.key);
  history.replaceState(null, "", location.pathname);
}
addEventListener("hashchange", () => location.reload());
addEventListener("pageshow", () => state.busy && set({ busy: false }));
showPage("Play alone", node);
api("/v1/rulesets").then(
  ({ rulesets }) => set({ rulesets, askForKey: !state.key }),
  (error) => patch(node, problemNote(error)),
);
