"""What a seat may do, and what the built-in player would, from what its side can see."""

from typing import Any

from msgspec import convert

from decklog_domain.kit.choices import Choice
from decklog_domain.kit.commands import is_the_sides, own_choices, part_of
from decklog_domain.kit.facts import FleetOrder, Order
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.shared_orders import command_of, parts_waiting, seats_awaited


class Advice:
    """`view` is the position as the side sees it, narrowed to the seat's own units if the side is shared."""

    def __init__(self, game: Game, checkpoint: Checkpoint, seat: str) -> None:
        self.ruleset, self.setup = game.ruleset, game.setup
        self.side = side = checkpoint.seating.side_of(seat)
        self.is_awaited = seat in seats_awaited(game, checkpoint, side)
        self.command = command_of(game, checkpoint, seat) if checkpoint.seating.commanders_of(side) else None
        self._side_is_awaited = side in game.wait_state_at(checkpoint).awaited_since
        self._parts_wait = bool(parts_waiting(game, checkpoint, side))
        self.view: Any = game.ruleset.view(game.setup, checkpoint.state, side)
        if self.command and self.is_awaited:
            # Once a part is in, asking to move the clock on would throw it away, so it is not suggested.
            leads_side = self.command.leads_side and not self._parts_wait
            self.view = game.ruleset.narrowed(self.view, self.command._replace(leads_side=leads_side))

    def choices(self) -> list[Choice]:
        if not self._side_is_awaited or (self._parts_wait and not self.is_awaited):
            return []
        offered = self.ruleset.offer(self.setup, self.view, self.side)
        return (
            own_choices(offered, self.ruleset.order_kinds, self.command, self.is_awaited) if self.command else offered
        )

    def own_part(self, order: Order) -> Order:
        """Cut an order that was chosen for the side down to this seat's units."""
        return part_of(order, self.command.units) if self.command and isinstance(order, FleetOrder) else order

    def suggestion(self) -> Order | None:
        return self.own_part(self.ruleset.suggest(self.setup, self.view, self.side)) if self.is_awaited else None

    def routine(self) -> Order | None:
        """Give the order with nothing to decide in it, if that is what the seat is waited for."""
        if not self.is_awaited:
            return None
        if self.ruleset.no_choice or not self.command:
            order = self.ruleset.routine(self.setup, self.view, self.side)
            return None if order and self.command and is_the_sides(order) and not self.command.leads_side else order
        match self.choices():
            case [only] if not only.fields:
                return convert({"type": only.type} | only.given, self.ruleset.order_kinds[only.type])
        return None
