"""Everything that a side may order now, as forms."""

from itertools import groupby

from decklog_domain.kit.choices import Choice, Entries, Entry, Flag, OneOf, Option, Simple, Whole
from decklog_domain.rulesets.cas.aiming import Engagement, open_to
from decklog_domain.rulesets.cas.attacks import MOST_DAMAGE
from decklog_domain.rulesets.cas.contact import contact_range
from decklog_domain.rulesets.cas.limits import Limit, limits_on
from decklog_domain.rulesets.cas.stat_lines import Weapon
from decklog_domain.rulesets.cas.state import Battle, Ship
from decklog_domain.rulesets.cas.tables import CasSetup
from decklog_domain.rulesets.cas.terms import BLASTS, DEPTHS, RUNS, yards
from decklog_domain.rulesets.cas.turn import may_ask_for_clock
from decklog_domain.table.measures import UNIT, Distance
from decklog_domain.table.point import distance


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
    elif setup.terrain:
        fields.append(Flag("minefield", "She will cross a minefield", measured=True))
    if ship.line.submarine:
        stay = DEPTHS[depth.nearest(DEPTHS.index(ship.depth))]
        fields.append(OneOf("depth", _label("Depth", depth), options(DEPTHS[depth.least : depth.most + 1]), stay))
    return Entry(ship.name, {"unit": ship.id}, tuple(fields))


def _target(engagement: Engagement) -> Option:
    ship, target = engagement.ship, engagement.target
    return Option(
        target.id, f"{target.name}, {yards(distance(ship.at, target.at))}" if ship.at and target.at else target.name
    )


def _entry(group: list[Engagement], more: list[Simple]) -> Entry:
    """One weapon, with the targets that are open to it."""
    ship, weapon_id, weapon, first = group[0]
    fields: list[Simple] = [OneOf("target", "Target", tuple(map(_target, group)), first.id)]
    if weapon.role == "torpedo":
        fields.append(OneOf("run", "Set to run", options(RUNS), "shallow"))
    scarce = ship.salvoes_left(weapon_id) is not None
    return Entry(f"{ship.name}: {weapon.name}", {"unit": ship.id, "weapon": weapon_id}, (*fields, *more), scarce)


def _measurements(weapon: Weapon, furthest: Distance) -> list[Simple]:
    return [
        Whole("distance", "Range", 0, min(weapon.longest, furthest), "yards", UNIT, measured=True),
        OneOf("arc", "Arc that holds the target", options(weapon.arcs), weapon.arcs[0], measured=True),
    ]


def _held(setup: CasSetup, group: list[Engagement]) -> Distance:
    """How far off the ship can hold any of these targets by herself."""
    return min(contact_range(setup, engagement.ship, engagement.target) for engagement in group)


def _with_spotter(setup: CasSetup, state: Battle, group: list[Engagement]) -> Entry:
    ship, _, weapon, _ = group[0]
    fields, held = _measurements(weapon, weapon.longest), _held(setup, group)
    if held < weapon.longest:
        consorts = [Option(other.id, other.name) for other in state.afloat(ship.side) if other is not ship]
        label = f"Consort that holds the target{f', if it is beyond {yards(held)}' if held >= 0 else ''}"
        fields.append(OneOf("spotter", label, (Option(None, "none"), *consorts), measured=True))
    return _entry(group, fields)


def _figures(engagement: Engagement) -> list[Simple]:
    ship, weapon_id, weapon, _ = engagement
    fields: list[Simple] = [
        Whole("shots", "Shots", 1, ship.mounts(weapon_id), default=1),
        Whole("chance", "Chance of each, or 100 for hits already rolled", 1, 100, "%", default=100),
        Whole("damage", "Damage of each, before armour", 0, MOST_DAMAGE, "points", default=weapon.short_damage),
    ]
    if weapon.is_gun:
        fields.append(Flag("penetrated", "It penetrates", default=True))
    elif weapon.role == "asw":
        fields.append(OneOf("blast", "Class of damage", options(BLASTS), "minor"))
    return fields


def _attacks(setup: CasSetup, state: Battle, side: str) -> list[Choice]:
    by_weapon = groupby(open_to(setup, state, side), key=lambda each: (each.ship.id, each.weapon_id))
    groups = [list(group) for _, group in by_weapon]
    forms: list[tuple[str, str, list[Entry]]] = []
    if setup.tracked:
        forms.append(("Attack", "attacks", [_entry(group, []) for group in groups]))
    else:
        held = [(group, _held(setup, group)) for group in groups]
        seen = [_entry(group, _measurements(group[0].weapon, most)) for group, most in held if most >= 0]
        forms.append(("Attack", "attacks", seen))
        if any(most < group[0].weapon.longest for group, most in held):
            further = [_with_spotter(setup, state, group) for group in groups]
            forms.append(("Attack, with targets that are lit up or reported", "attacks", further))
        logged = [_entry(group, _figures(group[0])) for group in groups]
        forms.append(("Log attacks worked out at the table", "worked_out", logged))
    attacks = [
        Choice("attack", label, fields=(Entries(name, "Weapons", tuple(entries), 1, len(entries)),))
        for label, name, entries in forms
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
