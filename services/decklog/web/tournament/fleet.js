// Showing a fleet with its points, and sending one.
import { problemNote } from "../shared/controls.js";
import { ask, dialog } from "../shared/dialogs.js";
import { h, put } from "../shared/dom.js";
import { fileField, ifMisread, mistake, noteList } from "./files.js";

/** @import { Client } from "./client.js" */
/** @import { Fleet, Player, Tournament } from "./types.js" */

/** @param {Fleet} fleet @param {number | null} limit */
export function fleetTable({ worths, points }, limit) {
  const over = limit !== null && points > limit;
  const row = (/** @type {Fleet["worths"][0]} */ unit) =>
    h(
      "tr",
      {},
      h("td", {}, unit.name),
      h("td", {}, unit.typed && h("span", { class: "badge warn" }, "typed"), " ", unit.points),
    );
  return h(
    "table",
    { class: "fleet" },
    h("tbody", {}, worths.map(row)),
    h(
      "tfoot",
      {},
      h(
        "tr",
        { class: over ? "over" : null },
        h("th", { scope: "row" }, over ? `${points - limit} over the limit` : "Total"),
        h("td", {}, limit ? `${points} of ${limit} points` : `${points} points`),
      ),
    ),
  );
}

/** @param {Client} client @param {Tournament} tournament @param {Player} player @param {boolean} [fielded] and not one sent since */
export async function showFleet(client, tournament, player, fielded = false) {
  const fleet = await client.get(`/players/${player.id}/fleet?fielded=${fielded}`);
  const { typed, worth } = (fielded ? player.fielded : player.fleet) ?? {};
  dialog(
    `The fleet ${fielded ? "fielded by" : "of"} ${player.label}`,
    fleetTable(fleet, tournament.points_limit),
    !!typed && h("p", { class: "notice" }, `Some points were typed. By the formula, this fleet is worth ${worth}.`),
  );
}

/** @param {Client} client @param {Tournament} tournament @param {Player} player */
export function sendFleet(client, tournament, player) {
  const preview = h("div", { "aria-live": "polite" });
  /** @type {Promise<Fleet | undefined>} */
  let reading = Promise.resolve(undefined);
  const sheet = fileField("Fleet sheet (CSV, xlsx or JSON)", async () => {
    put(preview);
    reading = sheet.read((file) => client.read("/fleets", file));
    await reading.then(
      (fleet) =>
        put(preview, fleet && [noteList(fleet.notes), fleetTable(fleet, tournament.points_limit), ifMisread()]),
      (error) => put(preview, problemNote(error)),
    );
  });
  const template = h("a", { href: `/v1/rulesets/${tournament.ruleset}/fleet-template` }, "a sheet to start from");
  const intro = h("p", {}, "Here is ", template, ". You see the fleet’s points before it is sent.");
  return ask(`A fleet for ${player.label}`, "Send this fleet", [intro, sheet.node, preview], async () => {
    const fleet = await reading.catch(() => undefined);
    if (!fleet) throw mistake("Choose a fleet sheet that can be read first.");
    return client.post(`/players/${player.id}/fleet`, { units: fleet.units });
  });
}
