// Reading an export or a file of receipts as it is, whoever has saved it since.

/** `flaw` is what no Decklog log holds: a key twice, a fraction, a huge integer, a key that is not ASCII.
 * @typedef {{ number: number, value: any, flaw: string }} Line */

/** `request_id` is the key that the player sent with the order, where his page kept it.
 * @typedef {{ game: string, seq: number, hash: string, signature: string, request_id?: string }} Receipt */

const LONGEST_LINE = 4 * 2 ** 20;
const DEEPEST = 100;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*|:/g;

export class Unreadable extends Error {
  code = "unreadable_export";
}

/** JSON begins with an ASCII character, so UTF-16 shows even without its mark. @param {Uint8Array} bytes */
export function textOf(bytes) {
  const [first, second] = bytes;
  if (first === 0x50 && second === 0x4b)
    throw new Unreadable("This is a zip. A tournament's archive goes on the Audit page, by itself or with receipts.");
  const littleEnd = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  const bigEnd = (first === 0xfe && second === 0xff) || first === 0;
  try {
    return new TextDecoder(littleEnd ? "utf-16le" : bigEnd ? "utf-16be" : "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Unreadable("This is not text in UTF-8 or UTF-16, or it is damaged or cut off.");
  }
}

/** @param {any} value */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {any} value @param {string[]} keys @param {number} depth */
function gatherKeys(value, keys, depth = 0) {
  if (typeof value !== "object" || value === null) return keys;
  if (depth > DEEPEST) throw new RangeError();
  if (isObject(value)) for (const key of Object.keys(value)) keys.push(key);
  for (const inner of Object.values(value)) gatherKeys(inner, keys, depth + 1);
  return keys;
}

/** JSON.parse hides these, so the text is looked at too. @param {string} text @param {any} value */
function flawIn(text, value) {
  const keys = gatherKeys(value, []);
  let colons = 0;
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === ":") colons += 1;
    else if (token[0] === '"') continue;
    else if (/[.eE]/.test(token)) return "holds a number that is not an integer";
    else if (!Number.isSafeInteger(Number(token))) return "holds an integer of 2^53 or more";
  }
  if (colons > keys.length) return "has a key twice";
  return keys.some((key) => /[\u0080-\uffff]/.test(key)) ? "has a key that is not ASCII" : "";
}

/** @param {any} value */
const looksLikeEvent = (value) => ["seq", "type", "hash", "data"].filter((key) => key in value).length >= 3;

/** Each event or seal in turn. @param {string} text @returns {Generator<Line>} */
export function* linesOf(text) {
  const whole = text.trimEnd().includes("\n") ? text : text.replace(/\r/g, "\n");
  let [number, counted, begun] = [1, 0, false];
  for (const { 0: line, index = 0 } of whole.matchAll(/\S[^\n]*/g)) {
    for (; counted < index; counted++) if (whole[counted] === "\n") number += 1;
    counted += line.length;
    if (line.length > LONGEST_LINE) throw new Unreadable(`Line ${number} is over 4 MiB, which no event is.`);
    const what = begun ? "This export is damaged" : "This is no Decklog export";
    let value, flaw;
    try {
      value = JSON.parse(line);
      flaw = flawIn(line, value);
    } catch (error) {
      if (error instanceof RangeError) throw new Unreadable(`Line ${number} is nested too deeply to be an event.`);
      if (begun && !whole.slice(counted).trim())
        throw new Unreadable(`The file is cut off in the middle of line ${number}.`);
      throw new Unreadable(`${what}: line ${number} is not JSON.`);
    }
    if (!isObject(value) || !(begun || looksLikeEvent(value)))
      throw new Unreadable(`${what}: line ${number} is not an event.`);
    if (value.type === "Withheld" && "digest" in value)
      throw new Unreadable(`Line ${number} is withheld: this is one seat's view of a game, not its export.`);
    begun = true;
    yield { number, value, flaw };
  }
  if (!begun) throw new Unreadable("The file is empty.");
}

/** @param {any} value */
const isReceipt = (value) =>
  isObject(value) &&
  Number.isSafeInteger(value.seq) &&
  ["game", "hash", "signature"].every((key) => typeof value[key] === "string");

/** @param {string} text @returns {Generator<any>} */
function* valuesIn(text) {
  try {
    yield JSON.parse(text);
  } catch {
    for (const [line] of text.matchAll(/\S[^\r\n]*/g)) yield JSON.parse(line);
  }
}

/** One receipt or several, as a list or a line each, bare or inside the answers that brought them.
 * @param {string} text @returns {Receipt[] | null} null if the file holds anything else */
export function receiptsIn(text) {
  /** @type {Receipt[]} */
  const found = [];
  try {
    for (const value of valuesIn(text)) {
      for (const receipt of [value].flat().map((each) => each?.receipt ?? each)) {
        if (!isReceipt(receipt)) return null;
        found.push(receipt);
      }
    }
  } catch {
    return null;
  }
  return text.trim() ? found : null;
}
