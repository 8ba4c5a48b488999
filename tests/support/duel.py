"""The smallest battle there can be, for tests that play many games."""


def duel(gap):
    """Two ships that sink at a hit, in a game of one turn, of which only the raider has a gun."""
    hull = {"speed": 4, "turning": 2, "target": 4, "armour": 2, "damage": 1, "crippled_at": 0, "crew": 10, "y": 20}
    gun = {
        "name": "Gun",
        "kind": "main",
        "range": 10,
        "attack_dice": 1,
        "damage_dice": 6,
        "arcs": ["fore", "aft", "port", "starboard"],
    }
    raider, victim = hull | {"name": "Raider", "x": 10, "weapons": [gun]}, hull | {"name": "Victim", "x": 10 + gap}
    sides = [{"name": "Red", "units": [raider]}, {"name": "Blue", "units": [victim | {"speed": 1}]}]
    return {"sides": sides, "turn_limit": 1}
