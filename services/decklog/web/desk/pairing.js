// Pairing the next round: by Decklog, or from the organiser's own list.
import { field, select } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { listed } from "../shared/words.js";
import { fileField, mistake, noteList, thoughtAgain } from "../tournament/files.js";
import { nameIn, rollOf } from "../tournament/tables.js";
import { dayInput, secondsUntil, usualMinutes } from "./round-actions.js";
import { anotherScenario, SYSTEMS } from "./settings.js";
import { numberInput } from "./terms.js";

/** @import { Client } from "../tournament/client.js" */
/** @import { Tournament } from "../tournament/types.js" */

/** Text or a file, whichever is given. @param {string} label @param {string} example @param {string} fileLabel */
export function typedOrFile(label, example, fileLabel) {
  const text = h("textarea", { rows: 6, placeholder: example, spellcheck: "false" });
  const file = fileField(fileLabel, (chosen) => text.toggleAttribute("disabled", Boolean(chosen)));
  return {
    node: h("div", {}, field(label, text), file.node),
    isFile: () => Boolean(file.input.files?.length),
    /** @param {(content: Blob) => Promise<any>} send */
    async read(send) {
      if (file.input.files?.length) return file.read(send);
      text.disabled = false;
      if (!text.value.trim()) throw mistake("Type or paste something, or choose a file.");
      return send(new Blob([text.value]));
    },
  };
}

/** Shows what was read, before anything is stored.
 * @param {Tournament} tournament @param {{ pairings: string[][], byes: string[], notes: string[] }} read */
function confirmPairings(tournament, { pairings, byes, notes }) {
  const roll = rollOf(tournament);
  const names = (/** @type {string[]} */ players) => players.map((player) => nameIn(roll, player));
  const shown = [
    noteList(notes),
    h(
      "ol",
      {},
      pairings.map((pair) => h("li", {}, names(pair).join(" v "))),
    ),
    byes.length > 0 && h("p", {}, `Bye: ${listed(names(byes))}`),
  ];
  return ask("Are these the pairings?", "Pair them so", shown, () => true);
}

/** @param {Client} client @param {Tournament} tournament @param {string} title */
export async function pairRound(client, tournament, title) {
  const own = typedOrFile(
    "Pairings, a line each. The first player has the first side",
    "Player A vs Player B\nPlayer C vs Player D",
    "Or a file (text, CSV or xlsx)",
  );
  const ways = [...Object.entries(SYSTEMS), ["given", "My own pairings"]];
  const way = select(ways, tournament.system, {
    onchange: () => arrange(),
  });
  const scenario = await anotherScenario(client, tournament);
  const minutes = numberInput(usualMinutes(client).get(), 1, 527_040, { placeholder: "No clock" });
  const deadline = dayInput();
  const inTheCut = tournament.seeds.length > 0;
  const isLeague = () => way.value === "league" && !inTheCut;
  const [clockField, deadlineField] = [
    field("Round clock, in minutes", minutes),
    field("Last day to play, if any", deadline),
  ];
  function arrange() {
    own.node.hidden = way.value !== "given";
    [clockField.hidden, deadlineField.hidden] = [isLeague(), !isLeague()];
  }
  arrange();

  async function pair() {
    const chosen = await scenario.read();
    const query = typeof chosen === "string" ? `?scenario=${chosen}` : "";
    const read = way.value === "given" ? await own.read((content) => client.read(`/pairings${query}`, content)) : null;
    if (read && !(await confirmPairings(tournament, read))) throw thoughtAgain();
    return client.post("/rounds", {
      scenario: chosen,
      ...(read ? { pairings: read.pairings } : { system: way.value }),
    });
  }

  const open = tournament.rounds.find((round) => !round.closed);
  const fields = [
    h("div", { class: "fields" }, !inTheCut && field("Pairing", way), clockField, deadlineField),
    own.node,
    scenario.nodes,
    open && h("p", { class: "quiet" }, `This closes round ${open.round}. Its results can still be corrected.`),
  ];
  const paired = await ask(title, "Pair", fields, pair);
  if (paired && !isLeague()) usualMinutes(client).set(Number(minutes.value) || null);
  const seconds = isLeague() ? secondsUntil(deadline) : 60 * Number(minutes.value);
  if (paired && seconds) await client.post(`/rounds/${paired.round}/timer`, { seconds });
  return paired;
}
