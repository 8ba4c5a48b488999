// What can be taken away from the page: a link, the export, the survivors, and the seat's receipts.
import { request } from "../shared/api.js";
import { button } from "../shared/controls.js";
import { showLink } from "../shared/dialogs.js";
import { h, patch, save } from "../shared/dom.js";
import { publicLink } from "../shared/root.js";
import { toast } from "../shared/toast.js";

/** @import { Page, Panel } from "./panels.js" */

/** @param {Page} page */
const seesAll = ({ game }) => ["umpire", "organiser"].includes(game.seat);

/** Only a spectator's token is ever put in a link for others. @param {Page} page */
async function share(page) {
  const token = seesAll(page)
    ? (await page.get("/spectator-token")).token
    : page.game.seat === "spectator"
      ? page.token
      : null;
  const linkTo = (/** @type {object} */ more) =>
    publicLink(`/games/${page.id}#${new URLSearchParams({ ...(token && { token }), ...more })}`);
  const note = token
    ? "Anyone with this link can watch the game."
    : "Your token is left out, so it opens only for someone who has opened his own link to this game. The umpire has one for spectators.";
  const live = h(
    "p",
    { class: "quiet" },
    "It opens at this moment, however far the game has gone on. ",
    h("a", { href: linkTo({}) }, "This link follows the game"),
    " instead.",
  );
  showLink("This moment", note, linkTo({ at: String(page.at ?? page.game.seq) }), live);
}

/** @param {Page} page */
async function saveExport({ id, token }) {
  save(`${id}.jsonl`, (await request(`/v1/games/${id}/export`, { token, patience: 120_000 })).blob);
}

/** @param {Page} page @param {string} side */
async function saveSurvivors({ id, token }, side) {
  save(`${side}-survivors.csv`, (await request(`/v1/games/${id}/survivors.csv?side=${side}`, { token })).blob);
}

/** @param {Page} page */
const drawSurvivors = (page) => [
  h("h2", {}, "Survivors"),
  h(
    "div",
    { class: "tools" },
    page.game.sides.map(({ id, name }) => button(`Sheet for ${name}`, () => saveSurvivors(page, id))),
  ),
  h("p", { class: "quiet" }, "A fleet sheet with their damage, to repair or reinforce and field in the next battle."),
];

/** @param {Page} page @returns {Panel} */
export function mount(page) {
  const section = h("div");
  async function fetchReceipts() {
    for (const { held, keepReceipts } of Object.values(page.writers))
      keepReceipts((await page.call("/receipts", { token: held.token })).receipts);
    toast("Your receipts are here again. They vouch for the log as it is now, so keep any older file of them too.");
    await page.refresh();
  }
  function update() {
    const { id, game } = page;
    const receipts = page.receipts().map(({ request_id: _, ...receipt }) => receipt);
    const mayExport = (seesAll(page) && !game.blind) || !game.secrets || game.result;
    patch(
      section,
      game.result && drawSurvivors(page),
      h("h2", {}, "The record"),
      h(
        "div",
        { class: "tools" },
        button("Link…", () => share(page)),
        mayExport && button("Export", () => saveExport(page)),
        game.seat !== "spectator" &&
          button(`Receipts (${receipts.length})`, () =>
            save(`${id}-receipts.json`, new Blob([JSON.stringify(receipts, null, 1)])),
          ),
        game.seat !== "spectator" && button("Fetch my receipts again", fetchReceipts),
      ),
      h(
        "p",
        { class: "quiet" },
        !mayExport && "This game has secrets, so it can be exported once it is over. ",
        game.seat !== "spectator" && "Keep your receipts: with them an audit exposes a rewritten log.",
      ),
      h(
        "p",
        { class: "elsewhere" },
        game.tournament_id && h("a", { href: `/tournaments/${game.tournament_id}` }, game.tournament),
        h("a", { href: `/rules/${game.ruleset}?game=${id}`, target: "_blank" }, "Rules"),
        h("a", { href: "/replay", target: "_blank" }, "Audit a game"),
      ),
    );
  }
  return { section, update };
}
