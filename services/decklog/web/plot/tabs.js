// Tabs beside the plot. On a phone they share one sheet with the orders, and a second tap on a tab puts it away.
import { button } from "../shared/controls.js";
import { h, patch } from "../shared/dom.js";

/** @typedef {{ title: string, sheet: HTMLElement, opened?: () => void, last: boolean }} Tab */

/** @param {(open: string | null) => void} changed */
export function createTabs(changed) {
  /** @type {Tab[]} */
  const tabs = [];
  const [bar, sheets] = [h("nav", { class: "tabs", "aria-label": "About the game" }), h("div", { class: "sheets" })];
  /** @type {string | null} */
  let open = null;

  function draw() {
    const ordered = [...tabs.filter(({ last }) => !last), ...tabs.filter(({ last }) => last)];
    const shown = open ?? tabs[0].title;
    patch(
      bar,
      ordered.map(({ title }) =>
        button(title, () => show(title === open ? null : title), {
          "aria-expanded": title === open,
          class: title === shown ? "shown" : null,
        }),
      ),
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

  /** @param {string} title @param {Node} node @param {() => void} [opened] @param {boolean} [last] it stays at the end of the bar */
  function add(title, node, opened, last = false) {
    const sheet = h("section", { class: "sheet", "aria-label": title, tabindex: title === "Log" ? null : 0 }, node);
    tabs.push({ title, sheet, opened, last });
    sheets.append(sheet);
    draw();
  }

  return { bar, sheets, add, show };
}
