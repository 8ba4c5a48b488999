// One phone as the scorer for both sides, which needs both their links and a game without secrets.
import { api } from "../shared/api.js";
import { forgetSeat, rememberedSeats } from "../shared/seats.js";
import { stored } from "../shared/storage.js";

/** @import { Game } from "../plot/types.js" */
/** @import { Seat } from "../shared/seats.js" */

/** @param {string} id */
export const bothSides = (id) => stored("localStorage", `both-sides:${id}`);

/** The other side's seat, if this browser has opened its link. @param {Game} game */
export const rivalSeat = (game) =>
  rememberedSeats(game.id).find(({ seat }) => seat !== game.seat && game.sides.some(({ id }) => id === seat));

/** The seats that the page acts in. @param {Game} game @param {Seat} held @returns {Promise<Seat[]>} */
export async function seatsFor(game, held) {
  const rival = game.seat === game.side && !game.secrets && bothSides(game.id).get() && rivalSeat(game);
  if (!rival) return [held];
  try {
    await api(`/v1/games/${game.id}`, { token: rival.token });
    return [held, rival];
  } catch {
    forgetSeat(game.id, rival.token);
    return [held];
  }
}
