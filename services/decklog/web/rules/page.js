// The Rules page: the rulesets, one of them, or the rules of one game or tournament.
import { ApiError, api } from "../shared/api.js";
import { problemNote } from "../shared/controls.js";
import { fragment, h, showPage } from "../shared/dom.js";
import { pathParts } from "../shared/root.js";
import { rememberedSeats } from "../shared/seats.js";
import { stored } from "../shared/storage.js";
import { drawBook } from "./book.js";
import { drawIndex } from "./index.js";

/** @import { Book } from "./book.js" */

/** The link's token is kept for this tab, since the contents' links replace the fragment. @param {string} game */
function tokensFor(game) {
  const kept = stored("sessionStorage", `rules:${game}`);
  const given = fragment().get("token");
  if (given) kept.set(given);
  return [...new Set([given, kept.get(), ...rememberedSeats(game).map(({ token }) => token)])].filter(Boolean);
}

/** @param {string} path of a game or a tournament @param {string} id @returns {Promise<Book | null>} null if nothing that this browser knows opens it */
async function rulesOf(path, id) {
  // A tournament may be public, or be the desk's.
  const others = path.startsWith("/tournaments/") ? [stored("sessionStorage", "organiser").get(), null] : [];
  for (const token of [...tokensFor(id), ...others]) {
    try {
      return await api(`/v1${path}/rules`, { token });
    } catch (error) {
      if (!(error instanceof ApiError && [401, 404, 409].includes(error.status))) throw error;
    }
  }
  return null;
}

/** A rule is named by the whole fragment, or by `rule=` beside a token. */
function goToRule() {
  const target = document.getElementById(fragment().get("rule") ?? [...fragment().keys()][0] ?? "");
  document.querySelector(".sought")?.classList.remove("sought");
  target?.classList.add("sought");
  target?.scrollIntoView();
}

async function open() {
  const [, ruleset] = pathParts();
  if (!ruleset) return showPage("Rules", drawIndex((await api("/v1/rulesets")).rulesets));
  const query = new URLSearchParams(location.search);
  const [game, revision] = [query.get("game"), query.get("revision")];
  const id = game ?? query.get("tournament");
  const path = id && `/${game ? "games" : "tournaments"}/${encodeURIComponent(id)}`;
  const own = id && path ? await rulesOf(path, id) : null;
  const which = revision ? `?revision=${encodeURIComponent(revision)}` : "";
  const book = own ?? (await api(`/v1/rulesets/${ruleset}/rules${which}`));
  showPage(book.name, drawBook(book, path, own !== null));
  addEventListener("hashchange", goToRule);
  return goToRule();
}

open().catch((error) =>
  showPage(
    "Rules",
    h(
      "div",
      { class: "panel narrow" },
      h("h1", {}, "Rules"),
      problemNote(error),
      h("a", { href: "/rules" }, "All the rulesets"),
    ),
  ),
);
