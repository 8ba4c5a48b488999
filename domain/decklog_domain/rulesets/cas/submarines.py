"""What only a submarine has: a battery, diving planes and a pressure hull."""

from decklog_domain.kit.state import get
from decklog_domain.rulesets.cas.facts import BatteryDamaged, DepthForced, HullTested, PlanesChecked
from decklog_domain.rulesets.cas.harm import impair, lose
from decklog_domain.rulesets.cas.state import CasPlay, Ship
from decklog_domain.rulesets.cas.tables import Rules
from decklog_domain.rulesets.cas.terms import DEPTHS
from decklog_domain.table.measures import nearest, rounded_up


def on_battery(ship: Ship) -> bool:
    """cas.submarine.endurance: submerged, and not snorkelling."""
    return ship.submerged and not (ship.line.snorkel and ship.depth == "periscope")


def battery_after(rules: Rules, ship: Ship, speed: int) -> tuple[int, int]:
    """cas.submarine.endurance: her charged and depleted cells after a turn's run."""
    if on_battery(ship):
        return ship.charged - speed, ship.depleted + speed
    gain = min(ship.depleted, rules.submarines.recharge)
    return ship.charged + gain, ship.depleted - gain


def damage_battery(play: CasPlay, boat: Ship, steps: int) -> None:
    """cas.submarine.battery: half from each kind of cell, and what one kind can't bear from the other."""
    rules = play.setup.rules.submarines
    percent = min(100, steps * rules.battery_step)
    loss = min(nearest(rules.battery * percent, 100), boat.charged + boat.depleted)
    charged = min(boat.charged, max(rounded_up(loss, 2), loss - boat.depleted))
    play.record(BatteryDamaged(boat.id, percent, boat.charged - charged, boat.depleted - (loss - charged)))


def penetrate_hull(play: CasPlay, boat: Ship, purpose: str) -> None:
    """cas.submarine.penetration: from int-1 or above she surfaces for a while; any deeper she is gone."""
    rules = play.setup.rules
    if DEPTHS.index(boat.depth) > DEPTHS.index(rules.submarines.deepest_escape):
        lose(play, boat.id, "lost_with_all_hands", "cas.submarine.penetration")
        return
    minutes = play.dice.one(f"{purpose}/minutes-afloat", "d10") * rules.submarines.minutes_afloat
    if boat.submerged:
        play.record(DepthForced(boat.id, "surface", boat.depth))
    impair(play, boat.id, "sinking", rounded_up(minutes, rules.clock.minutes))


def _test_hull(play: CasPlay, unit: str, from_level: int, purpose: str) -> None:
    """cas.submarine.deformation: one roll for each zone that she is below both her limit and that level."""
    boat = get(play.state.units, unit)
    suffered = play.setup.rules.submarines.deformation[: boat.lost("deformation")]
    if not suffered:
        return
    limit = suffered[-1]
    zones = DEPTHS.index(boat.depth) - max(from_level, DEPTHS.index(limit.deepest))
    crushes = f"{limit.collapse} or less crushes her"
    if faces := play.dice.needing(crushes).handful(f"{purpose}/collapse", zones, "d100"):
        play.record(HullTested(unit, limit.collapse, faces))
        if min(faces) <= limit.collapse:
            lose(play, unit, "crushed", "cas.submarine.deformation")


def deform_hull(play: CasPlay, boat: Ship, purpose: str) -> None:
    """cas.submarine.deformation: the third is a penetration."""
    if boat.lost("deformation") >= len(play.setup.rules.submarines.deformation):
        penetrate_hull(play, boat, purpose)
    else:
        impair(play, boat.id, "deformation")
        _test_hull(play, boat.id, 0, purpose)


def planes_astray(boat: Ship, clock: int) -> bool:
    """Whether she must roll for her depth before the turn after the one that begins at that time."""
    jammed = [t for t in boat.troubles if t.kind == "planes" and (t.until is None or t.until > clock + 1)]
    return bool(jammed) and boat.speed > 0 and (boat.submerged or boat.lost("broached") > 0)


def check_planes(play: CasPlay, boat: Ship) -> None:
    """cas.submarine.planes: the faster she goes, the likelier she is to lose her depth."""
    rules = play.setup.rules.submarines
    chance = min(100, boat.speed * rules.planes_per_knot)
    face = play.dice.needing(f"{chance} or less loses her depth").one(f"{boat.id}/planes", "d100")
    play.record(PlanesChecked(boat.id, chance, face))
    if face > chance:
        return
    _, row = rules.planes.roll(play.dice, f"{boat.id}/planes/direction")
    was = DEPTHS.index(boat.depth)
    level = min(max(was + row.change, 0), len(DEPTHS) - 1) if boat.submerged else 0
    play.record(DepthForced(boat.id, DEPTHS[level], boat.depth))
    if level == 0 and row.change < 0:
        impair(play, boat.id, "broached", 1)
    _test_hull(play, boat.id, was, f"{boat.id}/planes")
