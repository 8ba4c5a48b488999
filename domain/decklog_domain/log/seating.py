"""Who sits where: the commanders and their units, and who has claimed a seat. An undo never changes any of it."""

from msgspec import Struct
from msgspec.structs import replace

from decklog_domain.log import acts
from decklog_domain.log import events as e


class Commander(Struct, frozen=True):
    id: str
    side: str
    name: str
    units: tuple[str, ...]
    built_in: bool
    dismissed: bool = False


class Claim(Struct, frozen=True):
    """`link_number` is the number of the token that made the claim, which no longer works."""

    seq: int
    at: str
    public_key: str | None
    link_number: int


class Token(Struct, frozen=True):
    """The one token that opens a seat: the `number` that it is made from, and the seq that issued it."""

    number: int = 0
    issued_at: int = 0


class Seating(Struct, frozen=True):
    """`handed_over_at` is, for each side, the seq at which its units last changed hands."""

    commanders: dict[str, Commander] = {}
    claims: dict[str, Claim] = {}
    tokens: dict[str, Token] = {}
    handed_over_at: dict[str, int] = {}
    secret_changed_at: int = 0

    def side_of(self, seat: str) -> str:
        """Give the side that a commander acts for. Any other seat stands for itself."""
        return self.commanders[seat].side if seat in self.commanders else seat

    def commanders_of(self, side: str) -> list[Commander]:
        return [each for each in self.commanders.values() if each.side == side and not each.dismissed]

    def holder_of(self, side: str, unit: str) -> str:
        return next((each.id for each in self.commanders_of(side) if unit in each.units), side)

    def public_key(self, seat: str) -> str | None:
        return self.claims[seat].public_key if seat in self.claims else None

    def token(self, seat: str) -> Token:
        return self.tokens.get(seat) or Token()

    def held_since(self, seat: str) -> int:
        """Give the seq since which the seat has had its present holder. What an earlier one left there has lapsed."""
        return max(self.token(seat).issued_at, self.secret_changed_at)

    def after(self, event: e.Event, numbered_by_hash: bool) -> "Seating":
        """Apply one event. Most change nothing."""
        match fact := event.data:
            case acts.SeatClaimed():
                seat = fact.commander or event.actor
                claim = Claim(event.seq, event.at, fact.public_key, self.token(seat).number)
                return replace(self._reissued(seat, event, numbered_by_hash), claims=self.claims | {seat: claim})
            case e.TokenReplaced():
                return self._reissued(fact.seat, event, numbered_by_hash)
            case e.SeedsRetired(former_key=str()):
                return replace(self, claims={}, secret_changed_at=event.seq)
            case acts.CommanderAppointed():
                return self._holding(Commander(fact.seat, event.actor, fact.name, fact.units, fact.built_in), event.seq)
            case acts.UnitsHandedOver():
                return self._holding(replace(self.commanders[fact.seat], units=fact.units), event.seq)
            case acts.CommanderDismissed():
                gone = replace(self.commanders[fact.seat], units=(), dismissed=True)
                return self._reissued(fact.seat, event, numbered_by_hash)._holding(gone, event.seq)
        return self

    def _reissued(self, seat: str, event: e.Event, numbered_by_hash: bool) -> "Seating":
        number = int(event.hash[:12], 16) if numbered_by_hash else self.token(seat).number + 1
        claims = {held: claim for held, claim in self.claims.items() if held != seat}
        return replace(self, claims=claims, tokens=self.tokens | {seat: Token(number, event.seq)})

    def _holding(self, commander: Commander, seq: int) -> "Seating":
        others = {
            each.id: replace(each, units=tuple(unit for unit in each.units if unit not in commander.units))
            for each in self.commanders.values()
        }
        handed_over_at = self.handed_over_at | {commander.side: seq}
        return replace(self, commanders=others | {commander.id: commander}, handed_over_at=handed_over_at)
