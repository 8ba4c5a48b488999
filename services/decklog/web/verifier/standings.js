// A tournament's standings and bracket, worked out from its log as docs/tournaments.md says.

/** @import { Bracket, BracketRound, Placing, Standings } from "../tournament/types.js" */
/** @import { Outcome, Table, Tournament } from "./tournament.js" */
/** The results of the games that are not closed, by id, as their own logs have them. @typedef {Map<string, any>} Results */
/** @typedef {Placing & { byes: number, met: Row[] }} Row */

/** @param {Table} table @param {any} result a game's own @param {number} revision @returns {Outcome | null} */
export function outcomeFrom({ sides }, result, revision) {
  if (!result) return null;
  const [winner, forfeit] = [result.winner === null ? null : sides.indexOf(result.winner), result.by === "forfeit"];
  const scores = sides.map((side) => result.scores?.[side] ?? 0);
  return { winner, scores, both_lose: forfeit && winner === null, forfeit: forfeit && winner !== null && revision > 1 };
}

/** The result that counts at a table. @param {Tournament} tournament @param {Table} table @param {Results} results */
export const outcomeAt = ({ revision }, table, results) =>
  table.ruling ?? (table.head ? table.head.outcome : outcomeFrom(table, results.get(table.game), revision));

/** A name for each player that no other has. @param {Tournament} tournament */
export function labelsOf({ players }) {
  const plain = (/** @type {string | null} */ text) => (text ?? "").normalize("NFC").toLowerCase();
  const all = [...players.values()].map((player) => ({ ...player, key: plain(player.name) }));
  return new Map(
    all.map(({ id, name, club, key }) => {
      const alike = all.filter((other) => other.key === key);
      const clubTells = club && alike.filter((other) => plain(other.club) === plain(club)).length === 1;
      const mark = clubTells ? club : alike.findIndex((other) => other.id === id) + 1;
      return [id, alike.length > 1 ? `${name} (${mark})` : name];
    }),
  );
}

/** @type {Record<string, (one: Row, other: Row) => number>} */
const AHEAD_ON = {
  points: (one, other) => one.points - other.points,
  opponents_average: (one, other) =>
    one.opponents_points * (other.played || 1) - other.opponents_points * (one.played || 1),
  opponents_points: (one, other) => one.opponents_points - other.opponents_points,
  margin: (one, other) => one.margin - other.margin,
  scored: (one, other) => one.scored - other.scored,
  wins: (one, other) => one.won - other.won,
  head_to_head: (one, other) => one.head_to_head - other.head_to_head,
};

/** @param {Row[]} rows @param {string[]} tieBreaks @param {number} firstRank */
function ranked(rows, tieBreaks, firstRank) {
  /** @param {Row} one @param {Row} other */
  const ahead = (one, other) => ["points", ...tieBreaks].map((name) => AHEAD_ON[name](one, other)).find(Boolean) ?? 0;
  const ordered = [...rows].sort((one, other) => ahead(other, one));
  for (const [n, row] of ordered.entries())
    row.rank = n && !ahead(ordered[n - 1], row) ? ordered[n - 1].rank : firstRank + n;
  return ordered;
}

/** @param {Row[]} two @param {Outcome} outcome @param {any} scoring */
function count(two, { winner, scores, both_lose: bothLose }, scoring) {
  for (const [seat, row] of two.entries()) {
    const lead = scores[seat] - scores[1 - seat];
    const how = winner === seat ? "won" : winner === null && !bothLose ? "drawn" : "lost";
    row[how] += 1;
    row.played += 1;
    row.scored += scores[seat];
    row.points += { won: scoring.win, drawn: scoring.draw, lost: scoring.loss }[how];
    row.margin += bothLose ? 0 : { won: Math.max(0, lead), drawn: lead, lost: Math.min(0, lead) }[how];
    row.met.push(two[1 - seat]);
  }
}

/** @param {Tournament} tournament @param {Results} results @param {any} scoring */
function rowsOf(tournament, results, scoring) {
  const labels = labelsOf(tournament);
  const zero = {
    rank: 0,
    played: 0,
    won: 0,
    drawn: 0,
    lost: 0,
    byes: 0,
    margin: 0,
    scored: 0,
    opponents_points: 0,
    opponents_average: 0,
    head_to_head: 0,
  };
  /** @type {Map<string, Row>} */
  const rows = new Map();
  for (const { id, name, club, withdrawn, adjustment } of tournament.players.values())
    rows.set(id, {
      ...zero,
      player: id,
      name,
      label: labels.get(id) ?? name,
      club,
      withdrawn,
      adjustment,
      points: adjustment,
      seed: null,
      met: [],
    });
  const rowOf = (/** @type {string} */ id) => /** @type {Row} */ (rows.get(id));
  /** @type {Row[][]} */
  const wins = [];
  for (const { method, byes, byesScore, tables } of tournament.rounds) {
    for (const row of byesScore ? byes.map(rowOf) : [])
      Object.assign(row, {
        byes: row.byes + 1,
        points: row.points + scoring.bye,
        margin: row.margin + scoring.bye_margin,
      });
    for (const table of method === "cut" ? [] : tables) {
      const [outcome, two] = [outcomeAt(tournament, table, results), table.players.map(rowOf)];
      if (outcome) count(two, outcome, scoring);
      if (outcome && outcome.winner !== null) wins.push([two[outcome.winner], two[1 - outcome.winner]]);
    }
  }
  for (const [winner, loser] of wins) winner.head_to_head += Number(winner.points === loser.points);
  for (const row of rows.values()) {
    row.opponents_points = row.met.splice(0).reduce((sum, opponent) => sum + opponent.points, 0);
    row.opponents_average = Math.round((1000 * row.opponents_points) / (row.played || 1)) / 1000;
  }
  return rows;
}

/** @param {Tournament} tournament @param {Results} results @returns {Bracket} */
function bracketIn(tournament, results) {
  const { seeds } = tournament;
  /** @type {BracketRound[]} */
  const rounds = tournament.rounds
    .filter(({ method }) => method === "cut")
    .map(({ round, tables, byes }) => ({
      round,
      through: byes,
      tables: tables.map((table) => {
        const [{ players }, outcome] = [table, outcomeAt(tournament, table, results)];
        const higher = seeds.find((seed) => players.includes(seed)) ?? null;
        const winner =
          !outcome || outcome.both_lose ? null : outcome.winner === null ? higher : players[outcome.winner];
        return { players, finished: Boolean(outcome), scores: outcome?.scores ?? [0, 0], goes_on: winner };
      }),
    }));
  const last = rounds[rounds.length - 1];
  if (last?.tables.some(({ finished }) => !finished)) return { seeds, rounds, decided: false };
  const left = seeds.filter(
    (seed) => !last || last.through.includes(seed) || last.tables.some((each) => each.goes_on === seed),
  );
  if (left.length < 2) return { seeds, rounds, decided: true };
  const through = left.splice(0, left.length % 2);
  const next = left
    .slice(0, left.length / 2)
    .map((seed, n) => ({ players: [seed, left[left.length - 1 - n]], finished: false, scores: [0, 0], goes_on: null }));
  return { seeds, rounds: [...rounds, { round: null, tables: next, through }], decided: false };
}

/** The seeds, by how far they got and then by seed. @param {Bracket} bracket */
function placed({ seeds, rounds }) {
  const reached = new Map(seeds.map((seed) => [seed, 0]));
  for (const [n, { tables, through }] of rounds.filter(({ round }) => round).entries()) {
    for (const player of through) reached.set(player, n + 1.5);
    for (const { players, finished, goes_on: winner } of tables)
      for (const player of players) reached.set(player, n + (player === winner ? 1.5 : finished ? 1 : 1.25));
  }
  return [...seeds].sort((one, other) => (reached.get(other) ?? 0) - (reached.get(one) ?? 0));
}

/** @param {Tournament} tournament @param {Results} results @returns {Standings} */
export function standingsOf(tournament, results) {
  const { settings, seeds } = tournament;
  const scoring = { win: 2, draw: 1, loss: 0, bye: 2, bye_margin: 0, ...settings.scoring };
  const tieBreaks = settings.tie_breaks ?? ["opponents_points", "margin", "scored"];
  const [rows, bracket] = [rowsOf(tournament, results, scoring), seeds.length ? bracketIn(tournament, results) : null];
  const top = (bracket ? placed(bracket) : []).map((id, n) =>
    Object.assign(/** @type {Row} */ (rows.get(id)), { rank: n + 1, seed: seeds.indexOf(id) + 1 }),
  );
  const rest = ranked(
    [...rows.values()].filter(({ seed }) => !seed),
    tieBreaks,
    top.length + 1,
  );
  const unfinished = tournament.rounds
    .flatMap(({ tables }) => tables)
    .filter((table) => !outcomeAt(tournament, table, results)).length;
  return { standings: [...top, ...rest], tie_breaks: tieBreaks, scoring, bracket, unfinished };
}
