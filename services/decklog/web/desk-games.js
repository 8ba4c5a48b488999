// The tables in play, the standings, the printed sheets and the tournament's audit.
import { allPages, api, request, sleep } from "./api.js";
import { showLinks } from "./desk-create.js";
import { button, dialog, field, h, options, plural, put, report, save, stored, table } from "./dom.js";
import { askForNewToken } from "./umpiring.js";
import { standing } from "./viewer.js";

function since(time) {
  const minutes = Math.max(0, Math.floor((Date.now() - Date.parse(time)) / 60000));
  return minutes < 1 ? "just now" : minutes < 120 ? `for ${minutes} min` : `for ${Math.floor(minutes / 60)} h`;
}

function sheet({ game, links }) {
  const place = [game.tournament, game.round && `round ${game.round}`, game.table && `table ${game.table}`].filter(Boolean).join(", ");
  return h("section", { class: "sheet" }, h("h2", {}, place), h("p", {}, `${game.title}. Cut out each link and give it only to its seat.`),
    h("div", {}, links.map(({ seat, label, url, qr }) =>
      h("figure", {}, h("b", {}, label, game.players[seat] && `: ${game.players[seat]}`), h("span", {}, place),
        h("img", { src: qr, alt: `QR code for ${label}` }), h("figcaption", {}, url)))));
}

export function createGames(token) {
  const remembered = stored("sessionStorage", "tournament");
  let tournament = remembered.get() ?? "", round = "", known = new Set(), drawn;
  const tournaments = h("select", { name: "shown", onchange: () => show(tournaments.value).catch(report) });
  const rounds = h("select", { onchange: () => show(tournament, rounds.value).catch(report) });
  const [list, ranking, actions, outcome] = [h("div"), h("section", { class: "panel" }), h("div", { class: "tools" }), h("div", { role: "status" })];
  const query = (withRound = true) => new URLSearchParams({ ...(tournament && { tournament }), ...(withRound && round && { round }) });
  const tokensOf = (game) => api(`/v1/games/${game.id}/tokens`, { token });

  function row(game) {
    const umpire = async () => open(`/games/${game.id}#token=${(await tokensOf(game)).umpire}`, "_blank", "noopener");
    return [
      [game.round, game.table].filter(Boolean).join(" / "),
      [h("b", {}, game.sides.map((side) => game.players[side.id] ?? side.name).join(" v ")), h("div", { class: "quiet" }, game.title)],
      game.turn,
      [h("span", { class: `status ${game.status}` }, standing(game)), game.waiting_since && h("span", { class: "quiet" }, ` ${since(game.waiting_since)}`),
        game.open_disputes.map((dispute) => h("div", {}, `Turn ${dispute.turn}: `, h("q", {}, dispute.reason)))],
      h("div", { class: "tools" },
        button("Umpire", umpire), button("Links", async () => showLinks(game, await tokensOf(game))),
        button("Lost link", () => askForNewToken(game, (path, body) => api(`/v1/games/${game.id}${path}`, { token, body })))),
    ];
  }

  async function printSheets() {
    const { sheets } = await api(`/v1/sheets?${query()}`, { token, patience: 300000 });
    const local = /^https?:\/\/(localhost|127\.|\[::1)/.test(sheets[0].links[0].url);
    dialog("Table sheets",
      local && h("p", { class: "problem" }, "These links work only on this machine. For players' phones, open the desk by this machine's address on the hall's network."),
      button("Print", () => print(), { class: "primary" }), sheets.map(sheet)).classList.add("wide");
  }

  async function auditAll() {
    put(outcome, h("p", {}, "Auditing…"));
    const { blob, headers } = await request(`/v1/archive?${query()}`, { token, patience: 700000 }).finally(() => put(outcome));
    const [games, valid] = [+headers.get("Decklog-Games"), +headers.get("Decklog-Valid")];
    put(outcome, h("p", { class: `verdict ${games === valid ? "valid" : "invalid"}` }, `${valid} of ${plural(games, "game")} valid. The exports and audit.txt are in the download.`));
    save(headers.get("Content-Disposition").match(/"(.*)"/)[1], blob);
  }

  function drawStandings({ standings, tie_breaks: tieBreaks, unfinished, under_appeal: appealed }) {
    const download = async () => save("standings.csv", (await request(`/v1/standings.csv?${query(false)}`, { token })).blob);
    put(ranking, h("header", {}, h("h2", {}, "Standings"), button("CSV", download)),
      table(["Rank", "Player", "Won", "Drawn", "Lost", "Points", "Opponents", "Margin", "Scored"],
        standings.map((s) => [s.rank, s.player, s.won, s.drawn, s.lost, s.points, s.opponents_points, s.margin, s.scored])),
      h("p", { class: "quiet" }, `${plural(unfinished, "game")} unfinished, ${appealed} under appeal. Ranked by ${tieBreaks.join("; then ")}.`));
  }

  async function refresh() {
    const asked = String(query());
    const games = await allPages(`/v1/games?${query(false)}`, "games", token);
    const standings = tournament && games.length > 0 && (await api(`/v1/standings?${query(false)}`, { token }));
    const state = JSON.stringify([asked, games, games.map((game) => game.waiting_since && since(game.waiting_since))]);
    // Redrawing for nothing would take the keyboard's place away.
    if (asked !== String(query()) || drawn === (drawn = state)) return;
    known = new Set([...known, tournament, ...games.map((game) => game.tournament)].filter(Boolean));
    put(tournaments, options([["", "All games"], ...[...known].map((name) => [name, name])], tournament));
    put(rounds, options([["", "All rounds"], ...[...new Set(games.map((game) => game.round))].filter(Boolean).map((n) => [String(n), `Round ${n}`])], round));
    const urgency = (game) => ["paused", "playing", "finished"].indexOf(game.status);
    const shown = games.filter((game) => !round || game.round === +round).sort((a, b) => urgency(a) - urgency(b));
    put(list, shown.length ? table(["Round / table", "Game", "Turn", "Status", ""], shown.map(row)) : h("p", { class: "quiet" }, "No games yet."));
    put(actions, standings && [button("Sheets with QR codes", printSheets), button("Audit all and download", auditAll)]);
    ranking.hidden = !standings;
    if (standings) drawStandings(standings);
  }

  function show(nextTournament, nextRound = "") {
    remembered.set((tournament = nextTournament));
    round = nextRound;
    put(outcome);
    return refresh();
  }

  async function keepFresh(signal) {
    if (tournament) known = new Set((await allPages("/v1/games", "games", token)).map((game) => game.tournament));
    while (!signal.aborted) {
      if (!document.hidden) await refresh();
      await sleep(4000);
    }
  }

  ranking.hidden = true;
  const games = h("section", { class: "panel games" }, h("h2", {}, "Games"),
    h("div", { class: "fields" }, field("Tournament", tournaments), field("Round", rounds)), actions, outcome, list);
  return { node: h("div", { class: "stack" }, games, ranking), show, keepFresh };
}
