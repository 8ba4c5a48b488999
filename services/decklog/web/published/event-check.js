// Checking every log of a published tournament, and that the publisher's standings follow from them.
import { archiveVerdict, verdictOn } from "../audit/event.js";
import { plural } from "../shared/words.js";
import { checkArchive, differenceFrom } from "../verifier/archive.js";
import { abilities } from "../verifier/crypto.js";
import { verify } from "../verifier/verify.js";
import { loadLog, published } from "./data.js";

/** @import { Verdict } from "../audit/event.js" */

const VOUCHER = "the publisher’s key";

/** @type {() => { name: string, read: () => Promise<string> }[]} */
const gameFiles = () =>
  published.tables.map((/** @type {any} */ { round, table, page }) => ({
    name: `Round ${round}, table ${table}`,
    read: () => loadLog(`${page}.log.js`),
  }));

/** Games that only share a name have no log to join them, so each is checked alone. @param {(done: number) => void} progress */
async function checkEachGame(progress) {
  let signer = published.key;
  const faults = [];
  for (const [done, { name, read }] of gameFiles().entries()) {
    try {
      const { seal, findings } = await verify(await read(), { requiredKey: signer ?? undefined });
      signer ??= seal?.key;
      faults.push(...findings.slice(0, 3).map(({ message }) => `${name}: ${message}`));
    } catch (error) {
      faults.push(`${name}: ${/** @type {Error} */ (error).message}`);
    }
    progress(done + 1);
  }
  const made = `This browser checked ${plural(published.tables.length, "game")}.`;
  return verdictOn({ faults, can: await abilities(), signer, signerIsKnown: Boolean(published.key) }, made, VOUCHER);
}

/** @param {any[]} shown the standings on the page @param {(done: number) => void} progress @returns {Promise<Verdict>} */
export async function checkEvent(shown, progress) {
  if (!published.has_log) return checkEachGame(progress);
  const checked = await checkArchive(
    await loadLog(published.log),
    gameFiles(),
    { requiredKey: published.key ?? undefined },
    progress,
  );
  const difference = [shown, published.standings]
    .map((rows) => differenceFrom(checked.standings.standings, rows))
    .find(Boolean);
  if (difference) checked.faults.push(`The publisher's list of standings ${difference}.`);
  return archiveVerdict(checked, VOUCHER);
}
