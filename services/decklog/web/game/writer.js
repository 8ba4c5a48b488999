// A seat's writes. Each is noted before it is sent, so one whose answer is lost is finished at the next visit.
import { ApiError, api, newKey } from "../shared/api.js";
import { stored } from "../shared/storage.js";

/** @typedef {{ game: string, seq: number, hash: string, signature: string, request_id?: string }} Receipt */
/** @typedef {{ path: string, body: object, key: string }} Unanswered */

/** @param {string} id @param {string} seat @param {string} token */
export function createWriter(id, seat, token) {
  const [unanswered, kept] = [
    stored("localStorage", `unanswered:${id}:${seat}`),
    stored("localStorage", `receipts:${id}:${seat}`),
  ];
  /** @returns {Receipt[]} */
  const receipts = () => kept.get() ?? [];
  /** @param {string} key @returns {Unanswered[]} */
  const othersThan = (key) => (unanswered.get() ?? []).filter((/** @type {Unanswered} */ write) => write.key !== key);

  /** @param {string} path @param {object} body @param {string} [key] */
  async function send(path, body, key = newKey()) {
    const settle = () => unanswered.set(othersThan(key).length ? othersThan(key) : null);
    unanswered.set([...othersThan(key), { path, body, key }]);
    try {
      const answer = await api(`/v1/games/${id}${path}`, { token, body, key });
      const { receipt } = answer;
      // Two receipts for one seq are the proof of a rewritten log, so neither replaces the other.
      const others = receipts().filter(({ hash }) => hash !== receipt?.hash);
      if (receipt) kept.set([...others, { ...receipt, ...(path === "/orders" && { request_id: key }) }]);
      settle();
      return answer;
    } catch (error) {
      // After a fault of the server's, the write may yet have been stored.
      if (error instanceof ApiError && error.status < 500) settle();
      throw error;
    }
  }

  return {
    send,
    receipts,
    /** The same key gets the first answer, with its receipt. It gives the refusals of writes that were never stored. */
    async finish() {
      const results = await Promise.allSettled(othersThan("").map(({ path, body, key }) => send(path, body, key)));
      return results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
    },
  };
}
