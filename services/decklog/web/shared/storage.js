// What the browser remembers.

/** A JSON value under a name. Private browsing may refuse storage; the page then only forgets sooner.
 * @template [T=any] @param {"localStorage" | "sessionStorage"} area @param {string} name */
export function stored(area, name) {
  const key = `decklog:${name}`;
  /** @type {T | null} */
  let unsaved = null;
  return {
    /** @returns {T | null} */
    get() {
      try {
        return unsaved ?? JSON.parse(window[area].getItem(key) ?? "null");
      } catch {
        return unsaved;
      }
    },
    /** Says whether the value will outlast the page. @param {T | null} value */
    set(value) {
      try {
        if (value === null) window[area].removeItem(key);
        else window[area].setItem(key, JSON.stringify(value));
        unsaved = null;
        return true;
      } catch {
        unsaved = value;
        return false;
      }
    },
  };
}

/** What follows the prefix, in each name that localStorage holds under it. @param {string} prefix */
export function namesStored(prefix) {
  const start = `decklog:${prefix}`;
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(start) ? [key.slice(start.length)] : []));
  } catch {
    return [];
  }
}
