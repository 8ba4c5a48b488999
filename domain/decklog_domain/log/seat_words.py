"""Claims, commanders, offers of a draw and the witness, in words."""

from decklog_domain.kit.names import Names
from decklog_domain.kit.wording import counted, listed
from decklog_domain.log import acts
from decklog_domain.log import events as e


def _units(units: tuple[str, ...], names: Names) -> str:
    return listed([names.get(unit, unit) for unit in units]) if units else "no unit"


def seat_event_in_words(fact: object, who: str, names: Names) -> str:
    """Tell one of those events, or give "" for any other."""
    match fact:
        case acts.SeatClaimed(public_key=key):
            return f"{who} claims the seat, {'and signs every act from now on' if key else 'with no key'}."
        case acts.CommanderAppointed(name=name, units=units, built_in=built_in):
            return f"{who} gives {_units(units, names)} to {name}{', the built-in player' * built_in}."
        case acts.UnitsHandedOver(seat=seat, units=units):
            return f"{names[seat]} now commands {_units(units, names)}."
        case acts.CommanderDismissed(seat=seat):
            return f"{names[seat]} leaves the game."
        case e.DrawOffered():
            return f"{who} offers a draw."
        case e.DrawAccepted():
            return f"{who} accepts the draw."
        case e.DrawRefused():
            return f"{who} refuses the draw."
        case e.DrawWithdrawn():
            return f"{who} no longer offers a draw."
        case e.Unsealed(reason=reason):
            return f"{who} unseals the game, and sees every secret from now on: “{reason}”"
        case e.WitnessRuled(reason=reason, witness=None):
            return f"{who} goes on without the witness: “{reason}”"
        case e.WitnessRuled(reason=reason, number=number, witness=e.Witness(url=url, public_key=key)):
            which = f"at {url}, with the key {key}, after its statement {number}"
            return f"{who} takes the witness up again, {which}: “{reason}”"
    return ""


def how_given(order: acts.OrderAct[object], names: Names) -> list[str]:
    """List what a reader should know of who gave an order, and how."""
    by_device = len(order.device_dice) if isinstance(order, e.OrderGiven) else 0
    told = (
        order.commander and names[order.commander],
        order.given_by and GIVEN_BY[order.given_by],
        by_device and f"{counted(by_device, 'die', 'dice')} rolled by the player's device",
    )
    return [each for each in told if isinstance(each, str)]


GIVEN_BY = {
    "routine": "as routine",
    "standing_order": "by standing order",
    "built_in": "by the built-in player",
    "clock": "by the built-in player, on time running out",
}
