"""The OpenAPI document, built from the handlers. Litestar's own has no discriminators and no errors."""

import inspect
from collections.abc import Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from litestar import Controller
from msgspec import json

from decklog.games.summaries import GameSummary
from decklog.games.views import GameView
from decklog.http import examples, for_generators
from decklog.http.answers import ANY_FILE
from decklog.http.components import Components, Schema, ref
from decklog.http.guards import ANY_SEAT
from decklog.http.problems import CODES, MEDIA_TYPE, Problem
from decklog.http.request import KEY_PATTERN
from decklog.http.route_info import Route, routes_of
from decklog.webhooks.messages import WebhookMessage
from decklog_domain.importing.scenario import WrittenScenario
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.registry import Registry
from decklog_domain.log.events import PLAIN_EVENTS, Labels
from decklog_domain.table.point import Point

JSON = "application/json"
_ABOUT = """Decklog umpires tabletop wargames, and keeps a log that the loser can check.

An organiser creates a game and hands out its tokens. A side asks for its `choices` and sends an order.
Anyone with a seat can read the position at any turn, follow the stream, and export the log for an audit.

Errors are `application/problem+json` with a stable `code`. A refused request stores nothing."""

_IN_PATH = {
    "id": {"description": "The id of the game, or of whatever else the path names.", "schema": {"type": "string"}},
    "take_back": {"description": "The seq that asked for it.", "schema": {"type": "integer"}},
    "draw": {"description": "The seq that offered it.", "schema": {"type": "integer"}},
    "commander": {"description": "The id of his seat.", "schema": {"type": "string"}},
    "message": {"description": "Its id.", "schema": {"type": "string"}},
    "speaker": {"description": "A side, or a commander's id.", "schema": {"type": "string"}},
    "log": {"description": "The hash of the game's first event.", "schema": {"type": "string"}},
    "dispute": {"description": "The seq that raised it.", "schema": {"type": "integer"}},
    "ruleset": {"description": "The ruleset.", "schema": {"type": "string", "examples": ["vas"]}},
    "name": {"description": "The procedure.", "schema": {"type": "string", "examples": ["to_hit"]}},
}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Random, and the same for each retry. The same key and body get the first answer, for ever.",
    "schema": {"type": "string", "pattern": KEY_PATTERN},
}
_SIGNATURE = {
    "name": "Decklog-Signature",
    "in": "header",
    "description": "`{seq}:{hex}`, which a seat that was claimed with a key sends with each act.",
    "schema": {"type": "string"},
}
_LAST_EVENT_ID = {"name": "Last-Event-ID", "in": "header", "schema": {"type": "string"}}


def _errors(route: Route) -> list[int]:
    if route.path in ("/health", "/ready"):
        return [503] * (route.path == "/ready")
    statuses = {400, 404, 429, 503}
    statuses |= {401, 403} if route.guard.token != "unused" else set()
    statuses |= {413, 422} if route.body or route.query else set()
    statuses |= {409} if "{id}" in route.path or route.path == "/v1/witness" else set()
    return sorted(statuses)


def _content(kind: Any, schemas: dict[Any, Schema]) -> Schema:
    if not isinstance(kind, str):
        return {JSON: {"schema": schemas[kind]}}
    if kind.startswith("text/"):
        return {kind: {"schema": {"type": "string"}}}
    # Generators know few media types, and the server gives this one to a client that asks for it.
    return {media: {"schema": {"type": "string", "format": "binary"}} for media in (kind, ANY_FILE)}


def _query(kind: type) -> list[Schema]:
    whole = json.schema(kind)["$defs"][kind.__name__]
    parameters = []
    for name, schema in whole["properties"].items():
        # A query can't say null: the parameter is left out instead.
        given = next((member for member in schema.get("anyOf", ()) if member != {"type": "null"}), schema)
        about = {"description": schema["description"]} if "description" in schema else {}
        parameters.append({"name": name, "in": "query", "required": name in whole["required"], "schema": given} | about)
    return parameters


def _in_path(route: Route, name: str) -> Schema:
    kind = "integer" if route.path_types[name] == "int" else "string"
    return _IN_PATH.get(name) or {"description": f"The {name}.", "schema": {"type": kind}}


def _security(route: Route) -> list[Schema]:
    if route.guard.token == "unused":
        return []
    return [{"bearer": []}, *[{"spectator": []}] * (route.guard is ANY_SEAT), *[{}] * (route.guard.token == "optional")]


def _operation(route: Route, schemas: dict[Any, Schema]) -> Schema:
    summary, _, more = (inspect.getdoc(route.handler) or "").partition("\n\n")
    parameters: list[Schema] = [
        {"name": name, "in": "path", "required": True} | _in_path(route, name) for name in route.path_types
    ]
    parameters += _query(route.query) if route.query else []
    parameters += [_SIGNATURE] * (route.takes_key and route.guard.who.startswith(("a side", "a tournament's player")))
    parameters += [_IDEMPOTENCY_KEY] * route.takes_key + [_LAST_EVENT_ID] * ("last_event_id" in route.parameters)
    answer: Schema = {"description": HTTPStatus(route.status).phrase}
    answer |= {"content": _content(route.answer, schemas)} if route.answer else {}
    errors = {str(status): {"$ref": f"#/components/responses/{status}"} for status in _errors(route)}
    operation: Schema = {
        "operationId": route.handler.__name__,
        "tags": [route.chapter],
        "summary": summary,
        "description": f"{more}\n\nFor {route.guard.who}.".strip(),
        "security": _security(route),
        "parameters": parameters,
        "x-codeSamples": [{"lang": "Shell", "label": "curl", "source": examples.command(route)}],
        "responses": {str(route.status): answer} | errors,
    }
    if route.body:
        content = _content(route.body, schemas)
        if example := examples.example_body(route):
            content[JSON]["example"] = example
        operation["requestBody"] = {
            "description": f"Up to {route.most_bytes:,} bytes.",
            "required": True,
            "content": content,
        }
    return operation


def spec(chapters: Sequence[type[Controller]], registry: Registry) -> Schema:
    declared = [route for chapter in chapters for route in routes_of(chapter)]
    kinds = [kind for route in declared for kind in (route.body, route.answer) if kind and not isinstance(kind, str)]
    kinds += [Problem, GameSummary, WebhookMessage, WrittenScenario, Labels, Point, Reason, *PLAIN_EVENTS]
    components = Components()
    schemas = dict(zip(kinds, components.add(kinds), strict=True))
    states = components.add_games([revision for ruleset in registry.ids for revision in registry.revisions(ruleset)])
    named = components.schemas
    named["GameView"]["properties"]["state"] = ref("State")
    schemas[GameView] = for_generators.view_by_ruleset(named, states)
    named["Choices"]["properties"]["suggested"] = {"anyOf": [ref("Order"), {"type": "null"}]}
    named["FollowUp"]["properties"]["orders"]["items"] = ref("Order")
    for terms in ("NewGame", "NewTournament", "NewSettings", "NextRound"):
        ways = named[terms]["properties"]["scenario"]["anyOf"]
        ways[ways.index({"type": "object"})] = ref("WrittenScenario")

    paths: dict[str, Schema] = {}
    for route in declared:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    used = {status for route in declared for status in _errors(route)}
    whole: Schema = {
        "openapi": "3.1.0",
        "info": {
            "title": "Decklog",
            "version": version("decklog"),
            "description": f"{_ABOUT}\n\n{examples.VARIABLES}",
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "tags": [{"name": title} for title in dict.fromkeys(route.chapter for route in declared)],
        "paths": paths,
        "components": {
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer", "description": "A game's token, or an organiser key."},
                "spectator": {"type": "apiKey", "in": "query", "name": "token", "description": "For EventSource."},
            },
            "responses": {
                str(status): {
                    "description": ", ".join(CODES[status]),
                    "content": {MEDIA_TYPE: {"schema": ref("Problem")}},
                }
                for status in sorted(used)
            },
            "schemas": dict(sorted(named.items())),
        },
    }
    for_generators.make_defaults_optional(whole)
    for_generators.open_bare_objects(whole)
    return whole
