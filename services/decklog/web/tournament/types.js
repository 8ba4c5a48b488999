// The API's answers, as far as these pages use them.

/** @typedef {{ id: string, name: string }} Side */
/** @typedef {{ win: number, draw: number, loss: number, bye: number }} Scoring */
/** @typedef {{ winner: string | null, scores: Record<string, number> }} Outcome */
/** @typedef {Outcome & { by: "game" | "organiser" | "players", reason: string }} Result */
/** @typedef {Outcome & { id: number, player: string }} Report */
/** @typedef {{ seconds_left: number, ends_at: string | null }} Timer */
/** @typedef {{ seat: string, label: string, url: string, qr: string }} Link */

/**
 * @typedef {object} Player
 * @property {string} id
 * @property {string} name
 * @property {string | null} club
 * @property {boolean} withdrawn
 * @property {boolean} has_fleet
 * @property {{ points: number, typed: number, round: number } | null} fleet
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
 */

/**
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} name
 * @property {string} ruleset
 * @property {boolean} public
 * @property {"swiss" | "all-play-all"} system
 * @property {Scoring} scoring
 * @property {boolean} own_fleets
 * @property {number | null} points_limit
 * @property {any} terms
 * @property {boolean} entry_open
 * @property {boolean} closed
 * @property {number} seq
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
 * @property {string} [name] not in an event that is only a name, where `player` is one
 * @property {string | null} [club]
 * @property {boolean} [withdrawn]
 * @property {number} won
 * @property {number} drawn
 * @property {number} lost
 * @property {number} [byes]
 * @property {number} points
 * @property {number} opponents_points
 * @property {number} margin
 * @property {number} scored
 */

/** @typedef {{ standings: Placing[], tie_breaks: string[], unfinished: number, under_appeal: number }} Standings */
/** @typedef {{ units: object[], points: number, worths: { name: string, points: number, typed: boolean }[], notes: string[] }} Fleet */

export {};
