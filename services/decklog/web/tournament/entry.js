// Where a player enters himself.
import { field, form } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h, showPage } from "../shared/dom.js";
import { listed } from "../shared/words.js";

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

/** @param {Client} client @param {Tournament} tournament
 * @param {string | undefined} earlier the token of a player who has entered from this browser
 * @param {(token: string) => void} entered */
export function showEntry(client, tournament, earlier, entered) {
  const name = h("input", { required: true, maxlength: 80, autocomplete: "name" });
  const club = h("input", { maxlength: 80, autocomplete: "organization" });
  async function enter() {
    const { similar } = await client.get(`/namesakes?name=${encodeURIComponent(name.value)}`);
    if (similar.length && !(await askIfAnother(similar))) return;
    entered((await client.post("/players", { name: name.value, club: club.value })).token);
  }
  const limit = tournament.points_limit ? ` of up to ${tournament.points_limit} points` : "";
  showPage(
    tournament.name,
    h(
      "section",
      { class: "panel narrow" },
      h("p", { class: "kicker" }, "Entry is open"),
      h("h1", {}, tournament.name),
      earlier &&
        h(
          "p",
          { class: "notice" },
          "You have entered from this browser. ",
          h("a", { href: `#token=${earlier}` }, "Go to your page."),
        ),
      h("p", {}, "You get one page for the whole event, with your table, your opponent and the standings."),
      tournament.own_fleets && h("p", {}, `You send your fleet${limit} from that page.`),
      form("Enter", [field("Your name", name), field("Your club, if any", club)], enter),
    ),
  );
}
