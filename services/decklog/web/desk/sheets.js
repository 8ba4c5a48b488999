// Links to print and cut up.
import { button } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { h } from "../shared/dom.js";
import { code, warnIfLocal } from "../tournament/links.js";

/** @import { Link } from "../tournament/types.js" */
/** @typedef {{ heading: string, links: Link[] }} Sheet */

/** @param {string} title @param {Sheet[]} sheets */
export function showSheets(title, sheets) {
  const slip = (/** @type {string} */ heading, /** @type {Link} */ link) =>
    h("figure", {}, h("b", {}, link.label), h("span", {}, heading), code(link), h("figcaption", {}, link.url));
  const [first] = sheets[0]?.links ?? [];
  dialog(
    title,
    h("p", {}, "Cut them up, and give each link only to its owner."),
    first && warnIfLocal(first),
    button("Print", () => print(), { class: "primary" }),
    sheets.map(({ heading, links }) =>
      h(
        "section",
        { class: "sheet" },
        links.map((link) => slip(heading, link)),
      ),
    ),
  ).classList.add("wide", "printed");
}
