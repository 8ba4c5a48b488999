"""Who sits where, as one seat may see it."""

from msgspec import Struct

from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.seat_view import SeatView
from decklog_domain.log.shared_orders import command_of, seats_awaited


class SeatAtTable(Struct):
    """A side's own seat, or a commander's. `units` is null where they are a secret from you.

    It is `awaited` if it has an order to give, or its part of one. Of a side with secrets, you see only its own seat.
    """

    seat: str
    side: str
    name: str
    units: list[str] | None
    built_in: bool
    claimed_at: str | None
    public_key: str | None
    awaited: bool


def seats_in_view(seat_view: SeatView, checkpoint: Checkpoint) -> list[SeatAtTable]:
    game, seating, found = seat_view.game, checkpoint.seating, []
    for side in game.sides:
        is_open, awaited = seat_view.sees_all or side == seat_view.side, seats_awaited(game, checkpoint, side)
        built_in = side in game.created.built_in
        seats = [(side, game.created.billing.players.get(side) or game.name_of(side), built_in)]
        seats += [(each.id, each.name, built_in or each.built_in) for each in seating.commanders_of(side) if is_open]
        for seat, name, is_built_in in seats:
            units = sorted(command_of(game, checkpoint, seat).units) if is_open else None
            claimed = seating.claims[seat].at if seat in seating.claims else None
            is_awaited = seat in awaited if is_open else bool(awaited)
            found.append(
                SeatAtTable(seat, side, name, units, is_built_in, claimed, seating.public_key(seat), is_awaited)
            )
    return found


def divisions(seat_view: SeatView) -> dict[str, list[str]]:
    """Group the units of the seat's own side as its scenario names them."""
    found = dict[str, list[str]]()
    for unit in seat_view.game.deployment:
        if unit.side == seat_view.side and unit.division:
            found.setdefault(unit.division, []).append(unit.id)
    return found
