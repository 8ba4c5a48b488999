// What `decklog publish` wrote beside the page, as scripts.
import { h } from "../shared/dom.js";

/** @type {Record<string, any>} */
const data = /** @type {any} */ (window).decklogData ?? {};

export const published = data.page;

/** A log's text. @param {string} path from the top of the site @returns {Promise<string>} */
export const loadLog = (path) =>
  new Promise((resolve, reject) => {
    const settle = () => {
      script.remove();
      if (typeof data[path] === "string") resolve(data[path]);
      else reject(new Error(`The file ${path} is missing or damaged.`));
      delete data[path];
    };
    const script = h("script", { src: published.up + path, onload: settle, onerror: settle });
    document.head.append(script);
  });
