"""Casualties, and what they do to a unit's nerve."""

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.chart import throw
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import get
from decklog_domain.rulesets.skirmish.activation import activate, end_activation
from decklog_domain.rulesets.skirmish.facts import CasualtiesRemoved, MoraleTested, OfficerRisked, RallyTried
from decklog_domain.rulesets.skirmish.state import Nerve, Skirmish, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishRules

TEST = "skirmish.morale.test"


def check_not_pinned(unit: Squad, doing: str) -> None:
    """skirmish.morale.pinned: it may only fire, rally or hold."""
    if unit.nerve == "pinned":
        raise IllegalOrder("skirmish.morale.pinned", f"{unit.name} is pinned, and may not {doing} until it rallies.")


def morale_needed(rules: SkirmishRules, morale: int, grade: int, casualties: int) -> tuple[int, tuple[Reason, ...]]:
    """skirmish.morale.test: the most that the dice may show. An officer raises it, and casualties lower it."""
    loss = casualties * rules.morale.per_casualty
    modifiers = [Reason(TEST, text, value) for text, value in (("officer", grade), ("casualties", -loss)) if value]
    return morale + grade - loss, (Reason(TEST, f"morale {morale}"), *modifiers)


def _risk_officer(play: Skirmish, unit: Squad) -> None:
    """skirmish.morale.officer: he falls if a D10 shows the turn's casualties or less."""
    falls = f"{unit.casualties} or less, and he falls"
    face = play.dice.needing(falls).one(f"{unit.id}/officer", f"d{play.setup.rules.morale.officer_die}")
    why = Reason("skirmish.morale.officer", "the unit took casualties")
    play.record(OfficerRisked(unit.id, face, unit.casualties, face <= unit.casualties, explain=(why,)))


def _test_morale(play: Skirmish, unit: Squad, casualties: int) -> None:
    """skirmish.morale.failure: one failure pins a unit, and a second routs it."""
    needs, why = morale_needed(play.setup.rules, unit.line.morale, unit.grade, casualties)
    total = throw(play.dice.needing(f"A total of {needs} or less"), f"{unit.id}/morale", play.setup.rules.morale.dice)
    worse: Nerve = "pinned" if unit.nerve == "steady" else "routed"
    play.record(MoraleTested(unit.id, needs, total, unit.nerve if total <= needs else worse, explain=why))


def take_casualties(play: Skirmish) -> None:
    """skirmish.fire.simultaneous and skirmish.morale.when: they come off now, and only units that lost men test."""
    for unit in play.state.units:
        if not unit.casualties:
            continue
        play.record(CasualtiesRemoved(unit.id, unit.casualties, unit.figures - unit.casualties))
        if get(play.state.units, unit.id).in_action:
            if unit.officer_alive:
                _risk_officer(play, unit)
            _test_morale(play, get(play.state.units, unit.id), unit.casualties)


def rally(play: Skirmish, unit: Squad) -> None:
    """skirmish.morale.rally: a morale test that takes the whole activation, and costs nothing more if it fails."""
    if unit.nerve != "pinned":
        raise IllegalOrder("skirmish.morale.rally", f"{unit.name} is not pinned.")
    if play.state.has_moved(unit):
        raise IllegalOrder("skirmish.morale.rally", f"{unit.name} has moved, and a rally takes a whole activation.")
    activate(play, unit)
    needs, why = morale_needed(play.setup.rules, unit.line.morale, unit.grade, 0)
    total = throw(play.dice.needing(f"A total of {needs} or less"), f"{unit.id}/rally", play.setup.rules.morale.dice)
    play.record(RallyTried(unit.id, needs, total, "steady" if total <= needs else "pinned", explain=why))
    end_activation(play)
