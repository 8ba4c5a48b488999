// One tournament's routes, as one seat calls them, and keeping a screen fresh.
import { api, request, sleep } from "../shared/api.js";
import { save } from "../shared/dom.js";
import { rooted } from "../shared/root.js";
import { fragmentFor } from "../shared/seats.js";

/** @typedef {ReturnType<typeof clientFor>} Client */

const POLL_MS = 2500;

/** Saves a download under the name that the server gives it. @param {string} path @param {string | null} token */
export async function download(path, token) {
  const { blob, headers } = await request(path, { token, patience: 700_000 });
  save(headers.get("Content-Disposition")?.match(/"(.*)"/)?.[1] ?? "download", blob);
}

/** The tab is opened first, since a browser blocks one that opens after a wait. @param {() => Promise<string>} findPath */
export async function openTab(findPath) {
  const tab = open("", "_blank");
  try {
    (tab ?? window).location.href = location.origin + rooted(await findPath());
    if (tab) tab.opener = null;
  } catch (error) {
    tab?.close();
    throw error;
  }
}

/** @param {string} id @param {{ token: string | null, secret?: string | null }} pass which a claim changes in place
 * @param {() => unknown} [changed] is called after each write
 * @param {(path: string, body: object) => Promise<any>} [send] how a player's writes go, since he signs them */
export function clientFor(id, pass, changed = () => {}, send) {
  const base = `/v1/tournaments/${encodeURIComponent(id)}`;
  /** @param {string} [path] */
  const get = (path = "") => api(base + path, { token: pass.token, patience: 60_000 });
  return {
    id,
    get token() {
      return pass.token;
    },
    /** What follows the # in a link to this seat, on this page or a game's. */
    fragment: () => (pass.token ? String(fragmentFor({ token: pass.token, secret: pass.secret })) : ""),
    get,
    /** For a route that stores nothing. @param {string} path @param {Blob} file */
    read: (path, file) => api(base + path, { token: pass.token, body: file }),
    /** @param {string} path @param {object} [body] */
    async post(path, body = {}) {
      try {
        return await (send ? send(path, body) : api(base + path, { token: pass.token, body, patience: 120_000 }));
      } finally {
        // A refusal often means that the page is behind.
        await changed();
      }
    },
    /** @param {string} path */
    download: (path) => download(base + path, pass.token),
    /** @param {number} round @param {number} table */
    replay: (round, table) =>
      openTab(async () => {
        const link = await get(`/rounds/${round}/tables/${table}/replay`);
        return `/games/${link.game}#token=${link.token}`;
      }),
  };
}

/**
 * Loads again and again until the signal says to stop, and no failure ends it. It polls, so that a hall full of phones
 * holds no connections, and more slowly when answers are slow. It gives the way to load at once.
 * @template T @param {() => Promise<T>} load @param {(loaded: T | null, error: any) => void} show @param {AbortSignal} signal
 */
export function keepFresh(load, show, signal) {
  let [asked, shown] = [0, 0];
  async function refresh() {
    const mine = ++asked;
    const [loaded, error] = await load().then(
      (value) => [value, null],
      (failure) => [null, failure],
    );
    if (mine < shown || signal.aborted) return;
    shown = mine;
    show(loaded, error);
  }
  async function poll() {
    while (!signal.aborted) {
      const began = Date.now();
      if (!document.hidden || !asked) await refresh().catch(console.error);
      await sleep(Math.min(15_000, Math.max(POLL_MS, 4 * (Date.now() - began))));
    }
  }
  const wake = () => signal.aborted || document.hidden || refresh();
  document.addEventListener("visibilitychange", wake);
  signal.addEventListener("abort", () => document.removeEventListener("visibilitychange", wake));
  poll();
  return refresh;
}
