// A seat's writes to a game or a tournament. Each is signed if the seat has a key, and its receipt is kept.
import { ApiError, api, newKey } from "./api.js";
import { rememberSeat } from "./seats.js";
import { newSecret, publicKeyOf, signAct } from "./signing.js";
import { stored } from "./storage.js";

/** @import { Seat } from "./seats.js" */
/** @import { Head } from "./signing.js" */
/** @typedef {{ game: string, seq: number, hash: string, signature: string, request_id?: string }} Receipt */
/** `seen` is the view that the sender was shown. @typedef {{ path: string, body: object, seen: Head, key?: string, method?: string }} Write */
/** @typedef {ReturnType<typeof createWriter>} Writer */

const CANNOT_SIGN = "This seat signs what it does, and this browser can't sign here. Open your link over HTTPS.";

/** After a fault of the server's, a write may yet have been stored. @param {unknown} error */
export const isRefusal = (error) =>
  error instanceof ApiError && (error.status < 500 || error.code === "secret_changed");

/** @param {"games" | "tournaments"} kind @param {string} id @param {Seat} held which a claim changes in place */
export function createWriter(kind, id, held) {
  const [unanswered, kept, claiming] = ["unanswered", "receipts", "claiming"].map((name) =>
    stored("localStorage", `${name}:${id}:${held.seat}`),
  );
  /** @returns {Receipt[]} */
  const receipts = () => kept.get() ?? [];
  /** @param {string} key @returns {Write[]} */
  const othersThan = (key) => (unanswered.get() ?? []).filter((/** @type {Write} */ write) => write.key !== key);

  /** Two receipts for one seq are the proof of a rewritten log, so neither replaces the other. @param {Receipt[]} more */
  function keepReceipts(more) {
    const known = receipts();
    kept.set([...known, ...more.filter(({ hash }) => known.every((each) => each.hash !== hash))]);
  }

  /** The seat's signature of that text as a request's body, or null if it has no key.
   * @param {string} path @param {string} key @param {Head} seen @param {string} body */
  async function signature(path, key, { seq, hash }, body) {
    if (!held.secret) return null;
    if (!(await publicKeyOf(held.secret)))
      throw new ApiError({ code: "cannot_sign", status: 403, detail: CANNOT_SIGN });
    return signAct(held.secret, { log: id, seat: held.seat, seq, hash, path, key, body });
  }

  /** Sends a write, for a caller who keeps his own note of it until it is answered. @param {Write} write */
  async function post({ path, body, seen, key = newKey(), method }) {
    const signed = await signature(path, key, seen, JSON.stringify(body));
    const options = { token: held.token, body, key, method, signature: signed && `${seen.seq}:${signed}` };
    const answer = await api(`/v1/${kind}/${id}${path}`, options);
    if (answer?.receipt) keepReceipts([{ ...answer.receipt, ...(path === "/orders" && { request_id: key }) }]);
    return answer;
  }

  /** Notes a write and sends it, so that one whose answer is lost is finished at the next visit. @param {Write} write */
  async function send({ key = newKey(), seen: { seq, hash }, ...rest }) {
    const write = { ...rest, key, seen: { seq, hash } };
    const settle = () => unanswered.set(othersThan(key).length ? othersThan(key) : null);
    unanswered.set([...othersThan(key), write]);
    try {
      const answer = await post(write);
      settle();
      return answer;
    } catch (error) {
      if (isRefusal(error)) settle();
      throw error;
    }
  }

  /** Makes the seat this browser's alone, with a key if it can sign. The claim is noted first, since only a retry of
   * that very claim can fetch the new token if the answer is lost. */
  async function claim() {
    const noted = claiming.get();
    const { key, secret } = noted?.token === held.token ? noted : { key: newKey(), secret: await newSecret() };
    claiming.set({ key, secret, token: held.token });
    try {
      const body = secret ? { public_key: await publicKeyOf(secret) } : {};
      const { token, receipt } = await api(`/v1/${kind}/${id}/claim`, { token: held.token, body, key });
      Object.assign(held, rememberSeat(id, held.seat, token, secret));
      keepReceipts([receipt]);
      claiming.set(null);
    } catch (error) {
      if (isRefusal(error)) claiming.set(null);
      throw error;
    }
  }

  return {
    held,
    signature,
    post,
    send,
    claim,
    receipts,
    keepReceipts,
    /** Whether a claim was sent with this token and never answered. Calling `claim` again finishes it. */
    isClaiming: () => claiming.get()?.token === held.token,
    /** The same key gets the first answer, with its receipt. It gives the refusals of writes that were never stored. */
    async finish() {
      const sent = othersThan("").map((write) => send({ ...write, seen: write.seen ?? { seq: 0, hash: "" } }));
      return (await Promise.allSettled(sent)).flatMap((each) => (each.status === "rejected" ? [each.reason] : []));
    },
  };
}
