// The frames of a live game, fetched a page at a time, so that the timeline doesn't wait on the network at each step.
import { stepAt } from "../plot/steps.js";

/** @import { Step } from "../plot/steps.js" */
/** @import { Frame } from "../plot/types.js" */

const [PAGE, BEHIND, NEWS, MOST_HELD] = [30, 15, 5, 1500];

/** @param {(path: string) => Promise<any>} get @param {() => Step[]} steps */
export function createFrames(get, steps) {
  /** @type {Map<number, Frame>} */
  let held = new Map();
  /** @type {Promise<void> | null} */
  let loading = null;
  let wanted = 0;

  /** @param {number} seq */
  async function load(seq) {
    if (held.size > MOST_HELD) held = new Map();
    const [all, into] = [steps(), held];
    const index = stepAt(all, seq);
    // A reader who is going back has the frames after this one already.
    const first = index < all.length - NEWS || into.has(all[index + 1]?.seq) ? index - BEHIND : index;
    const { frames } = await get(`/frames?after=${all[first - 1]?.seq ?? 0}&limit=${PAGE}`);
    for (const frame of frames) into.set(frame.seq, frame);
    if (!into.has(seq)) into.set(seq, await get(`/frame?at=${seq}`));
  }

  return {
    /** One page loads at a time. A frame that is no longer wanted by then is passed over for the one that is.
     * @param {number} seq */
    async at(seq) {
      wanted = seq;
      while (!held.has(wanted)) {
        loading ??= load(wanted).finally(() => {
          loading = null;
        });
        await loading;
      }
      return /** @type {Frame} */ (held.get(wanted));
    },
    /** @param {Frame} frame one that has come by another way */
    keep: (frame) => held.set(frame.seq, frame),
    /** An undo changes which frames are struck. */
    forget() {
      held = new Map();
    },
  };
}
