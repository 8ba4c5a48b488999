// Creating one game.
import { api } from "../shared/api.js";
import { checkbox, field, tick } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { fileField, mistake, noteList } from "../tournament/files.js";
import { showLinks } from "./games.js";
import { loadRulesets, termsFields } from "./terms.js";

/** @import { Side } from "../tournament/types.js" */

/** @param {number} n */
function sideFields(n) {
  const legend = h("legend", { class: `side-${n}` });
  const name = h("input", { maxlength: 80, placeholder: ["Blue", "Red"][n] });
  const builtIn = checkbox(false, { onchange: () => player.toggleAttribute("disabled", builtIn.checked) });
  const player = h("input", { maxlength: 80 });
  const [nameField, fleet] = [field("The side’s name", name), fileField("A fleet sheet of your own")];
  const who = [field("Player", player), tick("The built-in player takes it", builtIn)];
  return {
    node: h("fieldset", {}, legend, nameField, who, fleet.node),
    /** @param {Side | undefined} side @param {boolean} open whether there is no scenario */
    arrange(side, open) {
      legend.textContent = side?.name ?? ["First side", "Second side"][n];
      nameField.hidden = !open;
    },
    /** @param {(file: File) => Promise<any>} readFleet */
    read: async (readFleet) => ({
      name: name.value.trim() || name.placeholder,
      player: builtIn.checked ? "" : player.value.trim(),
      builtIn: builtIn.checked,
      fleet: await fleet.read(readFleet),
    }),
  };
}

/** @param {string[]} notes */
const goOnDespite = async (notes) => !notes.length || ask("Before you go on", "Go on", noteList(notes), () => true);

/** @param {string} token @param {() => unknown} created */
export async function newGame(token, created) {
  const seats = [0, 1].map(sideFields);
  const template = h("a", {}, "A fleet sheet to start from");
  function arrange() {
    for (const [n, seat] of seats.entries()) seat.arrange(terms.scenario.sides()?.[n], terms.scenario.isNone());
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
    if (!(await goOnDespite(given.flatMap(({ fleet }) => fleet?.notes ?? [])))) {
      throw new DOMException("The organiser thought again.", "AbortError");
    }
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
