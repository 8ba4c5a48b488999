// The Audit page: an export and its receipts are checked in the browser, and the server is asked only for the rest.
import { api } from "../shared/api.js";
import { button, field, problemNote } from "../shared/controls.js";
import { h, put, showPage } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { linesOf, Unreadable } from "../verifier/reading.js";
import { isZip } from "../verifier/zip.js";
import { archiveExamination } from "./archive.js";
import { createExamination } from "./examination.js";
import { chosenFiles, keptReceipts, onDrop, sortFiles } from "./files.js";

/** @import { Receipt } from "../verifier/reading.js" */

/** Receipts that came before their export. @type {Receipt[]} */
let waiting = [];
/** @type {{ node: Element, addReceipts: (more: Receipt[]) => Promise<unknown> } | undefined} */
let examination;
const message = h("div", { role: "status" });

/** @param {string} text */
async function replayOf(text) {
  const sent = { body: new Blob([text]), tries: 3 };
  try {
    return await api("/v1/replays/compact", sent);
  } catch (error) {
    if (/** @type {any} */ (error).code !== "too_large") throw error;
    put(
      message,
      h("p", { class: "notice" }, "This game is too long to draw here. Use ", h("code", {}, "decklog publish"), "."),
    );
    return { audit: await api("/v1/audits", sent) };
  }
}

/** @param {string} label */
const picker = (label) =>
  field(label, h("input", { type: "file", multiple: true, onchange: (event) => take(chosenFiles(event)) }));

async function serversKeys() {
  const keys = await api("/v1/key", { tries: 1 }).catch(() => null);
  return keys ? [keys.public_key, ...keys.former_keys] : [];
}

/** @param {string} name @param {NonNullable<typeof examination>} shown @param {Element} [back] */
function show(name, shown, back) {
  examination = shown;
  const heading = h("header", { class: "examined" }, h("h1", {}, `Audit of ${name}`), back, picker("Another export"));
  showPage("Audit", heading, message, shown.node);
}

/** @param {{ name: string, text: string }} log @param {Receipt[]} receipts @param {Element} [back] */
async function examine({ name, text }, receipts, back) {
  /** @type {any} */
  let created;
  try {
    created = linesOf(text).next().value.value.data;
  } catch (error) {
    throw new Unreadable(`${name}: ${/** @type {Error} */ (error).message}`);
  }
  examination = createExamination({
    text,
    knownKeys: await serversKeys(),
    voucher: "this server's key",
    auditor: "this server",
    replay: () => replayOf(text),
    ruleHref: (game, rule) => `/rules/${game.ruleset}?revision=${game.revision}#${rule}`,
    receipts: [...keptReceipts((id) => id === created?.game), ...receipts],
  });
  show(name, examination, back);
}

/** @param {File} zip @param {Receipt[]} receipts */
async function examineArchive(zip, receipts) {
  try {
    const archive = await archiveExamination(zip, receipts, await serversKeys(), async ({ name, read }, own) =>
      examine(
        { name, text: await read() },
        own,
        button("Back to the archive", () => show(zip.name, archive)),
      ),
    );
    show(zip.name, archive);
    await archive.check();
  } catch (error) {
    throw new Unreadable(`${zip.name}: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {File[]} files */
async function take(files) {
  put(message);
  try {
    const packed = await Promise.all(files.map(isZip));
    const zips = files.filter((_, n) => packed[n]);
    const { logs, receipts } = await sortFiles(files.filter((_, n) => !packed[n]));
    const records = [...zips, ...logs].map(({ name }) => name);
    if (records.length > 1)
      throw new Error(`Give one export, with its receipts. These hold none: ${records.join(", ")}.`);
    if (records.length === 0 && examination) return await examination.addReceipts(receipts);
    if (zips[0]) await examineArchive(zips[0], [...waiting, ...receipts]);
    if (logs[0]) await examine(logs[0], [...waiting, ...receipts]);
    waiting = records.length === 1 ? [] : [...waiting, ...receipts];
    if (waiting.length > 0)
      put(message, h("p", { class: "notice" }, `${plural(waiting.length, "receipt")} read. Now give the export.`));
  } catch (error) {
    // The last file's verdict must not seem to be this one's.
    askForFiles();
    put(message, problemNote(error));
  }
}

function askForFiles() {
  examination = undefined;
  showPage(
    "Audit",
    h(
      "section",
      { class: "panel narrow" },
      h("h1", {}, "Was this game fair?"),
      h(
        "p",
        {},
        "An export holds every order and die of a game, and your receipts are what the server signed as you played. A tournament’s archive can be given whole, and your browser works its standings out again.",
      ),
      h("div", { class: "drop" }, picker("Drop the export and your receipts anywhere on this page, or choose them")),
      message,
      h(
        "p",
        {},
        "Your browser checks the chain, the seal, the dice and the receipts itself. It then sends the export, but no receipt, to this server, which checks the rules, draws the replay and stores nothing.",
      ),
      h(
        "p",
        { class: "quiet" },
        "This page came from the server too. To take nothing on trust, run ",
        h("code", {}, "decklog audit"),
        " on your own machine.",
      ),
    ),
  );
}

onDrop(take);
askForFiles();
