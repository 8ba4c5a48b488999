// How a stretch of play is told: which steps are played out together, and what is said of them first.
import { clamp } from "./camera.js";

/** @import { Step } from "./steps.js" */
/** @import { Effect } from "./types.js" */

const [MOST_STEPS, ROOM_MS, BEAT_MS, QUICKEST] = [40, 7000, 1500, 0.45];
const MOST_BEATS = Math.floor(ROOM_MS / (BEAT_MS * QUICKEST));

/** @param {Step} step */
export const effectsOf = (step) => step.entries[0].effects ?? [];

/** 3 for a loss, 2 for a change of condition, 1 for any harm, and 0 otherwise. @param {Effect} effect */
const gravityOf = ({ out, condition, lost, hits }) => (out ? 3 : condition ? 2 : lost || hits ? 1 : 0);

/** @param {Step} step */
const worstIn = (step) => Math.max(0, ...effectsOf(step).map(gravityOf));

/** Groups steps to be played out: moves go together, and so do lesser shots when there are many. `pace` shortens each
 * beat, so that the whole takes a few seconds. @param {Step[]} steps */
export function beatsOf(steps) {
  const latest = steps.slice(-MOST_STEPS);
  const crowded = 2 * latest.filter((step) => effectsOf(step).length).length > MOST_BEATS;
  const isMinor = (/** @type {Step} */ step) => (crowded ? worstIn(step) < 2 : !effectsOf(step).length);
  /** @type {Step[][]} */
  const beats = [];
  for (const step of latest) {
    const beat = beats[beats.length - 1];
    // A frame has the tracks and fire of its own turn only.
    if (beat && beat[0].turn === step.turn && isMinor(step) && isMinor(beat[0])) beat.push(step);
    else beats.push([step]);
  }
  return { beats, pace: clamp(ROOM_MS / (BEAT_MS * beats.length), QUICKEST, 1) };
}

/** The steps that had an outcome, the gravest first. Misses are left out if anything was harmed. @param {Step[]} steps */
export function gravestFirst(steps) {
  const told = steps.filter((step) => effectsOf(step).length).reverse();
  const harmful = told.filter((step) => worstIn(step) > 0);
  return (harmful.length ? harmful : told).sort((a, b) => worstIn(b) - worstIn(a));
}

/** All that those steps did to each unit that they harmed. @param {Step[]} steps */
export function harmIn(steps) {
  /** @type {Map<string, Effect>} */
  const sums = new Map();
  for (const effect of steps.flatMap(effectsOf)) {
    if (!effect.lost && !effect.condition && !effect.troubles) continue;
    const sum = sums.get(effect.unit);
    const troubles = [...(sum?.troubles ?? []), ...(effect.troubles ?? [])];
    sums.set(effect.unit, { ...sum, ...effect, lost: (sum?.lost ?? 0) + (effect.lost ?? 0), troubles });
  }
  return [...sums.values()];
}
