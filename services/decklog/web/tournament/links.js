// Links as QR codes.
import { showLink } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Client } from "./client.js" */
/** @import { Link } from "./types.js" */

/** @param {Client} client @param {string} seat @returns {Promise<Link | undefined>} */
export const linkOf = async (client, seat) => (await client.get(`/links?seat=${seat}`)).links[0];

/** @param {Link} link */
export const code = (link) => h("img", { class: "qr", src: link.qr, alt: `QR code for ${link.label}` });

/** @param {Link} link */
export const warnIfLocal = (link) =>
  /^https?:\/\/(localhost|127\.|0\.0\.0\.0|\[::1)/.test(link.url) &&
  h(
    "p",
    { class: "notice" },
    "This address works only on this machine. For players’ phones, start the server with ",
    h("code", {}, "DECKLOG_PUBLIC_URL"),
    ", or open this page by the machine’s address on the hall’s network.",
  );

/** @param {string} title @param {string} note @param {Link} link @param {Child[]} more */
export const showCode = (title, note, link, ...more) =>
  showLink(title, note, link.url, code(link), warnIfLocal(link), more);
