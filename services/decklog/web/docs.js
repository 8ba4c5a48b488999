// The API's reference, drawn from its own OpenAPI document so that it needs no internet.
import { api } from "./api.js";
import { field, h, put, showPage, table } from "./dom.js";

const prose = (text = "") =>
  text.split("\n\n").filter(Boolean).map((paragraph) => h("p", {}, paragraph.split("`").map((part, n) => (n % 2 ? h("code", {}, part) : part))));
const joined = (parts, glue) => parts.flatMap((part, n) => (n ? [glue, part] : [part]));

function typeOf(schema) {
  if (schema.$ref) {
    const name = schema.$ref.split("/").at(-1);
    return h("a", { href: `#${name}` }, name);
  }
  const members = schema.anyOf ?? schema.oneOf;
  if (members) return joined(members.map(typeOf), " or ");
  if (schema.enum || schema.const) return joined((schema.enum ?? [schema.const]).map((value) => h("code", {}, JSON.stringify(value))), " or ");
  if (schema.items) return ["list of ", typeOf(schema.items)];
  if (typeof schema.additionalProperties === "object") return ["map to ", typeOf(schema.additionalProperties)];
  const bounded = schema.minimum !== undefined && schema.maximum < 1e9;
  return [schema.format === "binary" ? "a file" : (schema.type ?? "any"), bounded && `, ${schema.minimum} to ${schema.maximum}`];
}

function shape(schema) {
  if (!schema.properties) return h("p", {}, typeOf(schema));
  return table(["Field", "Type", ""], Object.entries(schema.properties).map(([name, property]) =>
    [[h("code", {}, name), !schema.required?.includes(name) && h("small", {}, " optional")], typeOf(property), prose(property.description)]));
}

function operation(spec, path, method, { operationId, summary, description, parameters, requestBody, responses, security }) {
  const content = (title, bodies) => Object.entries(bodies ?? {}).map(([media, { schema }]) => {
    const named = spec.components.schemas[schema.$ref?.split("/").at(-1)];
    return [h("h4", {}, `${title} `, h("small", {}, media)), prose(named?.description), shape(named ?? schema)];
  });
  const example = requestBody?.content["application/json"]?.example;
  const curl = [
    `curl ${location.origin}${path}`, security.length && `-H "Authorization: Bearer $TOKEN"`,
    requestBody && (example ? `-d '${JSON.stringify(example)}'` : "--data-binary @FILE"),
  ];
  const [[status, answer], ...errors] = Object.entries(responses);
  return h("details", { id: operationId, class: "operation" },
    h("summary", {}, h("b", { class: method }, method.toUpperCase()), " ", h("code", {}, path), h("span", {}, summary.replaceAll("`", ""))),
    prose(description), h("pre", {}, curl.filter(Boolean).join(" \\\n  ")),
    parameters.length > 0 && table(["Parameter", "In", "Type", ""], parameters.map((p) => [h("code", {}, p.name), p.in, typeOf(p.schema), prose(p.description)])),
    content("Body", requestBody?.content), content(`Answer, ${status}`, answer.content),
    errors.length > 0 && h("p", {}, h("a", { href: "#errors" }, "Errors"), `: ${errors.map(([code]) => code).join(", ")}.`));
}

export async function openDocs() {
  const spec = await api("/openapi.json");
  const operations = Object.entries(spec.paths).flatMap(([path, methods]) => Object.entries(methods).map(([method, o]) => [path, method, o]));
  const schemas = h("div");
  const search = h("input", { type: "search", placeholder: "VasMove, Event, Problem…", oninput: () => list() });
  function list() {
    const found = Object.keys(spec.components.schemas).filter((name) => search.value && name.toLowerCase().includes(search.value.toLowerCase()));
    put(schemas, (search.value ? found.slice(0, 40) : ["Order", "Event", "State", "Problem"]).map((name) =>
      h("section", { id: name }, h("h3", {}, name), prose(spec.components.schemas[name].description), shape(spec.components.schemas[name]))));
  }
  function follow() {
    const name = location.hash.slice(1);
    if (Object.hasOwn(spec.components.schemas, name)) search.value = name;
    list();
    goToFragment();
  }
  const signal = showPage("API", h("article", { class: "panel manual" },
    h("h1", {}, "The Decklog API"), prose(spec.info.description), h("p", {}, h("a", { href: "/openapi.json" }, "The OpenAPI document"), " suits client generators."),
    spec.tags.map(({ name }) => [h("h2", {}, name), operations.filter(([, , o]) => o.tags.includes(name)).map((each) => operation(spec, ...each))]),
    h("h2", { id: "errors" }, "Errors"), table(["Status", "Codes"], Object.entries(spec.components.responses).map(([status, { description }]) => [status, description])),
    h("h2", {}, "Schemas"), field("Find a schema", search), schemas));
  addEventListener("hashchange", follow, { signal });
  follow();
}

function goToFragment() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  target?.classList.add("sought");
  if (target?.tagName === "DETAILS") target.open = true;
  target?.scrollIntoView();
}
