// The files that a reader drops or chooses: logs, and receipts.
import { report } from "../shared/toast.js";
import { receiptsIn, textOf, Unreadable } from "../verifier/reading.js";

/** @import { Receipt } from "../verifier/reading.js" */

const LARGEST = 32 * 2 ** 20;

/** Each file is known by what it holds, whatever it is called. @param {File[]} files */
export async function sortFiles(files) {
  /** @type {{ receipts: Receipt[], logs: { name: string, text: string }[] }} */
  const sorted = { receipts: [], logs: [] };
  for (const file of files) {
    try {
      if (file.size > LARGEST) throw new Unreadable("It is over 32 MiB. Use decklog audit for it.");
      const text = textOf(new Uint8Array(await file.arrayBuffer()));
      const receipts = receiptsIn(text);
      if (receipts) sorted.receipts = sorted.receipts.concat(receipts);
      else sorted.logs.push({ name: file.name, text });
    } catch (error) {
      throw new Unreadable(`${file.name}: ${/** @type {Error} */ (error).message}`);
    }
  }
  return sorted;
}

/** For a file input, which is emptied so that a corrected file of the same name can be chosen again.
 * @param {Event} event */
export function chosenFiles(event) {
  const input = /** @type {HTMLInputElement} */ (event.currentTarget);
  const files = [...(input.files ?? [])];
  input.value = "";
  return files;
}

/** Takes files dropped anywhere on the page. @param {(files: File[]) => Promise<unknown>} take */
export function onDrop(take) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) take(files).catch((error) => report(Object.assign(error, { code: "unreadable_file" })));
  });
}

/** Those that the pages kept in this browser, for any seat. @param {(log: string) => boolean} wanted @returns {Receipt[]} */
export function keptReceipts(wanted) {
  try {
    const names = Object.keys(localStorage).filter(
      (name) => name.startsWith("decklog:receipts:") && wanted(name.split(":")[2]),
    );
    return names.flatMap((name) => JSON.parse(localStorage[name]));
  } catch {
    return [];
  }
}
