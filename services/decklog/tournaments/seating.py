"""Creating the game of each new table."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from msgspec import Struct, convert, json

from decklog.access.attempts import by_the_server
from decklog.games.creation import Creation, game_id
from decklog.games.terms import Terms
from decklog.tournaments.recording import Draft, Recorded
from decklog_domain.errors import BadDocument
from decklog_domain.kit.registry import Registry
from decklog_domain.kit.setup import Side
from decklog_domain.log.events import Fixture, Labels
from decklog_domain.tournament import events as e
from decklog_domain.tournament import fleets, rounds
from decklog_domain.tournament.records import Pair, Round
from decklog_domain.tournament.state import Tournament


class PairedTable(Struct):
    """`players` maps a side to its player's id."""

    table: int
    game: str
    players: dict[str, str]


class NewTables(Recorded):
    """`notes` tell of each table that the organiser made, and whose players have met before."""

    tables: list[PairedTable]
    notes: list[str]


class RoundPlan(NamedTuple):
    """What a round's tables share. `scenario` is the round's own, if any, and `paired` is None for a new round."""

    number: int
    method: e.Method
    sides: Sequence[Side]
    scenario: Any
    paired: Round | None = None

    @classmethod
    def of(cls, paired: Round) -> "RoundPlan":
        return cls(paired.number, paired.method, paired.sides, paired.scenario and json.decode(paired.scenario), paired)


def _by_side(sides: Sequence[Side], players: Sequence[str]) -> dict[str, str]:
    return {side.id: player for side, player in zip(sides, players, strict=True)}


def new_tables(tournament: Tournament, seatings: Iterable[e.Seating]) -> list[PairedTable]:
    return [PairedTable(s.table, s.game, _by_side(tournament.games[s.game].sides, s.players)) for s in seatings]


class Seater:
    def __init__(self, creation: Creation, registry: Registry) -> None:
        self._creation, self._registry = creation, registry
        self.meet_witness = creation.meet_witness

    def _terms(self, tournament: Tournament, scenario: Any, pair: Pair, paired: Round | None = None) -> Terms:
        ruleset, settings = self._registry.latest(tournament.ruleset), tournament.settings_in(paired)
        written = fleets.scenario_at(ruleset, settings, scenario, [tournament.fleet_in(paired, each) for each in pair])
        return convert(fleets.terms_of(settings) | {"scenario": written, "fleets": {}}, Terms)

    def title_and_sides(self, tournament: Tournament, scenario: Any, pairs: Sequence[Pair]) -> tuple[str, Any]:
        """Return those of a new round. A round of a cut has no table if all of its games are walkovers."""
        if not pairs:
            ruleset = self._registry.latest(tournament.ruleset)
            return "Walkovers", tuple(fleets.sides_of(ruleset, tournament.settings, scenario))
        setup, _ = self._creation.set_up(self._terms(tournament, scenario, pairs[0]))
        return setup.title, setup.sides

    def seat(self, draft: Draft, plan: RoundPlan, table: int, pair: Pair) -> e.Seating:
        tournament, attempt = draft.tournament, by_the_server(draft.owner)
        game, names = game_id(attempt, 0), [tournament.labels[player][:80] for player in pair]
        terms = self._terms(tournament, plan.scenario, pair, plan.paired)
        fixture = Fixture(tournament.id, _by_side(plan.sides, pair), awaits_players=plan.method == "league")
        labels = Labels(terms.title, tournament.settings.name, plan.number, str(table), _by_side(plan.sides, names))
        try:
            append = self._creation.prepare(game, terms, labels, attempt, fixture)
        except BadDocument as refusal:
            raise BadDocument(refusal.code, [f"{' v '.join(names)}: {each}" for each in refusal.problems]) from None
        claims = ((side, tournament.players[player].claim) for side, player in fixture.players.items())
        draft.begin(append, self._registry, {side: claim.public_key for side, claim in claims if claim})
        return e.Seating(table, game, pair, append.request.hash)

    async def seat_all(self, draft: Draft, plan: RoundPlan, pairs: Sequence[Pair]) -> tuple[e.Seating, ...]:
        """Seat each pair at a further table of the round."""
        rounds.check_room(draft.tournament, len(pairs))
        seatings = []
        for table, pair in enumerate(pairs, len(plan.paired.tables) + 1 if plan.paired else 1):
            seatings.append(self.seat(draft, plan, table, pair))
            await asyncio.sleep(0)
        return tuple(seatings)
