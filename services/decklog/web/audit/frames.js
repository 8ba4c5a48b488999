// A compact replay holds each frame as its changes from the one before.

/** A list of one is a new value. An object holds changes by key, or by index with the list's new `length`.
 * @param {any} before @param {any} changes @returns {any} */
function changed(before, changes) {
  if (Array.isArray(changes)) return changes[0];
  const after = Array.isArray(before) ? [...before] : { ...before };
  for (const [key, change] of Object.entries(changes)) after[key] = changed(before[key], change);
  return after;
}

/** Finds the frame of the request that holds an event. @param {any[]} changes @returns {(seq: number) => any} */
export function framesFrom(changes) {
  /** @type {any[]} */
  const frames = [];
  for (const change of changes) frames.push(changed(frames[frames.length - 1], change));
  return (seq) => frames.find((frame) => frame.seq >= seq) ?? frames[frames.length - 1];
}
