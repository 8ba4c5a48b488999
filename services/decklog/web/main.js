// Every page is this one shell; the path chooses what fills it.
import { report } from "./dom.js";

const [, page, id] = location.pathname.split("/");
const pages = {
  docs: async () => (await import("./docs.js")).openDocs(),
};

pages[page]().catch(report);
