"""The spec in the form that client generators read rightly with their default options."""

import json
import re
from collections.abc import Iterator
from typing import Any

from decklog.http.components import Schema, ref


def _within(value: Any) -> Iterator[Schema]:
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _within(inner)


def _sent_by_clients(spec: Schema) -> set[str]:
    named, found = spec["components"]["schemas"], set[str]()
    unread = [operation.get("requestBody") for path in spec["paths"].values() for operation in path.values()]
    while names := set(re.findall(r'#/components/schemas/(\w+)"', json.dumps(unread))) - found:
        found |= names
        unread = [named[name] for name in names]
    return found


def make_defaults_optional(spec: Schema) -> None:
    """openapi-typescript takes a field with a `default` for one that is always there.

    That is so of most answers, but not of a request, nor of an event, which leaves its defaults out.
    """
    sent = _sent_by_clients(spec)
    for name, schema in spec["components"]["schemas"].items():
        fields = schema.get("properties", {})
        for field in fields.values() if name in sent or name == "Reason" or "explain" in fields else ():
            if "default" in field and (default := field.pop("default")) not in (None, [], {}, ()):
                field["description"] = f"{field.get('description', '')} By default `{json.dumps(default)}`.".strip()


def open_bare_objects(spec: Schema) -> None:
    """openapi-typescript takes an object with no `properties` for an empty one, and openapi-python-client
    refuses a list with no `items`."""
    for schema in _within(spec):
        if schema.get("type") == "object" and not {"properties", "additionalProperties"} & schema.keys():
            schema["additionalProperties"] = True
        elif schema.get("type") == "array":
            schema.setdefault("items", {})


def view_by_ruleset(named: dict[str, Schema], states: dict[str, Schema]) -> Schema:
    """A GameView whose `ruleset` says which type its `state` has."""
    view, members = named["GameView"], {}
    for ruleset, state in states.items():
        name = ruleset.title().replace("-", "") + "GameView"
        own = {"ruleset": {"type": "string", "const": ruleset}, "state": state}
        named[name] = view | {"title": name, "properties": view["properties"] | own}
        members[ruleset] = ref(name)
    named["AnyGameView"] = {
        "title": "AnyGameView",
        "description": "A GameView, whose `ruleset` says which type its `state` has.",
        "oneOf": list(members.values()),
        "discriminator": {"propertyName": "ruleset", "mapping": {key: each["$ref"] for key, each in members.items()}},
    }
    return ref("AnyGameView")
