// A tournament's players: entering them, their links and fleets, and putting mistakes right.
import { button, checkbox, field, tick } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { toast } from "../shared/toast.js";
import { listed, plural } from "../shared/words.js";
import { noteList } from "../tournament/files.js";
import { sendFleet, showFleet } from "../tournament/fleet.js";
import { linkOf, showCode } from "../tournament/links.js";
import { typedOrFile } from "./pairing.js";
import { badge } from "./screen.js";
import { showSheets } from "./sheets.js";

/** @import { Client } from "../tournament/client.js" */
/** @import { Link, Player, Tournament } from "../tournament/types.js" */
/** @typedef {{ name: string, club: string | null, similar: string[] }} Listed */

/** @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {Player | undefined} player @param {string} search */
export const matches = (player, search) =>
  !search || plain(`${player?.name} ${player?.club ?? ""}`).includes(plain(search.trim()));

/** Shows what was read, and asks about each name that is nearly another's. @param {Listed[]} players @param {string[]} notes */
function confirmPlayers(players, notes) {
  const ticks = players.map(({ similar }) => checkbox(!similar.length));
  const line = (/** @type {Listed} */ { name, club, similar }, /** @type {number} */ n) =>
    tick(
      [
        h("b", {}, name),
        club && h("small", {}, ` ${club}`),
        similar.length > 0 &&
          h("span", { class: "question" }, `Is this another person than ${listed(similar)}? Tick if so.`),
      ],
      ticks[n],
    );
  const lines = players.map(line);
  const doubtfulFirst = [true, false].flatMap((doubt) =>
    lines.filter((_, n) => players[n].similar.length > 0 === doubt),
  );
  return ask(
    "Enter these players?",
    "Enter those ticked",
    [noteList(notes), h("div", { class: "choices" }, doubtfulFirst)],
    () => players.filter((_, n) => ticks[n].checked),
  );
}

/** @param {Client} client */
function addPlayers(client) {
  const list = typedOrFile(
    "Names, one a line, with any club after a comma",
    "Player A, North\nPlayer B",
    "Or a sheet (text, CSV or xlsx)",
  );
  return ask("Add players", "Add", list.node, async () => {
    /** @type {{ players: Listed[], notes: string[] }} */
    const { players, notes } = await list.read((content) => client.read("/player-lists", content));
    const plainly = !notes.length && players.every(({ similar }) => !similar.length);
    const wanted = plainly ? players : await confirmPlayers(players, notes);
    if (!wanted) throw new DOMException("The organiser thought again.", "AbortError");
    if (wanted.length) await client.post("/entries", { players: wanted.map(({ name, club }) => ({ name, club })) });
    toast(`${plural(wanted.length, "player")} entered.`);
  });
}

/** @param {Client} client @param {Tournament} tournament */
async function showEntryCode(client, tournament) {
  if (!tournament.entry_open) await client.post("/entry", { open: true });
  const link = await linkOf(client, "entrant");
  if (link)
    showCode("Entry is open", "Whoever scans this can enter, until you close entry. The projector shows it too.", link);
}

/** @param {Client} client @param {Tournament} tournament @param {Player} player @param {string} [title] */
async function showPlayerLink(client, tournament, player, title = `The link of ${player.name}`) {
  async function replace() {
    const warning = h("p", {}, `The old link of ${player.name} stops working at once, at the games too.`);
    if (!(await ask("Replace a lost link", "Replace it", warning, () => client.post(`/players/${player.id}/token`))))
      return;
    box.close();
    await showPlayerLink(client, tournament, player, `The new link of ${player.name}`);
  }
  const link = /** @type {Link} */ (await linkOf(client, player.id));
  const box = showCode(
    title,
    "It serves for the whole event. Show it only to that player.",
    link,
    !tournament.closed && button("Lost link", replace),
  );
}

/** @param {Client} client @param {Player} player */
function rename(client, player) {
  const name = h("input", { required: true, maxlength: 80, value: player.name });
  const club = h("input", { maxlength: 80, value: player.club });
  return ask("Correct a name", "Save", [field("Name", name), field("Club", club)], () =>
    client.post(`/players/${player.id}/renaming`, { name: name.value, club: club.value }),
  );
}

/** @param {Client} client @param {Tournament} tournament @param {Player} player */
function fleetState(client, tournament, player) {
  const { fleet } = player;
  if (!fleet) return !player.withdrawn && badge("No fleet yet", "warn");
  return [
    button(`${fleet.points} points`, () => showFleet(client, tournament, player), { class: "link" }),
    fleet.points > (tournament.points_limit ?? Infinity) && badge("Over the limit", "alarm"),
    fleet.typed > 0 && badge(`Typed points on ${plural(fleet.typed, "unit")}`, "warn"),
    fleet.round > 0 && badge(`Sent in round ${fleet.round}`),
  ];
}

/** @param {Client} client @param {Tournament} tournament @param {Player} player */
function playerRow(client, tournament, player) {
  const deed = (/** @type {string} */ label, /** @type {() => unknown} */ action) =>
    button(label, action, { "aria-label": `${label}: ${player.name}` });
  const leave = () => client.post(`/players/${player.id}/${player.withdrawn ? "return" : "withdrawal"}`);
  return h(
    "li",
    { "data-key": player.id, class: player.withdrawn ? "gone" : null },
    h("div", { class: "about" }, h("b", {}, player.name), player.club && h("small", {}, player.club)),
    h(
      "div",
      { class: "how" },
      player.withdrawn && badge("Withdrew"),
      tournament.own_fleets && fleetState(client, tournament, player),
    ),
    h(
      "div",
      { class: "tools" },
      deed("Link", () => showPlayerLink(client, tournament, player)),
      tournament.own_fleets && !tournament.closed && deed("Fleet", () => sendFleet(client, tournament, player)),
      deed("Rename", () => rename(client, player)),
      !tournament.closed && deed(player.withdrawn ? "Reinstate" : "Withdraw", leave),
    ),
  );
}

/** @param {Client} client @param {Tournament} tournament @param {string} search */
export function playersPanel(client, tournament, search) {
  const { players, closed, entry_open: open } = tournament;
  const owes = (/** @type {Player} */ player) =>
    Number(tournament.own_fleets && !player.has_fleet && !player.withdrawn);
  const shown = players
    .filter((player) => matches(player, search))
    .sort((a, b) => owes(b) - owes(a) || a.name.localeCompare(b.name));
  async function printLinks() {
    const active = new Set(players.filter((player) => !player.withdrawn).map(({ id }) => id));
    const links = (await client.get("/links")).links.filter((/** @type {Link} */ link) => active.has(link.seat));
    showSheets("The players’ links", [{ heading: tournament.name, links }]);
  }
  const tools = [
    players.length > 0 && button("Print links", printLinks),
    !closed && [
      button(open ? "Entry’s QR code" : "Let players enter themselves", () => showEntryCode(client, tournament)),
      open && button("Close entry", () => client.post("/entry", { open: false })),
      button("Add players", () => addPlayers(client), { class: "primary" }),
    ],
  ];
  return h(
    "section",
    { class: "panel players", "data-key": "players" },
    h(
      "header",
      {},
      h("h2", {}, "Players ", open && badge("Entry is open", "good")),
      h("div", { class: "tools" }, tools),
    ),
    players.length
      ? h(
          "ul",
          { class: "rows" },
          shown.map((player) => playerRow(client, tournament, player)),
        )
      : h(
          "p",
          { class: "empty" },
          "Nobody has entered yet. Type or paste names, read them from a sheet, or show a QR code.",
        ),
  );
}
