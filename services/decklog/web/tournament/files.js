// Choosing a file, and telling what became of it.
import { ApiError } from "../shared/api.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { toast } from "../shared/toast.js";

/** @import { Child } from "../shared/dom.js" */

/** @param {string} detail @param {string[]} [problems] */
export const mistake = (detail, problems) =>
  Object.assign(new ApiError({ code: "mistake", status: 0, detail }), { problems });

/** Thrown to leave a form open, in silence, when a question that it asked was closed. */
export const thoughtAgain = () => new DOMException("The reader thought again.", "AbortError");

export const ifMisread = () =>
  h("p", { class: "quiet" }, "If a name reads wrongly, save the file as UTF-8 or xlsx, and give it again.");

/** @param {Child} label @param {(file: File | undefined) => unknown} [changed] */
export function fileField(label, changed = () => {}) {
  const onchange = () => {
    remove.hidden = !input.files?.length;
    return changed(input.files?.[0]);
  };
  const clear = () => {
    input.value = "";
    return onchange();
  };
  // Forgetting the last choice first lets a file that has been mended be chosen again.
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "file", onchange, onclick: clear });
  const remove = button("Remove", clear, { hidden: true });
  return {
    node: h("div", { class: "file" }, h("label", { class: "field" }, h("span", {}, label), input), remove),
    input,
    /** Gives undefined if no file is chosen. A refusal names the file.
     * @template T @param {(file: File) => Promise<T>} send @returns {Promise<T | undefined>} */
    async read(send) {
      const file = input.files?.[0];
      if (!file) return undefined;
      try {
        return await send(file);
      } catch (/** @type {any} */ error) {
        if (error instanceof ApiError) {
          const problems = /** @type {any} */ (error).problems?.map((/** @type {string} */ p) => `${file.name}: ${p}`);
          throw mistake(`${file.name}: ${error.message}`, problems);
        }
        // A browser won't read a file that has been saved again since it was chosen.
        input.value = "";
        remove.hidden = true;
        throw mistake(`${file.name} has changed since you chose it. Choose it again.`);
      }
    },
  };
}

/** A file that misses its box goes into it all the same, and never takes the page's place. @param {string} hint */
export function catchDrops(hint) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const files = event.dataTransfer?.files;
    if (!files?.length || (event.target instanceof HTMLInputElement && event.target.type === "file")) return;
    event.preventDefault();
    const top = [...document.querySelectorAll("dialog")].pop();
    const boxes = [...(top?.querySelectorAll("input") ?? [])].filter((box) => box.type === "file" && box.offsetParent);
    if (boxes.length !== 1) return toast(boxes.length ? "Drop the file on the box that it is meant for." : hint);
    boxes[0].files = files;
    boxes[0].dispatchEvent(new Event("change"));
  });
}

/** @param {string[]} notes */
export const noteList = (notes) =>
  notes.length > 0 &&
  h(
    "ul",
    { class: "notice notes" },
    notes.map((note) => h("li", {}, note)),
  );
