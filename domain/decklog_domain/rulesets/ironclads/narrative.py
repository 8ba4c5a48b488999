"""This game's own orders and facts in words."""

from decklog_domain.kit.facts import Fact, Order
from decklog_domain.kit.names import Names
from decklog_domain.kit.wording import counted, listed
from decklog_domain.rulesets.fleet_action import narrative as shared
from decklog_domain.rulesets.fleet_action.facts import ShipCrippled
from decklog_domain.rulesets.fleet_action.narrative import bracketed, owner, turning
from decklog_domain.rulesets.fleet_action.special_actions import title
from decklog_domain.rulesets.ironclads import facts
from decklog_domain.rulesets.ironclads.orders import FireMine, LayMines, Move, RevealMines, SpecialAction

STRUCK = {"fore": "on the bow", "aft": "on the stern", "port": "on the port beam", "starboard": "on the starboard beam"}


def _order_to_move(order: Move, names: Names) -> str:
    if not order.speed:
        return f"{names[order.unit]} is ordered to lie to."
    direction = "ahead" if order.speed > 0 else "astern"
    told = f"{names[order.unit]} is ordered {direction} at speed {abs(order.speed)}"
    if order.rams:
        return f"{told}, to ram {names[order.rams]}."
    if order.torpedoes:
        return f"{told}, to put its spar torpedo under {names[order.torpedoes]}."
    told += turning(order.turn, order.second_turn)
    return f'{told}, holding its turn for {order.turn_after}".' if order.turn_after else f"{told}."


def _charge(fact: facts.ChargeTried, names: Names) -> str:
    user, target = names[fact.unit or fact.target], names[fact.target]
    what, hit, miss = {
        "spar_torpedo": (f"{user} runs its spar torpedo under {target}", "it goes off!", "it fails, and is lost."),
        "backlash": (f"{target} is close to its own explosion", "it is caught in it!", "it escapes."),
        "contact_mine": (f"{target} is among the contact mines", "it strikes one!", "it touches none."),
        "shore_mine": (f"{user} fires a mine under {target}", "it goes off beneath the hull!", "it is mistimed."),
    }[fact.charge]
    return f"{what}. The die is {fact.face}, with harm on {fact.needs} or more: {hit if fact.went_off else miss}"


def _amended(fact: facts.VesselAmended, name: str) -> str:
    card = [f"aground on a {fact.aground}"] * bool(fact.aground) + ["a wrecked wheel"] * fact.immobilised
    card += ["a spar torpedo rigged"] * fact.spar_rigged + [counted(fact.mines_left, "mine")] * (fact.mines_left > 0)
    return f"{owner(name)} card now shows {listed(card or ['no grounding, wrecked wheel, spar torpedo or mine'])}."


def describe(told: Order | Fact, names: Names) -> str:
    match told:
        case Move():
            return _order_to_move(told, names)
        case FireMine():
            return f"{names[told.unit]} watches {names[told.target]} pass over its mines."
        case SpecialAction():
            return f"{names[told.unit]} declares {title(told.action)}."
        case LayMines():
            return f"{names.giver} lays its mines, in secret."
        case RevealMines():
            return f"{names.giver} shows whether the enemy has run into its mines."
        case facts.MinesLaid():
            return f"The mines of {names[told.side]} are at {listed(told.names or ['none of the sites'])}."
        case facts.SitesCrossed():
            return f"{names[told.unit]} is in water where mines may lie."
        case facts.SiteRevealed():
            return f"{told.name}: {'there are mines!' if told.mined else 'the water is clear.'}"
        case facts.CarriedDownstream():
            ships = listed(names[drift.unit] for drift in told.drifts)
            return f'The current carries {ships} {told.inches}" to the {told.towards}.'
        case facts.StoppedShort():
            how = f"runs aground on a {told.aground}!" if told.aground else "is brought up short, hull to hull."
            return f"Before the move is out, {names[told.unit]} {how}"
        case facts.RefloatAttempted():
            roll = f"needs {told.needs} and rolls {told.face} + Command {told.command}"
            return f"{names[told.unit]} tries to get off, {roll}: {'afloat again' if told.afloat else 'stuck fast'}."
        case facts.MinesCrossed():
            return f"{names[told.unit]} is over the mines that are wired to the shore."
        case facts.PassageForced():
            return f"{names[told.unit]} has forced the passage to the {told.edge}!"
        case facts.RamAttempted():
            attempt = f"{names[told.unit]} tries to ram {names[told.target]} {STRUCK[told.aspect]}"
            roll = f"needs {told.needs} and rolls {told.face}{bracketed(*told.explain)}"
            return f"{attempt}, {roll}: {'it strikes home!' if told.hits else 'it only scrapes alongside.'}"
        case facts.ChargeTried():
            return _charge(told, names)
        case facts.HullBreached():
            return f"{names[told.unit]} takes {told.damage} damage below the waterline{bracketed(*told.explain)}."
        case facts.FloodingStarted():
            return f"With its low freeboard, {names[told.unit]} floods for {told.lasting.flooding} damage a turn."
        case facts.FiresStarted():
            return f"Bursting shell starts {counted(told.fires, 'fire')} aboard {names[told.unit]}."
        case facts.WheelTested():
            outcome = "it is wrecked, and the ship is immobilised!" if told.immobilised else "it keeps turning."
            return f"{owner(names[told.unit])} wheel rolls {told.face} against {told.damage} damage: {outcome}"
        case facts.VesselAmended():
            return _amended(told, names[told.unit])
        case ShipCrippled():
            return shared.crippled(told, names[told.unit], "main guns")
    return shared.describe(told, names)
