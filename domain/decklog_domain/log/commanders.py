"""A side's own seat hands units to commanders, and takes them back."""

from collections.abc import Sequence

from msgspec import UNSET
from msgspec.structs import replace

from decklog_domain.errors import Refusal
from decklog_domain.kit.names import ROLES, did_you_mean
from decklog_domain.log.acts import APPOINTMENTS, Act, CommanderAppointed, CommanderDismissed, UnitsHandedOver
from decklog_domain.log.decisions import Decision, check_server_can_play, only_a_side
from decklog_domain.log.game import Game
from decklog_domain.log.shared_orders import units_of_side

MOST_COMMANDERS, MOST_APPOINTMENTS = 8, 200
"""For each side: at one time, and changes in all."""


def _checked_units(game: Game, side: str, units: Sequence[str]) -> tuple[str, ...]:
    own = units_of_side(game, game.head.state, side)
    for unit in units:
        if unit not in own:
            raise Refusal("invalid_command", f"{game.name_of(side)} has no unit `{unit}`. {did_you_mean(unit, own)}")
    return tuple(sorted(set(units)))


def _check_commander(game: Game, side: str, commander: str) -> None:
    if all(each.id != commander for each in game.seating.commanders_of(side)):
        raise Refusal("not_found", f"{game.name_of(side)} has no commander `{commander}`.")


def _recorded(game: Game, side: str, fact: Act) -> Decision:
    """A list of units would give away those that are hidden, so in a game with secrets it is the side's own."""
    made = sum(each.opener in APPOINTMENTS and each.actor == side for each in game.line_of_play.checkpoints)
    if made >= MOST_APPOINTMENTS and not isinstance(fact, CommanderDismissed):
        raise Refusal("invalid_command", f"A side's units may change hands {MOST_APPOINTMENTS} times in a game.")
    return Decision(game.head.turn, [replace(fact, seen_by=(side,) if game.has_secrets else UNSET)])


def appoint(game: Game, side: str, commander: str, name: str, units: Sequence[str], built_in: bool = False) -> Decision:
    """Make a new seat, whose id is `commander`."""
    only_a_side(game, side, "appoint a commander")
    if commander in (*game.seating.commanders, *game.sides, *ROLES, *(unit.id for unit in game.head.state.named)):
        raise Refusal("invalid_command", f"`{commander}` is taken, so it can't be a commander's id.")
    if len(game.seating.commanders_of(side)) >= MOST_COMMANDERS:
        raise Refusal("invalid_command", f"A side has {MOST_COMMANDERS} commanders at most. Dismiss one first.")
    if not name.strip():
        raise Refusal("invalid_command", "A commander needs a name.")
    if built_in:
        check_server_can_play(game.created.dice, game.setup, "The built-in player")
    return _recorded(game, side, CommanderAppointed(commander, name, _checked_units(game, side, units), built_in))


def hand_over(game: Game, side: str, commander: str, units: Sequence[str]) -> Decision:
    only_a_side(game, side, "hand units over")
    _check_commander(game, side, commander)
    return _recorded(game, side, UnitsHandedOver(commander, _checked_units(game, side, units)))


def dismiss(game: Game, side: str, commander: str) -> Decision:
    only_a_side(game, side, "dismiss a commander")
    _check_commander(game, side, commander)
    return _recorded(game, side, CommanderDismissed(commander))
