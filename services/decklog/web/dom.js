// Pages are built from nodes, never from HTML text, so whatever people type stays text.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return put(node, children);
}

export function put(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false && child !== ""));
  return node;
}

export const h = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

let leaving = new AbortController();

/** Replace the page. The signal tells its timers and streams when it is replaced in turn. */
export function showPage(title, ...children) {
  leaving.abort();
  leaving = new AbortController();
  document.title = `${title} · Decklog`;
  put(document.querySelector("main"), children);
  return leaving.signal;
}

let toastTimer;
export function toast(text) {
  const box = put(document.getElementById("toast"), text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => put(box), 7000);
}

export function report(error) {
  if (error.name === "AbortError") return;
  toast(error.message);
  if (!error.code) console.error(error);
}

export const problemNote = (error) =>
  h("div", { class: "problem", role: "alert" },
    error.problems?.length > 1 ? h("ul", {}, error.problems.map((problem) => h("li", {}, problem))) : error.message);

export const button = (label, action, attributes = {}) =>
  h("button", { type: "button", ...attributes, onclick: async (event) => {
    try { await action(event); } catch (error) { report(error); }
  } }, label);

export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);
export const tick = (label, control) => h("label", { class: "tick" }, control, h("span", {}, label));
export const checkbox = (checked, attributes = {}) => h("input", { type: "checkbox", checked, ...attributes });
export const options = (pairs, chosen) =>
  pairs.map(([value, label]) => h("option", { value: String(value), selected: value === chosen }, label));
export const select = (pairs, chosen, attributes) => h("select", attributes, options(pairs, chosen));

/** A form that can't be sent twice at once, and shows a refusal beside its button. */
export function form(label, children, send) {
  const trouble = h("div");
  const submit = h("button", { class: "primary" }, label);
  let busy = false;
  return h("form", { onsubmit: async (event) => {
    event.preventDefault();
    if (busy) return;
    submit.setAttribute("aria-disabled", (busy = true));
    put(trouble);
    try { await send(); } catch (error) { if (error.name !== "AbortError") put(trouble, problemNote(error)); }
    submit.setAttribute("aria-disabled", (busy = false));
  } }, children, trouble, submit);
}

export function dialog(title, ...children) {
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() },
    h("header", {}, h("h2", {}, title), button("Close", () => box.close())), children);
  document.body.append(box);
  box.showModal();
  box.querySelector("input, select, textarea")?.focus();
  return box;
}

/** A dialog that is one form. It resolves to what `send` gives, or to undefined if it is closed. */
export const ask = (title, label, children, send) =>
  new Promise((resolve) => {
    const box = dialog(title, form(label, children, async () => {
      resolve(await send());
      box.close();
    }));
    box.addEventListener("close", () => resolve());
  });

export const showLink = (title, note, url) =>
  dialog(title, h("p", {}, note),
    h("input", { readonly: true, value: url, "aria-label": "Link", onfocus: (event) => event.target.select() }));

export function save(name, blob) {
  const url = URL.createObjectURL(blob);
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60000);
}

export const table = (headings, rows) =>
  h("div", { class: "scrolls", tabindex: 0 },
    h("table", {},
      h("thead", {}, h("tr", {}, headings.map((heading) => h("th", { scope: "col" }, heading)))),
      h("tbody", {}, rows.map((cells) => h("tr", {}, cells.map((cell) => h("td", {}, cell)))))));

export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const fragment = () => new URLSearchParams(location.hash.slice(1));

/** Private browsing may refuse storage; the page then only forgets sooner. */
export function stored(area, key) {
  let value = null;
  return {
    get() {
      try { value = JSON.parse(window[area].getItem(`decklog:${key}`)) ?? value; } catch {}
      return value;
    },
    set(next) {
      value = next;
      try { window[area].setItem(`decklog:${key}`, JSON.stringify(next)); } catch {}
    },
  };
}
