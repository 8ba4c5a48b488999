// A tournament's players: entering them, their links and fleets, and putting mistakes right.
import { button, checkbox, field, tick } from "../shared/controls.js";
import { ask, dialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { toast } from "../shared/toast.js";
import { listed, plural, signed } from "../shared/words.js";
import { ifMisread, noteList, thoughtAgain } from "../tournament/files.js";
import { sendFleet, showFleet } from "../tournament/fleet.js";
import { linkOf, showCode } from "../tournament/links.js";
import { typedOrFile } from "./pairing.js";
import { printLinks } from "./paper.js";
import { reasonInput } from "./round-actions.js";
import { badge, claimBadge } from "./screen.js";
import { numberInput } from "./terms.js";

/** @import { Client } from "../tournament/client.js" */
/** @import { FleetBrief, Link, Player, Tournament } from "../tournament/types.js" */
/** @typedef {{ name: string, club: string | null, similar: string[] }} Listed */

/** @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {Player | undefined} player @param {string} search */
export const matches = (player, search) =>
  !search || plain(`${player?.label} ${player?.club ?? ""}`).includes(plain(search.trim()));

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
    [noteList(notes), h("div", { class: "choices" }, doubtfulFirst), ifMisread()],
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
    const plainly = !list.isFile() && !notes.length && players.every(({ similar }) => !similar.length);
    const wanted = plainly ? players : await confirmPlayers(players, notes);
    if (!wanted) throw thoughtAgain();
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

/** @param {Client} client @param {Player} player @param {string} [title] */
async function showPlayerLink(client, player, title = `The link of ${player.label}`) {
  async function replace() {
    const freed = player.claimed_at ? " His seat is freed, and the audit names every act in it after that." : "";
    const warning = h("p", {}, `The old link of ${player.label} stops working at once, at the games too.${freed}`);
    if (!(await ask("Replace a lost link", "Replace it", warning, () => client.post(`/players/${player.id}/token`))))
      return;
    box.close();
    await showPlayerLink(client, { ...player, claimed_at: null }, `The new link of ${player.label}`);
  }
  const [link, lost] = [/** @type {Link} */ (await linkOf(client, player.id)), button("Lost link", replace)];
  const box = player.claimed_at
    ? dialog(title, h("p", {}, `${player.label} has claimed the seat, so only he has its link.`), lost)
    : showCode(title, "It serves for the whole event. Show it only to that player.", link, lost);
}

/** @param {Client} client @param {Player} player */
function adjust(client, player) {
  const [points, reason] = [numberInput(null, -10_000, 10_000, { required: true }), reasonInput()];
  const note = h("p", { class: "quiet" }, "For a penalty, a bonus or half a bye. To take one back, give its opposite.");
  const fields = [field("Points to add; below 0 for a penalty", points), field("Reason, for the log", reason), note];
  return ask(`Adjust the points of ${player.label}`, "Adjust", fields, () =>
    client.post(`/players/${player.id}/adjustments`, { points: Number(points.value), reason: reason.value }),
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
  const { fleet, fielded } = player;
  if (!fleet) return !player.withdrawn && badge("No fleet yet", "warn");
  const limit = tournament.points_limit ?? Infinity;
  /** @param {FleetBrief} each @param {boolean} isFielded @param {string} before */
  const told = ({ points, typed, worth }, isFielded, before) => [
    button(`${before}${points} points`, () => showFleet(client, tournament, player, isFielded), { class: "link" }),
    points > limit && badge("Over the limit", "alarm"),
    typed > 0 && badge(`Typed points: worth ${worth} by the formula`, worth > limit ? "alarm" : "warn"),
  ];
  // One that was sent in the middle of a round is fielded only from the next.
  const differs = fielded && JSON.stringify(fielded) !== JSON.stringify(fleet);
  return [
    differs && told(fielded, true, "Fields "),
    told(fleet, false, differs ? "Next: " : ""),
    fleet.round > 0 && badge(`Sent in round ${fleet.round}`),
  ];
}

/** @param {Client} client @param {Tournament} tournament @param {Player} player */
function playerRow(client, tournament, player) {
  const deed = (/** @type {string} */ label, /** @type {() => unknown} */ action) =>
    button(label, action, { "aria-label": `${label}: ${player.label}` });
  const mayCheck =
    tournament.check_in && !tournament.closed && !player.withdrawn && !(player.checked_in && tournament.rounds.length);
  const checkIn = () => client.post(`/players/${player.id}/check-in`, { present: !player.checked_in });
  const leave = () => client.post(`/players/${player.id}/${player.withdrawn ? "return" : "withdrawal"}`);
  return h(
    "li",
    { "data-key": player.id, class: player.withdrawn ? "gone" : null },
    h("div", { class: "about" }, h("b", {}, player.label), player.club && h("small", {}, player.club)),
    h(
      "div",
      { class: "how" },
      player.withdrawn && badge("Withdrew"),
      tournament.check_in &&
        !player.withdrawn &&
        (player.checked_in ? !tournament.rounds.length && badge("Here", "good") : badge("Not checked in", "warn")),
      claimBadge(player),
      player.adjustment !== 0 && badge(`Adjusted ${signed(player.adjustment)}`),
      tournament.own_fleets && fleetState(client, tournament, player),
    ),
    h(
      "div",
      { class: "tools" },
      mayCheck && deed(player.checked_in ? "Not here" : "Check in", checkIn),
      deed("Link", () => showPlayerLink(client, player)),
      tournament.own_fleets && !tournament.closed && deed("Fleet", () => sendFleet(client, tournament, player)),
      deed("Rename", () => rename(client, player)),
      !tournament.closed && tournament.rounds.length > 0 && deed("Points", () => adjust(client, player)),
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
  const tools = [
    players.length > 0 && button("Print links", () => printLinks(client, tournament)),
    !closed && [
      !tournament.check_in &&
        !tournament.rounds.length &&
        players.length > 0 &&
        button("Start check-in", () => client.post("/settings", { check_in: true })),
      tournament.own_fleets &&
        button(tournament.fleets_locked ? "Unlock fleets" : "Lock fleets", () =>
          client.post("/settings", { fleets_locked: !tournament.fleets_locked }),
        ),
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
      h(
        "h2",
        {},
        "Players ",
        open && badge("Entry is open", "good"),
        " ",
        tournament.fleets_locked && badge("Fleets are locked"),
      ),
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
