// QR codes, made in the browser so that a link which holds a key is never sent to the server.
import { h, svg } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** @param {string} url @returns {Promise<Child>} */
export async function qrCode(url) {
  const { encode } = await import("../vendor/uqr.js");
  const { size, data } = encode(url, { ecc: "M", border: 4 });
  const squares = data.flatMap((/** @type {boolean[]} */ row, /** @type {number} */ y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const code = svg(
    "svg",
    { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": "QR code", "shape-rendering": "crispEdges" },
    svg("rect", { width: size, height: size, fill: "#fff" }),
    svg("path", { d: squares.join(""), fill: "#000" }),
  );
  const isLocal = /^https?:\/\/(localhost|127\.|0\.0\.0\.0|\[::1)/.test(url);
  const advice = "This address works only on this machine. For a phone, open this page by the machine's own address.";
  return [h("div", { class: "qr-code" }, code), isLocal && h("p", { class: "notice" }, advice)];
}
