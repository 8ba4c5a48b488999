// Finding the seat that a link opens.
import { allPages, api } from "../shared/api.js";
import { fragment } from "../shared/dom.js";
import { forgetSeat, rememberedSeats, rememberSeat } from "../shared/seats.js";
import { createWriter } from "../shared/writer.js";

/** @import { Reading } from "../game/session.js" */
/** @import { Game, Rulebook } from "../plot/types.js" */
/** @import { Pass, Seat } from "../shared/seats.js" */

/** The desk opens a side's link like this, for the organiser to share its ships out. The seat is not his to keep. */
export const isSharingOut = fragment().has("commanders");

/** A token begins with its game or tournament, and then its holder. @param {string} token */
function originOf(token) {
  const [log, holder] = token.split(".");
  return { log, holder, tournament: log.startsWith("t-") ? log.slice(2) : null };
}

/** @param {Pass} pass */
export const isPlayers = ({ token }) => originOf(token).tournament !== null;

/** The writer that claims a seat. A tournament's player claims all of his at once. @param {string} id @param {Pass} pass */
export function claimerFor(id, pass) {
  const { holder: seat, tournament } = originOf(pass.token);
  return createWriter(tournament ? "tournaments" : "games", tournament ?? id, { ...pass, seat });
}

/** What to try: the link's own token, or else those that this browser remembers. Each is followed by any other that the
 * same holder has here, since a claim leaves his bookmarks behind. @param {string} id @param {Pass | null} linked */
function passesFor(id, linked) {
  const known = rememberedSeats(id);
  return (linked ? [linked] : known).flatMap((pass) => {
    const { log, holder, tournament } = originOf(pass.token);
    const all = [...known, ...(tournament ? rememberedSeats(tournament) : [])];
    const his = all.filter(({ token }) => token.startsWith(`${log}.${holder}.`));
    const secret = pass.secret ?? his.find(({ token }) => token === pass.token)?.secret;
    return [{ ...pass, secret }, ...his.filter(({ token }) => token !== pass.token)];
  });
}

/** @param {string} id @param {Pass | null} linked @returns {Promise<{ game: Game, rulebook: Rulebook, held: Seat, early: Promise<Reading | null> }>} */
export async function takeSeat(id, linked) {
  /** @type {unknown} */
  let refusal;
  for (const pass of passesFor(id, linked)) {
    try {
      const claimer = claimerFor(id, pass);
      if (claimer.isClaiming()) await claimer.claim();
      const { token, secret } = claimer.held;
      const get = (/** @type {string} */ path) => api(`/v1/games/${id}${path}`, { token });
      const [view, rules] = [get(""), get("/rules")];
      const isPlaying = !["umpire", "spectator", undefined].includes(originOf(token).holder);
      // On a slow link each round of requests is felt, so all that the plot needs is asked for in the first.
      const story = allPages(`/v1/games/${id}/narrative`, "entries", token);
      const early = Promise.all([view, get("/frame"), isPlaying ? get("/choices") : null, story]).catch(() => null);
      const [game, rulebook] = await Promise.all([view, rules]);
      // An organiser's key opens every game of his, so it is not left lying in a browser for the sake of one.
      const held =
        game.seat === "organiser" || isSharingOut
          ? { seat: game.seat, token, secret }
          : rememberSeat(id, game.seat, token, secret);
      return { game, rulebook, held, early };
    } catch (error) {
      if (/** @type {any} */ (error).status === 401) forgetSeat(id, pass.token);
      refusal ??= Object.assign(/** @type {Error} */ (error), { hadKey: Boolean(pass.secret) });
    }
  }
  throw refusal ?? new Error("The link has no token.");
}
