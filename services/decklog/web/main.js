// Every page is this one shell; the path chooses what fills it.
import { report } from "./dom.js";

const [, page, id] = location.pathname.split("/");
const openExport = async (file) => (await import("./replay.js")).openExport(file);
const pages = {
  "": async () => (await import("./desk.js")).openDesk(),
  games: async () => (await import("./live.js")).openGame(id),
  replay: async () => (await import("./replay.js")).askForExport(),
  rules: async () => (await import("./rules.js")).openRules(id),
  docs: async () => (await import("./docs.js")).openDocs(),
};

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (event.target.type === "file") return;
  event.preventDefault();
  if (event.dataTransfer.files.length) openExport(event.dataTransfer.files[0]).catch(report);
});
pages[page]().catch(report);
