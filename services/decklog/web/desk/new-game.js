// Creating one game; or a round of an event that is only a name, from its pairings.
import { api } from "../shared/api.js";
import { checkbox, field, tick } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { fileField, mistake, noteList } from "../tournament/files.js";
import { showLinks } from "./games.js";
import { loadRulesets, numberInput, termsFields } from "./terms.js";

/** @import { Side } from "../tournament/types.js" */

/** @param {number} n @param {boolean} withPlayer */
function sideFields(n, withPlayer) {
  const legend = h("legend", { class: `side-${n}` });
  const name = h("input", { maxlength: 80, placeholder: ["Blue", "Red"][n] });
  const builtIn = checkbox(false, { onchange: () => player.toggleAttribute("disabled", builtIn.checked) });
  const player = h("input", { maxlength: 80 });
  const [nameField, fleet] = [field("The side’s name", name), fileField("A fleet sheet of your own")];
  const who = withPlayer && [field("Player", player), tick("The built-in player takes it", builtIn)];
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

/** @param {string} token @param {() => unknown} created @param {{ tournament: string, round: number }} [round] */
export async function newGame(token, created, round) {
  const seats = [0, 1].map((n) => sideFields(n, !round));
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
  const [number, pairings] = [
    numberInput(round?.round, 1, 1000, { required: true }),
    fileField("Pairings (text, CSV or xlsx)"),
  ];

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
    const listed =
      round && (await pairings.read((file) => api(`/v1/pairings?round=${number.value}`, { token, body: file })));
    if (round && !listed) throw mistake("Choose the file of pairings.");
    const byes =
      listed?.byes.map((/** @type {string} */ name) => `${name} has a bye, which scores nothing here.`) ?? [];
    if (
      !(await goOnDespite([...given.flatMap(({ fleet }) => fleet?.notes ?? []), ...(listed?.notes ?? []), ...byes]))
    ) {
      throw new DOMException("The organiser thought again.", "AbortError");
    }
    if (round)
      return api("/v1/rounds", {
        token,
        body: { ...body, ...round, round: Number(number.value), pairings: listed.pairings },
        patience: 120_000,
      });
    body.players = Object.fromEntries(given.flatMap(({ player }, n) => (player ? [[ids[n], player]] : [])));
    return api("/v1/games", { token, body: { ...body, built_in: ids.filter((_, n) => given[n].builtIn) } });
  }

  const fields = [
    round && [field("Round", number), pairings.node],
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
  const made = await ask(round ? `A round of ${round.tournament}` : "New game", "Create", fields, create);
  if (!made) return;
  await created();
  if (!round) await showLinks(token, made);
}
