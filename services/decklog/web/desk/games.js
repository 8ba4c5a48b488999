// Games that have links of their own, as they are in no tournament with a log.
import { api } from "../shared/api.js";
import { button } from "../shared/controls.js";
import { ask, dialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { listed } from "../shared/words.js";
import { openTab } from "../tournament/client.js";
import { since } from "../tournament/clock.js";
import { showCode, warnIfLocal } from "../tournament/links.js";
import { badge, claimBadge } from "./screen.js";

/** @import { Link, Side } from "../tournament/types.js" */
/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} title
 * @property {string | null} tournament
 * @property {number | null} round
 * @property {string | null} table
 * @property {Record<string, string>} players
 * @property {Side[]} sides
 * @property {"playing" | "paused" | "finished"} status
 * @property {number} turn
 * @property {string[]} waiting_for
 * @property {string | null} idle_since
 * @property {{ winner: string | null, scores: Record<string, number> } | null} result
 * @property {{ side: string, turn: number, reason: string }[]} open_disputes
 */

/** @param {string} token @param {string} game */
export const openAsUmpire = (token, game) =>
  openTab(async () => `/games/${game}#token=${(await api(`/v1/games/${game}/tokens`, { token })).umpire}`);

/** @param {Pick<Game, "tournament" | "round" | "table">} game */
const placeOf = ({ tournament, round, table }) =>
  [tournament, round && `round ${round}`, table && `table ${table}`].filter(Boolean).join(", ");

/** @param {string} token @param {Pick<Game, "id" | "players">} game */
export async function showLinks(token, { id, players }) {
  /** @returns {Promise<Link[]>} */
  const load = async () => (await api(`/v1/games/${id}/links`, { token })).links;
  const whose = (/** @type {Link} */ link) =>
    players[link.seat] ? `${players[link.seat]} (${link.label})` : link.label;
  /** @param {Link} link */
  async function replace(link) {
    const warning = h("p", {}, `The old link for ${whose(link)} stops working at once, and the game’s log records it.`);
    const body = { seat: link.seat, reason: "The link was lost." };
    if (
      !(await ask("Replace a lost link", "Replace it", warning, () => api(`/v1/games/${id}/tokens`, { token, body })))
    )
      return;
    box.close();
    const made = (await load()).find(({ seat }) => seat === link.seat);
    if (made) showCode(`The new link for ${whose(link)}`, "Give it only to that seat.", made);
  }
  /** @type {[Link[], { seats: { seat: string, side: string, built_in: boolean, claimed_at: string | null, public_key: string | null }[] }]} */
  const [links, { seats }] = await Promise.all([load(), api(`/v1/games/${id}`, { token })]);
  const seatOf = (/** @type {Link} */ link) => seats.find(({ seat }) => seat === link.seat);
  const claimedRow = (/** @type {Link} */ link) =>
    h(
      "li",
      {},
      h("b", {}, whose(link)),
      h("span", {}, claimBadge(seatOf(link)), " Only its player has the link now, and can share its ships out."),
      h(
        "div",
        { class: "tools" },
        button("Lost link", () => replace(link)),
      ),
    );
  const row = (/** @type {Link} */ link) =>
    h(
      "li",
      {},
      h("a", { href: link.url, target: "_blank", rel: "noopener" }, whose(link)),
      h("input", {
        readonly: true,
        value: link.url,
        "aria-label": `Link for ${whose(link)}`,
        onfocus: (event) => event.target.select(),
      }),
      h(
        "div",
        { class: "tools" },
        seatOf(link) &&
          !seatOf(link)?.built_in &&
          h(
            "a",
            { class: "button", href: `${link.url}&commanders`, target: "_blank", rel: "noopener" },
            "Share ships out",
          ),
        button("QR code", () => showCode(whose(link), "Give it only to that seat.", link)),
        button("Lost link", () => replace(link)),
      ),
    );
  const box = dialog(
    "Links",
    h("p", {}, "Give each link only to its seat."),
    h(
      "ul",
      { class: "links" },
      links.map((link) => (seatOf(link)?.claimed_at ? claimedRow(link) : row(link))),
    ),
    warnIfLocal(links[0]),
  );
  box.classList.add("wide");
}

/** @param {Game} game */
function standing(game) {
  const name = (/** @type {string} */ side) =>
    game.players[side] ?? game.sides.find(({ id }) => id === side)?.name ?? side;
  const [dispute] = game.open_disputes;
  if (dispute)
    return [badge("Dispute", "alarm"), ` ${name(dispute.side)}, on turn ${dispute.turn}: `, h("q", {}, dispute.reason)];
  if (game.result) return [badge("Finished"), game.result.winner ? ` ${name(game.result.winner)} won` : " A draw"];
  const waiting = ` Waiting for ${listed(game.waiting_for.map(name))} ${since(game.idle_since ?? "") || ""}`;
  return [badge(game.turn ? `Turn ${game.turn}` : "Not begun", game.turn ? "good" : ""), waiting];
}

/** Disputes come first, and finished games last. @param {string} token @param {Game[]} games @param {number} [most] */
export function gameList(token, games, most = Infinity) {
  const urgency = (/** @type {Game} */ game) => ["paused", "playing", "finished"].indexOf(game.status);
  const seats = (/** @type {Game} */ game) =>
    game.sides.map((side) => (game.players[side.id] ? `${game.players[side.id]} (${side.name})` : side.name));
  const row = (/** @type {Game} */ game) =>
    h(
      "li",
      { "data-key": game.id, class: game.status === "paused" ? "urgent" : null },
      h(
        "div",
        { class: "about" },
        h("b", {}, seats(game).join(" v ")),
        h("small", {}, [game.title, placeOf(game)].filter(Boolean).join(" · ")),
      ),
      h("div", { class: "how" }, standing(game)),
      h(
        "div",
        { class: "tools" },
        button("Umpire", () => openAsUmpire(token, game.id), { class: game.status === "paused" ? "primary" : null }),
        button("Links", () => showLinks(token, game)),
      ),
    );
  if (!games.length) return h("p", { class: "empty" }, "No games yet.");
  return h(
    "ul",
    { class: "rows" },
    [...games]
      .sort((a, b) => urgency(a) - urgency(b))
      .slice(0, most)
      .map(row),
  );
}
