// How a game stands, in words.
import { listed } from "../shared/words.js";

/** @import { Game } from "./types.js" */

/** @param {Pick<Game, "sides">} game @param {string} id */
export const sideName = (game, id) => game.sides.find((side) => side.id === id)?.name ?? id;

/** The class that gives a side's colour. @param {Pick<Game, "sides">} game @param {string | null} [id] */
export const sideClass = (game, id) => `side-${game.sides.findIndex((side) => side.id === id)}`;

/** @param {Pick<Game, "sides" | "players" | "status" | "result" | "waiting_for" | "closed">} game */
export function standing(game) {
  const who = (/** @type {string} */ side) => game.players[side] ?? sideName(game, side);
  if (game.status === "paused") return "Paused for a dispute";
  if (game.result?.winner)
    return `Won by ${who(game.result.winner)}${game.result.by === "play" ? "" : ` (${game.result.by})`}`;
  if (game.result) return "Drawn";
  return game.closed || !game.waiting_for.length ? "Closed" : `Waiting for ${listed(game.waiting_for.map(who))}`;
}

/** @param {Game} game @param {string} side */
export const scoreOf = (game, side) =>
  game.result?.scores[side] ??
  (game.score ?? []).reduce((sum, item) => sum + (item.side === side ? item.points : 0), 0);
