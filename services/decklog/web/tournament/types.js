// The API's answers, as far as these pages use them.

/** @typedef {{ id: string, name: string }} Side */
/** @typedef {{ win: number, draw: number, loss: number, bye: number, bye_margin?: number }} Scoring */
/** @typedef {{ winner: string | null, scores: Record<string, number>, both_lose?: boolean, forfeit?: boolean }} Outcome */
/** @typedef {Outcome & { by: "game" | "organiser" | "players", reason: string }} Result */
/** @typedef {Outcome & { id: number, player: string }} Report */
/** @typedef {{ seconds_left: number, ends_at: string | null }} Timer */
/** @typedef {{ points: number, typed: number, round: number, worth: number }} FleetBrief */
/** @typedef {{ seat: string, label: string, url: string, qr: string }} Link */

/**
 * @typedef {object} Player
 * @property {string} id
 * @property {string} name
 * @property {string} label a name that no other player has
 * @property {string | null} club
 * @property {boolean} withdrawn
 * @property {boolean} has_fleet
 * @property {FleetBrief | null} fleet
 * @property {FleetBrief | null} fielded
 * @property {boolean} checked_in
 * @property {number} adjustment
 * @property {string | null} claimed_at
 * @property {string | null} public_key
 */

/**
 * @typedef {object} Table
 * @property {number} table
 * @property {string} game
 * @property {Record<string, string>} players by side
 * @property {"unstarted" | "playing" | "paused" | "finished"} status
 * @property {Result | null} result
 * @property {boolean} game_finished
 * @property {number | null} turn
 * @property {string[]} waiting_for
 * @property {string | null} waiting_since
 * @property {string | null} due_at
 * @property {{ side: string, turn: number, reason: string }[]} disputes
 * @property {Report[]} reports
 * @property {string[]} absent
 * @property {{ why: "withdrawn" | "deadline" | "no_show", result: Result | null } | null} overdue
 */

/**
 * @typedef {object} Round
 * @property {number} round
 * @property {string} title
 * @property {Side[]} sides
 * @property {boolean} closed
 * @property {Timer | null} timer
 * @property {Table[]} tables
 * @property {string[]} byes
 * @property {string} method
 * @property {boolean} byes_score
 * @property {number} fixtures_lacking
 */

/**
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} name
 * @property {string} ruleset
 * @property {boolean} public
 * @property {"swiss" | "all-play-all" | "league"} system
 * @property {Scoring} scoring
 * @property {boolean} own_fleets
 * @property {number | null} points_limit
 * @property {any} terms
 * @property {boolean} entry_open
 * @property {boolean} closed
 * @property {string[]} tie_breaks
 * @property {number | null} planned_rounds
 * @property {boolean} check_in
 * @property {boolean} fleets_locked
 * @property {string[]} seeds
 * @property {number} seq
 * @property {string} hash
 * @property {string} now
 * @property {"organiser" | "player" | "entrant" | "public"} seat
 * @property {string | null} player
 * @property {Player[]} players
 * @property {Round[]} rounds
 */

/**
 * @typedef {object} Placing
 * @property {number} rank
 * @property {string} player
 * @property {string} name
 * @property {string} label
 * @property {string | null} [club]
 * @property {boolean} [withdrawn]
 * @property {number} played
 * @property {number} won
 * @property {number} drawn
 * @property {number} lost
 * @property {number} [byes]
 * @property {number} points
 * @property {number} opponents_points
 * @property {number} margin
 * @property {number} scored
 * @property {number} opponents_average
 * @property {number} head_to_head
 * @property {number} [adjustment]
 * @property {number | null} [seed]
 */

/** @typedef {{ players: string[], finished: boolean, scores: number[], goes_on: string | null }} BracketTable */
/** @typedef {{ round: number | null, tables: BracketTable[], through: string[] }} BracketRound */
/** @typedef {{ seeds: string[], rounds: BracketRound[], decided: boolean }} Bracket */
/** @typedef {{ standings: Placing[], tie_breaks: string[], scoring: Scoring, bracket?: Bracket | null, unfinished?: number, under_appeal?: number }} Standings */
/** @typedef {{ units: object[], points: number, worths: { name: string, points: number, typed: boolean }[], notes: string[] }} Fleet */

export {};
