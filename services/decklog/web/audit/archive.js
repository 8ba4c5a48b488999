// The Audit page with a tournament's archive. It is checked in the browser, and none of it is sent anywhere.
import { button, field, problemNote } from "../shared/controls.js";
import { h, patch } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { checkArchive, differenceFrom, rowsInCsv } from "../verifier/archive.js";
import { textOf, Unreadable } from "../verifier/reading.js";
import { filesIn } from "../verifier/zip.js";
import { archiveVerdict, roundPanels, standingsPanels } from "./event.js";
import { keptReceipts } from "./files.js";

/** @import { CheckedArchive, GameFile } from "../verifier/archive.js" */
/** @import { Receipt } from "../verifier/reading.js" */
/** @import { Table } from "../verifier/tournament.js" */

/** The files may be inside a folder, as when the archive has been unpacked and packed again. @param {File} zip */
async function partsOf(zip) {
  const baseName = (/** @type {{ name: string }} */ { name }) => name.slice(name.lastIndexOf("/") + 1).toLowerCase();
  // A Mac adds a hidden twin of each file.
  const files = (await filesIn(zip)).filter((file) => !baseName(file).startsWith("."));
  const [logs, sheets] = ["tournament.jsonl", "standings.csv"].map((name) =>
    files.filter((file) => baseName(file) === name),
  );
  if (logs.length !== 1)
    throw new Unreadable(
      "An archive holds one tournament.jsonl, and this does not. Unpack it, and give its games one at a time.",
    );
  const games = files
    .filter((file) => baseName(file).endsWith(".jsonl") && file !== logs[0])
    .map(({ name, read }) => ({ name, read: async () => textOf(await read()) }));
  return {
    log: textOf(await logs[0].read()),
    games,
    sheet: await sheets[0]
      ?.read()
      .then(textOf)
      .catch(() => undefined),
  };
}

/** @param {File} zip @param {Receipt[]} receipts @param {string[]} knownKeys
 * @param {(file: GameFile, receipts: Receipt[]) => unknown} examine shows one of its games */
export async function archiveExamination(zip, receipts, knownKeys, examine) {
  const { log, games, sheet } = await partsOf(zip);
  const node = h("div", { class: "event" });
  const kept = keptReceipts((id) => log.includes(`"${id}"`));
  /** @type {string | undefined} */
  let key;
  let round = 0;

  /** @param {CheckedArchive} checked */
  function draw(checked) {
    const { tournament, results, standings, found } = checked;
    const voucher = key
      ? "the key that you gave"
      : knownKeys.includes(checked.signer ?? "")
        ? "this server’s key"
        : "the key that signed your receipts";
    const { kind, title, body } = archiveVerdict(checked, voucher);
    const link = (/** @type {Table} */ { game }, /** @type {string} */ names) => {
      const file = found.get(game);
      return file
        ? button(
            names,
            () =>
              examine(
                file,
                receipts.filter((each) => each.game === game),
              ),
            { class: "plain" },
          )
        : names;
    };
    const takeKey = (/** @type {any} */ { currentTarget: input }) => {
      key = input.value.trim().toLowerCase() || undefined;
      return input.reportValidity() && check().catch((error) => patch(node, problemNote(error)));
    };
    const left = [
      "Whether each order, fleet and pairing kept the rules is left to ",
      h("code", {}, "decklog audit"),
      ". Open a game to have this server check its rules.",
    ];
    const verdict = h(
      "section",
      { class: `panel verdict ${kind}`, "aria-label": "Verdict" },
      h("div", { role: "status" }, h("h2", {}, title), h("p", {}, h("b", {}, tournament.settings.name)), body),
      h("p", { class: "quiet" }, `${plural(kept.length + receipts.length, "receipt")} compared. `, left),
      field(
        "The key that you trust",
        h("input", {
          onchange: takeKey,
          value: key,
          pattern: "\\s*[0-9a-fA-F]{64}\\s*",
          placeholder: "64 hex digits",
          spellcheck: "false",
        }),
      ),
    );
    patch(
      node,
      h("div", { class: "stack" }, verdict, standingsPanels(standings)),
      h("div", { class: "stack" }, roundPanels(tournament, results, standings, link)),
    );
  }

  async function check() {
    const mine = ++round;
    const progress = (/** @type {number} */ done) =>
      mine === round && patch(node, h("p", { role: "status" }, `Checking… ${done} of ${plural(games.length, "game")}`));
    progress(0);
    const checked = await checkArchive(
      log,
      games,
      { receipts: [...kept, ...receipts], knownKeys, requiredKey: key },
      progress,
    );
    const difference = sheet
      ? differenceFrom(checked.standings.standings, rowsInCsv(sheet))
      : "is missing, or can't be read";
    if (difference) checked.faults.push(`standings.csv ${difference}.`);
    if (mine === round) draw(checked);
  }

  /** @param {Receipt[]} more */
  function addReceipts(more) {
    receipts.push(...more);
    return check();
  }

  return { node, check, addReceipts };
}
