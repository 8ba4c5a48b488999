// The public API, over a connection that may come and go.
import { toast } from "./dom.js";

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Not crypto.randomUUID, which a hall's plain-HTTP network doesn't have.
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

const bearer = (token) => (token ? { Authorization: `Bearer ${token.replace(/[^!-~]/g, "?")}` } : {});

/** Tries until the server answers. Every try has the same key, so a write is done once. */
export async function request(path, { token, body, key = newKey(), patience = 15000 } = {}) {
  const isFile = body instanceof Blob;
  // Read now, or a file that has since changed on disk would look like a lost connection.
  const content = isFile ? await body.arrayBuffer() : JSON.stringify(body);
  const headers = { ...bearer(token), ...(body && { "Idempotency-Key": key }) };
  for (let tries = 0; ; tries++) {
    let answer, blob;
    try {
      const signal = AbortSignal.timeout(isFile ? 120000 : patience);
      answer = await fetch(path, { method: body ? "POST" : "GET", headers, body: content, signal });
      blob = await answer.blob();
    } catch {}
    if (blob && answer.ok) return { blob, headers: answer.headers };
    if (blob && ![429, 502, 503, 504].includes(answer.status)) {
      const problem = await blob.text().then(JSON.parse).catch(() => ({ detail: `The server answered ${answer.status}.` }));
      throw Object.assign(new Error(problem.detail), problem);
    }
    if (tries === 1) toast("No answer from the server. Still trying; nothing will be done twice.");
    await sleep(Math.min(4000, 300 * 2 ** tries));
  }
}

export const api = async (path, options) => JSON.parse(await (await request(path, options)).blob.text());

export async function allPages(path, field, token, after = 0) {
  const found = [];
  while (after !== null) {
    const page = await api(`${path}${path.includes("?") ? "&" : "?"}after=${after}`, { token });
    found.push(...page[field]);
    after = page.next;
  }
  return found;
}

/** Calls `heard` when the log grows, and resumes after a lost connection. EventSource can't send a side's token. */
export async function follow(path, token, after, { heard, connected, signal }) {
  while (!signal.aborted) {
    const silence = new AbortController();
    let timer;
    const listen = () => {
      clearTimeout(timer);
      // Heartbeats come every 15 s, so longer silence is a dead connection.
      timer = setTimeout(() => silence.abort(), 25000);
    };
    const drop = () => silence.abort();
    addEventListener("offline", drop, { signal: silence.signal });
    signal.addEventListener("abort", drop, { signal: silence.signal });
    try {
      listen();
      const answer = await fetch(`${path}?after=${after}`, { headers: bearer(token), signal: silence.signal });
      if (answer.status === 401) return heard();
      if (!answer.ok) throw new Error();
      connected(true);
      const reader = answer.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let text = "", read; !(read = await reader.read()).done; ) {
        listen();
        const messages = (text + read.value).split("\n\n");
        text = messages.pop();
        const last = messages.findLast((message) => message.startsWith("id: "));
        if (last) {
          after = parseInt(last.slice(4));
          heard();
        }
      }
    } catch {}
    clearTimeout(timer);
    drop();
    connected(false);
    await sleep(1000);
  }
}
