// One log under examination: its verdict first, and then its replay and report.
import { createViewer } from "../plot/viewer.js";
import { battleReport } from "../report/report.js";
import { button, field, problemNote } from "../shared/controls.js";
import { h, patch, put } from "../shared/dom.js";
import { verify } from "../verifier/verify.js";
import { chosenFiles, sortFiles } from "./files.js";
import { framesFrom } from "./frames.js";
import { verdictOf } from "./judgement.js";
import { verdictCard } from "./verdict.js";

/** @import { Receipt } from "../verifier/reading.js" */
/** @import { Verified } from "../verifier/verify.js" */

/**
 * @typedef {object} Case
 * @property {string} text the export
 * @property {Receipt[]} [receipts]
 * @property {string[]} knownKeys
 * @property {string} voucher whose keys those are, in words
 * @property {string} auditor who makes the replay and its audit, in words
 * @property {() => Promise<any>} replay as from `/v1/replays/compact`
 * @property {(game: any, rule: string) => string} [ruleHref]
 * @property {boolean} [brief] whether the checks are folded away
 */

/** @param {Case} given */
export function createExamination({ text, receipts = [], knownKeys, voucher, auditor, replay, ruleHref, brief }) {
  const state = {
    receipts,
    /** @type {string | undefined} */ key: undefined,
    /** @type {Verified | null} */ verified: null,
    /** @type {any} */ replay: null,
    /** @type {Error | null} */ trouble: null,
    awaited: true,
    /** Whether the reader has asked to see a log that is not valid. */ insists: false,
  };
  const [top, table, below] = [h("div"), h("div", { class: "panel replay", hidden: true }), h("div")];
  /** @type {ReturnType<typeof createViewer> | undefined} */
  let viewer;
  let round = 0;

  async function check() {
    const mine = ++round;
    const verified = await verify(text, { receipts: state.receipts, knownKeys, requiredKey: state.key });
    if (mine === round) state.verified = verified;
    draw();
  }

  /** @param {Receipt[]} more */
  function addReceipts(more) {
    state.receipts = [
      ...new Map(
        [...state.receipts, ...more].map((each) => [JSON.stringify([each.seq, each.hash, each.signature]), each]),
      ).values(),
    ];
    return check();
  }

  /** @param {() => Promise<unknown>} act */
  async function attempt(act) {
    state.trouble = null;
    await act().catch((error) => {
      state.trouble = error;
    });
    draw();
  }

  function ownEvidence() {
    const takeFiles = (/** @type {Event} */ event) => {
      const files = chosenFiles(event);
      return attempt(async () => {
        const { receipts: more, logs } = await sortFiles(files);
        if (logs.length > 0) throw new Error(`${logs[0].name} holds no receipts.`);
        await addReceipts(more);
      });
    };
    const takeKey = (/** @type {any} */ event) => {
      const typed = event.currentTarget.value.trim().toLowerCase();
      return attempt(async () => {
        if (typed && !/^[0-9a-f]{64}$/.test(typed)) throw new Error("A server's key is 64 hex digits.");
        state.key = typed || undefined;
        await check();
      });
    };
    const forget = button("Leave the receipts out", () => {
      state.receipts = [];
      return check();
    });
    return h(
      "div",
      { class: "fields evidence" },
      field("Your receipts", h("input", { type: "file", multiple: true, onchange: takeFiles })),
      field(
        "The key that you trust",
        h("input", { onchange: takeKey, spellcheck: "false", placeholder: "64 hex digits" }),
      ),
      state.receipts.length > 0 && h("div", { class: "tools" }, forget),
    );
  }

  /** @param {number} seq */
  function seek(seq) {
    state.insists = true;
    draw();
    viewer?.seek(seq);
    table.scrollIntoView();
  }

  function mountViewer() {
    const { game, narrative, frame_changes: changes, rules, report } = state.replay;
    const made = createViewer({
      rulebook: { id: game.ruleset, rules },
      frameAt: framesFrom(changes),
      ruleHref: ruleHref && ((rule) => ruleHref(game, rule)),
    });
    put(table, made.node);
    put(below, h("section", { class: "panel" }, h("h2", {}, "Battle report"), battleReport(report)));
    made.update(game, narrative);
    return made;
  }

  function draw() {
    const { verified, trouble, awaited } = state;
    if (!verified) return patch(top, trouble ? problemNote(trouble) : h("p", { role: "status" }, "Checking…"));
    const evidence = {
      verified,
      audit: state.replay?.audit,
      auditor,
      awaited,
      voucher: state.key ? "the key that you gave" : voucher,
    };
    const { kind, title } = verdictOf(evidence);
    const drawable = Boolean(state.replay?.game);
    const shown = drawable && (kind !== "invalid" || state.insists);
    const insist = button("Show what the file claims", () => seek(verified.events));
    patch(
      top,
      verdictCard(evidence, { seek: drawable ? seek : undefined, more: ownEvidence(), brief }),
      trouble && problemNote(trouble),
      drawable && !shown && h("p", {}, insist),
    );
    table.hidden = below.hidden = !shown;
    if (shown) viewer ??= mountViewer();
    const warning = `${title}: this replay is only what the file claims.`;
    const doubted = kind === "invalid" || kind === "unknown-signer";
    if (viewer) patch(viewer.banner, doubted && h("p", { class: kind === "invalid" ? "problem" : "notice" }, warning));
  }

  draw();
  attempt(async () => {
    await check();
    try {
      // A tournament's own log is audited with its games, as an archive.
      if (!state.verified?.created.tournament) state.replay = await replay();
    } finally {
      state.awaited = false;
    }
  });
  return { node: h("div", { class: "stack examination" }, top, table, below), addReceipts };
}
