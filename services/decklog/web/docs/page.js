// The API's reference, drawn from its own OpenAPI document so that it needs no internet.
import { api } from "../shared/api.js";
import { field, problemNote, table } from "../shared/controls.js";
import { h, put, showPage } from "../shared/dom.js";
import { rooted } from "../shared/root.js";
import { nameOf, prose, shape, typeOf } from "./schemas.js";

/** @import { Schema } from "./schemas.js" */

const FIRST_SCHEMAS = ["Order", "Event", "State", "WebhookMessage", "Problem"];

/** A file's first media type is its own. @param {Schema} spec @param {string} title @param {Schema} [content] */
function body(spec, title, content = {}) {
  return Object.entries(content)
    .slice(0, 1)
    .map(([media, { schema }]) => {
      const name = nameOf(schema);
      const named = spec.components.schemas[name === "AnyGameView" ? "GameView" : (name ?? "")];
      return [h("h3", {}, `${title} `, h("small", {}, media)), prose(named?.description), shape(named ?? schema)];
    });
}

/** @param {Schema} spec @param {Schema} operation */
function drawOperation(spec, operation) {
  const { path, method, operationId, summary, description, parameters, requestBody, responses } = operation;
  const [[status, answer], ...errors] = Object.entries(responses);
  const example = operation["x-codeSamples"][0].source.replace("$DECKLOG_URL/", location.origin + rooted("/"));
  const rows = parameters.map((/** @type {Schema} */ each) => [
    [h("code", {}, each.name), !each.required && h("small", {}, " optional")],
    each.in,
    typeOf(each.schema),
    prose(each.description),
  ]);
  const heading = [h("b", { class: method }, method.toUpperCase()), " ", h("code", {}, path), " "];
  return h(
    "details",
    { id: operationId, class: "operation" },
    h(
      "summary",
      {},
      heading,
      operation.deprecated && h("small", {}, "deprecated"),
      h("span", {}, summary.replaceAll("`", "")),
    ),
    prose(description),
    h("pre", { tabindex: 0 }, example),
    rows.length > 0 && table(["Parameter", "In", "Type", "Meaning"], rows),
    body(spec, "Body", requestBody?.content),
    body(spec, `Answer, ${status}`, answer.content),
    errors.length > 0 &&
      h("p", {}, h("a", { href: "#errors" }, "Errors"), `: ${errors.map(([code]) => code).join(", ")}.`),
  );
}

/** @param {Schema} spec */
function show(spec) {
  const named = spec.components.schemas;
  const operations = Object.entries(spec.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method })),
  );
  const schemas = h("div");
  const search = h("input", { type: "search", placeholder: "VasMove, Event, Problem…", oninput: list });

  function list() {
    const sought = search.value.toLowerCase();
    const found = Object.keys(named).filter((name) => name.toLowerCase().includes(sought));
    found.sort((one, other) => one.length - other.length);
    const section = (/** @type {string} */ name) =>
      h("section", { id: name }, h("h3", {}, name), prose(named[name].description), shape(named[name]));
    put(schemas, (sought ? found.slice(0, 40) : FIRST_SCHEMAS).map(section));
  }

  function follow() {
    const name = location.hash.slice(1);
    if (Object.keys(named).includes(name)) search.value = name;
    list();
    const target = document.getElementById(name);
    if (target instanceof HTMLDetailsElement) target.open = true;
    target?.scrollIntoView();
  }

  const chapters = spec.tags.map((/** @type {Schema} */ { name }) => [
    h("h2", {}, name),
    operations.filter(({ tags }) => tags.includes(name)).map((operation) => drawOperation(spec, operation)),
  ]);
  const errors = Object.entries(spec.components.responses).map(([status, { description }]) => [status, description]);
  showPage(
    "API",
    h(
      "article",
      { class: "panel manual" },
      h("h1", {}, "The Decklog API"),
      prose(spec.info.description),
      h("p", {}, h("a", { href: "/openapi.json" }, "The OpenAPI document"), " suits client generators."),
      chapters,
      h("h2", { id: "errors" }, "Errors"),
      table(["Status", "Codes"], errors),
      h("h2", {}, "Schemas"),
      field("Find a schema", search),
      schemas,
    ),
  );
  addEventListener("hashchange", follow);
  follow();
}

api("/openapi.json").then(show, (error) => showPage("API", problemNote(error)));
