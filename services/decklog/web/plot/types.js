// The API's answers, as far as the viewer reads them. Lengths are thousandths of the board's unit.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ rule: string, text: string, value?: number | null }} Reason */
/** @typedef {{ label: string, start: number, sweep: number, reach: number }} Sector */
/** @typedef {{ label: string, left: number, full: number }} Gauge */
/** @typedef {{ text: string, die: string, faces: number[], needs: string, kept: boolean }} Roll */
/** @typedef {{ winner: string | null, scores: Record<string, number>, by: string, summary: string }} Result */
/** @typedef {{ side: string, points: number, text: string, rule: string }} ScoreItem */
/** @typedef {{ unit: string, hits?: number, lost?: number, condition?: string, troubles?: string[], out?: boolean }} Effect */
/** @typedef {{ kind: string, name: string, outline: Point[], side?: string | null, edge?: string | null }} Area */
/** @typedef {{ unit: string, width: number, depth: number, terrain: Area[], objectives?: Area[] }} Board */
/** @typedef {{ id: string, name?: string, rules: { id: string, title: string, text: string, origin: string }[] }} Rulebook */

/**
 * @typedef {object} Piece
 * @property {string} id
 * @property {string} name
 * @property {string} side
 * @property {string} shape
 * @property {Point | null} at
 * @property {number} heading
 * @property {number} length
 * @property {string} status
 * @property {boolean} out
 * @property {boolean} submerged
 * @property {boolean} burning
 * @property {Gauge[]} gauges
 * @property {string[]} stats
 * @property {string[]} troubles
 * @property {Sector[]} sectors
 */
/** @typedef {Piece & { at: Point }} PlacedPiece */
/** @typedef {{ kind: string, label: string, points: Point[], radius: number, heading: number, side: string | null }} Mark */

/**
 * @typedef {object} Frame
 * @property {number} seq
 * @property {number} turn
 * @property {string} phase
 * @property {Result | null} result
 * @property {Piece[]} pieces
 * @property {Mark[]} marks
 * @property {string[]} notes
 * @property {{ unit: string, points: Point[], seq: number }[]} tracks
 * @property {{ unit: string, target: string, hits: number, seq: number }[]} fire
 * @property {Roll[]} rolls
 * @property {boolean} turn_over
 * @property {boolean} struck
 * @property {ScoreItem[]} score
 */

/**
 * @typedef {object} SeatAtTable
 * @property {string} seat
 * @property {string} side
 * @property {string} name
 * @property {string[] | null} units null where they are a secret from the reader
 * @property {boolean} built_in
 * @property {string | null} claimed_at
 * @property {string | null} public_key
 * @property {boolean} awaited
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} ruleset
 * @property {string} title
 * @property {string | null} tournament
 * @property {string | null} [tournament_id]
 * @property {number | null} round
 * @property {string | null} table
 * @property {Record<string, string>} players
 * @property {{ id: string, name: string }[]} sides
 * @property {"playing" | "paused" | "finished"} status
 * @property {string} hash
 * @property {{ id: number, side: string, turn: number, reason: string }[]} open_disputes
 * @property {Record<string, number>} disputes_left
 * @property {{ game: string, seq: number } | null} forked_from
 * @property {number} turn
 * @property {number} turn_limit
 * @property {number} seq
 * @property {string[]} waiting_for
 * @property {Result | null} result
 * @property {string} seat
 * @property {string | null} side
 * @property {SeatAtTable[]} seats
 * @property {Record<string, string[]>} divisions
 * @property {{ id: number, side: string } | null} draw
 * @property {{ id: number, acceptance_to_seq: number | null }[]} disputes
 * @property {{ url: string } | null} witness
 * @property {number | null} lodged
 * @property {string | null} due_at
 * @property {boolean} blind
 * @property {boolean} unsealed
 * @property {boolean} secrets_opened
 * @property {unknown} state
 * @property {"server" | "entered"} dice
 * @property {"tracked" | "declared"} positions
 * @property {string} briefing
 * @property {Board} board
 * @property {boolean} [secrets]
 * @property {boolean} [closed]
 * @property {string[]} [how_to_win]
 * @property {string[]} [absent]
 * @property {string[]} [built_in]
 * @property {string} [level]
 * @property {{ seconds: number, increment: number, expiry: string } | null} [clock]
 * @property {Record<string, number> | null} [time_left_ms]
 * @property {{ id: number, side: string, order_seq: number } | null} [take_back]
 * @property {string[]} [may_take_back]
 */

/**
 * @typedef {object} Entry a line of the narrative
 * @property {number} seq
 * @property {number} turn
 * @property {string} type
 * @property {"sentence" | "roll"} kind
 * @property {string} actor
 * @property {string} text
 * @property {boolean} struck
 * @property {number | null} struck_by
 * @property {number} request_end
 * @property {Reason[]} explain
 * @property {string} [given_by]
 * @property {string} [commander]
 * @property {string} [outcome]
 * @property {Effect[]} [effects]
 */

/**
 * @typedef {object} Overlay what an order in hand adds to the plot
 * @property {string | null} [chosen] the unit whose order it is
 * @property {string[]} [ready] units that may act
 * @property {string[]} [targets] units that may be aimed at
 * @property {{ label: string, outline: Point[] }[]} [reach]
 * @property {{ unit: string, track: Point[], at: Point | null, heading: number, label?: string, kept?: boolean }[]} [ghosts]
 * @property {{ unit: string, target: string, label: string, kept?: boolean, fromGhost?: boolean }[]} [aims]
 */

export {};
