// How a game stands, in words.
import { listed } from "../shared/words.js";

/** @import { Frame, Game } from "./types.js" */

/** @param {Pick<Game, "sides">} game @param {string} id */
export const sideName = (game, id) => game.sides.find((side) => side.id === id)?.name ?? id;

/** The class that gives a side's colour. @param {Pick<Game, "sides">} game @param {string | null} [id] */
export const sideClass = (game, id) => `side-${game.sides.findIndex((side) => side.id === id)}`;

/** @param {Pick<Game, "sides" | "players" | "status" | "result" | "waiting_for" | "closed"> & Partial<Game>} game */
export function standing(game) {
  const who = (/** @type {string} */ side) => game.players[side] ?? sideName(game, side);
  const awaitedOf = (/** @type {string} */ side) => {
    const seats = sharedBy(game, side).filter(({ awaited }) => awaited);
    return seats.length ? seats.map(({ name }) => name) : [who(side)];
  };
  if (game.lodged) return "Waiting for the witness";
  if (game.status === "paused") return "Paused for a dispute";
  if (game.result?.winner)
    return `Won by ${who(game.result.winner)}${game.result.by === "play" ? "" : ` (${game.result.by})`}`;
  if (game.result) return "Drawn";
  return game.closed || !game.waiting_for.length
    ? "Closed"
    : `Waiting for ${listed(game.waiting_for.flatMap(awaitedOf))}`;
}

/** The score as it stood in that frame. @param {Frame} frame @param {string} side */
export const scoreOf = ({ result, score }, side) =>
  result?.scores[side] ?? score.reduce((sum, item) => sum + (item.side === side ? item.points : 0), 0);

/** The reader's own seat, if he plays. @param {Game} game */
export const seatOf = (game) => game.seats.find(({ seat }) => seat === game.seat);

/** @param {Game} game */
export const seatName = (game) =>
  (game.side && game.seat !== game.side && seatOf(game)?.name) || sideName(game, game.seat);

/** A side's seats, if it has commanders that the reader knows of. @param {Partial<Pick<Game, "seats">>} game @param {string | null} side */
export function sharedBy(game, side) {
  const seats = game.seats?.filter((each) => each.side === side) ?? [];
  return seats.length > 1 ? seats : [];
}
