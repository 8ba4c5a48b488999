"""A scenario as people write it, with lengths in the ruleset's own unit, and the game that it sets up."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import Annotated, Any, TypeAlias, get_args

from msgspec import Meta, StructMeta, to_builtins
from msgspec.structs import fields, replace

from decklog_domain.errors import BadDocument, Refusal
from decklog_domain.importing.campaign import in_condition
from decklog_domain.importing.club import sorted_out, undeclared
from decklog_domain.importing.documents import MOST_PROBLEMS, typed
from decklog_domain.importing.house_rules import rules_with
from decklog_domain.importing.objectives import (
    PART_KEYS,
    Coordinate,
    Outline,
    Part,
    WrittenObjective,
    objectives_from,
    point,
    problems_with,
)
from decklog_domain.kit.club import Club
from decklog_domain.kit.names import ROLES, Id, Name, Text, did_you_mean, slug
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.kit.setup import MOST_OBJECTIVES, Data, Placed, Positions, Setup, Side, StatLine, Terrain, Veteran
from decklog_domain.kit.terrain import areas_met
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import Point

MOST_UNITS = 40
Length: TypeAlias = Annotated[int, Meta(ge=1, le=1_000_000)]


class Station(Data, frozen=True):
    """The keys of a unit that say where it starts. Units that share a `shuffle` word swap stations by lot.

    One with a `scatter` is moved by lot up to that far east or west, and north or south.
    """

    id: Id | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None
    heading: Annotated[int, Meta(ge=0, le=360)] | None = None
    shuffle: Id | None = None
    scatter: Annotated[int, Meta(ge=0, le=1_000_000)] = 0


STATION_KEYS = frozenset(Station.__struct_fields__)


class WrittenSide(Data, frozen=True):
    """A unit is a stat line or particulars, with any of `id`, `x`, `y`, `heading`, `shuffle` and `scatter`.

    It may also have a `value` in the score, a `group` for objectives, the turn that it `arrives` in, and a `division`
    that one commander might take.
    """

    name: Name
    units: Annotated[tuple[dict[str, Any], ...], Meta(min_length=1, max_length=MOST_UNITS)]
    id: Id | None = None


class WrittenTerrain(Data, frozen=True):
    kind: Id
    outline: Outline
    name: Name | None = None


class WrittenScenario(Data, frozen=True):
    """The table and the turn limit default to those of the ruleset's first scenario."""

    sides: Annotated[tuple[WrittenSide, ...], Meta(min_length=2, max_length=2)]
    id: Id = "custom"
    ruleset: Id | None = None
    title: Name = "A club scenario"
    briefing: Text = ""
    width: Length | None = None
    depth: Length | None = None
    turn_limit: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    terrain: Annotated[tuple[WrittenTerrain, ...], Meta(max_length=40)] = ()
    objectives: Annotated[tuple[WrittenObjective, ...], Meta(max_length=MOST_OBJECTIVES)] = ()
    conditions: dict[str, Any] = {}
    scoring: dict[str, Any] = {}


def form_of(ruleset: AnyRuleset, keys: set[str]) -> type[StatLine]:
    """Whether those keys make a stat line or particulars: whichever they have more of."""
    forms: list[type[StatLine]] = [ruleset.stat_line_type, *filter(None, [ruleset.particulars_type])]
    return max(forms, key=lambda form: len(keys.intersection(form.__struct_fields__)))


def without_part(unit: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in unit.items() if key not in PART_KEYS}


@cache
def _have_traits(form: type[StatLine]) -> tuple[bool, bool]:
    """Whether the game has traits of its own for a unit in that form, and for its weapons."""
    weapons = next(field.type for field in fields(form) if field.name == "weapons")
    while not isinstance(weapons, StructMeta):
        weapons = get_args(weapons)[0]
    return "traits" in form.__struct_fields__, "traits" in weapons.__struct_fields__


def _with_club_traits(club: Club, form: type[StatLine], written: dict[str, Any]) -> dict[str, Any]:
    for_unit, for_weapons = _have_traits(form)
    if isinstance(weapons := written.get("weapons"), list):
        sorted_weapons = [sorted_out(club, each, for_weapons) if isinstance(each, dict) else each for each in weapons]
        written = written | {"weapons": sorted_weapons}
    return sorted_out(club, written, for_unit)


def _designed(ruleset: AnyRuleset, rules: Any, particulars: Any, path: str, problems: list[str]) -> Any:
    assert ruleset.design
    try:
        line = to_builtins(ruleset.design(rules, particulars))
    except ValueError as error:
        problems.append(f"`{path}`: {error}.")
        return None
    line |= {key: getattr(particulars, key) for key in Veteran.__struct_fields__}
    for weapon, given in zip(line["weapons"], particulars.weapons, strict=True):
        weapon["club_traits"] = given.club_traits
    # The formulas can give a rating beyond a stat line's bounds, and the log must be able to read it back.
    return typed(line, ruleset.stat_line_type, path, problems)


def stat_line(ruleset: AnyRuleset, rules: Any, unit: Mapping[str, Any], path: str, problems: list[str]) -> Any:
    written = {key: value for key, value in unit.items() if key not in STATION_KEYS}
    form = form_of(ruleset, set(written))
    line = typed(_with_club_traits(rules.club, form, written), form, path, problems)
    if line is not None and form is not ruleset.stat_line_type:
        line = _designed(ruleset, rules, line, path, problems)
    if line is None:
        return None
    before = len(problems)
    problems += undeclared(rules.club, line, path)
    line = in_condition(ruleset, rules, line, problems)
    return line if len(problems) == before else None


def _scattered(setup: Setup, at: Point, reach: int, random: Random) -> Point:
    """On the table, and in no terrain but that of the place itself, so that the lot can't put a ship ashore."""
    around = areas_met(setup.terrain, [at])
    for _ in range(50):
        drawn = Point(at.x + random.randint(-reach, reach), at.y + random.randint(-reach, reach))
        if setup.on_table(drawn) and areas_met(setup.terrain, [drawn]) == around:
            return drawn
    return at


def _abreast(setup: Setup, side: int, count: int) -> list[Point]:
    """A line that faces the enemy across the middle half of the table, clear of terrain if there is room."""
    x, depth = setup.width * UNIT * (1 + 2 * side) // 4, setup.depth * UNIT
    even = [Point(x, depth * n // (count + 1)) for n in range(1, count + 1)]
    if not any(areas_met(setup.terrain, [at]) for at in even):
        return even
    clear = [at for n in range(1, 200) if not areas_met(setup.terrain, [at := Point(x, depth * n // 200)])]
    return [clear[len(clear) * n // (count + 1)] for n in range(1, count + 1)] if len(clear) > count else even


def _deploy(
    ruleset: AnyRuleset, setup: Any, written: WrittenScenario, random: Random, problems: list[str]
) -> list[Placed[Any]]:
    placed: list[Placed[Any]] = []
    for s, side in enumerate(written.sides):
        lots: dict[str, list[int]] = {}
        abreast: list[Point] = []
        for n, unit in enumerate(side.units):
            path = f"sides[{s}].units[{n}]"
            station = typed({key: unit[key] for key in STATION_KEYS & set(unit)}, Station, path, problems)
            part = typed({key: unit[key] for key in PART_KEYS & set(unit)}, Part, path, problems)
            line = stat_line(ruleset, setup.rules, without_part(unit), path, problems)
            if station is None or part is None or line is None:
                continue
            taken = {other.id for other in placed}
            if station.id in taken or station.id in ROLES or station.id in setup.side_ids:
                problems.append(f"`{path}`: the id `{station.id}` is taken.")
            if (station.x is None) != (station.y is None):
                problems.append(f"`{path}`: {line.name} needs both `x` and `y`, or neither.")
            if station.x is None or station.y is None:
                abreast = abreast or _abreast(setup, s, len(side.units))
                at = abreast[n]
            else:
                at = point(station.x, station.y)
            if not setup.on_table(at):
                problems.append(f"`{path}`: {line.name} is off the table, which is {setup.width} by {setup.depth}.")
            if station.scatter:
                at = _scattered(setup, at, station.scatter * UNIT, random)
            heading = (90, 270)[s] if station.heading is None else station.heading % 360
            if station.shuffle:
                lots.setdefault(station.shuffle, []).append(len(placed))
            unit_id = station.id or slug(line.name, {*taken, *setup.side_ids})
            arrives = part.arrives if part.arrives > 1 else None
            role = part.value, part.group, arrives, part.division
            placed.append(Placed(unit_id, setup.sides[s].id, at, heading, line, *role))
        for lot in lots.values():
            stations = random.sample([placed[n] for n in lot], len(lot))
            for n, drawn in zip(lot, stations, strict=True):
                placed[n] = replace(placed[n], at=drawn.at, heading=drawn.heading)
    return placed


def _disguised(setup: Setup, placed: list[Placed[Any]]) -> list[Placed[Any]]:
    """Numbered by where they stand, which a marker shows anyway. Latecomers are last, so as to leave no gap."""

    def order(unit: Placed[Any]) -> tuple[int, int, int]:
        return unit.arrives or 1, unit.at.x, unit.at.y

    return [
        replace(unit, id=f"{side[:36]}-{n}" if side[:36] != setup.enemy_of(side)[:36] else f"side-{s}-{n}")
        for s, side in enumerate(setup.side_ids, 1)
        for n, unit in enumerate(sorted((u for u in placed if u.side == side), key=order), 1)
    ]


def _sides(written: WrittenScenario, problems: list[str]) -> tuple[Side, ...]:
    sides: list[Side] = []
    for side in written.sides:
        taken = [other.id for other in sides]
        if side.id in ROLES or side.id in taken:
            problems.append(f"A side can't have the id `{side.id}`: it is taken.")
        sides.append(Side(side.id or slug(side.name, taken, "side"), side.name))
    return tuple(sides)


def _terrain(ruleset: AnyRuleset, written: WrittenScenario, problems: list[str]) -> tuple[Terrain, ...]:
    for n, area in enumerate(written.terrain):
        if area.kind not in ruleset.terrain_kinds:
            hint = did_you_mean(area.kind, ruleset.terrain_kinds)
            problems.append(f"`terrain[{n}].kind`: {ruleset.id} has no `{area.kind}`. {hint}")
    return tuple(
        Terrain(area.kind, area.name or area.kind.replace("_", " "), tuple(point(*xy) for xy in area.outline))
        for area in written.terrain
    )


def shipped_scenario(ruleset: AnyRuleset, scenario: str) -> dict[str, Any]:
    if scenario not in ruleset.scenario_ids:
        hint = did_you_mean(scenario, ruleset.scenario_ids)
        raise Refusal("unknown_scenario", f"{ruleset.id} has no scenario `{scenario[:40]}`. {hint}")
    return {"id": scenario} | ruleset.scenarios[scenario]


def set_up(
    ruleset: AnyRuleset,
    scenario: str | Mapping[str, Any],
    random: Random,
    positions: Positions = "tracked",
    house_rules: Mapping[str, Any] | None = None,
) -> tuple[Any, tuple[Placed[Any], ...]]:
    """The set-up and deployment of a shipped scenario, given by its id, or of a written one."""
    if isinstance(scenario, str):
        scenario = shipped_scenario(ruleset, scenario)
    rules, problems = rules_with(ruleset, house_rules), list[str]()
    written = typed(scenario, WrittenScenario, "", problems)
    if written is None:
        raise BadDocument("invalid_scenario", problems)
    if written.ruleset not in (None, ruleset.id):
        raise BadDocument("invalid_scenario", [f"This scenario is for `{written.ruleset}`, not `{ruleset.id}`."])
    usual = ruleset.scenarios[ruleset.scenario_ids[0]]
    setup = ruleset.setup_type(
        scenario=written.id,
        title=written.title,
        briefing=written.briefing,
        positions=positions,
        width=written.width or usual["width"],
        depth=written.depth or usual["depth"],
        turn_limit=written.turn_limit or usual["turn_limit"],
        terrain=_terrain(ruleset, written, problems),
        sides=_sides(written, problems),
        objectives=objectives_from(written.objectives),
        rules=rules,
        conditions=typed(written.conditions, ruleset.part_type("conditions"), "conditions", problems),
        scoring=typed(written.scoring, ruleset.part_type("scoring"), "scoring", problems),
    )
    placed = _deploy(ruleset, setup, written, random, problems)
    if problems := problems or [
        *problems_with(setup, placed),
        *setup.conditions.problems(setup.turn_limit),
        *ruleset.check(setup, placed),
    ]:
        raise BadDocument("invalid_scenario", problems[:MOST_PROBLEMS])
    return setup, tuple(_disguised(setup, placed) if ruleset.hides_fleets(setup) else placed)


def _for_any_unit(written: Mapping[str, Any], side: str, units: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
    """An objective for a group that the new fleet lacks becomes the whole fleet's."""
    objectives, groups = written.get("objectives"), [unit.get("group") for unit in units]
    if not isinstance(objectives, list) or not all(isinstance(each, dict) for each in objectives):
        return written
    opened = [
        {key: each[key] for key in each if key != "group" or each.get("side", side) != side or each[key] in groups}
        for each in objectives
    ]
    return {**written, "objectives": opened}


def with_fleets(
    ruleset: AnyRuleset, scenario: str | Mapping[str, Any] | None, fleets: Mapping[str, Sequence[Mapping[str, Any]]]
) -> str | Mapping[str, Any]:
    """Fleets, by side, take the place of a scenario's units. Without a scenario they meet on an open table."""
    if scenario is None:
        if len(fleets) != 2:
            shipped = ", ".join(ruleset.scenario_ids)
            raise Refusal("invalid_scenario", f"Name a scenario ({shipped}), write one, or give two fleets.")
        return {"sides": [{"name": name, "units": units} for name, units in fleets.items()]}
    written = shipped_scenario(ruleset, scenario) if isinstance(scenario, str) else scenario
    sides = written.get("sides")
    if not fleets or not isinstance(sides, list) or not all(isinstance(side, dict) for side in sides):
        return written
    sides = [dict(side) for side in sides]
    by_id = {str(side.get("id") or slug(str(side.get("name")), fallback="side")): side for side in sides}
    for name, units in fleets.items():
        side = by_id.get(name) or by_id.get(slug(name)) or next((s for s in sides if s.get("name") == name), None)
        if side is None:
            raise Refusal("invalid_scenario", f"The scenario has no side `{name}`. {did_you_mean(name, by_id)}")
        side["units"] = units
        written = _for_any_unit(written, next(key for key in by_id if by_id[key] is side), units)
    # It is no longer the shipped scenario, and its log should not say so.
    return {**written, "sides": sides} | ({"id": "custom"} if isinstance(scenario, str) else {})
