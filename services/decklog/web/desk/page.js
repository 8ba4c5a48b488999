// The organiser's desk. What follows the # chooses the screen: everything, or one tournament.
import { api } from "../shared/api.js";
import { field, form } from "../shared/controls.js";
import { fragment, h, showPage } from "../shared/dom.js";
import { stored } from "../shared/storage.js";
import { catchDrops } from "../tournament/files.js";
import { showHome } from "./home.js";
import { showTournament } from "./tournament.js";

const key = stored("sessionStorage", "organiser");
let screen = new AbortController();

function showSignIn() {
  const input = h("input", { type: "password", required: true, autocomplete: "off" });
  async function signIn() {
    await api("/v1/tournaments?limit=1", { token: input.value.trim() });
    key.set(input.value.trim());
    route();
  }
  showPage(
    "Desk",
    h(
      "section",
      { class: "panel narrow" },
      h("h1", {}, "The organiser’s desk"),
      h(
        "p",
        {},
        "Create games, and run a tournament from entry to standings that anyone can check. Players, umpires and spectators need no key: they open their own links.",
      ),
      form("Open the desk", field("Organiser key", input), signIn),
      h(
        "p",
        { class: "quiet" },
        "The server prints the key when it starts; so does ",
        h("code", {}, "decklog keys show"),
        ". To check a game, use the ",
        h("a", { href: "/replay" }, "Audit page"),
        ".",
      ),
    ),
  );
}

function lock() {
  key.set(null);
  route();
}

function route() {
  screen.abort();
  screen = new AbortController();
  for (const box of document.querySelectorAll("dialog")) box.close();
  const [token, tournament] = [key.get(), fragment().get("tournament")];
  const desk = { token, signal: screen.signal, lock };
  if (!token) showSignIn();
  else if (tournament) showTournament(desk, tournament);
  else showHome(desk);
}

catchDrops("Nothing here takes that file. Open the form that it is for first; an export goes on the Audit page.");
addEventListener("hashchange", route);
route();
