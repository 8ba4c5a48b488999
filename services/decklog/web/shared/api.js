// The public API, over a connection that may come and go.
import { h, put } from "./dom.js";
import { rooted } from "./root.js";

/**
 * @typedef {object} Options
 * @property {string | null} [token]
 * @property {unknown} [body] JSON, or a file
 * @property {string} [method] GET, or POST if there is a body
 * @property {string} [key] the Idempotency-Key; a random one unless given
 * @property {string | null} [signature] the Decklog-Signature
 * @property {number} [patience] how many milliseconds to wait for each try
 * @property {number} [tries] when to give up with the code `offline`; never unless given
 * @property {AbortSignal} [signal]
 */

/** A refusal, with every field of the server's problem. */
export class ApiError extends Error {
  /** @param {{ code: string, status: number, detail: string }} problem */
  constructor(problem) {
    super(problem.detail);
    Object.assign(this, problem);
    this.code = problem.code;
    this.status = problem.status;
  }
}

/** @param {number} ms @returns {Promise<void>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Not crypto.randomUUID, which a hall's plain HTTP doesn't have.
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** A mangled token must reach the server and be refused, not make `fetch` throw.
 * @param {string | null | undefined} token @returns {Record<string, string>} */
export const bearer = (token) => (token ? { Authorization: `Bearer ${token.replace(/[^!-~]/g, "?")}` } : {});

const NO_ANSWER = "No answer from the server.";
// The notice stays for as long as any request is still being tried.
const notice = h("div", { id: "offline", role: "status" });
document.body.append(notice);
/** Why each request is still being tried. @type {Map<object, string>} */
const overdue = new Map();
const showNotice = () =>
  put(notice, overdue.size > 0 && `${[...overdue.values()][0]} Still trying; nothing is done twice.`);

/** One try. It gives nothing if there was no whole answer.
 * @param {string} path @param {RequestInit} init @param {number} patience @param {AbortSignal} [signal] */
async function attempt(path, init, patience, signal) {
  const cut = new AbortController();
  const abort = () => cut.abort();
  const timer = setTimeout(abort, patience);
  signal?.addEventListener("abort", abort);
  try {
    const answer = await fetch(rooted(path), { ...init, signal: cut.signal });
    return { answer, blob: await answer.blob() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** @param {number} status @param {Blob} blob */
async function problemIn(status, blob) {
  const vague = { code: "no_answer", status, detail: `The server answered ${status}.` };
  try {
    return new ApiError({ ...vague, ...JSON.parse(await blob.text()) });
  } catch {
    return new ApiError(vague);
  }
}

/** A 503 passes, unless it is one that only the operator can mend. @param {ApiError} error */
const mayPass = ({ status, code }) => [429, 502, 503, 504].includes(status) && code !== "secret_changed";

/** Tries until the server answers. Every try has the same key, so a write is done once.
 * @param {string} path @param {Options} [options] @returns {Promise<{ blob: Blob, headers: Headers }>} */
export async function request(path, options = {}) {
  const { token, body, method, key = newKey(), signature, patience, tries = Infinity, signal } = options;
  const isFile = body instanceof Blob;
  const verb = method ?? (body === undefined ? "GET" : "POST");
  // Read now, or a file that has since changed on disk would look like a lost connection.
  const content = isFile ? await body.arrayBuffer() : JSON.stringify(body);
  const headers = {
    ...bearer(token),
    ...(verb !== "GET" && { "Idempotency-Key": key }),
    ...(signature && { "Decklog-Signature": signature }),
  };
  const init = { method: verb, headers, body: content };
  try {
    for (let tried = 1; ; tried++) {
      const got = signal?.aborted ? null : await attempt(path, init, patience ?? (isFile ? 120_000 : 15_000), signal);
      if (signal?.aborted) throw new DOMException("The request was called off.", "AbortError");
      if (got?.answer.ok) return { blob: got.blob, headers: got.answer.headers };
      const error = got && (await problemIn(got.answer.status, got.blob));
      if (error && !mayPass(error)) throw error;
      if (tried >= tries) throw error ?? new ApiError({ code: "offline", status: 0, detail: NO_ANSWER });
      if (tried >= 2) {
        overdue.set(init, error?.code === "witness_unavailable" ? "The witness does not answer." : NO_ANSWER);
        showNotice();
      }
      await sleep(Math.min(3000, 150 * 2 ** tried));
    }
  } finally {
    if (overdue.delete(init)) showNotice();
  }
}

/** The answer's JSON, or null if it has none. @param {string} path @param {Options} [options] @returns {Promise<any>} */
export const api = async (path, options) => JSON.parse((await (await request(path, options)).blob.text()) || "null");

/** Every item of a paged list.
 * @param {string} path @param {string} field @param {string | null} [token] @param {number | string | null} [after] */
export async function allPages(path, field, token, after = 0) {
  /** @type {any[]} */
  const found = [];
  for (let next = after; next !== null; ) {
    const page = await api(`${path}${path.includes("?") ? "&" : "?"}after=${encodeURIComponent(next)}`, { token });
    found.push(...page[field]);
    next = page.next;
  }
  return found;
}
