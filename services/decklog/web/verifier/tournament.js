// A tournament's players, rounds and tables, from its own log. It follows docs/tournament-log.md.
import { linesOf, Unreadable } from "./reading.js";

/** `winner` is 0 or 1 for a seat, so that a result stays with its place when the players are corrected.
 * @typedef {{ winner: number | null, scores: number[], both_lose: boolean, forfeit: boolean }} Outcome */
/** @typedef {{ id: string, name: string, club: string | null, withdrawn: boolean, checkedIn: boolean, adjustment: number, claim: { key: string | null } | null }} Player */
/** `seated` are the players that its game has, and `players` those whom it counts for. `claims` are the keys that each seat of its game must hold.
 * @typedef {object} Table
 * @property {number} round
 * @property {number} table
 * @property {string} game
 * @property {string} hash
 * @property {string[]} sides
 * @property {string[]} seated
 * @property {string[]} players
 * @property {(string | null)[][]} claims
 * @property {{ seq: number, hash: string, outcome: Outcome | null } | null} head
 * @property {Outcome | null} ruling */
/** @typedef {{ round: number, method: string, title: string, sides: string[], tables: Table[], byes: string[], byesScore: boolean, closed: boolean }} Round */

const REVISIONS = [1, 2];

/** @param {string[]} players @param {any} outcome @returns {Outcome} */
function bySeat(players, { winner, scores, both_lose: bothLose = false, forfeit = false }) {
  if (winner !== null && !players.includes(winner)) throw new Error("its winner did not play at that table");
  return { winner: winner === null ? null : players.indexOf(winner), scores, both_lose: bothLose, forfeit };
}

/** @param {string[]} players @param {string[]} two */
const exchanged = (players, [one, other]) =>
  players.map((each) => (each === one ? other : each === other ? one : each));

export class Tournament {
  /** In the order of entry. @type {Map<string, Player>} */
  players = new Map();
  /** @type {Round[]} */
  rounds = [];
  /** Every game that it created. @type {Map<string, Table>} */
  games = new Map();
  /** @type {string[]} */
  seeds = [];
  /** @type {Map<number, any>} */
  reports = new Map();
  closed = false;

  /** @param {any} created */
  constructor({ tournament, settings, revision = 1 }) {
    if (!REVISIONS.includes(revision))
      throw new Unreadable(`This tournament has revision ${revision}, which this page does not know.`);
    /** @type {string} */
    this.id = tournament;
    this.settings = settings;
    this.revision = revision;
  }

  /** @param {string} id */
  player(id) {
    const player = this.players.get(id);
    if (!player) throw new Error("it names a player who never entered");
    return player;
  }

  /** @param {Player} player */
  isActive = (player) => !player.withdrawn && (player.checkedIn || !this.settings.check_in);

  /** @param {{ round: number, table: number }} place */
  tableAt = ({ round, table }) => this.rounds[round - 1].tables[table - 1];

  /** @param {Table} table */
  counts = (table) => this.rounds[table.round - 1]?.tables[table.table - 1] === table;

  /** @param {Round} round @param {any[]} seatings */
  seat(round, seatings) {
    for (const { table, game, players, hash } of seatings) {
      const seated = players.map((/** @type {string} */ id) => Object.assign(this.player(id), { checkedIn: true }));
      const claims = seated.map((/** @type {Player} */ { claim }) => (claim ? [claim.key] : []));
      const { round: number, sides } = round;
      round.tables[table - 1] = {
        round: number,
        table,
        game,
        hash,
        sides,
        seated: players,
        players,
        claims,
        head: null,
        ruling: null,
      };
      this.games.set(game, round.tables[table - 1]);
    }
  }

  /** @param {any} event */
  take({ type, seq, actor, data }) {
    for (const { game, seq: at, hash, outcome } of data.closed ?? []) {
      const table = /** @type {Table} */ (this.games.get(game));
      table.head = { seq: at, hash, outcome: outcome && bySeat(table.seated, outcome) };
    }
    const last = this.rounds[this.rounds.length - 1];
    if (last && ["RoundPaired", "CutMade", "TournamentClosed"].includes(type)) last.closed = true;
    if (type === "SettingsChanged") this.settings = data.settings;
    if (type === "TournamentClosed") this.closed = true;
    if (type === "CutMade" || type === "CutAnnulled") this.seeds = data.seeds ?? [];
    this.takeForPlayers(type, actor, data);
    this.takeForRounds(type, data);
    this.takeResults(type, seq, actor, data);
  }

  /** @param {string} type @param {string} actor @param {any} data */
  takeForPlayers(type, actor, data) {
    for (const { id, name, club = null } of type === "PlayersEntered" ? data.players : [])
      this.players.set(id, {
        id,
        name,
        club,
        withdrawn: false,
        checkedIn: this.rounds.length > 0,
        adjustment: 0,
        claim: null,
      });
    if (type === "PlayerRenamed") Object.assign(this.player(data.player), { name: data.name, club: data.club ?? null });
    if (type === "PlayerWithdrew" || type === "PlayerReturned")
      this.player(data.player).withdrawn = type === "PlayerWithdrew";
    if (type === "PlayerCheckedIn") this.player(data.player).checkedIn = data.present ?? true;
    if (type === "PointsAdjusted") this.player(data.player).adjustment += data.points;
    if (type === "PlayerTokenReplaced") this.player(data.player).claim = null;
    if (type === "SecretChanged") for (const player of this.players.values()) player.claim = null;
    if (type !== "PlayerClaimed") return;
    this.player(actor).claim = { key: data.public_key ?? null };
    for (const table of this.games.values())
      if (!table.head) table.claims[table.seated.indexOf(actor)]?.push(data.public_key ?? null);
  }

  /** @param {string} type @param {any} data */
  takeForRounds(type, data) {
    if (type === "RoundPaired") {
      const { round, method, title, byes = [] } = data;
      const system = method === "given" ? (this.settings.system ?? "swiss") : method;
      const byesScore = system === "swiss" || (this.revision === 1 && method !== "cut");
      const sides = data.sides.map((/** @type {any} */ side) => side.id);
      if (round !== this.rounds.length + 1) throw new Error("that is not the next round");
      this.rounds.push({ round, method, title, sides, tables: [], byes, byesScore, closed: false });
      for (const id of byes) this.player(id).checkedIn = true;
    }
    const round = this.rounds[data.round - 1];
    if (["RoundPaired", "PlayersSwapped", "FixturesAdded"].includes(type)) this.seat(round, data.tables);
    if (type === "PlayersSwapped") {
      const keeps = (/** @type {string} */ id) =>
        this.revision === 1 || round.byes.includes(id) || this.isActive(this.player(id));
      round.byes = exchanged(round.byes, data.players).filter(keeps);
    }
    if (type === "PlayersCorrected") {
      for (const id of data.players) this.player(id);
      round.byes = exchanged(round.byes, data.players);
      for (const table of round.tables) table.players = exchanged(table.players, data.players);
    }
    if (type === "TableAdded") {
      this.seat(round, [data.table]);
      round.byes = round.byes.filter((id) => !data.table.players.includes(id));
    }
    if (type === "RoundAnnulled") this.rounds.pop();
  }

  /** @param {string} type @param {number} seq @param {string} actor @param {any} data */
  takeResults(type, seq, actor, data) {
    const rule = (/** @type {number} */ number, /** @type {any} */ outcome) => {
      const table = this.tableAt({ round: data.round, table: number });
      table.ruling = outcome && bySeat(table.players, outcome);
    };
    if (type === "ResultSet") rule(data.table, data.outcome);
    if (type === "ResultRetracted") rule(data.table, null);
    if (type === "OverdueSettled") for (const { table, outcome } of data.results) rule(table, outcome);
    if (type === "ResultReported") this.reports.set(seq, { actor, table: this.tableAt(data), outcome: data.outcome });
    if (type !== "ResultConfirmed") return;
    const [report, table] = [this.reports.get(data.report), this.tableAt(data)];
    if (report?.table !== table || String([actor, report.actor].sort()) !== String([...table.players].sort()))
      throw new Error("one player of a table reports its result, and the other confirms it");
    rule(data.table, report.outcome);
  }
}

/** Folds a whole log. `before` is shown each event with the tournament as it stood, and gives what is wrong with it.
 * @param {string} text @param {(event: any, tournament: Tournament) => Promise<string | undefined>} [before] */
export async function readTournament(text, before) {
  const [first, ...rest] = [...linesOf(text)].map(({ value }) => value).filter((value) => "seq" in value);
  if (first?.type !== "TournamentCreated" || !first.data?.settings)
    throw new Unreadable("This is no tournament's log.");
  const [tournament, faults] = [new Tournament(first.data), /** @type {string[]} */ ([])];
  for (const event of rest) {
    try {
      const fault = await before?.(event, tournament);
      if (fault) faults.push(`event ${event.seq}: ${fault}`);
      tournament.take(event);
    } catch (error) {
      const why =
        error instanceof TypeError
          ? "it is malformed, or names a round or table that is not there"
          : /** @type {Error} */ (error).message;
      faults.push(`event ${event.seq}: This ${event.type} is impossible: ${why}.`);
    }
  }
  return { tournament, faults };
}
