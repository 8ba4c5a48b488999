// A tournament's page. The token decides what it is: a player's own, the entry form, or the board for everybody.
import { button } from "../shared/controls.js";
import { fragment, h, showPage } from "../shared/dom.js";
import { pathParts } from "../shared/root.js";
import { forgetSeat, rememberedSeats, rememberSeat } from "../shared/seats.js";
import { stored } from "../shared/storage.js";
import { showBoard } from "./board.js";
import { clientFor } from "./client.js";
import { showEntry } from "./entry.js";
import { catchDrops } from "./files.js";
import { showPlayer } from "./player.js";

const id = decodeURIComponent(pathParts()[1]);
let screen = new AbortController();

/** @param {any} error @param {string | null} token */
function showRefusal(error, token) {
  screen.abort();
  const closed = error.code === "entry_closed";
  const words =
    token || error.status !== 401
      ? error.message
      : "This tournament is not public. Open the link that the organiser gave you.";
  const title = closed ? "Entry has closed" : "This page can’t be opened";
  showPage(
    title,
    h("section", { class: "panel narrow" }, h("h1", {}, title), h("p", {}, words), button("Try again", route)),
  );
}

async function route() {
  screen.abort();
  screen = new AbortController();
  const [{ signal }, asked] = [screen, fragment()];
  const remembered = rememberedSeats(id)[0]?.token;
  const everybody = asked.has("board") || asked.has("projector");
  // The desk opens the board in a tab that shares its key.
  const token = asked.get("token") ?? (everybody && stored("sessionStorage", "organiser").get()) ?? null;
  const used = token || remembered || null;
  const refused = (/** @type {any} */ error) => {
    if (used && error.status === 401) forgetSeat(id, used);
    if (signal.aborted) return;
    if (error.code === "entry_closed" && remembered) location.replace(`#token=${remembered}`);
    else if (!token && used && error.status === 401) route();
    else showRefusal(error, used);
  };
  const client = clientFor(id, used);
  const tournament = await client.get("?latest=true").catch(refused);
  if (!tournament || signal.aborted) return;
  document.getElementById("rules-link")?.setAttribute("href", `../rules/${tournament.ruleset}`);
  if (tournament.seat === "player") rememberSeat(id, "player", used);
  if (tournament.seat === "entrant")
    showEntry(client, tournament, remembered, (own) => location.replace(`#token=${own}`));
  else if (tournament.seat === "player" && !everybody) showPlayer(tournament, used, signal, refused);
  else showBoard(tournament, used, asked.has("projector"), signal, refused);
}

catchDrops("To send a fleet sheet, press “Send your fleet” first.");
addEventListener("hashchange", route);
route();
