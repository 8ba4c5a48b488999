// A dialog that ends in a logged write with a reason.
import { field } from "../shared/controls.js";
import { ask } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Page } from "../game/panels.js" */

/**
 * @typedef {object} Request
 * @property {string} title
 * @property {string} label of its button
 * @property {string} path
 * @property {Child} [content]
 * @property {() => object} [read] the body, but for its reason
 * @property {() => unknown} [redraw] brings the content up to date, keeping what was typed
 * @property {string} [seat] who sends it, on a page that holds both sides
 * @property {boolean} [optional] whether the reason may be left out
 * @property {boolean} [anyHead] whether it may be sent whatever has happened since the dialog opened
 */

/** @param {Page} page @param {number} seq */
function whatHappenedAfter(page, seq) {
  const first = page.entries.find((entry) => entry.seq > seq && entry.kind === "sentence");
  return `The game moved on while this was open${first ? `: ${first.text}` : "."}`;
}

/** It is sent against the position that the reader was shown. If play has moved on, he is shown that and asked again.
 * @param {Page} page @param {Request} request */
export function askWithReason(page, { title, label, path, content, read, redraw, seat, optional, anyHead }) {
  const reason = h("textarea", { name: "reason", rows: 2, maxlength: 2000 });
  let shown = page.game.seq;
  async function send() {
    if (!optional && !reason.value.trim()) {
      reason.focus();
      throw new Error("Give a reason. It goes in the log, where both sides read it.");
    }
    try {
      const body = {
        ...read?.(),
        reason: reason.value.trim(),
        ...(!anyHead && { expected_seq: shown }),
      };
      return await page.send(path, body, undefined, seat);
    } catch (error) {
      if (/** @type {any} */ (error).code !== "stale") throw error;
      await page.refresh();
      const news = whatHappenedAfter(page, shown);
      shown = page.game.seq;
      await redraw?.();
      throw new Error(`${news} Nothing was done. If it still holds, press “${label}” again.`);
    }
  }
  return ask(title, label, [content, field(optional ? "Remark (optional)" : "Reason", reason)], send);
}

/** While a dispute is open, an undo or an amendment is the ruling on it.
 * @param {Page} page @param {Request} request @returns {Request} */
export function asRuling(page, request) {
  const [dispute] = page.game.open_disputes;
  if (!dispute) return request;
  const read = () => ({ ...request.read?.(), decision: "uphold" });
  return {
    ...request,
    label: `Uphold and ${request.label.toLowerCase()}`,
    path: `/disputes/${dispute.id}/ruling`,
    read,
  };
}
