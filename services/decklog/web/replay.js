// An export: its audit and its replay.
import { api } from "./api.js";
import { button, field, h, problemNote, put, showPage } from "./dom.js";
import { createViewer } from "./viewer.js";

const LARGEST = 32 * 2 ** 20;

export function askForExport(trouble) {
  const picker = h("input", { type: "file", onchange: () => picker.files.length && openExport(picker.files[0]) });
  const outcome = h("div", { role: "status" }, trouble && problemNote(trouble));
  showPage("Audit", h("section", { class: "panel narrow" },
    h("h1", {}, "Was this game fair?"),
    h("p", {}, "An export holds every order and die of a game. The audit checks its chain, its seal, its dice and every ruling of the rules."),
    h("div", { class: "drop" }, field("Drop an export anywhere on this page, or choose one", picker)), outcome,
    h("p", { class: "quiet" }, "This server does the checking and stores nothing. To check the server itself, run ", h("code", {}, "decklog audit"), " on your own machine, with your receipts.")));
  return outcome;
}

function verdict(audit, ours, seek) {
  const list = (title, items, open) => items.length > 0 &&
    h("details", { open }, h("summary", {}, `${title} (${items.length})`), h("ul", {}, items.map((item) => h("li", {}, item))));
  const fault = ({ seq, turn, check, message }) => {
    const place = `${turn === null ? "Event" : `Turn ${turn}, event`} ${seq}`;
    return [seek ? button(place, () => seek(seq), { class: "plain" }) : place, ` (${check}): ${message}`];
  };
  const dice = (struck) => audit.dice.filter((luck) => luck.struck === struck).map((luck) => luck.text);
  return h("section", { class: "panel controls" },
    h("h2", { class: `verdict ${audit.valid ? "valid" : "invalid"}` }, audit.valid ? "Valid: every check holds" : "Not valid"),
    h("p", {}, ours ? "It bears this server's key." : "It does not bear this server's key, so anyone could have signed it."),
    list("Faults", audit.findings.map(fault), true), list("Notes: undos, disputes, and what this leaves out", audit.notes),
    list("Dice that stand", dice(false)), list("Dice that were struck", dice(true)));
}

export async function openExport(file) {
  put(askForExport(), `Auditing ${file.name}…`);
  try {
    if (file.size > LARGEST) throw new Error("The file is over 32 MiB. Use `decklog audit` for it.");
    const [keys, end] = await Promise.all([api("/v1/key"), file.slice(-2000).text()]);
    const key = [keys.public_key, ...keys.former_keys].find((known) => end.replaceAll("\0", "").includes(known));
    const query = key ? `?key=${key}` : "";
    const { audit, game, narrative, frames } = await api(`/v1/replays${query}`, { body: file }).catch(async (error) => {
      if (error.code !== "too_large") throw error;
      return { audit: await api(`/v1/audits${query}`, { body: file }) };
    });
    if (!game) return showPage("Audit", h("div", { class: "narrow" }, verdict(audit, key), h("p", {}, "This log can't be drawn here.")));
    const viewer = createViewer({
      rulebook: await api(`/v1/rulesets/${game.ruleset}`),
      frameAt: (seq) => frames.find((frame) => frame.seq >= seq) ?? frames.at(-1),
      panel: verdict(audit, key, (seq) => viewer.seek(seq)),
    });
    showPage(game.title, viewer.node);
    await viewer.update(game, narrative);
  } catch (error) {
    askForExport(error);
  }
}
