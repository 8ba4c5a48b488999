"""Whose go it is."""

from typing import Literal, TypeAlias

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import find, get
from decklog_domain.rulesets.skirmish.club import initiative_modifiers
from decklog_domain.rulesets.skirmish.facts import ActivationEnded, TieRolled, UnitActivated
from decklog_domain.rulesets.skirmish.state import Skirmish, SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishSetup

Step: TypeAlias = Literal["tie", "activation", "overwatch", "burst", "casualties"]


def highest(state: SkirmishState) -> list[Squad]:
    """skirmish.activation.initiative: of the units yet to act, those with the highest initiative."""
    found: list[Squad] = []
    best = 0
    for unit in state.units:
        if not unit.activated and unit.in_action:
            if (initiative := unit.initiative) > best or not found:
                found, best = [unit], initiative
            elif initiative == best:
                found.append(unit)
    return found


def next_up(state: SkirmishState) -> list[Squad]:
    """skirmish.activation.tie: the units that may act now. In a tie, whoever acted last must wait."""
    if state.active:
        return [get(state.units, state.active)]
    tied = highest(state)
    return [unit for unit in tied if unit.side != state.loses_ties] or tied


def step_of(state: SkirmishState) -> Step:
    if state.burst:
        return "burst"
    if state.active:
        return "overwatch" if state.overwatch_due else "activation"
    for unit in state.units:
        if not unit.activated and unit.in_action:
            tied = state.loses_ties is None and len({each.side for each in highest(state)}) > 1
            return "tie" if tied else "activation"
    return "casualties"


def waiting_for(setup: SkirmishSetup, state: SkirmishState) -> tuple[str, ...]:
    step = step_of(state)
    if step in ("tie", "casualties"):
        return (setup.sides[0].id,)
    side = next_up(state)[0].side
    return (setup.enemy_of(side) if step == "overwatch" else side,)


def roll_for_tie(play: Skirmish) -> None:
    """skirmish.activation.first-tie: 1 to 3 for the side listed first, 4 to 6 for the other."""
    face = play.dice.needing(f"1 to 3 for {play.setup.sides[0].name}").one("opening-tie")
    winner = play.setup.sides[face > 3].id
    why = Reason("skirmish.activation.first-tie", "nobody has activated yet")
    play.record(TieRolled(face, winner, play.setup.enemy_of(winner), explain=(why,)))


def unit_to_act(state: SkirmishState, side: str, unit_id: str) -> Squad:
    unit = find(state.units, unit_id)
    if unit is None or unit.side != side:
        raise IllegalOrder("skirmish.activation.once", f"You have no unit `{unit_id}`.")
    due = next_up(state)
    if any(other is unit for other in due):
        return unit
    if state.active:
        raise IllegalOrder("skirmish.activation.once", f"{due[0].name} must finish its activation first.")
    if not unit.in_action:
        raise IllegalOrder("skirmish.activation.once", f"{unit.name} is out of action.")
    if unit.activated:
        raise IllegalOrder("skirmish.activation.once", f"{unit.name} has already acted this turn.")
    raise IllegalOrder(
        "skirmish.activation.initiative",
        f"{due[0].name}, with initiative {due[0].initiative}, acts before {unit.name}, with {unit.initiative}.",
    )


def activate(play: Skirmish, unit: Squad) -> None:
    """Begin its activation, unless a move already has."""
    if play.state.active is None:
        why = [Reason("skirmish.activation.initiative", f"unit {unit.line.initiative}")]
        if unit.grade:
            why.append(Reason("skirmish.activation.initiative", "officer", unit.grade))
        why += initiative_modifiers(play.setup.rules, play.state.turn, unit.line)
        play.record(UnitActivated(unit.id, unit.side, unit.initiative, explain=tuple(why)))


def end_activation(play: Skirmish) -> None:
    assert play.state.active
    play.record(ActivationEnded(play.state.active))
