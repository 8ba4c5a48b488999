// The seats that this browser has opened, so that a link without a token still opens them.
import { fragment } from "./dom.js";
import { namesStored, stored } from "./storage.js";

/** `secret` is the signing key of a seat that was claimed with one. @typedef {{ token: string, secret?: string | null }} Pass */
/** @typedef {Pass & { seat: string }} Seat */

/** @param {string} id of a game or a tournament */
const seatsIn = (id) => stored("localStorage", `seats:${id}`);

/** The latest first, but a spectator's last. @param {string} id @returns {Seat[]} */
export function rememberedSeats(id) {
  /** @type {Seat[]} */
  const all = seatsIn(id).get() ?? [];
  return [...all.filter(({ seat }) => seat !== "spectator"), ...all.filter(({ seat }) => seat === "spectator")];
}

/** Each seat keeps its own token, and a token that comes again without its key keeps the key that it had.
 * @param {string} id @param {string} seat @param {string} token @param {string | null} [secret] */
export function rememberSeat(id, seat, token, secret) {
  const known = rememberedSeats(id);
  const held = { seat, token, secret: secret ?? known.find((each) => each.token === token)?.secret };
  seatsIn(id).set([held, ...known.filter((each) => each.seat !== seat && each.token !== token)]);
  return held;
}

/** For a token that the server no longer accepts, or a player who signs out. @param {string} id @param {string} token */
export function forgetSeat(id, token) {
  const others = rememberedSeats(id).filter((each) => each.token !== token);
  seatsIn(id).set(others.length ? others : null);
}

/** Signs a token's holder out of every game and tournament that it opens here, with his orders in hand.
 * @param {string} token */
export function forgetEverywhere(token) {
  for (const id of namesStored("seats:")) {
    for (const { seat } of rememberedSeats(id).filter((each) => each.token === token))
      for (const kept of ["hand", "unanswered", "claiming"]) stored("localStorage", `${kept}:${id}:${seat}`).set(null);
    forgetSeat(id, token);
  }
}

/** The token and key in a link's fragment, which is this page's unless given. @returns {Pass | null} */
export function passIn(parts = fragment()) {
  const token = parts.get("token");
  return token ? { token, secret: parts.get("sign") } : null;
}

/** What follows the # in a seat's own link. @param {Pass} pass */
export const fragmentFor = ({ token, secret }) => new URLSearchParams({ token, ...(secret && { sign: secret }) });
