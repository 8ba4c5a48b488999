// One verdict from the browser's own checks and from an audit made elsewhere, saying who checked what.
import { plural } from "../shared/words.js";

/** @import { Finding } from "../verifier/log.js" */
/** @import { Verified } from "../verifier/verify.js" */

/** `auditor` is whoever made `audit`, in words: "this server". There is no audit while it is awaited, or if it failed.
 * `voucher` says whose the known keys are.
 * @typedef {{ verified: Verified, audit: any, auditor: string, voucher: string, awaited?: boolean }} Evidence */

/** @typedef {{ name: string, state: "holds" | "fails" | "unchecked", by: string, detail: string }} Row */
/** @typedef {"valid" | "invalid" | "unknown-signer" | "incomplete"} Kind */

const HERE = "this browser";

/** The browser's findings, and any others that the audit adds. @param {Evidence} evidence @returns {Finding[]} */
export function findingsOf({ verified, audit }) {
  const place = (/** @type {Finding} */ { check, seq }) => `${check} ${seq}`;
  const own = new Set(verified.findings.map(place));
  const others = (audit?.findings ?? []).filter((/** @type {Finding} */ finding) => !own.has(place(finding)));
  return [...verified.findings, ...others].sort((one, other) => one.seq - other.seq);
}

/** @param {Verified["rolls"]} rolls */
function diceInWords({ server, entered, kept }) {
  const parts = [
    server > 0 && `${plural(server, "roll")} made again from the promised seeds`,
    entered > 0 && `${plural(entered, "roll")} entered by the players, and only their word`,
    kept > 0 && `${plural(kept, "kept roll")} traced to an undo`,
  ];
  return parts.filter(Boolean).join("; ") || "No die was rolled";
}

/** @param {Verified["seats"]} seats */
function signaturesInWords(seats) {
  const count = (/** @type {"signed" | "unsigned"} */ kind) => [...seats.values()].flatMap((seat) => seat[kind]).length;
  if (!count("signed")) return "No seat signed, so every act is the server's word";
  const unsigned = count("unsigned") ? `, and ${count("unsigned")} of a claimed seat not signed` : "";
  return `${plural(count("signed"), "act")} signed by the players themselves${unsigned}`;
}

/** @param {Verified} verified */
function witnessInWords({ created, seeds }) {
  if (!created.witness) return created.dice === "server" ? "None, so the dice are the server's word alone" : "None";
  const without = seeds.unwitnessed ? `, and ${seeds.unwitnessed} rolled without it by the umpire's ruling` : "";
  return `${plural(seeds.witnessed, "order")} rolled with the signature of ${created.witness.url}${without}`;
}

/** @param {Evidence} evidence @returns {Row[]} */
export function rowsOf(evidence) {
  const { verified, audit, auditor, awaited } = evidence;
  const { can, gaveUp, seal, receipts } = verified;
  const failed = new Set(findingsOf(evidence).map(({ check }) => check));
  /** @param {Finding["check"]} check @param {string} name @param {boolean} own @param {string} detail @returns {Row} */
  const row = (check, name, own, detail) => {
    const foundHere = verified.findings.some((finding) => finding.check === check);
    const by = (own && !gaveUp) || foundHere ? HERE : audit && check !== "receipt" ? auditor : "";
    if (failed.has(check)) return { name, state: "fails", by: foundHere ? HERE : auditor, detail: "" };
    return { name, state: by && !gaveUp ? "holds" : "unchecked", by: gaveUp ? "" : by, detail };
  };
  const rules = audit ? "Every order decided again" : awaited ? `Asking ${auditor}…` : "Left to decklog audit";
  const compared = `${plural(receipts, "receipt")} compared${can.signatures ? "" : ", but not their signatures"}`;
  return [
    row("chain", "Chain", can.hashes, `${plural(verified.events, "event")}, each tied to the one before`),
    row("seal", "Seal", can.signatures, seal ? `Dated ${seal.at.slice(0, 16).replace("T", " ")} UTC` : ""),
    row("dice", "Dice", can.hashes, can.hashes ? diceInWords(verified.rolls) : ""),
    row("signature", "Signatures", can.signatures, can.signatures ? signaturesInWords(verified.seats) : ""),
    row("witness", "Witness", can.signatures, can.signatures ? witnessInWords(verified) : ""),
    row("rules", "Rules", false, rules),
    row("receipt", "Receipts", receipts > 0, receipts > 0 ? compared : "None given"),
  ];
}

/** @param {Evidence} evidence @returns {{ kind: Kind, title: string, text: string }} */
export function verdictOf(evidence) {
  const { verified, audit, auditor, awaited } = evidence;
  if (findingsOf(evidence).length > 0) {
    const text = "This file is not the whole, true record of a game. Trust nothing in it, the result included.";
    return { kind: "invalid", title: "Not valid", text };
  }
  if (!verified.can.signatures) {
    const cause = verified.can.hashes
      ? "This browser can't check Ed25519 signatures, so it could not tell who sealed the log. Use a newer one"
      : "A browser withholds its cryptography (WebCrypto) from a page on plain HTTP, so it checked no hash, die or signature. Open this page over HTTPS";
    const taken = audit ? ` What is not marked “${HERE}” is only the word of ${auditor}.` : "";
    return {
      kind: "incomplete",
      title: "Not checked in this browser",
      text: `${cause}, or run decklog audit.${taken}`,
    };
  }
  if (!verified.signerKnownBy) {
    const text =
      "The log agrees with itself, but anyone can write one and seal it with a key of his own. Give the server's key, or receipts that you kept.";
    return { kind: "unknown-signer", title: "Unknown signer", text };
  }
  if (!audit) {
    const text = "The chain, the seal and the dice hold. Whether each order was rightly decided is not checked";
    return { kind: "incomplete", title: "Rules not checked", text: awaited ? `${text} yet.` : `${text}.` };
  }
  const signer = verified.signerKnownBy === "receipts" ? "the key that signed your receipts" : evidence.voucher;
  const title = verified.created.forked_from ? "A valid fork, not a real game" : "Valid";
  return { kind: "valid", title, text: `Every check that was made holds, and the log is sealed with ${signer}.` };
}
