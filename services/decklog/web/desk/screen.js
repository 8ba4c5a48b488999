// What the desk's screens share: one state, drawn again whenever it changes or is loaded afresh.
import { problemNote } from "../shared/controls.js";
import { h, patch, showPage } from "../shared/dom.js";
import { keepFresh } from "../tournament/client.js";

/** @import { Child } from "../shared/dom.js" */
/** @typedef {{ token: string, signal: AbortSignal, lock: () => void }} Desk */

/**
 * `choices` are the reader's own: a tab, a round, a search. A failed load leaves what was last loaded in view.
 * @template L @template {object} C
 * @param {Desk} desk @param {C} choices @param {() => Promise<L>} load
 * @param {(loaded: L, choices: C, choose: (changes: Partial<C>) => void) => Child} draw
 */
export function liveScreen(desk, choices, load, draw) {
  const root = h("div", { class: "desk" });
  /** @type {{ loaded: L | null, error: any }} */
  const state = { loaded: null, error: null };
  const redraw = () => {
    patch(
      root,
      state.error && h("div", { "data-key": "trouble" }, problemNote(state.error), !state.loaded && backToDesk()),
      state.loaded && draw(state.loaded, choices, choose),
    );
    document.title = `${root.querySelector("h1")?.textContent ?? "Desk"} · Decklog`;
  };
  /** @param {Partial<C>} changes */
  function choose(changes) {
    Object.assign(choices, changes);
    redraw();
  }
  showPage("Desk", root);
  return keepFresh(
    load,
    (loaded, error) => {
      if (error?.status === 401) return desk.lock();
      Object.assign(state, { loaded: loaded ?? state.loaded, error });
      redraw();
    },
    desk.signal,
  );
}

export const backToDesk = () => h("p", { class: "kicker" }, h("a", { href: "#" }, "← The desk"));

/** @param {Child} words @param {"" | "good" | "warn" | "alarm"} [mood] */
export const badge = (words, mood = "") => h("span", { class: `badge ${mood}` }, words);

/** @param {{ claimed_at: string | null, public_key: string | null }} [seat] */
export const claimBadge = (seat) =>
  seat?.claimed_at && badge(seat.public_key ? "Claimed, and signs" : "Claimed, no key", "good");
