// Keeps a page live. A browser gives a host six connections, so tabs share three streams, and the rest poll.
import { bearer, newKey } from "./api.js";
import { rooted } from "./root.js";
import { stored } from "./storage.js";

/** @typedef {{ id: string | null, data: string }} Message */
/**
 * @typedef {object} Following
 * @property {() => string} stream the address of the server-sent events, asked for at each connection
 * @property {string | null} [token]
 * @property {(messages: Message[]) => unknown} heard
 * @property {() => Promise<unknown>} poll looks for news without a stream, and throws if it can't
 * @property {(up: boolean) => unknown} [connected]
 * @property {AbortSignal} [signal]
 */

const [POLL_MS, LEASE_MS, REST_MS] = [2000, 5000, 3000];
// Heartbeats come every 15 s, so longer silence is a dead connection.
const SILENCE_MS = 25_000;
// Leases in localStorage, since Web Locks need a secure context. If two tabs take one, the loser sees it at his next tick.
const LEASES = [0, 1, 2].map((n) => stored("localStorage", `stream:${n}`));

/** @param {string} holder */
function takeLease(holder) {
  const lapsed = (/** @type {{ at: number } | null} */ lease) => !lease || Math.abs(Date.now() - lease.at) > LEASE_MS;
  const lease = LEASES.find((each) => each.get()?.holder === holder) ?? LEASES.find((each) => lapsed(each.get()));
  return lease?.set({ holder, at: Date.now() }) ?? false;
}

/** @param {string} holder */
function returnLease(holder) {
  for (const lease of LEASES) if (lease.get()?.holder === holder) lease.set(null);
}

/** Calls `tick` each second, in a hidden tab too. It gives the way to stop. @param {() => void} tick */
function everySecond(tick) {
  // By way of the parent folder, since this module is served inside each page's one script.
  const address = new URL("../shared/ticker.js", import.meta.url).href;
  const policy = /** @type {any} */ (window).trustedTypes?.createPolicy("ticker", { createScriptURL: () => address });
  const worker = new Worker(policy?.createScriptURL("") ?? address);
  let timer = 0;
  worker.onmessage = tick;
  worker.onerror = () => {
    timer = setInterval(tick, 1000);
  };
  return () => {
    worker.terminate();
    clearInterval(timer);
  };
}

/** @param {string} block @returns {Message[]} */
function messageIn(block) {
  const lines = block.split("\n");
  const valuesOf = (/** @type {string} */ name) =>
    lines.filter((line) => line.startsWith(name)).map((line) => line.slice(name.length).trim());
  const data = valuesOf("data:");
  return data.length ? [{ id: valuesOf("id:")[0] ?? null, data: data.join("\n") }] : [];
}

/** Reads one connection to its end. EventSource can't send a token.
 * @param {Following} following @param {AbortSignal} signal @param {(isWhole: boolean) => void} alive */
async function read({ stream, token, heard }, signal, alive) {
  const answer = await fetch(rooted(stream()), { headers: bearer(token), signal });
  if (!answer.ok || !answer.body) return;
  const [reader, decoder] = [answer.body.getReader(), new TextDecoder()];
  for (let text = ""; ; ) {
    const { done, value } = await reader.read();
    if (done) return;
    const blocks = (text + decoder.decode(value, { stream: true })).split(/\r?\n\r?\n/);
    text = blocks.pop() ?? "";
    alive(text === "");
    const messages = blocks.flatMap(messageIn);
    if (messages.length) heard(messages);
  }
}

/** Follows until the signal says to stop. No failure ends it. @param {Following} following */
export function follow(following) {
  const { poll, connected = () => {}, signal } = following;
  const holder = newKey();
  /** @type {AbortController | null} */
  let open = null;
  let [heardAt, endedAt, polledAt, polling, flows] = [0, 0, 0, false, false];

  async function connect() {
    open = new AbortController();
    heardAt = Date.now();
    let isPrompt = true;
    const alive = (/** @type {boolean} */ isWhole) => {
      // A proxy that buffers gives nothing at first, or stops in the middle of a message.
      isPrompt &&= flows || Date.now() - heardAt < LEASE_MS;
      flows = isPrompt && isWhole;
      heardAt = Date.now();
      connected(true);
    };
    await read(following, open.signal, alive).catch(() => {});
    [open, flows, endedAt] = [null, false, Date.now()];
    tick();
  }

  async function pollOnce() {
    polling = true;
    const up = await poll().then(
      () => true,
      () => false,
    );
    [polling, polledAt] = [false, Date.now()];
    if (!flows) connected(up);
  }

  function tick() {
    if (signal?.aborted) return;
    const now = Date.now();
    const mayStream = !document.hidden && takeLease(holder);
    if (!mayStream) returnLease(holder);
    if (open) {
      if (!mayStream || now - heardAt > SILENCE_MS) open.abort();
    } else if (mayStream && now - endedAt > REST_MS) connect();
    const isConnecting = open && now - heardAt < 500;
    if (!flows && !isConnecting && !polling && now - polledAt > POLL_MS - 500) pollOnce();
  }

  const drop = () => {
    open?.abort();
    returnLease(holder);
  };
  const stopTicking = everySecond(tick);
  document.addEventListener("visibilitychange", tick);
  addEventListener("online", tick);
  addEventListener("offline", drop);
  addEventListener("pagehide", drop);
  signal?.addEventListener("abort", () => {
    stopTicking();
    drop();
  });
  tick();
}
