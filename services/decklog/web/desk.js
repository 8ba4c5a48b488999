// The organiser's desk.
import { api } from "./api.js";
import { createForm } from "./desk-create.js";
import { createGames } from "./desk-games.js";
import { button, field, form, h, showPage, stored } from "./dom.js";

const key = stored("sessionStorage", "organiser");

function signIn() {
  const input = h("input", { type: "password", required: true, autocomplete: "off", name: "key" });
  showPage("Desk", h("section", { class: "panel narrow" },
    h("h1", {}, "The organiser's desk"),
    h("p", {}, "Create games and rounds, follow every table, and audit a whole tournament. Players, umpires and spectators need no key: they open their own links."),
    form("Open the desk", field("Organiser key", input), async () => {
      await api("/v1/games?limit=1", { token: input.value.trim() });
      key.set(input.value.trim());
      await openDesk();
    }),
    h("p", { class: "quiet" }, "The server prints the key when it starts; so does ", h("code", {}, "decklog keys show"), ". To check a game, drop its export on this page.")));
}

export async function openDesk() {
  const token = key.get();
  if (!token || !(await api("/v1/games?limit=1", { token }).catch(() => null))) return signIn();
  const { rulesets } = await api("/v1/rulesets");
  const games = createGames(token);
  const leave = button("Lock the desk", () => {
    key.set("");
    signIn();
  });
  const signal = showPage("Desk", h("div", { class: "desk" },
    h("header", { class: "title" }, h("h1", {}, "The organiser's desk"), leave),
    createForm(token, rulesets, games.show), games.node));
  await games.keepFresh(signal);
}
