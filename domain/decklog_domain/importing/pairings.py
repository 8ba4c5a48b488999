"""A round's pairings, as a pairing tool, a spreadsheet or a message to the club lists them."""

import re
from collections.abc import Container, Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta

from decklog_domain.errors import BadDocument
from decklog_domain.importing.documents import MOST_PROBLEMS
from decklog_domain.importing.pairing_layouts import Listed, Reading, read_layout
from decklog_domain.importing.people import name_fault, same_player
from decklog_domain.importing.sheets import Sheet
from decklog_domain.kit.names import Name
from decklog_domain.kit.setup import Data, Side
from decklog_domain.kit.wording import listed

MOST_TABLES = 512


class Pairing(Data, frozen=True):
    """The players, in the order of the scenario's sides. Tables without a name are numbered."""

    players: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=2)]
    table: Name | None = None


class ListedRound(NamedTuple):
    """`notes` tell what was passed over."""

    pairings: list[Pairing]
    byes: list[str]
    notes: list[str]


def _refuse(*problems: str) -> BadDocument:
    return BadDocument("invalid_pairings", problems[:MOST_PROBLEMS])


def clashes(entries: Sequence[tuple[str, str | None, Sequence[str]]]) -> list[str]:
    """Each entry has the words for where it stands, its table and its players."""
    problems, seen = [], dict[tuple[str, str], str]()
    for place, table, players in entries:
        for kind, name in (("table", table), *(("player", player) for player in players)):
            if name is None:
                continue
            if (key := (kind, same_player(name))) in seen:
                problems.append(f"{place}: the {kind} {name} is in this round already ({seen[key].lower()}).")
            seen[key] = place
    return problems


def _of_a_workbook(readings: dict[str, Reading]) -> Reading:
    """Worksheets that are named for their rounds are read together."""
    headed = {name: reading for name, reading in readings.items() if reading.headed and reading.entries}
    rounds = {
        name: int(found[1])
        for name in readings
        if (found := re.fullmatch(r"(?i)(?:round|rd|r|runde)\W*(\d{1,4})", name.strip()))
    }
    if rounds:
        return Reading(
            [entry._replace(round=entry.round or n) for name, n in rounds.items() for entry in readings[name].entries],
            [f"{name}: {problem}" for name in rounds for problem in readings[name].problems],
            list(dict.fromkeys(note for name in rounds for note in readings[name].notes)),
        )
    if len(rivals := headed or readings) > 1:
        raise _refuse(f"Several worksheets could be meant: {', '.join(rivals)}. Save one by itself.")
    return next(iter(rivals.values()))


def _one_round(entries: list[Listed], wanted: int | None, notes: list[str]) -> list[Listed]:
    rounds = sorted({entry.round for entry in entries if entry.round is not None})
    if len(rounds) == 1 and wanted not in (None, rounds[0]):
        notes.append(f"The file says round {rounds[0]}, and this is round {wanted}.")
    if len(rounds) < 2:
        return entries
    chosen, known = rounds[-1] if wanted is None else wanted, listed(map(str, rounds[:20]))
    if chosen not in rounds:
        raise _refuse(f"The file has rounds {known}, but no round {chosen}.")
    if lost := [entry.row for entry in entries if entry.round is None]:
        raise _refuse(f"Row {lost[0]} does not say which round it is in.")
    notes.append(f"The file has rounds {known}. Only round {chosen} was read.")
    return [entry for entry in entries if entry.round == chosen]


def _once_each(entries: list[Listed], notes: list[str]) -> list[Listed]:
    """Some tools list each match from both sides, or give each player a row with his table."""
    kept: list[Listed] = []
    waiting: dict[tuple[object, ...], int] = {}
    mirrored = False
    for entry in entries:
        table, players = same_player(entry.table or ""), tuple(map(same_player, entry.players))
        if entry.alone and table and (n := waiting.pop((table,), None)) is not None:
            kept[n] = kept[n]._replace(players=(*kept[n].players, *entry.players), alone=False)
        elif len(players) == 2 and waiting.pop((table, *players[::-1]), None) is not None:
            mirrored = True
        else:
            waiting[(table,) if entry.alone else (table, *players)] = len(kept)
            kept.append(entry)
    if mirrored:
        notes.append(
            "Matches are listed from both sides. Whoever is named first in the earlier row has the first side."
        )
    return kept


def read_pairings(
    sheets: Sequence[Sheet],
    sides: Sequence[Side] = (),
    round_number: int | None = None,
    any_side: Container[str] = (),
    entered: Container[str] = (),
) -> ListedRound:
    """A player's column may be headed by the id or name of one of the `sides`; or, where those are not known yet, by
    a word in `any_side`. Of several rounds it reads the one asked for, or else the last. A row that holds one of the
    `entered` names, as `bare_name` gives them, is not taken for unknown headings or for totals."""
    readings = [(sheet.name, reading) for sheet in sheets if (reading := read_layout(sheet, sides, any_side, entered))]
    if not readings:
        raise _refuse(
            "No pairings were found. Give two columns of players, headed `player 1` and `player 2`, "
            "or lines such as `Table 1: Player A vs Player B`."
        )
    if readings[0][0]:
        reading = _of_a_workbook({name or "": reading for name, reading in readings})
    else:
        reading = max((reading for _, reading in readings), key=lambda reading: reading.merit)
    notes, problems = list(reading.notes), list(reading.problems)
    entries = _once_each(_one_round(reading.entries, round_number, notes), notes)
    for entry in entries:
        faults = filter(None, map(name_fault, (*entry.players, entry.table or "")))
        problems += [f"Row {entry.row}: {fault}" for fault in faults]
    tables = [entry for entry in entries if len(entry.players) == 2]
    problems += clashes([(f"Row {e.row}", e.table if len(e.players) == 2 else None, e.players) for e in entries])
    if not problems and entries and not tables:
        problems.append(f"Nobody has an opponent: row {entries[0].row} names only {entries[0].players[0]}.")
    if not problems and not 1 <= len(tables) <= MOST_TABLES:
        problems.append(f"A round has from 1 to {MOST_TABLES} tables, not {len(tables)}.")
    if problems:
        raise _refuse(*problems)
    byes = [entry.players[0] for entry in entries if len(entry.players) == 1]
    return ListedRound([Pairing(entry.players, entry.table) for entry in tables], byes, notes)
