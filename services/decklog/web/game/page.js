// The game page: it finds the seat that the link opens, and puts the viewer, the orders and the panels together.
import { sideName } from "../plot/standing.js";
import { api } from "../shared/api.js";
import { problemNote } from "../shared/controls.js";
import { fragment, h, patch, showPage } from "../shared/dom.js";
import { pathParts, rooted } from "../shared/root.js";
import { forgetSeat, rememberedSeats, rememberSeat } from "../shared/seats.js";
import { report } from "../shared/toast.js";
import { callFor } from "./alerts.js";
import { PANELS } from "./panels.js";
import { tokensFor } from "./scorer.js";
import { Session } from "./session.js";

/** @import { Game, Rulebook } from "../plot/types.js" */

const [, id] = pathParts();
const askedMoment = () => Number.parseInt(fragment().get("at") ?? "", 10) || null;
let linkToken = fragment().get("token");
/** @type {Session | null} */
let session = null;

/** @param {any} error */
function cannotOpen(error) {
  session = null;
  document.body.classList.remove("at-table");
  showPage(
    "No seat",
    h(
      "section",
      { class: "panel narrow" },
      h("h1", {}, "This link doesn't open the game"),
      problemNote(error),
      h("p", {}, "Use the whole link that the organiser gave you, with the part after the #."),
    ),
  );
}

/** The link's own token, or else the best that this browser remembers. @returns {Promise<{ game: Game, rulebook: Rulebook, token: string }>} */
async function takeSeat() {
  let refusal = new Error("The link has no token.");
  for (const token of linkToken ? [linkToken] : rememberedSeats(id).map((seat) => seat.token)) {
    try {
      const [game, rulebook] = await Promise.all(
        ["", "/rules"].map((path) => api(`/v1/games/${id}${path}`, { token })),
      );
      return { game, rulebook, token };
    } catch (error) {
      if (/** @type {any} */ (error).status === 401) forgetSeat(id, token);
      refusal = /** @type {Error} */ (error);
    }
  }
  throw refusal;
}

/** @param {Session} page */
function mountPanels(page) {
  const { viewer, ordering } = page;
  const more = h("div", { class: "more-sheet" });
  const panels = PANELS.flatMap((mount) => mount(page) ?? []);
  for (const { tab, section, banner, dock } of panels) {
    if (tab) viewer.addTab(tab.title, tab.node, tab.opened);
    if (section) more.append(section);
    if (banner) viewer.banner.append(banner);
    if (dock) viewer.dock.append(dock);
  }
  viewer.addTab("More", more, undefined, true);
  if (ordering) {
    viewer.dock.append(ordering.node);
    viewer.banner.append(ordering.banner);
  }
  viewer.node.classList.toggle("playing", Boolean(ordering));
  return panels;
}

async function openGame() {
  const { game, rulebook, token } = await takeSeat();
  // An organiser's key opens every game of his, so it is not left lying in a browser for the sake of one.
  if (game.seat !== "organiser") rememberSeat(id, game.seat, token);
  const tokens = await tokensFor(game, token);
  const connection = h("div", { class: "connection", role: "status" });
  let addressing = 0;

  const page = new Session(game, rulebook, tokens, {
    changed() {
      const { game, viewer, connected, isAwaited: due } = page;
      document.title = [callFor(page), `${game.title} (${sideName(game, game.seat)})`, "Decklog"]
        .filter(Boolean)
        .join(" · ");
      patch(connection, !connected && "Reconnecting…");
      viewer.node.classList.toggle("due", due);
      for (const panel of panels) Promise.resolve().then(panel.update).catch(report);
    },
    moved(at) {
      const parts = new URLSearchParams({ ...(linkToken && { token: linkToken }), ...(at && { at: String(at) }) });
      // Safari refuses more than a hundred changes of address in ten seconds, which a slider can make.
      clearTimeout(addressing);
      addressing = setTimeout(() => history.replaceState(null, "", `#${parts}`), 150);
    },
    unseated(error, lost) {
      forgetSeat(id, lost);
      if (lost === token) cannotOpen(error);
      else location.reload();
    },
  });
  session = page;
  const panels = mountPanels(page);
  page.viewer.banner.append(connection);
  document.querySelector("#rules-link")?.setAttribute("href", rooted(`/rules/${game.ruleset}?game=${id}`));
  document.body.classList.add("at-table");
  showPage(game.title, page.viewer.node);
  await page.start(askedMoment());
}

// Another link to this game, opened in this tab, changes only what follows the #.
addEventListener("hashchange", () => {
  const token = fragment().get("token");
  if (!session || (token && token !== linkToken)) location.reload();
  else session.seek(askedMoment());
  linkToken = token ?? linkToken;
});
openGame().catch(cannotOpen);
