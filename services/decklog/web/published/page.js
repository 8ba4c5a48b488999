// A published game or tournament. It needs no server, and opens from a disk.
import { createExamination } from "../audit/examination.js";
import { onDrop, sortFiles } from "../audit/files.js";
import { button, problemNote } from "../shared/controls.js";
import { h, save, showPage } from "../shared/dom.js";
import { loadLog, published } from "./data.js";
import { showTournament } from "./tournament.js";

async function showGame() {
  const { replay, key, event, up } = published;
  const { title, id, players, sides } = replay.game;
  const text = await loadLog(published.log);
  const examination = createExamination({
    text,
    knownKeys: key ? [key] : [],
    voucher: "the key that these pages' publisher gave",
    auditor: "the publisher",
    replay: async () => replay,
    brief: true,
  });
  onDrop(async (files) => {
    const { receipts, logs } = await sortFiles(files);
    if (logs.length > 0) throw new Error(`${logs[0].name} holds no receipts.`);
    await examination.addReceipts(receipts);
  });
  const names = sides.map((/** @type {any} */ side) => players[side.id] ?? side.name).join(" v ");
  const saving = button("Save the log", () => save(`${id}.jsonl`, new Blob([text])));
  const back = event && h("a", { href: `${up}index.html` }, `← ${event}`);
  const heading = h(
    "div",
    {},
    back,
    h("h1", {}, event ? names : title),
    h("p", { class: "quiet" }, event ? title : names),
  );
  showPage(title, h("header", { class: "examined" }, heading, saving), examination.node);
}

if (published) {
  (published.kind === "game" ? showGame() : showTournament()).catch((error) =>
    showPage("Trouble", h("h1", {}, "This page can't be shown"), problemNote(error)),
  );
}
