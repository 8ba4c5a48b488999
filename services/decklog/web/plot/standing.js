// How a game stands, in words.
import { listed } from "../shared/words.js";

/** @import { Frame, Game } from "./types.js" */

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

/** The score as it stood in that frame. @param {Frame} frame @param {string} side */
export const scoreOf = ({ result, score }, side) =>
  result?.scores[side] ?? score.reduce((sum, item) => sum + (item.side === side ? item.points : 0), 0);

/** The side that the reader plays for, if any. @param {Pick<Game, "sides" | "seat" | "side">} game */
export const ownSide = (game) => game.side ?? game.sides.find(({ id }) => id === game.seat)?.id ?? null;
