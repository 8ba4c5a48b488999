// A routine order is unsigned, and the plan that allows it is in no log. So only the player can vouch for one, and this
// device remembers when he did. The server's own word that routine orders are on counts for nothing.
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { stored } from "../shared/storage.js";
import { plural } from "../shared/words.js";

/** @import { Page } from "../game/panels.js" */
/** @import { LogCheck } from "../verifier/log.js" */

/** The stretches of the log in which a seat allowed routine orders. @param {Page} page @param {string} seat */
export function allowance(page, seat) {
  const store = stored("localStorage", `routine:${page.id}:${seat}`);
  /** @returns {{ from: number, to: number | null }[]} */
  const spans = () => store.get() ?? [];
  return {
    covers: (/** @type {number} */ seq) => spans().some(({ from, to }) => from <= seq && seq <= (to ?? seq)),
    /** @param {number} from @param {number | null} [to] null for until it is ended */
    grant: (from, to = null) => store.set([...spans(), { from, to }]),
    async end() {
      const open = spans().flatMap(({ to }, n) => (to === null ? [n] : []));
      if (!open.length) return;
      // An order may have been given just before they were turned off.
      await page.refresh();
      store.set(spans().map((span, n) => (open.includes(n) ? { ...span, to: page.game.seq } : span)));
    },
  };
}

/** A keyed seat's routine orders that he has neither allowed nor disowned.
 * @param {Page} page @param {LogCheck} log @param {any[]} events @param {string} seat */
function unvouched(page, log, events, seat) {
  const [record, allowed] = [log.acts.seats.get(seat), allowance(page, seat)];
  if (!record?.key) return [];
  return record.unsigned.filter(
    (seq) =>
      seq > record.claimedAt &&
      events[seq - 1]?.data?.given_by === "routine" &&
      !allowed.covers(seq) &&
      log.findings.every((finding) => finding.seq !== seq),
  );
}

/** He may have allowed them on another device, so it asks before it accuses.
 * @param {Page} page @param {LogCheck} log @param {any[]} events @param {(seq: number) => string} told
 * @param {() => void} answered */
export function askAboutRoutine(page, log, events, told, answered) {
  const doubts = Object.keys(page.writers).map((seat) => ({ seat, seqs: unvouched(page, log, events, seat) }));
  const doubt = doubts.find(({ seqs }) => seqs.length > 0);
  if (!doubt) return null;
  const { seat, seqs } = doubt;
  async function vouch() {
    const { routine } = await page.call("/standing-orders", { token: page.writers[seat].held.token });
    allowance(page, seat).grant(seqs[0], routine ? null : seqs[seqs.length - 1]);
    answered();
  }
  function disown() {
    for (const seq of seqs)
      log.fault("signature", seq, null, "The log calls it a routine order, and you had not turned those on.");
    answered();
  }
  return h(
    "div",
    { class: "problem routine", role: "alert" },
    h("b", {}, `The server gave ${plural(seqs.length, "order")} in your name, as routine: `),
    seqs.slice(0, 3).map((seq) => `“${told(seq)}” `),
    seqs.length > 3 && "The rest are in the Log. ",
    "This device has no record that you allowed that. Did you turn routine orders on, perhaps on another?",
    h("div", { class: "tools" }, button("Yes, I did", vouch), button("No, I did not", disown)),
  );
}
