// The seats that this browser has opened, so that a link without a token still opens them.
import { stored } from "./storage.js";

/** @typedef {{ seat: string, token: string }} Seat */

/** @param {string} id of a game or a tournament */
const seatsIn = (id) => stored("localStorage", `seats:${id}`);

/** The latest first, but a spectator's last. @param {string} id @returns {Seat[]} */
export function rememberedSeats(id) {
  /** @type {Seat[]} */
  const all = seatsIn(id).get() ?? [];
  return [...all.filter(({ seat }) => seat !== "spectator"), ...all.filter(({ seat }) => seat === "spectator")];
}

/** Each seat keeps its own token. @param {string} id @param {string} seat @param {string} token */
export function rememberSeat(id, seat, token) {
  const others = rememberedSeats(id).filter((each) => each.seat !== seat && each.token !== token);
  seatsIn(id).set([{ seat, token }, ...others]);
}

/** For a token that the server no longer accepts. @param {string} id @param {string} token */
export function forgetSeat(id, token) {
  seatsIn(id).set(rememberedSeats(id).filter((each) => each.token !== token));
}
