// Decklog may be served under a sub-path. Scripts write paths as if it were not, and these put that right.
const ROOT = document.documentElement.dataset.root ?? "";

/** `api`, `follow` and `h` (for href and src) do this themselves. @param {string} path */
export const rooted = (path) => (path.startsWith("/") ? ROOT + path : path);

/** A link for somebody else, who may not reach the server by this page's address. @param {string} path */
export const publicLink = (path) => (document.documentElement.dataset.publicUrl || location.origin + ROOT) + path;

/** The parts of this page's path: ["games", id]. */
export const pathParts = () => location.pathname.slice(ROOT.length).split("/").slice(1);
