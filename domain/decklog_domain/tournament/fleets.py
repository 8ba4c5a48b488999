"""The players' own fleets, and the scenario that they make at a table."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec import Struct, json

from decklog_domain.errors import BadDocument
from decklog_domain.importing.fleet import Fleet, fleet_from_json
from decklog_domain.importing.house_rules import rules_with
from decklog_domain.importing.scenario import STATION_KEYS, set_up, with_fleets, without_part
from decklog_domain.kit.names import slug
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.kit.setup import Side
from decklog_domain.tournament.events import FleetSent
from decklog_domain.tournament.settings import Settings

Json = Mapping[str, Any]
OPEN_TABLE = ("Blue", "Red")
"""The sides' names where there is no scenario."""
LONGEST_FLEET = 200_000


class ScenarioBrief(Struct):
    """What every player may know of a scenario. Lengths are in the ruleset's `unit`."""

    title: str
    briefing: str
    sides: tuple[Side, ...]
    width: int
    depth: int
    unit: str
    turn_limit: int
    terrain: list[str]
    objectives: list[str]


def as_text(document: Any) -> str:
    return json.encode(document).decode()


def terms_of(settings: Settings) -> dict[str, Any]:
    return json.decode(settings.terms, type=dict[str, Any])


def units_of(fleet: FleetSent) -> list[dict[str, Any]]:
    return json.decode(fleet.units, type=list[dict[str, Any]])


def valued(ruleset: AnyRuleset, settings: Settings, units: Sequence[Json], may_type_points: bool = True) -> Fleet:
    """Value a fleet. Where a unit starts, when it arrives and what it scores are not for its owner to say."""
    rules = rules_with(ruleset, terms_of(settings).get("house_rules"))
    bare = [{key: value for key, value in without_part(unit).items() if key not in STATION_KEYS} for unit in units]
    fleet = fleet_from_json(ruleset, rules, bare)
    if not may_type_points and any(worth.typed for worth in fleet.worths):
        # Where a ruleset's `points` are a ship's damage points, its worth is `cost`.
        typed = "cost" if hasattr(fleet.lines[0], "cost") else "points"
        fleet = fleet_from_json(ruleset, rules, [{key: unit[key] for key in unit if key != typed} for unit in bare])
        fleet.notes.append(f"The figures under `{typed}` were passed over: each unit is worth what the formula gives.")
    if bare != list(units):
        fleet.notes.append("The units' ids, stations, groups and values were passed over: the tournament sets those.")
    return fleet


def sent(ruleset: AnyRuleset, settings: Settings, player: str, fleet: Fleet) -> FleetSent:
    """It is tried against itself now, so that it can't hold up a round later."""
    if len(units := as_text(fleet.units)) > LONGEST_FLEET:
        raise BadDocument("invalid_fleet", [f"A fleet is {LONGEST_FLEET:,} characters of JSON at most."])
    terms, mirror = terms_of(settings), dict.fromkeys(OPEN_TABLE, fleet.units)
    try:
        set_up(ruleset, with_fleets(ruleset, None, mirror), Random(0), "tracked", terms.get("house_rules"))
    except BadDocument as refusal:
        raise BadDocument("invalid_fleet", list(dict.fromkeys(refusal.problems))) from None
    return FleetSent(player, units, fleet.points, sum(worth.typed for worth in fleet.worths))


def sides_of(ruleset: AnyRuleset, settings: Settings, scenario: str | Json | None) -> Sequence[Side]:
    """Of a round with that scenario, or else with the tournament's."""
    terms = terms_of(settings)
    if written := scenario or terms.get("scenario"):
        sides: Sequence[Side] = set_up(ruleset, written, Random(0), house_rules=terms.get("house_rules"))[0].sides
        return sides
    return [Side(slug(name), name) for name in (not settings.own_fleets and terms.get("fleets")) or OPEN_TABLE]


def scenario_brief(ruleset: AnyRuleset, settings: Settings) -> ScenarioBrief | None:
    terms = terms_of(settings)
    if not terms.get("scenario"):
        return None
    setup, _ = set_up(ruleset, terms["scenario"], Random(0), house_rules=terms.get("house_rules"))
    return ScenarioBrief(
        *(setup.title, setup.briefing, setup.sides, setup.width, setup.depth, ruleset.unit, setup.turn_limit),
        terrain=[area.name for area in setup.terrain],
        objectives=[objective.name for objective in setup.objectives],
    )


def scenario_at(
    ruleset: AnyRuleset, settings: Settings, scenario: str | Json | None, fleets: Sequence[FleetSent | None]
) -> str | Json:
    """`scenario` is the round's own, if it has one, and `fleets` are those of the table's players."""
    terms = terms_of(settings)
    fixed = terms.get("fleets") or {}
    if scenario is None:
        scenario = terms.get("scenario")
    elif terms.get("scenario") != scenario:
        fixed = {}
    if not settings.own_fleets:
        return with_fleets(ruleset, scenario, fixed)
    units = [units_of(fleet) for fleet in fleets if fleet]
    sides = OPEN_TABLE if scenario is None else [side.id for side in sides_of(ruleset, settings, scenario)]
    return with_fleets(ruleset, scenario, dict(zip(sides, units, strict=True)))
