// The narrative in steps: one for each request that the reader can see something of.

/** @import { Entry } from "./types.js" */
/**
 * @typedef {object} Step
 * @property {number} seq the last event of its request
 * @property {number} turn
 * @property {Entry[]} entries
 * @property {number | null} struckBy
 * @property {boolean} offLine its position is struck, even if it is itself a dispute or a ruling, which never are
 */

/** @param {Entry[]} entries */
export function stepsOf(entries) {
  /** @type {Step[]} */
  const steps = [];
  for (const entry of entries) {
    if (steps[steps.length - 1]?.seq !== entry.request_end) {
      steps.push({ seq: entry.request_end, turn: entry.turn, entries: [], struckBy: null, offLine: false });
    }
    const step = steps[steps.length - 1];
    step.entries.push(entry);
    step.struckBy ??= entry.struck_by;
  }
  for (const [n, step] of steps.entries()) {
    const movesOn = step.entries.some(({ type }) => ["OrderGiven", "Undone", "Amended", "GameEnded"].includes(type));
    step.offLine = step.struckBy !== null || (!movesOn && n > 0 && steps[n - 1].offLine);
  }
  return steps;
}

/** The place in the list of the last step that began by that event. @param {Step[]} steps @param {number} seq */
export function stepAt(steps, seq) {
  let index = steps.length - 1;
  while (index > 0 && steps[index].entries[0].seq > seq) index--;
  return index;
}

/** @param {Step} step */
export const sentencesOf = (step) => step.entries.filter(({ kind }) => kind !== "roll");

/** Whether it tells of an order, or of a commander's part of one. @param {Entry} entry */
export const isOrder = ({ type }) => type === "OrderGiven" || type === "OrderPartGiven";

/** The seat whose act it tells of. @param {Entry} entry */
export const seatIn = ({ commander, actor }) => commander ?? actor;
