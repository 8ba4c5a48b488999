"""The spec's schemas, from the very types that the server reads and writes."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import json

from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.log.codec import data_types
from decklog_domain.log.events import PLAIN_EVENTS

Schema = dict[str, Any]
_PLACE = "#/components/schemas/"
_RELEASED_AS = {"Labels": "Billing"}
"""Generated clients hold a schema's name, so it outlives a change of name in the code."""
_HASH = {"type": "string", "pattern": "^[0-9a-f]{64}$"}


def ref(name: str) -> Schema:
    return {"$ref": _PLACE + name}


def _object(description: str, properties: Schema) -> Schema:
    return {"description": description, "type": "object", "properties": properties, "required": list(properties)}


def _renamed(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, dict):
        if (members := value.get("prefixItems")) and all(member == members[0] for member in members):
            # The same thing, in a form that client generators can read.
            value = {key: item for key, item in value.items() if key != "prefixItems"} | {"items": members[0]}
        return {key: _renamed(item, names) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_renamed(item, names) for item in value]
    if isinstance(value, str) and value.startswith(_PLACE):
        return _PLACE + names.get(value.removeprefix(_PLACE), value.removeprefix(_PLACE))
    return value


def _plain_name(name: str) -> str:
    """msgspec spells out a generic's argument, and the module of a name that it meets twice."""
    if name in _RELEASED_AS:
        return _RELEASED_AS[name]
    if name.startswith(("GameCreated", "Deployed", "Forked", "OrderGiven", "OrderLodged", "OrderPartGiven", "Placed")):
        return name.partition("_")[0]
    module_and_class = re.sub(r"decklog\w*?__(?:[a-z_]+__)*?([a-z_]+)__(?=[A-Z])", r"\1_", name.replace(".", "__"))
    return "".join(part[:1].upper() + part[1:] for part in module_and_class.split("_"))


class Components:
    def __init__(self) -> None:
        self.schemas: dict[str, Schema] = {}

    def add(self, types: Sequence[Any], prefix: str = "") -> list[Schema]:
        """The schema of each type. A struct that is not here already takes the prefix."""
        schemas, found = json.schema_components(types, ref_template=_PLACE + "{name}")
        names = {name: _plain_name(name) for name in found}
        shared = set(found) if prefix else set()
        # Renaming one struct changes those that refer to it, so go on until none differs.
        while own := {
            n for n in shared if self.schemas.get(names[n]) != _renamed(found[n], names) | {"title": names[n]}
        }:
            shared -= own
            names |= {name: prefix + re.sub(f"^{prefix}?(?=[A-Z])", "", names[name]) for name in own}
        assert len(set(names.values())) == len(names), "two structs have one name"
        self.schemas |= {
            names[name]: _renamed(schema, names) | {"title": names[name]} for name, schema in found.items()
        }
        return [_renamed(schema, names) for schema in schemas]

    def name(self, name: str, schema: Schema) -> Schema:
        assert name not in self.schemas, f"two schemas are called {name}"
        self.schemas[name] = schema | {"title": name}
        return ref(name)

    def _tagged(self, name: str, description: str, members: dict[str, Schema]) -> Schema:
        discriminator = {"propertyName": "type", "mapping": {tag: member["$ref"] for tag, member in members.items()}}
        return self.name(
            name, {"description": description, "oneOf": list(members.values()), "discriminator": discriminator}
        )

    def _events(self, types: dict[str, Any], prefix: str) -> dict[str, Schema]:
        envelopes = {}
        for tag, data in zip(types, self.add(list(types.values()), prefix), strict=True):
            fields = {
                "seq": {"type": "integer"},
                "type": {"type": "string", "const": tag},
                "turn": {"type": "integer"},
                "actor": {"type": "string"},
                "at": {"type": "string", "description": "RFC 3339, UTC."},
                "data": data,
                "hash": _HASH,
            }
            about = self.schemas[data["$ref"].removeprefix(_PLACE)].get("description", "")
            envelopes[tag] = self.name(f"{prefix}{tag}Event", _object(about, fields))
        return envelopes

    def add_games(self, rulesets: Sequence[AnyRuleset]) -> dict[str, Schema]:
        """`Order`, `Event` and `State`: each a union over the rulesets, whose latest types serve every revision.

        Returns each ruleset's state.
        """
        common = self._events({fact.__name__: fact for fact in PLAIN_EVENTS}, "")
        withheld = {"seq": {"type": "integer"}, "type": {"type": "string", "const": "Withheld"}}
        stand_in = _object("Another seat's secret.", withheld | {"digest": _HASH, "hash": _HASH})
        common["Withheld"] = self.name("WithheldEvent", stand_in)
        events, orders, states = [self._tagged("CommonEvent", "An event that any game may have.", common)], [], {}
        for ruleset in {revision.id: revision for revision in sorted(rulesets, key=lambda r: r.revision)}.values():
            prefix = ruleset.id.title().replace("-", "")
            own = {tag: data for tag, data in data_types(ruleset).items() if tag not in common}
            events.append(self._tagged(f"{prefix}Event", f"An event of {ruleset.id}.", self._events(own, prefix)))
            state, *kinds = self.add([ruleset.state_type, *ruleset.orders, *own.values()], prefix)
            tags = {
                str(kind.__struct_config__.tag): schema for kind, schema in zip(ruleset.orders, kinds, strict=False)
            }
            orders.append(self._tagged(f"{prefix}Order", f"An order in {ruleset.id}.", tags))
            states[ruleset.id] = state
        self.name(
            "Event", {"description": "Clients should ignore types and fields that they don't know.", "anyOf": events}
        )
        self.name("Order", {"description": "An order of the game's ruleset.", "anyOf": orders})
        self.name("State", {"description": "A position of the game's ruleset.", "anyOf": list(states.values())})
        return states
