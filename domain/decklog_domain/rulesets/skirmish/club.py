"""What a club's own modifiers can ask about in this game, and what they do."""

from collections.abc import Iterable
from typing import get_args

from decklog_domain.kit.club import Parties, Vocabulary, parties_in
from decklog_domain.kit.facts import Reason, total
from decklog_domain.rulesets.skirmish.facts import InitiativeModified
from decklog_domain.rulesets.skirmish.state import Skirmish, SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishRules
from decklog_domain.rulesets.skirmish.troops import Arms, Troops, WeaponKind
from decklog_domain.table.measures import Distance

VOCABULARY = Vocabulary(
    unit=("on_foot", "vehicle", "armoured"),
    weapon=(*get_args(WeaponKind), "melee"),
    rolls={"hit": 10, "damage": 10, "initiative": 10},
)


def _traits(line: Troops) -> tuple[str, ...]:
    return "vehicle" if line.vehicle else "on_foot", *["armoured"] * bool(line.armour), *line.club_traits


def shifts_for(rules: SkirmishRules, parties: Parties, gap: Distance, target_speed: int) -> list[Reason]:
    """skirmish.club.modifiers: there is one roll, so a modifier to hit and one to damage are both shifts."""
    return [
        each for roll in ("hit", "damage") for each in rules.club.reasons("skirmish", roll, parties, gap, target_speed)
    ]


def club_shifts(
    rules: SkirmishRules,
    state: SkirmishState,
    unit: Squad,
    target: Squad,
    weapons: Iterable[Arms],
    gap: Distance,
    moved: bool,
) -> list[Reason]:
    """skirmish.club.modifiers: a speed is the longest move at a unit's pace. With no weapons, it is a melee."""
    if not rules.club.modifiers:
        return []
    armed = [trait for arms in weapons for trait in (arms.kind, *arms.club_traits)] or ["melee"]
    speed = getattr(rules.movement, unit.pace or "normal") if moved else 0
    target_speed = getattr(rules.movement, target.pace) if target.pace and target.nerve == "steady" else 0
    parties = parties_in(state, unit.id, target.id, (_traits(unit.line), _traits(target.line), armed), speed)
    return shifts_for(rules, parties, gap, target_speed)


def initiative_modifiers(rules: SkirmishRules, turn: int, line: Troops) -> tuple[Reason, ...]:
    return rules.club.for_initiative("skirmish", turn, [_traits(line)]) if rules.club.modifiers else ()


def settle_initiatives(play: Skirmish) -> None:
    """skirmish.club.modifiers: as a turn begins, since the order of play is worked out from the position alone."""
    for unit in play.state.units if play.setup.rules.club.modifiers else ():
        modifiers = initiative_modifiers(play.setup.rules, play.state.turn, unit.line)
        if unit.in_action and total(modifiers) != unit.initiative_bonus:
            play.record(InitiativeModified(unit.id, total(modifiers), explain=modifiers))
