"""Small phrases that refusals, choices and the narrative share."""

from decklog_domain.table.measures import Distance, in_units


def inches(length: Distance) -> str:
    return f'{in_units(length)}"'


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number or 'no'} {one if number == 1 else many or one + 's'}"


def casualty_count(number: int) -> str:
    return counted(number, "casualty", "casualties")
