"""A craft's damage, lasting criticals and spent torpedoes and bombs, from one action to the next."""

from collections import Counter

from msgspec.structs import replace

from decklog_domain.kit.campaign import Campaign, tally, worn
from decklog_domain.kit.chart import every_row
from decklog_domain.kit.names import slug
from decklog_domain.rulesets.cruel_seas.helm import top_speed
from decklog_domain.rulesets.cruel_seas.stat_lines import CraftLine
from decklog_domain.rulesets.cruel_seas.state import Craft, Sea, Trouble
from decklog_domain.rulesets.cruel_seas.tables import Rules, Waters

TORPEDO, BOMB = "torpedo", "bomb"
_MOST_OF_ONE = 10


def _words(line: CraftLine, trouble: Trouble) -> list[str]:
    """Return what a sheet calls a critical: one word, or one for each mount that it has put out."""
    mounts: list[str] = []
    for weapon in line.weapons:
        mounts.append(slug(weapon.name, mounts, "mount"))
    name = slug(trouble.name, fallback="critical")
    return [f"{name}: {mounts[number - 1]}" for number in trouble.weapons] or [name]


def _lasting(rules: Rules, line: CraftLine) -> dict[str, Trouble]:
    troubles = []
    for row in () if line.aircraft else every_row(rules.criticals):
        if row.speed or row.steering:
            troubles.append(Trouble(row.name, row.speed, row.steering, ()))
        if row.weapons_lost:
            troubles += [Trouble(row.name, row.speed, row.steering, (n,)) for n in range(1, len(line.weapons) + 1)]
    return {_words(line, trouble)[0]: trouble for trouble in troubles}


def _criticals(rules: Rules, line: CraftLine) -> dict[str, int]:
    return {word: 1 if trouble.weapons else _MOST_OF_ONE for word, trouble in _lasting(rules, line).items()}


def _stores(line: CraftLine) -> dict[str, int]:
    return {word: count for word, count in ((TORPEDO, line.tubes + line.reloads), (BOMB, line.bombs)) if count}


def as_it_starts(rules: Rules, craft: Craft) -> Craft:
    """cruel-seas.club.campaigns: spent torpedoes come out of the reloads first."""
    line = craft.line
    if not (line.starting_damage or line.starting_criticals or line.starting_spent):
        return craft
    spent, lasting = tally(line.starting_spent), _lasting(rules, line)
    torpedoes = line.tubes + line.reloads - spent[TORPEDO]
    craft = replace(
        craft,
        damage_taken=line.starting_damage,
        troubles=tuple(lasting[word] for word in tally(line.starting_criticals).elements()),
        loaded=min(line.tubes, torpedoes),
        reloads=max(0, torpedoes - line.tubes),
        bombs=line.bombs - spent[BOMB],
    )
    return replace(craft, speed=min(craft.speed, top_speed(craft)))


def _survivor(waters: Waters, sea: Sea, craft: Craft) -> CraftLine | None:
    """cruel-seas.club.campaigns: fires are out by the next action, and a wreck is lost."""
    if craft.lost:
        return None
    line = craft.line
    spent = {TORPEDO: line.tubes + line.reloads - craft.loaded - craft.reloads, BOMB: line.bombs - craft.bombs}
    return worn(line, craft.damage, Counter(word for each in craft.troubles for word in _words(line, each)), spent)


CAMPAIGN = Campaign(strength=lambda line: line.hull, criticals=_criticals, stores=_stores, survivor=_survivor)
