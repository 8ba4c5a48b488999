// What goes on paper: pairings by name, table cards, result slips, standings and the players' links.
import { button } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { bracketOf } from "../tournament/bracket.js";
import { code, warnIfLocal } from "../tournament/links.js";
import { standingsTable, tieBreaks } from "../tournament/standings.js";
import { fullRoundName, nameIn, playersAt, rollOf } from "../tournament/tables.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Client } from "../tournament/client.js" */
/** @import { Link, Round, Standings, Table, Tournament } from "../tournament/types.js" */

/** While it is open, it is all that the browser prints. @param {string} title @param {Child} advice @param {Child} paper */
function preview(title, advice, paper) {
  const box = dialog(
    title,
    advice,
    button("Print", () => print(), { class: "primary" }),
    h("div", { class: "paper" }, paper),
  );
  box.classList.add("wide", "printed");
  document.body.classList.add("previewing");
  box.addEventListener("close", () => document.body.classList.remove("previewing"));
}

/** @param {Tournament} tournament @param {string} subject */
const heading = ({ name }, subject) => [h("h1", {}, name), h("h2", {}, subject)];

/** @param {Client} client @param {Tournament} tournament */
export async function printLinks(client, tournament) {
  const wanted = new Set(
    tournament.players.filter((player) => !player.withdrawn && !player.claimed_at).map(({ id }) => id),
  );
  /** @type {Link[]} */
  const links = (await client.get("/links")).links.filter((/** @type {Link} */ link) => wanted.has(link.seat));
  const slip = (/** @type {Link} */ link) =>
    h("figure", {}, h("b", {}, link.label), h("span", {}, tournament.name), code(link), h("figcaption", {}, link.url));
  const advice = h(
    "p",
    {},
    "Cut them up, and give each link only to its owner. Those who have claimed their seats have none here.",
  );
  preview(
    "The players’ links",
    [advice, links[0] && warnIfLocal(links[0])],
    h("section", { class: "sheet" }, links.map(slip)),
  );
}

/** Each player has a row, so that he can find his table by his own name. @param {Tournament} tournament @param {Round} round */
function printPairings(tournament, round) {
  const roll = rollOf(tournament);
  const seated = round.tables.flatMap((table) =>
    playersAt(round, table).map((player, n, both) => [
      nameIn(roll, player),
      table.table,
      round.sides[n].name,
      nameIn(roll, both[1 - n]),
    ]),
  );
  const without = round.byes.map((player) => [nameIn(roll, player), "–", "", round.byes_score ? "Bye" : "No opponent"]);
  const rows = [...seated, ...without].sort((one, other) => String(one[0]).localeCompare(String(other[0])));
  const table = h(
    "table",
    { class: "by-name" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        ["Player", "Table", "Side", "Opponent"].map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map((cells) =>
        h(
          "tr",
          {},
          cells.map((cell) => h("td", {}, cell)),
        ),
      ),
    ),
  );
  preview("Pairings by name", null, [heading(tournament, `${fullRoundName(round)}: ${round.title}`), table]);
}

/** @param {Client} client @param {Tournament} tournament @param {Round} round */
async function printCards(client, tournament, round) {
  /** @type {Link[]} */
  const [page, ...games] = (await client.get(`/rounds/${round.round}/links`)).links;
  const roll = rollOf(tournament);
  const scan = (/** @type {Link | undefined} */ link, /** @type {string} */ words) =>
    link && h("figure", {}, code(link), h("figcaption", {}, words));
  const card = (/** @type {Table} */ table) =>
    h(
      "section",
      { class: "card" },
      h(
        "div",
        {},
        h("p", {}, `${tournament.name} · ${fullRoundName(round)} · ${round.title}`),
        h("h1", {}, `Table ${table.table}`),
        playersAt(round, table).map((player, n) =>
          h("p", {}, h("b", {}, nameIn(roll, player)), ` ${round.sides[n].name}`),
        ),
      ),
      scan(page, "Players: back to your page"),
      scan(
        games.find(({ seat }) => seat === table.game),
        "Watch this game",
      ),
    );
  const advice = h("p", {}, "A card lies in the open, so its codes give nobody a seat.");
  preview("Table cards", [advice, warnIfLocal(page)], round.tables.map(card));
}

/** @param {Tournament} tournament @param {Round} round */
function printSlips(tournament, round) {
  const roll = rollOf(tournament);
  const box = () => h("span", { class: "box" });
  const line = (/** @type {string} */ player, /** @type {number} */ n) =>
    h(
      "tr",
      {},
      h("td", {}, h("b", {}, nameIn(roll, player)), ` ${round.sides[n].name}`),
      h("td", {}, box()),
      h("td"),
      h("td"),
    );
  const headings = () =>
    ["Player", "Won", "Victory points", "Signature"].map((name) => h("th", { scope: "col" }, name));
  const slip = (/** @type {Table} */ table) =>
    h(
      "section",
      { class: "slip" },
      h(
        "p",
        {},
        h("b", {}, `Table ${table.table}`),
        ` · ${fullRoundName(round)} · ${tournament.name}`,
        h("span", {}, box(), " A draw"),
      ),
      h("table", {}, h("thead", {}, h("tr", {}, headings())), h("tbody", {}, playersAt(round, table).map(line))),
    );
  preview("Result slips", null, round.tables.filter((table) => round.closed || !table.result).map(slip));
}

/** @param {Tournament} tournament @param {Standings} standings */
function printStandings(tournament, standings) {
  const title = tournament.closed ? "Final standings" : `Standings in round ${tournament.rounds.length}`;
  preview(title, null, [
    heading(tournament, title),
    bracketOf(standings),
    standingsTable(standings),
    tieBreaks(standings),
  ]);
}

/** @param {Client} client @param {Tournament} tournament @param {Standings} standings @param {Round} round the one in view */
export function choosePaper(client, tournament, standings, round) {
  /** @type {[string, () => unknown][]} */
  const papers = [
    ["Pairings by name", () => printPairings(tournament, round)],
    ["Table cards", () => printCards(client, tournament, round)],
    ["Result slips", () => printSlips(tournament, round)],
    [tournament.closed ? "Final standings" : "Standings", () => printStandings(tournament, standings)],
  ];
  const choices = papers.map(([label, show]) =>
    button(label, () => {
      box.close();
      return show();
    }),
  );
  const box = dialog(`Print, for round ${round.round}`, h("div", { class: "tools" }, choices));
}
