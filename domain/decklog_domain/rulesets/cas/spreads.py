"""Torpedoes on their run, from the turn of their launch to the turn in which they reach their target."""

from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import get
from decklog_domain.kit.terrain import island_across
from decklog_domain.rulesets.cas.aiming import Aim, Engagement, chance_of
from decklog_domain.rulesets.cas.club import Advantage
from decklog_domain.rulesets.cas.facts import TorpedoesLaunched, TorpedoesSpent
from decklog_domain.rulesets.cas.orders import Firing
from decklog_domain.rulesets.cas.state import Battle, CasPlay, Spread
from decklog_domain.rulesets.cas.tables import CasSetup, Rules
from decklog_domain.table.arcs import arcs_to
from decklog_domain.table.measures import UNIT, Distance
from decklog_domain.table.point import distance

RULE = "cas.torpedo.run"


def takes_time(rules: Rules, aim: Aim) -> bool:
    """cas.torpedo.run: an attack that the players worked out is logged when it arrives."""
    return aim.engagement.weapon.role == "torpedo" and rules.torpedoes.run > 0 and isinstance(aim.order, Firing)


def launch(play: CasPlay, aim: Aim) -> None:
    ship, weapon_id, weapon, target = aim.engagement
    spread = Spread(
        unit=ship.id,
        name=ship.name,
        side=ship.side,
        weapon=weapon_id,
        target=target.id,
        run=aim.order.run,
        shots=aim.shots,
        turn=play.state.turn,
        origin=ship.at,
        distance=aim.distance or 0,
        modifiers=aim.advantage.reasons,
        damage_percent=aim.advantage.damage_percent,
    )
    reported = tuple([reason for reason in aim.reasons if reason.rule == "cas.attack.reports"])
    play.record(TorpedoesLaunched(spread, weapon.name, explain=(Reason(RULE, "they must run first"), *reported)))


def run_so_far(rules: Rules, spread: Spread, turn: int) -> Distance:
    """Once the ships have moved in that turn."""
    return (turn - spread.turn) * rules.torpedoes.run * UNIT


def arrival(setup: CasSetup, state: Battle, spread: Spread) -> Aim | None:
    """cas.torpedo.run: the attack that it makes in this turn, by where the target has got to and her speed now."""
    ship, target = get(state.units, spread.unit), get(state.units, spread.target)
    weapon = ship.weapons[spread.weapon]
    apart = distance(spread.origin, target.at) if spread.origin and target.at else spread.distance
    if state.turn == spread.turn or target.gone or target.submerged:
        return None
    if apart > min(weapon.longest, run_so_far(setup.rules, spread, state.turn)):
        return None
    end_on = False
    if spread.origin and target.at:
        if island_across(setup.islands, (spread.origin, target.at)):
            return None
        end_on = arcs_to(target.at, target.heading, spread.origin) in (("fore",), ("aft",))
    engagement, reach = Engagement(ship, spread.weapon, weapon, target), weapon.band_at(apart)
    advantage = Advantage(spread.modifiers, spread.damage_percent)
    chance, reasons = chance_of(setup.rules, engagement, reach, advantage, end_on)
    order = Firing(ship.id, spread.weapon, target.id, spread.run)
    return Aim(engagement, order, spread.shots, chance, reach, apart, reasons, advantage)


def clear_spent(play: CasPlay) -> None:
    """cas.torpedo.run: at the end of a turn, those that have run their range, or whose target is gone or has dived."""
    state = play.state
    for spread in state.spreads:
        target, longest = get(state.units, spread.target), get(state.units, spread.unit).weapons[spread.weapon].longest
        if target.gone or target.submerged:
            why = "the target is gone" if target.gone else "the target has dived"
        elif state.turn > spread.turn and run_so_far(play.setup.rules, spread, state.turn) >= longest:
            why = "the end of their run"
        else:
            continue
        play.record(TorpedoesSpent(spread, explain=(Reason(RULE, why),)))
