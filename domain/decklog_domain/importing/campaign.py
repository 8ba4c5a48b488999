"""A unit's condition at the start of a battle, as a sheet gives it, and the survivors of a battle as such a sheet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from decklog_domain.importing.sheets import word
from decklog_domain.kit.campaign import tally, worn
from decklog_domain.kit.names import did_you_mean
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.kit.setup import StatLine


def _counted(items: Sequence[str], allowed: Mapping[str, int], where: str, problems: list[str]) -> Counter[str]:
    spellings, counts = {word(known): known for known in allowed}, Counter[str]()
    for item, count in tally(items).items():
        if known := (item if item in allowed else spellings.get(word(item))):
            counts[known] += count
        else:
            problems.append(f'{where} can\'t have "{item}". {did_you_mean(item, allowed)}')
    problems += [f"{where} can have {allowed[k]} of `{k}`, not {n}." for k, n in counts.items() if n > allowed[k]]
    return counts


def in_condition(ruleset: AnyRuleset, rules: Any, line: StatLine, problems: list[str]) -> StatLine:
    """Return the stat line with its condition in the ruleset's own words, and add any reason why it can't be."""
    if not (line.starting_damage or line.starting_criticals or line.starting_spent):
        return line
    campaign = ruleset.campaign
    if line.starting_damage >= (full := campaign.strength(line)):
        problems.append(f"{line.name} is lost at {full}, so its `starting_damage` must be less than that.")
    where = f"{line.name}: `starting_"
    criticals = _counted(line.starting_criticals, campaign.criticals(rules, line), f"{where}criticals`", problems)
    spent = _counted(line.starting_spent, campaign.stores(line), f"{where}spent`", problems)
    return worn(line, line.starting_damage, criticals, spent)


def _within(items: Sequence[str], allowed: Mapping[str, int]) -> dict[str, int]:
    return {item: min(count, allowed.get(item, 0)) for item, count in tally(items).items()}


def survivors(ruleset: AnyRuleset, setup: Any, state: Any, side: str) -> list[StatLine]:
    """Return a side's units that can fight again, with those that left or never arrived. Names are made unique."""
    campaign, lines = ruleset.campaign, dict[str, StatLine]()
    for unit in (*state.units, *state.reserves):
        if unit.side != side or (line := campaign.survivor(setup, state, unit)) is None:
            continue
        # An amendment, or an earlier revision, can leave a unit in a condition that no sheet may give.
        damage = min(line.starting_damage, campaign.strength(line) - 1)
        criticals = _within(line.starting_criticals, campaign.criticals(setup.rules, line))
        name, number = line.name, 1
        while name in lines:
            number += 1
            name = f"{line.name[:75]} {number}"
        lines[name] = replace(worn(line, damage, criticals, tally(line.starting_spent)), name=name)
    return list(lines.values())
