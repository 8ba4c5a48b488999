// The game page: it finds the seat that the link opens, and puts the viewer, the orders and the panels together.
import { seatName } from "../plot/standing.js";
import { callFor } from "../seat/alerts.js";
import { shareOut } from "../seat/commanders.js";
import { seatsFor } from "../seat/scorer.js";
import { isSharingOut, takeSeat } from "../seat/taking.js";
import { problemNote } from "../shared/controls.js";
import { fragment, h, patch, showPage } from "../shared/dom.js";
import { pathParts, rooted } from "../shared/root.js";
import { forgetSeat, fragmentFor, passIn } from "../shared/seats.js";
import { report } from "../shared/toast.js";
import { PANELS } from "./panels.js";
import { Session } from "./session.js";

const [, id] = pathParts();
const askedMoment = () => Number.parseInt(fragment().get("at") ?? "", 10) || null;
let linked = passIn();
/** @type {Session | null} */
let session = null;

/** @param {any} error @returns {[string, ...(Node | false)[]]} */
function whyShut(error) {
  const p = (/** @type {string} */ text) => h("p", {}, text);
  if (fragment().has("signed-out")) return ["You are signed out", p("Open your own link to take your seat again.")];
  if (error.code === "seat_claimed") {
    const when = new Date(error.claimed_at).toLocaleString([], { dateStyle: "long", timeStyle: "short" });
    return [
      "This seat has been claimed",
      p(`It was claimed on ${when}, so this link no longer opens it.`),
      p(
        "If that was you, open your own link: it is in the address bar of the device that you used, and under More, “My link”.",
      ),
      p("If it was not you, or your link is lost, ask the organiser to replace it. The log records that."),
    ];
  }
  const freed =
    "You had claimed this seat, so it has been freed, and others can now act in your name. Unless you asked for that, call the organiser: the log and its audit show it.";
  return [
    "This link doesn't open the game",
    problemNote(error),
    p(
      error.hadKey && error.status === 401
        ? freed
        : "Use the whole link that the organiser gave you, with the part after the #.",
    ),
  ];
}

/** @param {any} error */
function cannotOpen(error) {
  const [title, ...told] = whyShut(error);
  session = null;
  document.body.classList.remove("at-table");
  showPage("No seat", h("section", { class: "panel narrow" }, h("h1", {}, title), told));
}

/** @param {Session} page */
function mountPanels(page) {
  const { viewer, ordering } = page;
  const more = h("div", { class: "more-sheet" });
  const panels = PANELS.flatMap((mount) => mount(page) ?? []);
  for (const { tab, section, banner, foot, dock } of panels) {
    if (tab) viewer.addTab(tab.title, tab.node, tab.opened);
    if (section) more.append(section);
    if (banner) viewer.banner.append(banner);
    if (foot) viewer.foot.append(foot);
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
  const { game, rulebook, held, early } = await takeSeat(id, linked);
  const seats = await seatsFor(game, held);
  /** @param {number | null} at */
  function address(at) {
    const parts = linked ? fragmentFor(held) : new URLSearchParams();
    if (at) parts.set("at", String(at));
    if (!page.changingSeat) history.replaceState(null, "", `#${parts}`);
  }
  const connection = h("div", { class: "connection", role: "status" });
  let addressing = 0;

  const page = new Session(game, rulebook, seats, {
    changed() {
      const { game, viewer, connected, isAwaited: due } = page;
      document.title = [callFor(page), `${game.title} (${seatName(game)})`, "Decklog"].filter(Boolean).join(" · ");
      patch(connection, !connected && "Reconnecting…");
      viewer.node.classList.toggle("due", due);
      for (const panel of panels) Promise.resolve().then(panel.update).catch(report);
    },
    heardTalk() {
      for (const panel of panels) panel.heardTalk?.();
    },
    moved(at) {
      // Safari refuses more than a hundred changes of address in ten seconds, which a slider can make.
      clearTimeout(addressing);
      addressing = setTimeout(() => address(at), 150);
    },
    unseated(error, lost) {
      // Another tab may have claimed the seat, and left its new token here.
      if (lost !== held.token || error.code === "seat_claimed") return location.reload();
      forgetSeat(id, lost);
      cannotOpen(Object.assign(error, { hadKey: Boolean(held.secret) }));
    },
  });
  session = page;
  if (linked && linked.token !== held.token) address(askedMoment());
  const panels = mountPanels(page);
  page.viewer.banner.append(connection);
  document.querySelector("#rules-link")?.setAttribute("href", rooted(`/rules/${game.ruleset}?game=${id}`));
  document.body.classList.add("at-table");
  showPage(game.title, page.viewer.node);
  await page.start(askedMoment(), await early);
  if (isSharingOut && game.seat === game.side) shareOut(page);
}

// Another link to this game, opened in this tab, changes only what follows the #.
addEventListener("hashchange", () => {
  const pass = passIn();
  if (!session || (pass && (pass.token !== session.held.token || (pass.secret && pass.secret !== session.held.secret))))
    location.reload();
  else session.seek(askedMoment());
  linked = pass ?? linked;
});
openGame().catch(cannotOpen);
