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
