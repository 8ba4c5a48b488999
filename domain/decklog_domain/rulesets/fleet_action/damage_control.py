"""The Damage Control Phase."""

from decklog_domain.kit.names import did_you_mean
from decklog_domain.rulesets.fleet_action.facts import RepairAttempted
from decklog_domain.rulesets.fleet_action.orders import EVERYTHING, FIRE
from decklog_domain.rulesets.fleet_action.state import Critical, Ship
from decklog_domain.rulesets.fleet_action.tables import AnyPlay, FleetRules


def repairable(ship: Ship) -> list[Critical]:
    return [critical for critical in ship.criticals if not critical.permanent]


def jobs(ship: Ship, all_hands: bool = False) -> list[str]:
    """What a repair order may name."""
    single = [FIRE] * (ship.fires > 0) + [critical.id for critical in repairable(ship)]
    return [EVERYTHING, *single] if all_hands and single else single


def repair(play: AnyPlay, ship: Ship, job: str, all_hands: bool = False) -> None:
    """damage-control.one-attempt: on a fire or on a critical; with all hands, one on each of them."""
    rules: FleetRules = play.setup.rules
    if job not in (offered := jobs(ship, all_hands)):
        fault = "may make only one attempt" if job == EVERYTHING and offered else f"has no `{job}` to deal with"
        raise rules.forbid("damage-control.one-attempt", f"{ship.name} {fault}. {did_you_mean(job, offered)}")
    fires = ship.fires if job == EVERYTHING else int(job == FIRE)
    puts_out = f"{rules.damage_control.fire - ship.line.command} or more puts it out"
    for face in play.dice.needing(puts_out).handful(f"{ship.id}/damage-control/fire", fires):
        _attempt(play, ship, None, face, rules.damage_control.fire)
    for critical in repairable(ship):
        if job in (critical.id, EVERYTHING):
            mends = f"{rules.damage_control.critical - ship.line.command} or more repairs it"
            face = play.dice.needing(mends).one(f"{ship.id}/damage-control/{critical.id}")
            _attempt(play, ship, critical, face, rules.damage_control.critical)


def _attempt(play: AnyPlay, ship: Ship, critical: Critical | None, face: int, needs: int) -> None:
    """damage-control.roll: D6 + Command."""
    command = ship.line.command
    job, name = (critical.id, critical.name) if critical else (None, FIRE)
    why = play.setup.rules.cite("damage-control.roll", "Command", command)
    play.record(RepairAttempted(ship.id, job, name, face, command, needs, face + command >= needs, explain=(why,)))
