// Passing messages, at the foot of the page.
import { h, put } from "./dom.js";

const box = h("div", { id: "toast", role: "status" });
document.body.append(box);
let timer = 0;

/** @param {string} text */
export function toast(text) {
  put(box, text);
  clearTimeout(timer);
  timer = setTimeout(() => put(box), 6000);
}

/** Tells the reader of an error. One that is not the server's refusal is our fault, and goes to the console too.
 * @param {any} error */
export function report(error) {
  if (error.name === "AbortError") return;
  toast(error.message);
  if (!error.code) console.error(error);
}
