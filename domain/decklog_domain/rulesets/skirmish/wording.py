"""Small phrases that refusals, choices and the narrative share."""

from decklog_domain.kit.wording import counted
from decklog_domain.table.measures import Distance, in_units


def inches(length: Distance) -> str:
    return f'{in_units(length)}"'


def casualty_count(number: int) -> str:
    return counted(number, "casualty", "casualties")
