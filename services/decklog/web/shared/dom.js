// Pages are built from nodes, never from HTML text, so whatever people type stays text.
import { rooted } from "./root.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | ChildList} Child */
/** @typedef {Child[]} ChildList */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @type {WeakMap<Node, Record<string, (event: Event) => unknown>>} */
const handlers = new WeakMap();

/** @param {Event} event */
function dispatch(event) {
  handlers.get(/** @type {Node} */ (event.currentTarget))?.[event.type]?.(event);
}

/** @param {Node} node @param {Record<string, (event: Event) => unknown>} wanted */
function listen(node, wanted) {
  handlers.set(node, wanted);
  for (const type of Object.keys(wanted)) node.addEventListener(type, dispatch);
}

/** @param {Child} child @returns {Node[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (child === null || child === undefined || child === false || child === "") return [];
  return [child instanceof Node ? child : document.createTextNode(String(child))];
}

/** The pages' policy forbids a style attribute in markup, but allows a script to set one this way.
 * @param {Element} node @param {string} name @param {string} value */
function setAttribute(node, name, value) {
  if (name === "style") /** @type {HTMLElement} */ (node).style.cssText = value;
  else node.setAttribute(name, value);
}

/** @template {Element} E @param {E} node @param {Attributes | null | undefined} attributes @param {Child} children */
function fill(node, attributes, children) {
  /** @type {Record<string, (event: Event) => unknown>} */
  const wanted = {};
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") wanted[name.slice(2)] = value;
    else if (value === null || value === undefined) continue;
    else if (name.startsWith("aria-")) node.setAttribute(name, String(value));
    else if (typeof value === "string" && (name === "href" || name === "src")) node.setAttribute(name, rooted(value));
    else if (value !== false) setAttribute(node, name, value === true ? "" : String(value));
  }
  listen(node, wanted);
  return put(node, children);
}

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {Attributes | null} [attributes] @param {Child[]} children */
export const h = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/** @template {keyof SVGElementTagNameMap} T @param {T} tag @param {Attributes | null} [attributes] @param {Child[]} children */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replaces a node's children. @template {Element} E @param {E} node @param {Child[]} children */
export function put(node, ...children) {
  node.replaceChildren(...nodesOf(children));
  return node;
}

/** @param {Node} node */
const keyOf = (node) => `${node.nodeName} ${node instanceof Element ? (node.getAttribute("data-key") ?? "") : ""}`;

/** @param {Element} kept @param {Element} drawn */
function update(kept, drawn) {
  const valueChanged = kept.getAttribute("value") !== drawn.getAttribute("value");
  // Whether a <details> is open is the reader's choice.
  const ours = (/** @type {string} */ name) => name !== "open";
  for (const name of kept.getAttributeNames()) if (ours(name) && !drawn.hasAttribute(name)) kept.removeAttribute(name);
  for (const { name, value } of drawn.attributes) {
    if (ours(name) && kept.getAttribute(name) !== value) setAttribute(kept, name, value);
  }
  listen(kept, handlers.get(drawn) ?? {});
  const chosen = drawn instanceof HTMLSelectElement ? drawn.value : "";
  patch(kept, [...drawn.childNodes]);
  if (kept instanceof HTMLSelectElement) kept.value = chosen;
  if (kept instanceof HTMLInputElement && drawn instanceof HTMLInputElement) {
    kept.checked = drawn.checked;
    const typing = kept === document.activeElement && kept.type !== "range" && !valueChanged;
    if (!typing && drawn.hasAttribute("value") && kept.value !== drawn.value) kept.value = drawn.value;
  }
}

/**
 * Makes a node's children look like `children`, keeping the nodes that are there: focus, scrolling, a drag and half-typed
 * text all survive. Nodes are matched by tag and `data-key`, in order. The drawn nodes may be thrown away, so a handler
 * must use `event.currentTarget`.
 * @template {Element} E @param {E} parent @param {Child[]} children
 */
export function patch(parent, ...children) {
  /** @type {Map<string, Node[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const alike = spare.get(keyOf(node));
    if (alike) alike.push(node);
    else spare.set(keyOf(node), [node]);
  }
  const wanted = nodesOf(children).map((drawn) => {
    const kept = spare.get(keyOf(drawn))?.shift();
    if (!kept || kept === drawn) return drawn;
    if (kept instanceof Element) update(kept, /** @type {Element} */ (drawn));
    else if (kept.nodeValue !== drawn.nodeValue) kept.nodeValue = drawn.nodeValue;
    return kept;
  });
  for (const node of [...spare.values()].flat()) parent.removeChild(node);
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
  return parent;
}

/** Fills the page's <main>. @param {string} title @param {Child[]} children */
export function showPage(title, ...children) {
  document.title = `${title} · Decklog`;
  return put(/** @type {HTMLElement} */ (document.querySelector("main")), children);
}

/** Resolves once what has been drawn is on the screen, or at once in a tab that paints nothing. @returns {Promise<unknown>} */
export const painted = () =>
  new Promise((resolve) => {
    // What waits to learn its own size is drawn in the second frame.
    requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(resolve)));
    setTimeout(resolve, document.hidden ? 0 : 500);
  });

/** Hands the reader a file. @param {string} name @param {Blob} blob */
export function save(name, blob) {
  const url = URL.createObjectURL(blob);
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** What follows the # in the address. */
export const fragment = () => new URLSearchParams(location.hash.slice(1));
