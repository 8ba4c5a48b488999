// Checking every log of a published tournament, and that each game is the one that the tournament's log recorded.
import { linesOf } from "../verifier/reading.js";
import { verify } from "../verifier/verify.js";
import { loadLog } from "./data.js";

/** @typedef {{ game: string, seq: number, hash: string }} Head */

/** A game's hash is recorded when its table is seated, at its event 2, and again when its round closes.
 * @param {string} text the tournament's log @returns {Head[]} */
function headsIn(text) {
  return [...linesOf(text)].flatMap(({ value: { data } }) => {
    const seated = [...(data?.tables ?? []), ...(data?.table?.game ? [data.table] : [])];
    return [...seated.map(({ game, hash }) => ({ game, seq: 2, hash })), ...(data?.closed ?? [])];
  });
}

/**
 * @param {{ log: string | null, key: string | null, tables: any[] }} event
 * @param {(done: number) => void} progress
 */
export async function checkEvent({ log, key, tables }, progress) {
  const text = log && (await loadLog(log));
  const own = text ? await verify(text, { requiredKey: key ?? undefined }) : null;
  const heads = text ? headsIn(text) : [];
  const faults = (own?.findings ?? []).map(({ seq, message }) => `The tournament's log, event ${seq}: ${message}`);
  let [signer, rolls, done] = [key ?? own?.seal?.key, 0, 0];
  for (const { game, round, table, page } of tables) {
    const fault = (/** @type {string} */ message) => faults.push(`Round ${round}, table ${table}: ${message}`);
    try {
      const verified = await verify(await loadLog(`${page}.log.js`), { requiredKey: signer });
      signer ??= verified.seal?.key;
      rolls += verified.rolls.server + verified.rolls.kept;
      for (const { message } of verified.findings.slice(0, 3)) fault(message);
      const recorded = heads.filter((head) => head.game === game);
      if (own && (recorded.length === 0 || recorded.some(({ seq, hash }) => verified.hashes.get(seq) !== hash)))
        fault("This is not the game that the tournament's log recorded, or it is an earlier copy of it.");
    } catch (error) {
      fault(/** @type {Error} */ (error).message);
    }
    progress(++done);
  }
  const missing = new Set(heads.map(({ game }) => game).filter((game) => !tables.some((each) => each.game === game)));
  faults.push(...[...missing].map((game) => `Game ${game} is in the tournament's log, but not on these pages.`));
  return { faults, signer, rolls };
}
