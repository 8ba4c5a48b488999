// A game on this server, as one seat sees it.
import { allPages, api, follow, newKey, request } from "./api.js";
import { button, fragment, h, problemNote, put, report, save, showLink, showPage, stored } from "./dom.js";
import { createPlaying } from "./playing.js";
import { createUmpiring } from "./umpiring.js";
import { createViewer, sideName } from "./viewer.js";

function cannotOpen(error) {
  showPage("No seat", h("section", { class: "panel narrow" }, h("h1", {}, "This link doesn't open the game"),
    problemNote(error), h("p", {}, "Use the whole link that the organiser gave you, with the part after the #.")));
}

/** Writes for one seat. One that is cut short by a reload is sent again under its key, and every receipt is kept. */
function writer(base, token, id) {
  const [pending, receipts] = [stored("sessionStorage", `pending:${id}`), stored("localStorage", `receipts:${id}`)];
  async function send(path, body, key = newKey()) {
    pending.set({ path, body, key });
    try {
      const answer = await api(base + path, { token, body, key });
      receipts.set([...(receipts.get() ?? []).filter(({ seq }) => seq !== answer.receipt.seq), answer.receipt]);
      return answer;
    } finally {
      pending.set(null);
    }
  }
  const unfinished = pending.get();
  if (unfinished) send(unfinished.path, unfinished.body, unfinished.key).catch(() => {});
  return { send, receipts: () => receipts.get() ?? [] };
}

export async function openGame(id) {
  const remembered = stored("localStorage", `token:${id}`);
  const [base, token] = [`/v1/games/${id}`, fragment().get("token") ?? remembered.get()];
  const get = (path) => api(base + path, { token });
  let game, entries = [], viewer, busy, again;
  try {
    game = await get("");
  } catch (error) {
    return cannotOpen(token ? error : new Error("The link has no token."));
  }
  remembered.set(token);
  const rulebook = await api(`/v1/rulesets/${game.ruleset}`);
  const link = (parts) => `${location.origin}${location.pathname}#${new URLSearchParams(parts)}`;
  const askedMoment = () => parseInt(fragment().get("at")) || null;

  async function catchUp() {
    game = await get("");
    const news = await allPages(`${base}/narrative`, "entries", token, entries.at(-1)?.seq);
    // An undo changes how earlier entries are marked.
    const undone = entries.length && news.some((entry) => entry.type === "Undone");
    entries = undone ? await allPages(`${base}/narrative`, "entries", token) : [...entries, ...news];
    await Promise.all([viewer.update(game, entries, askedMoment()), controls?.update(game)]);
  }

  function refresh() {
    again = true;
    return (busy ??= (async () => {
      try {
        while (again) {
          again = false;
          await catchUp();
        }
      } catch (error) {
        (error.status === 401 ? cannotOpen : report)(error);
      } finally {
        busy = null;
      }
    })());
  }

  const { send, receipts } = writer(base, token, `${id}:${game.seat}`);
  const seat = {
    get, rulebook, receipts, refresh,
    get viewer() { return viewer; },
    dryRun: (order) => api(`${base}/dry-run`, { token, body: { order } }),
    send: async (...what) => {
      const answer = await send(...what);
      await refresh();
      return answer;
    },
  };
  const isSide = game.sides.some((side) => side.id === game.seat);
  const controls = isSide ? createPlaying(seat, game) : game.seat === "spectator" ? null : createUmpiring(seat);
  const connection = h("span", { class: "connection", role: "status" });
  viewer = createViewer({
    rulebook,
    panel: controls?.node,
    frameAt: (seq) => get(`/frame?at=${seq}`),
    moved: (at) => history.replaceState(null, "", link({ token, ...(at && { at }) })),
    tools: [
      button("Link", () => {
        const at = viewer.at ?? game.seq;
        return game.seat === "spectator"
          ? showLink("This moment", "Anyone with this link can watch the game.", link({ token, at }))
          : showLink("This moment", "Your token is left out. It opens for anyone who has opened their own link to this game.", link({ at }));
      }),
      button("Export", async () => save(`${id}.jsonl`, (await request(`${base}/export`, { token, patience: 120000 })).blob)),
      connection,
    ],
  });
  const signal = showPage(`${game.title} (${sideName(game, game.seat)})`, viewer.node);
  seat.signal = signal;
  addEventListener("hashchange", () => ((fragment().get("token") ?? token) === token ? viewer.seek(askedMoment()) : location.reload()), { signal });
  // The controls have nothing to act on until the game is loaded.
  viewer.node.inert = true;
  await refresh();
  viewer.node.inert = false;
  const connected = (up) => put(connection, up ? "Live" : "Reconnecting…").classList.toggle("up", up);
  await follow(`${base}/stream`, token, game.seq, { heard: refresh, connected, signal });
}
