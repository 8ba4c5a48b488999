// Modal dialogs.
import { button, form } from "./controls.js";
import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** Safari before 15.4 has no <dialog>, so there it is a plain box over the page. @param {HTMLDialogElement} box */
function standIn(box) {
  const opener = document.activeElement;
  box.setAttribute("role", "dialog");
  box.classList.add("stand-in");
  box.showModal = () => box.setAttribute("open", "");
  box.close = () => {
    box.dispatchEvent(new Event("close"));
    if (opener instanceof HTMLElement) opener.focus();
  };
  box.addEventListener("keydown", (event) => event.key === "Escape" && box.close());
}

/** @param {string} title @param {Child[]} children */
export function dialog(title, ...children) {
  const header = h(
    "header",
    {},
    h("h2", {}, title),
    button("Close", () => box.close()),
  );
  /** @type {HTMLDialogElement} */
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() }, header, children);
  if (!box.showModal) standIn(box);
  document.body.append(box);
  box.showModal();
  /** @type {HTMLElement | null} */ (box.querySelector("input, select, textarea"))?.focus();
  return box;
}

/** A dialog that is one form. It resolves to what `send` gives, or to undefined if it is closed.
 * @template T @param {string} title @param {string} label @param {Child} children @param {() => T | Promise<T>} send
 * @returns {Promise<T | undefined>} */
export const ask = (title, label, children, send) =>
  new Promise((resolve) => {
    const sendAndClose = async () => {
      resolve(await send());
      box.close();
    };
    const box = dialog(title, form(label, children, sendAndClose));
    box.addEventListener("close", () => resolve(undefined));
  });

/** @param {string} title @param {Child} note @param {string} url @param {Child[]} more */
export function showLink(title, note, url, ...more) {
  /** @type {HTMLInputElement} */
  const link = h("input", { readonly: true, value: url, "aria-label": "Link", onfocus: () => link.select() });
  const copy = button("Copy", () => {
    link.select();
    // Not navigator.clipboard, which plain HTTP doesn't have.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  return dialog(title, h("p", {}, note), h("div", { class: "row" }, link, copy), more);
}
