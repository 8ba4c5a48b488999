"""What an umpire may set on a craft, and what follows from it."""

from collections.abc import Mapping
from typing import Any, get_args

from msgspec.structs import replace

from decklog_domain.kit.choices import Flag, OneOf, Option, Several, Simple, Whole
from decklog_domain.kit.placing import amended_place, place_fields
from decklog_domain.kit.state import get
from decklog_domain.rulesets.cruel_seas import bag
from decklog_domain.rulesets.cruel_seas.damage import take_stock, trouble_from
from decklog_domain.rulesets.cruel_seas.facts import ActivationEnded, CraftAmended, DieSetAside
from decklog_domain.rulesets.cruel_seas.sighting import look_out
from decklog_domain.rulesets.cruel_seas.state import Craft, Game, Sea, Status, audience
from decklog_domain.rulesets.cruel_seas.tables import Crew, Rules, Waters


def amendable(waters: Waters, sea: Sea, unit: str) -> tuple[Simple, ...]:
    craft = get(sea.units, unit)
    line = craft.line
    fields: list[Simple] = [
        Whole("damage", "Damage", 0, max(craft.damage, line.hull + 12), "hull points", default=craft.damage),
        OneOf("crew", "Crew", tuple(Option(crew, crew.title()) for crew in get_args(Crew)), line.crew),
    ]
    if not line.aircraft:
        lasting = tuple(Option(n, trouble.name) for n, trouble in enumerate(craft.troubles, 1))
        chart = tuple(Option(row.span[0], row.name) for row in waters.rules.criticals.rows)
        fields += [
            Whole("speed", "Speed", 0, line.speed, "knots", default=craft.speed),
            Whole("fires", "Fires", 0, max(craft.fires, 10), default=craft.fires),
            Flag("bridge_hit", "Must hold course and speed in its next move", craft.bridge_hit),
            Flag("crew_hit", "Can't fire in its next activation", craft.crew_hit),
            Several("clear_criticals", "Criticals to clear", lasting),
            Several("add_criticals", "Criticals to add, without their damage", chart),
        ]
    if craft.status in ("wrecked", "sunk"):
        fields.append(Flag("sunk", "The wreck has sunk", craft.status == "sunk"))
    return (*fields, *place_fields(waters, craft, "cm"))


def _with_criticals(rules: Rules, craft: Craft, changes: Mapping[str, Any]) -> Craft:
    cleared = changes.get("clear_criticals", ())
    craft = replace(craft, troubles=tuple(each for n, each in enumerate(craft.troubles, 1) if n not in cleared))
    for roll in changes.get("add_criticals", ()):
        row = rules.criticals.row(roll)
        trouble = trouble_from(rules, row, craft)
        craft = replace(
            craft,
            troubles=(*craft.troubles, trouble) if trouble else craft.troubles,
            fires=craft.fires + row.fires,
            bridge_hit=craft.bridge_hit or row.bridge,
            crew_hit=craft.crew_hit or row.crew,
        )
    return craft


def _status(craft: Craft, damage: int, sunk: bool | None) -> Status:
    if craft.status in ("left", "expended"):
        return craft.status
    if damage < craft.line.hull:
        return "fighting"
    return craft.status if sunk is None else "sunk" if sunk else "wrecked"


def amend(game: Game, unit: str, changes: Mapping[str, Any]) -> None:
    """cruel-seas.table.amendments"""
    craft = get(game.state.units, unit)
    plain = {key: changes[key] for key in ("speed", "fires", "bridge_hit", "crew_hit") if key in changes}
    craft = _with_criticals(game.setup.rules, replace(craft, **plain), changes)
    damage = changes.get("damage", craft.damage)
    status = _status(craft, damage, changes.get("sunk"))
    at, heading = amended_place(craft, changes)
    amended = CraftAmended(
        unit=unit,
        status=status,
        damage=damage,
        fires=craft.fires,
        troubles=craft.troubles,
        bridge_hit=craft.bridge_hit,
        crew_hit=craft.crew_hit,
        crew=changes.get("crew", craft.line.crew),
        speed=craft.speed if status in ("fighting", "left") else 0,
        at=at,
        heading=heading,
    )
    game.record(amended, audience(craft))
    take_stock(game, unit)

    sea = game.state
    if sea.active and get(sea.units, sea.active).status != "fighting":
        game.record(ActivationEnded(sea.active))
    elif sea.drawn and not sea.yet_to_act(sea.drawn):
        game.record(DieSetAside(sea.drawn))
    look_out(game)
    bag.finished(game)
