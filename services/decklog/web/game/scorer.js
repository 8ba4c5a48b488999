// One phone as the scorer for both sides, which needs both their links and a game without secrets.
import { api } from "../shared/api.js";
import { forgetSeat, rememberedSeats } from "../shared/seats.js";
import { stored } from "../shared/storage.js";

/** @import { Game } from "../plot/types.js" */

/** @param {string} id */
export const bothSides = (id) => stored("localStorage", `both-sides:${id}`);

/** The other side's seat, if this browser has opened its link. @param {Game} game */
export const rivalSeat = (game) =>
  rememberedSeats(game.id).find(({ seat }) => seat !== game.seat && game.sides.some(({ id }) => id === seat));

/** The tokens that the page acts with. @param {Game} game @param {string} token @returns {Promise<Record<string, string>>} */
export async function tokensFor(game, token) {
  const isSide = game.sides.some(({ id }) => id === game.seat);
  const rival = isSide && !game.secrets && bothSides(game.id).get() && rivalSeat(game);
  if (!rival) return { [game.seat]: token };
  try {
    await api(`/v1/games/${game.id}`, { token: rival.token });
    return { [game.seat]: token, [rival.seat]: rival.token };
  } catch {
    forgetSeat(game.id, rival.token);
    return { [game.seat]: token };
  }
}
