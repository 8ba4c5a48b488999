"""A tournament in the domain alone, under any revision. Its players are single letters."""

from decklog_domain.kit.setup import Side
from decklog_domain.log.events import Event
from decklog_domain.tournament import events as e
from decklog_domain.tournament import rounds, rules
from decklog_domain.tournament.revisions import REVISION
from decklog_domain.tournament.settings import USUAL_TIE_BREAKS, Settings
from decklog_domain.tournament.standings import standings
from decklog_domain.tournament.state import Tournament

SIDES, START = (Side("blue", "Blue"), Side("red", "Red")), "2026-01-01T12:00:00.000Z"


class TournamentLog:
    def __init__(self, players, revision=REVISION, **settings):
        settings = Settings("Cup", "{}", **{"tie_breaks": USUAL_TIE_BREAKS} | settings)
        created = e.TournamentCreated("cup", 1, "vas", settings, revision)
        self.tournament = Tournament(Event(1, 0, "organiser", START, "hash 1", created))
        self.do(e.PlayersEntered(tuple(e.Entrant(letter, f"Player {letter.upper()}") for letter in players)))

    def do(self, fact, actor="organiser"):
        rules.check(self.tournament, actor, fact)
        seq = self.tournament.seq + 1
        self.tournament.apply(Event(seq, 0, actor, START, f"hash {seq}", fact))

    def heads(self, tables=None):
        if tables is None:
            tables = self.tournament.open_round.tables if self.tournament.open_round else []
        return tuple(e.GameHead(table.game, 3, "", None) for table in tables)

    def seatings(self, pairs, first=1):
        seq = self.tournament.seq
        return tuple(e.Seating(n, f"game {seq} {n}", tuple(pair), "") for n, pair in enumerate(pairs, first))

    def pair(self, *pairs, method="given", byes=None):
        byes = rounds.left_out(self.tournament, pairs) if byes is None else byes
        number = len(self.tournament.rounds) + 1
        self.do(e.RoundPaired(number, method, "", SIDES, self.seatings(pairs), byes, None, self.heads()))

    def result(self, table, winner, scores=(0, 0), **marks):
        self.do(e.ResultSet(len(self.tournament.rounds), table, e.Outcome(winner, scores, **marks), "Played."))

    def play(self, *pairs, **more):
        """A round in which the first of each pair wins."""
        self.pair(*pairs, **more)
        for table, pair in enumerate(pairs, 1):
            self.result(table, pair[0])

    def swap(self, *players):
        number = len(self.tournament.rounds)
        changes = rounds.swapped(self.tournament, number, players)
        seatings = tuple(self.seatings([pair], table.number)[0] for table, pair in changes)
        self.do(e.PlayersSwapped(number, players, seatings, self.heads([table for table, _ in changes])))

    def cut(self, size):
        self.do(e.CutMade(rounds.seeds_for(self.tournament, size, self.heads()), self.heads()))

    def pair_the_cut(self):
        stage = rounds.next_stage(self.tournament, self.heads())
        self.pair(*stage.pairs, method="cut", byes=stage.through)
        return ["".join(pair) for pair in stage.pairs], "".join(stage.through)

    def column(self, name):
        """In the order of entry."""
        rows = {row.player: row for row in standings(self.tournament, {})}
        return [getattr(rows[player], name) for player in self.tournament.players]
