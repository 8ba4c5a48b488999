"""Everything that a side may order now, as forms."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from decklog_domain.kit.choices import Choice, Entries, Entry, Flag, OneOf, Option, Simple, Value, Whole
from decklog_domain.kit.objectives import areas_field
from decklog_domain.rulesets.cas.attacks import MOST_DAMAGE
from decklog_domain.rulesets.cas.limits import Limit, limits_on
from decklog_domain.rulesets.cas.plotting import minefields, ways_out
from decklog_domain.rulesets.cas.stat_lines import Weapon
from decklog_domain.rulesets.cas.state import Battle, Ship
from decklog_domain.rulesets.cas.tables import CasSetup
from decklog_domain.rulesets.cas.targets import Lookout, listed_for_each
from decklog_domain.rulesets.cas.terms import BLASTS, DEPTHS, RUNS, yards
from decklog_domain.rulesets.cas.turn import may_ask_for_clock
from decklog_domain.table.measures import UNIT, Distance


@cache
def options(values: tuple[str, ...]) -> tuple[Option, ...]:
    return tuple(Option(value, value) for value in values)


def _label(text: str, limit: Limit) -> str:
    return f"{text} (limited because {limit.why})" if limit.why else text


def _helm(setup: CasSetup, ship: Ship) -> Entry:
    speed, turn, depth = limits_on(setup, ship)
    fields: list[Simple] = [
        Whole("speed", _label("Speed", speed), speed.least, speed.most, "knots", default=speed.nearest(ship.speed))
    ]
    if setup.tracked:
        label = _label("Turn, positive to starboard", turn)
        fields.append(Whole("turn", label, turn.least, turn.most, "degrees", default=turn.nearest(0)))
    else:
        if minefields(setup):
            fields.append(Flag("minefield", "She will cross a minefield", measured=True))
        fields += areas_field(setup, ship)
        if edges := ways_out(setup, ship):
            fields.append(
                OneOf("leaves_by", "Leaves by", (Option(None, "stays"), *options(tuple(edges))), measured=True)
            )
    if ship.line.submarine:
        stay = DEPTHS[depth.nearest(DEPTHS.index(ship.depth))]
        fields.append(OneOf("depth", _label("Depth", depth), options(DEPTHS[depth.least : depth.most + 1]), stay))
    return Entry(ship.name, {"unit": ship.id}, tuple(fields))


class _Battery(NamedTuple):
    """One weapon, with the targets that are listed for it."""

    ship: Ship
    weapon_id: str
    weapon: Weapon
    targets: list[Ship]
    aiming: tuple[Simple, ...]

    def entry(self, *more: Simple) -> Entry:
        given: dict[str, Value] = {"unit": self.ship.id, "weapon": self.weapon_id}
        scarce = self.weapon.role == "torpedo" and self.weapon.salvoes is not None
        return Entry(f"{self.ship.name}: {self.weapon.name}", given, (*self.aiming, *more), scarce)


def _batteries(setup: CasSetup, lookout: Lookout, most: int) -> Iterator[_Battery]:
    for ship, weapon_id, weapon in lookout.armed():
        if near := list(islice(lookout.targets(ship, weapon), most)):
            listed = [
                Option(each.id, f"{each.name}, {yards(gap)}" if setup.tracked else each.name) for gap, each in near
            ]
            aiming: list[Simple] = [OneOf("target", "Target", tuple(listed), listed[0].value)]
            if weapon.role == "torpedo":
                aiming.append(OneOf("run", "Set to run", options(RUNS), "shallow"))
            yield _Battery(ship, weapon_id, weapon, [each for _, each in near], tuple(aiming))


def _measurements(weapon: Weapon, furthest: Distance) -> list[Simple]:
    return [
        Whole("distance", "Range", 0, min(weapon.longest, furthest), "yards", UNIT, measured=True),
        OneOf("arc", "Arc that holds the target", options(weapon.arcs), weapon.arcs[0], measured=True),
    ]


def _with_spotter(battery: _Battery, held: Distance, consorts: list[Ship]) -> Entry:
    fields = _measurements(battery.weapon, battery.weapon.longest)
    if held < battery.weapon.longest:
        others = [Option(other.id, other.name) for other in consorts if other is not battery.ship]
        label = f"Consort that holds the target{f', if it is beyond {yards(held)}' if held >= 0 else ''}"
        fields.append(OneOf("spotter", label, (Option(None, "none"), *others), measured=True))
    return battery.entry(*fields)


def _figures(battery: _Battery) -> list[Simple]:
    weapon = battery.weapon
    fields: list[Simple] = [
        Whole("shots", "Shots", 1, battery.ship.mounts(battery.weapon_id), default=1),
        Whole("chance", "Chance of each, or 100 for hits already rolled", 1, 100, "%", default=100),
        Whole("damage", "Damage of each, before armour", 0, MOST_DAMAGE, "points", default=weapon.short_damage),
    ]
    if weapon.is_gun:
        fields.append(Flag("penetrated", "It penetrates", default=True))
    elif weapon.role == "asw":
        fields.append(OneOf("blast", "Class of damage", options(BLASTS), "minor"))
    return fields


def _declared(lookout: Lookout, batteries: list[_Battery], brief: bool) -> Iterator[tuple[str, str, list[Entry]]]:
    """In brief, the form with consorts' reports serves for every attack, and its consorts are in `more`."""
    held = [(each, min(lookout.holds_to(each.ship, target) for target in each.targets)) for each in batteries]
    if not brief:
        yield "Attack", "attacks", [each.entry(*_measurements(each.weapon, most)) for each, most in held if most >= 0]
    if brief or any(most < each.weapon.longest for each, most in held):
        further = [_with_spotter(each, most, [] if brief else lookout.own) for each, most in held]
        yield "Attack" if brief else "Attack, with targets that are lit up or reported", "attacks", further
    yield "Log attacks worked out at the table", "worked_out", [each.entry(*_figures(each)) for each in batteries]


def _attacks(setup: CasSetup, state: Battle, side: str) -> list[Choice]:
    lookout = Lookout(setup, state, side)
    most = listed_for_each(sum(len(ship.weapon_ids) for ship in lookout.own))
    batteries, brief, more = list(_batteries(setup, lookout, most)), most < len(lookout.enemies), {}
    if brief:
        ships = {"target": lookout.enemies} | ({} if setup.tracked else {"spotter": lookout.own})
        more = {name: tuple(Option(ship.id, ship.name) for ship in ships[name]) for name in ships}
    tracked = [("Attack", "attacks", [each.entry() for each in batteries])] if setup.tracked else []
    attacks = [
        Choice("attack", label, fields=(Entries(name, "Weapons", tuple(entries), 1, len(entries), more),))
        for label, name, entries in tracked or _declared(lookout, batteries, brief)
        if entries
    ]
    return [*attacks, Choice("attack", "Hold fire")]


def choices(setup: CasSetup, state: Battle, side: str) -> list[Choice]:
    if state.to_attack:
        return _attacks(setup, state, side) if side in state.to_attack else []
    if state.has_plotted(side):
        return []
    helms = tuple(_helm(setup, ship) for ship in state.afloat(side))
    found = [Choice("plot", "Plot in secret", fields=(Entries("ships", "Ships", helms, 0, len(helms)),))]
    if may_ask_for_clock(setup, state, side):
        verb = "Agree" if state.asked else "Ask"
        found.append(Choice("move_clock_on", f"{verb} to move the clock on to the Intermediate Turn"))
    return found
