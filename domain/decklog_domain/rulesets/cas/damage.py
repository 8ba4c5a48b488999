"""The turn's hits take effect, on both sides at once."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import Literal

from decklog_domain.kit.chart import Chart
from decklog_domain.kit.dice import Dice
from decklog_domain.kit.facts import Reason
from decklog_domain.kit.state import get
from decklog_domain.rulesets.cas.criticals import finds_nothing, read, suffer
from decklog_domain.rulesets.cas.facts import CriticalRolled, CriticalsCounted, MinefieldCrossed
from decklog_domain.rulesets.cas.harm import wound
from decklog_domain.rulesets.cas.hits import past_protection, underwater_table
from decklog_domain.rulesets.cas.state import CasPlay, Hit, Ship
from decklog_domain.rulesets.cas.tables import Critical, Rules
from decklog_domain.rulesets.cas.terms import Table

MOST_DICE = 1000
"""cas.critical.limits: one turn's criticals, shared equally among the ships that were hit."""


class _Tally(Dice):
    """The same dice, counted."""

    def __init__(self, dice: Dice) -> None:
        self.dice, self.rolled = dice, 0

    def needing(self, words: str) -> Dice:
        self.dice.needing(words)
        return self

    def _fall(self, purpose: str, die: str, count: int) -> tuple[int, ...]:
        self.rolled += count
        return self.dice.roll(purpose, count, die)


def _cross_minefield(play: CasPlay, ship: Ship) -> None:
    """cas.attack.mines."""
    rules = play.setup.rules
    face = play.dice.needing(f"{rules.mines.chance} or less strikes a mine").one(f"{ship.id}/mines", "d100")
    damage = past_protection(rules, rules.mines.damage, ship.line.protection)
    struck = (Hit(f"{ship.id}/mines/hit", damage, underwater_table(ship)),) if face <= rules.mines.chance else ()
    play.record(MinefieldCrossed(ship.id, rules.mines.chance, face, struck))


def ratio_bonus(rules: Rules, damage: int, left: int) -> int:
    """cas.critical.count: what is added to the D6. The ratio is 1 at most."""
    return rules.criticals.ratio_multiplier * min(damage, left) // left - rules.criticals.less


def _count(play: CasPlay, ship: Ship, damage: int) -> int:
    """cas.critical.count: the roll goes by the name of the heaviest hit, so that no other attack can inherit it."""
    rules, left = play.setup.rules, ship.left - damage
    face = play.dice.one(f"{max(ship.hits, key=lambda hit: hit.damage).source}/criticals")
    bonus = ratio_bonus(rules, damage, left)
    count, explain = max(0, face + bonus), [Reason("cas.critical.count", f"damage ratio {damage}/{left}", bonus)]
    if ship.submerged and count < rules.depth_charges.least_criticals:
        explain.append(Reason("cas.attack.depth-charges", "depth charges", rules.depth_charges.least_criticals - count))
        count = rules.depth_charges.least_criticals
    play.record(CriticalsCounted(ship.id, face, count, explain=tuple(explain)))
    return count


def dealt_out(hits: tuple[Hit, ...], count: int) -> Iterator[Hit]:
    """cas.critical.mixed: the hit behind each critical. They fall at even steps through the turn's damage."""
    ends = list(accumulate(hit.damage * 2 * count for hit in hits))
    damage = sum(hit.damage for hit in hits)
    return (hits[bisect_left(ends, (2 * n + 1) * damage)] for n in range(count))


def _due(
    play: CasPlay, ship: Ship, count: int
) -> Iterator[tuple[Table | Literal["torpedo_flooding"], Chart[Critical], bool, str]]:
    """The table, chart, penetration and purpose of each roll: cas.torpedo.flooding, and then the criticals."""
    rules, taken = play.setup.rules, Counter[str]()
    for hit in ship.hits:
        if hit.floods:
            yield "torpedo_flooding", rules.torpedoes.flooding, True, f"{hit.source}/flooding"
    for hit in dealt_out(ship.hits, count):
        taken[hit.source] += 1
        yield (
            hit.table,
            getattr(rules.criticals, hit.table),
            hit.penetrated,
            f"{hit.source}/critical-{taken[hit.source]}",
        )


def _settle(play: CasPlay, ship: Ship, tally: _Tally, allowance: int) -> None:
    damage = sum(hit.damage for hit in ship.hits)
    wound(play, ship.id, damage, "hits")
    if damage >= ship.left:
        return
    count = _count(play, ship, damage) if damage or ship.submerged else 0
    for table, chart, penetrated, purpose in _due(play, ship, count):
        for step, total, row, tells in read(chart, ship.size, penetrated, play.dice, purpose):
            if not tells:
                play.record(CriticalRolled(ship.id, table, total, row.name, "not_penetrated"))
            elif finds_nothing(play.setup.rules, get(play.state.units, ship.id), row):
                play.record(CriticalRolled(ship.id, table, total, row.name, "nothing_there"))
            else:
                play.record(CriticalRolled(ship.id, table, total, row.name, "effective"))
                suffer(play, ship.id, row, step)
            if get(play.state.units, ship.id).fate or tally.rolled >= allowance:
                return


def settle_damage(play: CasPlay) -> None:
    """cas.turn.simultaneous: no hit has had any effect until now."""
    for ship in play.state.afloat():
        if ship.in_minefield:
            _cross_minefield(play, ship)
    struck, dice = [ship for ship in play.state.afloat() if ship.hits], play.dice
    for ship in struck:
        play.dice = tally = _Tally(dice)
        _settle(play, ship, tally, MOST_DICE // len(struck))
    play.dice = dice
