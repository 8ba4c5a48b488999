"""A round's pairings, as a pairing tool or an organiser's spreadsheet lists them."""

import unicodedata
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from decklog_domain.errors import BadDocument
from decklog_domain.importing.documents import MOST_PROBLEMS, typed
from decklog_domain.importing.sheets import Sheet, column_letter, find_table, word
from decklog_domain.kit.names import Name
from decklog_domain.kit.setup import Data, Side

MOST_TABLES = 128
_TABLE = ("table", "tableno", "tablenumber", "board", "boardno")
_PLAYERS = (
    ("player1", "playera", "playerone", "side1", "first", "home", "white", "player"),
    ("player2", "playerb", "playertwo", "side2", "second", "away", "black", "opponent"),
)


class Pairing(Data, frozen=True):
    """The players, in the order of the scenario's sides. Tables without a name are numbered."""

    players: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=2)]
    table: Name | None = None


def same_player(name: str) -> str:
    """Letter case, spacing and how an accent is encoded don't make another player."""
    return " ".join(unicodedata.normalize("NFC", name.casefold()).split())


def clashes(pairings: Sequence[tuple[str, Pairing]]) -> list[str]:
    """Each pairing comes with the words for where it stands."""
    problems, seen = [], dict[tuple[str, str], str]()
    for place, pairing in pairings:
        for kind, name in (("table", pairing.table), *(("player", player) for player in pairing.players)):
            if name is None:
                continue
            if (key := (kind, same_player(name))) in seen:
                problems.append(f"{place}: the {kind} {name} is in this round already ({seen[key].lower()}).")
            seen[key] = place
    return problems


def read_pairings(sheets: Sequence[Sheet], sides: Sequence[Side] = ()) -> list[Pairing]:
    """A player's column may also be headed by the id or name of his side."""
    roles = dict.fromkeys(_TABLE, 2) | {heading: n for n in (0, 1) for heading in _PLAYERS[n]}
    roles |= {word(heading): n for n, side in enumerate(sides) for heading in (side.id, side.name) if word(heading)}
    table = find_table(sheets, lambda cell: word(cell) in roles, "invalid_pairings", "`table`, `player 1`, `player 2`")
    columns = [[n for n, heading in enumerate(table.headings) if roles.get(word(heading)) == role] for role in range(3)]
    if [len(found) for found in columns] not in ([1, 1, 0], [1, 1, 1]):
        problem = f"Row {table.heading_row}: there must be one column each for `player 1` and `player 2`."
        raise BadDocument("invalid_pairings", [problem])

    problems, pairings = list[str](), []
    for number, cells in table.rows:
        first, second, place = ("".join(cells[n] for n in found if n < len(cells)) for found in columns)
        gaps = [
            n
            for name, [n] in zip((first, second), columns, strict=False)
            if word(name) == "bye" or not name.strip("-–")
        ]
        if any(cells[len(table.headings) :]):
            problems.append(f"Row {number} has more cells than there are headings. Put a name with a comma in quotes.")
        elif gaps:
            problems.append(
                f"Row {number}, column {column_letter(gaps[0])}: there is no player. Leave a bye's row out."
            )
        elif pairing := typed({"players": [first, second], "table": place or None}, Pairing, f"row {number}", problems):
            pairings.append((f"Row {number}", pairing))
    if not 1 <= len(table.rows) <= MOST_TABLES:
        problems.append(f"A round has from 1 to {MOST_TABLES} tables, not {len(table.rows)}.")
    if problems := problems + clashes(pairings):
        raise BadDocument("invalid_pairings", problems[:MOST_PROBLEMS])
    return [pairing for _, pairing in pairings]
