// Tabs beside the plot. On a phone they share one sheet with the dock, which then has a tab too.
import { button } from "../shared/controls.js";
import { h, patch } from "../shared/dom.js";

/** @typedef {{ title: string, sheet: HTMLElement, opened?: () => void, last: boolean, news?: number }} Tab */

/** @param {(open: string | null) => void} changed @param {string} home what the dock is called */
export function createTabs(changed, home) {
  /** @type {Tab[]} */
  const tabs = [];
  const [bar, sheets] = [h("nav", { class: "tabs", "aria-label": "About the game" }), h("div", { class: "sheets" })];
  /** @type {string | null} */
  let open = null;

  function draw() {
    const ordered = [...tabs.filter(({ last }) => !last), ...tabs.filter(({ last }) => last)];
    const shown = open ?? tabs[0].title;
    const buttons = ordered.map(({ title, news }) =>
      button(title, () => show(title), {
        "aria-expanded": title === open,
        class: title === shown ? "shown" : null,
        "data-news": news || null,
      }),
    );
    patch(
      bar,
      button(home, () => show(null), { class: "home", "aria-expanded": open === null }),
      buttons,
    );
    for (const { title, sheet } of tabs) sheet.hidden = title !== shown;
  }

  /** @param {string | null} title */
  function show(title) {
    open = title;
    draw();
    changed(open);
    tabs.find((tab) => tab.title === title)?.opened?.();
  }

  /** @param {string} title @param {Node} node @param {() => void} [opened] @param {boolean} [last] it ends the bar */
  function add(title, node, opened, last = false) {
    // The first is the log, which scrolls inside itself.
    const sheet = h("section", { class: "sheet", "aria-label": title, tabindex: tabs.length ? 0 : null }, node);
    tabs.push({ title, sheet, opened, last });
    sheets.append(sheet);
    draw();
  }

  /** Shows on a tab how many things wait to be read there. @param {string} title @param {number} news */
  function mark(title, news) {
    for (const tab of tabs) if (tab.title === title) tab.news = news;
    draw();
  }

  return { bar, sheets, add, show, mark };
}
