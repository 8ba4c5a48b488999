"""Everything that a side may order now, as forms."""

from itertools import groupby

from decklog_domain.kit.choices import Choice, Entries, Entry, Field, Flag, OneOf, Option, Simple, Whole
from decklog_domain.rulesets.cas.aiming import Engagement, open_to
from decklog_domain.rulesets.cas.attacks import MOST_DAMAGE
from decklog_domain.rulesets.cas.contact import contact_range
from decklog_domain.rulesets.cas.limits import Limit, limits_on
from decklog_domain.rulesets.cas.state import Battle, Ship
from decklog_domain.rulesets.cas.tables import CasSetup
from decklog_domain.rulesets.cas.terms import BLASTS, DEPTHS, RUNS, yards
from decklog_domain.rulesets.cas.turn import may_ask_for_clock
from decklog_domain.table.measures import UNIT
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
    return Entry(f"{ship.name}: {weapon.name}", {"unit": ship.id, "weapon": weapon_id}, (*fields, *more))


def _measurements(setup: CasSetup, state: Battle, group: list[Engagement]) -> list[Simple]:
    ship, _, weapon, _ = group[0]
    fields: list[Simple] = [
        Whole("distance", "Range", 0, weapon.longest, "yards", UNIT, measured=True),
        OneOf("arc", "Arc that holds the target", options(weapon.arcs), weapon.arcs[0], measured=True),
    ]
    held = min(contact_range(setup, ship, engagement.target) for engagement in group)
    consorts = [Option(other.id, other.name) for other in state.afloat(ship.side) if other is not ship]
    if held < weapon.longest and consorts:
        label = f"Consort that holds the target{f', if it is beyond {yards(held)}' if held >= 0 else ''}"
        fields.append(OneOf("spotter", label, (Option(None, "none"), *consorts), measured=True))
    return fields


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
    hold = Choice("attack", "Hold fire")
    if not groups:
        return [hold]

    def form(name: str, label: str, entries: list[Entry]) -> Choice:
        field: Field = Entries(name, "Weapons", tuple(entries), 1, len(entries))
        return Choice("attack", label, fields=(field,))

    if setup.tracked:
        return [form("attacks", "Attack", [_entry(group, []) for group in groups]), hold]
    return [
        form("attacks", "Attack", [_entry(group, _measurements(setup, state, group)) for group in groups]),
        form("worked_out", "Log attacks worked out at the table", [_entry(g, _figures(g[0])) for g in groups]),
        hold,
    ]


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
