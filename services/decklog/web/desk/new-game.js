// Creating one game.
import { api } from "../shared/api.js";
import { checkbox, field, tick } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { listed } from "../shared/words.js";
import { fileField, ifMisread, mistake, noteList, thoughtAgain } from "../tournament/files.js";
import { showLinks } from "./games.js";
import { loadRulesets, termsFields } from "./terms.js";

/** @import { Side } from "../tournament/types.js" */

/** @param {number} n @param {() => void} changed */
function sideFields(n, changed) {
  const legend = h("legend", { class: `side-${n}` });
  const name = h("input", { maxlength: 80, placeholder: ["Blue", "Red"][n] });
  const builtIn = checkbox(false, { onchange: changed });
  const player = h("input", { maxlength: 80 });
  const [nameField, fleet] = [field("The side’s name", name), fileField("A fleet sheet of your own")];
  const who = [field("Player", player), tick("The built-in player takes it", builtIn)];
  return {
    node: h("fieldset", {}, legend, nameField, who, fleet.node),
    /** @param {Side | undefined} side @param {boolean} open whether there is no scenario */
    arrange(side, open) {
      legend.textContent = side?.name ?? ["First side", "Second side"][n];
      nameField.hidden = !open;
      player.disabled = builtIn.checked;
    },
    builtIn,
    /** @param {(file: File) => Promise<any>} readFleet */
    read: async (readFleet) => ({
      name: name.value.trim() || name.placeholder,
      player: builtIn.checked ? "" : player.value.trim(),
      builtIn: builtIn.checked,
      fleet: await fleet.read(readFleet),
    }),
  };
}

/** Shows each sheet's names as they were read, since a game's log keeps them for good. @param {any[]} fleets */
function confirmFleets(fleets) {
  const shown = fleets.map(({ units, notes }) => [
    h("p", {}, listed(units.map((/** @type {{ name: string }} */ unit) => unit.name))),
    noteList(notes),
  ]);
  return ask("Are these the fleets?", "Go on", [shown, ifMisread()], () => true);
}

/** @param {string} token @param {() => unknown} created */
export async function newGame(token, created) {
  const seats = [0, 1].map((n) => sideFields(n, arrange));
  const template = h("a", {}, "A fleet sheet to start from");
  function arrange() {
    for (const [n, seat] of seats.entries()) seat.arrange(terms.scenario.sides()?.[n], terms.scenario.isNone());
    terms.showLevel(seats.some(({ builtIn }) => builtIn.checked));
    template.href = h("a", { href: `/v1/rulesets/${terms.ruleset().id}/fleet-template` }).href;
  }
  const terms = termsFields(token, await loadRulesets(), {
    none: "None: two fleets of your own, on an open table",
    changed: arrange,
  });
  terms.scenario.fill();
  const title = h("input", { maxlength: 200 });

  async function create() {
    /** @type {any} */
    const body = { ...(await terms.read()), title: title.value.trim() };
    const readFleet = (/** @type {File} */ file) => api(`/v1/rulesets/${body.ruleset}/fleets`, { token, body: file });
    const given = await Promise.all(seats.map((seat) => seat.read(readFleet)));
    const ids = terms.scenario.sides()?.map(({ id }) => id) ?? ["first", "second"];
    if (body.scenario) {
      body.fleets = Object.fromEntries(given.flatMap(({ fleet }, n) => (fleet ? [[ids[n], fleet.units]] : [])));
    } else {
      if (given.some(({ fleet }) => !fleet)) throw mistake("Without a scenario, each side needs a fleet sheet.");
      const sides = given.map(({ name, fleet }, n) => ({ id: ids[n], name, units: fleet.units }));
      body.scenario = { title: body.title.slice(0, 80) || `${given[0].name} v ${given[1].name}`.slice(0, 80), sides };
    }
    const fleets = given.flatMap(({ fleet }) => fleet ?? []);
    if (fleets.length && !(await confirmFleets(fleets))) throw thoughtAgain();
    body.players = Object.fromEntries(given.flatMap(({ player }, n) => (player ? [[ids[n], player]] : [])));
    return api("/v1/games", { token, body: { ...body, built_in: ids.filter((_, n) => given[n].builtIn) } });
  }

  const fields = [
    terms.what,
    h(
      "div",
      { class: "sides" },
      seats.map(({ node }) => node),
    ),
    h("p", { class: "quiet" }, template, ". A sheet takes the place of the scenario’s fleet."),
    terms.how,
    field("Title, if any", title),
  ];
  const made = await ask("New game", "Create", fields, create);
  if (!made) return;
  await created();
  await showLinks(token, made);
}
