// Where a player enters himself.
import { button, field, form } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h, showPage } from "../shared/dom.js";
import { listed } from "../shared/words.js";
import { briefingButton } from "./briefing.js";
import { ownLink } from "./seat.js";

/** @import { Client } from "./client.js" */
/** @import { Tournament } from "./types.js" */

/** @param {string[]} similar */
const askIfAnother = (similar) =>
  ask(
    "Have you entered already?",
    "I am somebody else: enter me",
    [
      h("p", {}, h("b", {}, listed(similar)), ` ${similar.length > 1 ? "have" : "has"} entered already.`),
      h("p", {}, "If that is you, close this and ask the organiser for your link."),
    ],
    () => true,
  );

/** The form may be on a tablet that everybody uses, so nothing is remembered until he says that the device is his.
 * @param {Client} client @param {Tournament} tournament @param {{ name: string, token: string }} player */
async function showEntered(client, tournament, { name, token }) {
  const { code } = await ownLink(tournament.id, { token });
  const open = () => location.replace(`#token=${token}`);
  showPage(
    tournament.name,
    h(
      "section",
      { class: "panel narrow" },
      h("p", { class: "kicker" }, tournament.name),
      h("h1", {}, `${name} is entered`),
      h("div", { class: "tools" }, button("This is my device: open my page", open, { class: "primary" })),
      h("p", {}, "On a shared device, scan this with your own phone instead. The organiser can show it again."),
      code,
      h(
        "div",
        { class: "tools" },
        button("Next player", () => showEntry(client, tournament)),
      ),
    ),
  );
}

/** @param {Client} client @param {Tournament} tournament */
export function showEntry(client, tournament) {
  const name = h("input", { required: true, maxlength: 80, autocomplete: "name" });
  const club = h("input", { maxlength: 80, autocomplete: "organization" });
  async function enter() {
    const { similar } = await client.get(`/namesakes?name=${encodeURIComponent(name.value)}`);
    if (similar.length && !(await askIfAnother(similar))) return;
    await showEntered(client, tournament, await client.post("/players", { name: name.value, club: club.value }));
  }
  const limit = tournament.points_limit ? ` of up to ${tournament.points_limit} points` : "";
  showPage(
    tournament.name,
    h(
      "section",
      { class: "panel narrow" },
      h("p", { class: "kicker" }, "Entry is open"),
      h("h1", {}, tournament.name),
      h("p", {}, "You get one page for the whole event, with your table, your opponent and the standings."),
      tournament.own_fleets && h("p", {}, `You send your fleet${limit} from that page.`),
      h("p", {}, briefingButton(client, tournament)),
      form("Enter", [field("Your name", name), field("Your club, if any", club)], enter),
    ),
  );
}
