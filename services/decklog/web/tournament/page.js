// A tournament's page. The token decides what it is: a player's own, the entry form, or the board for everybody.
import { button } from "../shared/controls.js";
import { fragment, h, showPage } from "../shared/dom.js";
import { pathParts, rooted } from "../shared/root.js";
import { forgetSeat, fragmentFor, passIn, rememberedSeats, rememberSeat } from "../shared/seats.js";
import { stored } from "../shared/storage.js";
import { createWriter } from "../shared/writer.js";
import { showBoard } from "./board.js";
import { rulesPath } from "./briefing.js";
import { clientFor } from "./client.js";
import { showEntry } from "./entry.js";
import { catchDrops } from "./files.js";
import { showPlayer } from "./player.js";

const id = decodeURIComponent(pathParts()[1]);
const TITLES = new Map([
  ["entry_closed", "Entry has closed"],
  ["seat_claimed", "This seat has been claimed"],
]);
let screen = new AbortController();

/** @param {string} title @param {string} words @param {boolean} [again] */
function showNotice(title, words, again = true) {
  screen.abort();
  const retry = again && button("Try again", route);
  showPage(title, h("section", { class: "panel narrow" }, h("h1", {}, title), h("p", {}, words), retry));
}

/** Returns the seat that this browser made by claiming with that link, finishing the claim if its answer was lost.
 * @param {string} token */
async function claimedHere(token) {
  const held = { seat: token.split(".")[1], token };
  const writer = createWriter("tournaments", id, held);
  if (writer.isClaiming()) await writer.claim().catch(() => {});
  return rememberedSeats(id).find((each) => each.seat === held.seat && each.token !== token);
}

async function route() {
  screen.abort();
  screen = new AbortController();
  const [{ signal }, asked] = [screen, fragment()];
  if (asked.has("signed-out")) return showNotice("You are signed out", "Open your link to come back.", false);
  const everybody = asked.has("board") || asked.has("projector");
  // The desk opens the board in a tab that shares its key.
  const key = everybody && stored("sessionStorage", "organiser").get();
  const given = passIn() ?? (key ? { token: key, secret: null } : null);
  const pass = given ?? rememberedSeats(id)[0] ?? { token: null };
  const refused = async (/** @type {any} */ error, token = pass.token) => {
    const own = token && error.code === "seat_claimed" && (await claimedHere(token));
    if (token && error.status === 401) forgetSeat(id, token);
    if (signal.aborted) return;
    if (own) location.replace(`#${fragmentFor(own)}`);
    else if (!given && token && error.status === 401 && error.code !== "seat_claimed") route();
    else {
      const closed = "This tournament is not public. Open the link that the organiser gave you.";
      showNotice(
        TITLES.get(error.code) ?? "This page can’t be opened",
        token || error.status !== 401 ? error.message : closed,
      );
    }
  };
  const client = clientFor(id, pass);
  const tournament = await client.get("?latest=true").catch(refused);
  if (!tournament || signal.aborted) return;
  document.getElementById("rules-link")?.setAttribute("href", rooted(rulesPath(client, tournament)));
  const held = tournament.player && rememberSeat(id, tournament.player, pass.token, pass.secret);
  if (tournament.seat === "entrant") showEntry(client, tournament);
  else if (held && !everybody) showPlayer(tournament, held, signal, refused);
  else showBoard(tournament, held || pass, asked.has("projector"), signal, refused);
}

catchDrops("To send a fleet sheet, press “Send your fleet” first.");
addEventListener("hashchange", route);
route();
