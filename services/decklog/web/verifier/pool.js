// The rolls that an undo struck and kept, which must be used again.

/** @typedef {{ firstFell: number, faces: number[] }} Kept */

/** @param {number} turn @param {{ purpose: string, die: string }} roll */
const placeOf = (turn, roll) => JSON.stringify([turn, roll.purpose, roll.die]);

export class Pool {
  /** @type {Map<string, Kept>} */
  kept = new Map();
  /** Every event so far: the one that it goes on from, and its roll if it is one.
   * @type {Map<number, { parent: number, place?: string, roll?: Kept }>} */
  events = new Map();
  head = 0;

  /** @param {number} turn @param {{ purpose: string, die: string }} roll */
  find(turn, roll) {
    return this.kept.get(placeOf(turn, roll));
  }

  /** @param {number} seq @param {number} turn @param {any} [roll] */
  add(seq, turn, roll) {
    if (seq <= this.head) return;
    const fell = roll && { firstFell: roll.kept_from ?? seq, faces: roll.faces };
    this.events.set(seq, { parent: this.head, place: roll && placeOf(turn, roll), roll: fell });
    this.head = seq;
  }

  /** Says whether the log has the event that it goes back to. @param {number} seq @param {any} undone */
  undo(seq, { to_seq: target, dice }) {
    if (seq <= this.head || !this.events.has(target)) return false;
    if (dice === "keep") for (const struck of this.struckBy(target)) this.keep(struck);
    else this.kept.clear();
    this.events.set(seq, { parent: target });
    this.head = seq;
    return true;
  }

  /** The events on the line of play that are not on the target's, earliest first. @param {number} target */
  struckBy(target) {
    const parentOf = (/** @type {number} */ seq) => this.events.get(seq)?.parent ?? 0;
    const struck = [];
    for (let [here, there] = [this.head, target]; here !== there; ) {
      if (here < there) there = parentOf(there);
      else {
        struck.push(here);
        here = parentOf(here);
      }
    }
    return struck.reverse();
  }

  /** Of two that clash, the earlier stays. @param {number} seq */
  keep(seq) {
    const { place, roll } = this.events.get(seq) ?? {};
    if (place && roll && roll.firstFell < (this.kept.get(place)?.firstFell ?? Infinity)) this.kept.set(place, roll);
  }
}
