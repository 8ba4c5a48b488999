// On the game page: the chain, the dice and the player's receipts are checked as he plays.
import { api } from "../shared/api.js";
import { button } from "../shared/controls.js";
import { h, patch, save } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { abilities } from "../verifier/crypto.js";
import { LogCheck } from "../verifier/log.js";
import { askAboutRoutine } from "./routine.js";

/** @import { Page, Panel } from "../game/panels.js" */
/** @import { Abilities } from "../verifier/crypto.js" */

/** Follows a game's log as its seat may see it. @param {Page} page */
async function watch(page) {
  const [can, known] = await Promise.all([abilities(), api("/v1/key")]);
  const log = new LogCheck(can.hashes, can.signatures);
  /** @type {{ can: Abilities, log: LogCheck, events: any[], checked: Set<string>, catchUp: () => Promise<void> }} */
  const watching = { can, log, events: [], checked: new Set(), catchUp };

  async function catchUp() {
    // Taken first, so that the log which is then fetched must hold them.
    const [receipts, { seq, hash }] = [page.receipts(), page.game];
    const lacking = Math.max(seq, ...receipts.map((receipt) => receipt.seq)) > log.chain.seq;
    for (let more = lacking; more && log.findings.length < 100; ) {
      const { events, next } = await page.get(`/events?after=${log.chain.seq}`);
      for (const event of events) await log.take(event);
      watching.events.push(...events);
      more = next !== null && events.length > 0;
    }
    if (log.chain.hashes.get(seq) !== hash && log.findings.length === 0)
      log.fault("chain", seq, null, `The position that the server shows is not that of its log at event ${seq}.`);
    for (const receipt of receipts.filter(({ signature }) => !watching.checked.has(signature))) {
      watching.checked.add(receipt.signature);
      await log.checkReceipt(receipt, can.signatures ? await keysFor(receipt) : null);
    }
  }

  /** The server's key changes with its secret, which the log then records. @param {{ seq: number }} receipt */
  async function keysFor({ seq }) {
    const changed = watching.events.some((event) => event.type === "SeedsRetired" && event.seq < seq);
    const { public_key: key, former_keys: former } = changed ? await api("/v1/key") : known;
    return [key, known.public_key, ...former];
  }
  return watching;
}

/** @param {Awaited<ReturnType<typeof watch>>} watching */
function status({ can, log, checked }) {
  const receipts = plural(checked.size, "receipt");
  if (!can.hashes)
    return `On plain HTTP a browser withholds its cryptography, so this page checks no die. It has compared ${receipts} with the log. Keep them, and audit the export afterwards.`;
  const { server, kept } = log.dice.counts;
  const made = `This browser has itself checked ${plural(log.chain.seq, "event")}, ${plural(server + kept, "roll")} and ${receipts}`;
  const outcome = log.findings.length > 0 ? "and found a fault" : "and all hold";
  return `${made}, ${outcome}.${can.signatures ? "" : " It can't check Ed25519 signatures, so those were left out."}`;
}

/** @param {Page} page @returns {Panel | null} */
export function mount(page) {
  if (page.game.seat === "spectator") return null;
  const [banner, section] = [h("div"), h("div")];
  /** @type {Awaited<ReturnType<typeof watch>> | undefined} */
  let watching;
  let [busy, again, setAside] = [false, false, 0];

  function saveEvidence() {
    const evidence = { findings: watching?.log.findings, receipts: page.receipts(), events: watching?.events };
    save(`${page.id}-evidence.json`, new Blob([JSON.stringify(evidence)]));
  }

  /** @param {number} seq */
  const told = (seq) => page.entries.find((entry) => entry.request_end >= seq)?.text ?? "an order";

  /** @param {{ check: string, seq: number }} finding */
  function headline({ check, seq }) {
    const event = watching?.events.find((each) => each.seq === seq);
    const isOurs = check === "signature" && (event?.data?.commander ?? event?.actor) in page.writers;
    return isOurs
      ? `This was done in your name, and you did not sign it: “${told(seq)}”`
      : "The server's log fails this browser's check.";
  }

  function draw() {
    if (!watching) return;
    const { findings } = watching.log;
    const saving = () => button("Save the evidence", saveEvidence);
    const hide = button("Hide", () => {
      setAside = findings.length;
      draw();
    });
    patch(
      banner,
      findings.length > setAside &&
        h(
          "div",
          { class: "problem", role: "alert" },
          h("b", {}, `${headline(findings[setAside])} Stop, and call the organiser. `),
          findings[setAside].message,
          h("div", { class: "tools" }, saving(), hide),
        ),
      askAboutRoutine(page, watching.log, watching.events, told, draw),
    );
    patch(
      section,
      h("p", { class: findings.length > 0 ? "problem" : "quiet" }, status(watching)),
      findings.length > 0 && saving(),
    );
  }

  async function update() {
    again = true;
    if (busy) return;
    busy = true;
    try {
      watching ??= await watch(page);
      while (again) {
        again = false;
        await watching.catchUp();
        draw();
      }
    } catch (error) {
      patch(
        section,
        h("p", { class: "notice" }, `The log could not be checked: ${/** @type {Error} */ (error).message}`),
      );
    }
    busy = false;
  }
  return { banner, section, update };
}
