"""What the headings of a pairings file mean."""

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from decklog_domain.importing.people import FIRST_NAME, LAST_NAME
from decklog_domain.importing.sheets import word
from decklog_domain.kit.setup import Side

_TABLE = re.compile("(table|tbl|board|tisch)(no|nr|num|number)?")
_ROUND = re.compile("(round|rnd|rd|runde)(no|nr|num|number)?")
_WHO = "player|p|name|side|team|competitor|spieler|joueur"
_PLAYERS = (
    re.compile(f"(({_WHO})(1|a|one)|(first|home|white|attacker)(player)?)(name)?"),
    re.compile(f"(({_WHO})(2|b|two)|(second|away|black|defender|opponents?|opp|gegner)(player)?)(name)?"),
)
_EITHER = re.compile("(player|spieler|joueur)(name)?|name|")


class Columns(NamedTuple):
    """Each of `players` has one column, or two for a first and a last name."""

    players: list[list[int]]
    table: int | None = None
    round: int | None = None
    known: int = 0
    problem: str | None = None


def _part(heading: str, split: bool) -> tuple[int | None, str]:
    """Whether it is of a first name (0) or a last (1), and what else it says."""
    for part, pattern in ((0, f"{FIRST_NAME}|first$"), (1, LAST_NAME)) if split else ():
        if re.search(pattern, heading):
            return part, re.sub(pattern, "", heading)
    return None, heading


def _whose(rest: str, part: int | None, sides: Sequence[Side], any_side: Container[str]) -> int | None:
    """0 or 1 for a player, -1 for whichever comes next, and None if it is no player's column."""
    if part is None and not rest:
        return None
    bare = rest.removesuffix("player") or rest
    for n, side in enumerate(sides):
        if bare and bare in (word(side.id), word(side.name)):
            return n
    for n, pattern in enumerate(_PLAYERS):
        if pattern.fullmatch(rest) or (part is not None and rest == "12"[n]):
            return n
    return -1 if _EITHER.fullmatch(rest) or bare in any_side else None


def columns_of(cells: Sequence[str], sides: Sequence[Side], any_side: Container[str]) -> Columns | None:
    """None unless that row is one of headings."""
    words = [word(cell[:100]) for cell in cells]
    split = any(re.search(LAST_NAME, heading) for heading in words)
    table, round_ = (next((n for n, w in enumerate(words) if kind.fullmatch(w)), None) for kind in (_TABLE, _ROUND))
    found = [
        (column, part, whose)
        for column, heading in enumerate(words)
        for part, rest in [_part(heading, split)]
        if (whose := _whose(rest, part, sides, any_side)) is not None
    ]
    # "Player A" may be a heading or a name, but a row with a table's number in it is no row of headings.
    known = len(found) + (table is not None) + (round_ is not None)
    if known < 2 or not found or (table is None and any(re.fullmatch(r"(table|board)?\d+", w) for w in words)):
        return None
    players: list[dict[int | None, int]] = [{}, {}]
    for column, part, whose in sorted(found, key=lambda each: each[2] < 0):
        free = [player for player in (players if whose < 0 else [players[whose]]) if not player.keys() & {part, None}]
        if free and not (part is None and free[0]):
            free[0][part] = column
        elif whose >= 0 and part in players[whose]:
            return Columns([], known=known, problem="there must be one column each for `player 1` and `player 2`.")
    named = [[player[None]] if None in player else [player[p] for p in (0, 1) if p in player] for player in players]
    if all(named) or (named[0] and table is not None and found[0][2] < 0):
        return Columns([columns for columns in named if columns], table, round_, known)
    return Columns([], known=known, problem="there must be one column each for `player 1` and `player 2`.")
