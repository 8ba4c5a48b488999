"""A player by post in `vas`, against the built-in player. At each visit he leaves all the orders that he can."""

from collections import Counter
from math import dist

from tests.support.backing import wait_until
from tests.support.server import ok


def _sailing(side, ships):
    """Each ship has slower speeds to fall back on, in case another ends where it meant to."""
    moves = [{"type": "move", "unit": ship, "speed": speed} for ship in ships for speed in (3, 2, 1, 0)]
    return [{"type": "choose_first_mover", "side": side}, *moves]


def _firing(state, side):
    """Each ship fires at the nearest enemy that it can, and has the next two to fall back on."""
    afloat = [unit for unit in state["units"] if unit["status"] == "in_action"]
    for ship in (unit for unit in afloat if unit["side"] == side and unit["id"] in state["pending"]):
        enemies = sorted(
            (unit for unit in afloat if unit["side"] != side),
            key=lambda unit: dist(*([each["at"]["x"], each["at"]["y"]] for each in (unit, ship))),
        )
        for target in enemies[:3]:
            salvos = [{"weapon": mount["id"], "target": target["id"]} for mount in ship["mounts"]]
            yield {"type": "fire", "unit": ship["id"], "salvos": salvos}


def visits_in_each_turn(game, side):
    """A visit is a time when the game waits for him, and the server has nothing that it can give."""

    def needed():
        plan, view = ok(game.get("/standing-orders", side)), game.view(side)
        stuck = plan["refusal"] and plan["refusal"]["seq"] == view["seq"]
        return view if view["result"] or (stuck and side in view["waiting_for"]) else None

    # The list always ends in an order that is refused, so that the server says when it has run out.
    last, visits = {"type": "move", "unit": "nobody", "speed": 0}, Counter()
    ok(game.stand(side, orders=[last], routine=True))
    while not (view := wait_until(needed, "a visit"))["result"]:
        visits[view["turn"]] += 1
        state = view["state"]
        ships = [unit["id"] for unit in state["units"] if unit["side"] == side and unit["status"] == "in_action"]
        if state["phase"] in ("first_move", "movement"):
            orders = _sailing(side, ships)
        else:
            repairs = [{"type": "repair", "unit": ship, "job": "all"} for ship in ships]
            orders = [*_firing(state, side), *repairs]
        ok(game.stand(side, orders=[*orders, last], routine=True, pass_over=True))
    return visits


def line_of_battle(ships):
    guns = [{"name": f"{turret} turret", "kind": "main", "calibre_inches": 8, "barrels": 2} for turret in "AY"]
    cruiser = {"standard_tons": 14_000, "knots": 32, "belt_inches": 7, "weapons": guns, "heading": 90}

    def fleet(name, y, apart):
        places = [{"name": f"{name} {n}", "x": 5 + n % 10 * 4, "y": y + n // 10 * apart} for n in range(ships)]
        return {"name": name, "units": [cruiser | place for place in places]}

    return {"sides": [fleet("Blue", 16, -2), fleet("Red", 32, 2)], "turn_limit": 5}
