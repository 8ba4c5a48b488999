// On the game page: the battle report, and forks.
import { button, problemNote } from "../shared/controls.js";
import { h, patch } from "../shared/dom.js";
import { createChances } from "./chances.js";
import { fork, mayFork } from "./fork.js";
import { battleReport } from "./report.js";

/** @import { Page, Panel } from "../game/panels.js" */

/** @param {Page} page @returns {Panel} */
export function mount(page) {
  const [body, forking, banner] = [h("div"), h("div"), h("div")];
  const chances = createChances(page);
  const node = h("div", {}, h("h2", { class: "unseen" }, "Battle report"), forking, chances.node, body);
  let [drawn, busy] = [0, false];

  /** A report reads the whole log, so it is asked for only while it is in view, and once at a time. */
  async function load() {
    if (busy || drawn === page.game.seq) return;
    busy = true;
    const wanted = page.game.seq;
    try {
      patch(body, battleReport(await page.get("/report")));
      drawn = wanted;
    } catch (error) {
      patch(body, problemNote(error));
    }
    busy = false;
    if (wanted !== page.game.seq && node.offsetParent) load();
  }

  function update() {
    const hint = h("span", { class: "quiet" }, "Move the plot to any moment, and try it another way.");
    const opener = button("Play on from here…", () => fork(page));
    patch(forking, mayFork(page.game) && h("div", { class: "tools forking" }, opener, hint));
    patch(banner, page.game.forked_from && h("p", { class: "badge warn" }, "A fork: this game counts for nothing"));
    chances.draw();
    if (node.offsetParent) load();
  }

  return { tab: { title: "Report", node, opened: load }, banner, update };
}
