"""Reading a list of players, a pairings file or a fleet sheet for a tournament. Nothing is stored.

These run in the worker pool.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from decklog_domain.errors import BadDocument
from decklog_domain.importing.pairings import ListedRound, read_pairings
from decklog_domain.importing.people import Namesakes, bare_name, read_people, same_player, told_apart
from decklog_domain.importing.sheets import word
from decklog_domain.kit.registry import Registry
from decklog_domain.kit.setup import Side
from decklog_domain.kit.wording import listed
from decklog_domain.tournament.records import Player
from decklog_domain.tournament.rounds import bad_pairings
from decklog_domain.tournament.rules import MOST_PLAYERS
from decklog_infra.files import read_sheets


class ListedPlayer(Struct):
    """`similar` are the names, entered already or earlier in the list, that may be this same person's."""

    name: str
    club: str | None
    similar: list[str]


class ListedPlayers(Struct):
    players: list[ListedPlayer]
    notes: list[str]


class ListedPairings(Struct):
    """`pairings` and `byes` have players' ids. Whoever the file leaves out has a bye too."""

    pairings: list[tuple[str, str]]
    byes: list[str]
    notes: list[str]


def read_players(content: bytes, entered: Sequence[str]) -> ListedPlayers:
    people, notes = read_people(read_sheets(content))
    if len(people) > MOST_PLAYERS:
        raise BadDocument("invalid_players", [f"A tournament has {MOST_PLAYERS} players at most, not {len(people)}."])
    known, players = Namesakes(entered), []
    for person in people:
        players.append(ListedPlayer(person.name, person.club, known.of(person.name)))
        known.add(person.name)
    return ListedPlayers(players, notes)


def read_named_pairings(
    registry: Registry, content: bytes, sides: Sequence[Side], round: int | None, entered: Sequence[str] = ()
) -> ListedRound:
    """A column may be headed by a side of any shipped scenario."""
    scenarios = (scenario for ruleset in registry.ids for scenario in registry.latest(ruleset).scenarios.values())
    shipped = {word(side.get(key, "")) for each in scenarios for side in each["sides"] for key in ("id", "name")}
    return read_pairings(read_sheets(content), sides, round, shipped - {""}, set(map(bare_name, entered)))


class _Roll:
    """Finds the player that a name in a file means: by id, by name, or by name and club."""

    def __init__(self, players: Sequence[Player]) -> None:
        self._exact, self._loose = defaultdict[str, list[Player]](list), defaultdict[str, list[Player]](list)
        self._namesakes = Namesakes(player.name for player in players)
        self._labels = told_apart((player.id, player.name, player.club) for player in players)
        for player in players:
            for name in {player.id, player.name, self._labels[player.id], f"{player.name} ({player.club})"}:
                self._exact[same_player(name)].append(player)
                self._loose[bare_name(name)].append(player)

    def find(self, name: str, problems: list[str]) -> str:
        # Pairing tools put a club or the points so far after a name.
        plain = re.sub(r"\s*[(\[][^()\[\]]*[)\]]$", "", name)
        tries = (
            self._exact.get(same_player(name)),
            self._loose.get(bare_name(name)),
            self._loose.get(bare_name(plain)),
        )
        found = next(filter(None, tries), [])
        found = [player for player in found if not player.withdrawn] or found
        if not found:
            near = self._namesakes.of(plain) if len(problems) < 20 else []
            problems.append(
                f"Nobody is entered as {name}. " + (f"Did you mean {near[0]}?" if near else "Enter that player first.")
            )
        elif len(found) > 1:
            choices = listed(self._labels[player.id] for player in found[:5])
            problems.append(f"{len(found)} players are called {name}. Write which one you mean: they are {choices}.")
        elif found[0].withdrawn:
            problems.append(f"{found[0].name} has withdrawn.")
        return found[0].id if found else ""


def read_round(
    registry: Registry, content: bytes, sides: Sequence[Side], round: int, players: Sequence[Player]
) -> ListedPairings:
    pairings, byes, notes = read_named_pairings(registry, content, sides, round, [each.name for each in players])
    roll, problems = _Roll(players), list[str]()
    if all((pairing.table or "").isdecimal() for pairing in pairings):
        pairings.sort(key=lambda pairing: int(pairing.table or 0))
    if any(pairing.table not in (None, str(number)) for number, pairing in enumerate(pairings, 1)):
        notes.append("The tables will be numbered from 1, and not as the file has them.")
    pairs = [(roll.find(each.players[0], problems), roll.find(each.players[1], problems)) for each in pairings]
    named = {player for pair in pairs for player in pair} | {roll.find(name, problems) for name in byes}
    if problems:
        raise bad_pairings(*problems)
    if absent := [player.name for player in players if not player.withdrawn and player.id not in named]:
        notes.append(f"The file leaves out {listed(absent[:20])}{' and more' * (len(absent) > 20)}: that is a bye.")
    seated = {player for pair in pairs for player in pair}
    return ListedPairings(pairs, [p.id for p in players if not p.withdrawn and p.id not in seated], notes)
