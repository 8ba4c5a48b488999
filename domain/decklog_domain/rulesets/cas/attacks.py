"""A side's attacks. The hits are noted on their targets, and do nothing until both sides have attacked."""

from typing import NamedTuple

from decklog_domain.errors import IllegalOrder
from decklog_domain.kit.club import note_target
from decklog_domain.kit.facts import Reason
from decklog_domain.rulesets.cas import hits, spreads
from decklog_domain.rulesets.cas.aiming import Aim, Engagement, engagement_in, take_aim
from decklog_domain.rulesets.cas.facts import AttacksMade, Fired, TorpedoesArrived
from decklog_domain.rulesets.cas.orders import Attack, Firing, WorkedOut
from decklog_domain.rulesets.cas.sonar import give_away
from decklog_domain.rulesets.cas.state import Battle, CasPlay, Hit
from decklog_domain.rulesets.cas.tables import CasSetup, Rules
from decklog_domain.rulesets.cas.targets import Lookout
from decklog_domain.table.measures import nearest

MOST_DAMAGE = 10_000


def _worked_out(setup: CasSetup, engagement: Engagement, order: WorkedOut) -> Aim:
    """cas.attack.worked-out: the log takes the players' word for the chance and the damage."""
    if setup.tracked:
        raise IllegalOrder(
            "cas.attack.worked-out", "An order sets its own chance and damage only with declared positions."
        )
    mounts = engagement.ship.mounts(order.weapon)
    for name, least, most in (("shots", 1, mounts), ("chance", 1, 100), ("damage", 0, MOST_DAMAGE)):
        if not least <= (value := getattr(order, name)) <= most:
            raise IllegalOrder("cas.attack.worked-out", f"`{name}` may be {least} to {most}, not {value}.")
    reason = Reason("cas.attack.worked-out", "worked out at the table")
    return Aim(engagement, order, order.shots, order.chance, None, None, (reason,))


def aims_in(setup: CasSetup, state: Battle, side: str, attack: Attack) -> list[Aim]:
    """Every attack of the order, judged before any is rolled."""
    lookout, aims = Lookout(setup, state, side), dict[tuple[str, str], Aim]()
    orders: tuple[Firing | WorkedOut, ...] = (*attack.attacks, *attack.worked_out)
    for order in orders:
        engagement = engagement_in(setup.rules, state, side, order)
        if (order.unit, order.weapon) in aims:
            detail = f"{engagement.ship.name}'s {engagement.weapon.name} may attack once in a turn, not twice."
            raise IllegalOrder("cas.attack.roll", detail)
        aims[order.unit, order.weapon] = (
            take_aim(setup, lookout, engagement, order)
            if isinstance(order, Firing)
            else _worked_out(setup, engagement, order)
        )
    return list(aims.values())


def _outcome(rules: Rules, aim: Aim, source: str, face: int) -> hits.Outcome:
    ship, _, weapon, target = aim.engagement
    if isinstance(aim.order, WorkedOut):
        damage, blast = aim.order.damage, aim.order.blast
        stopped = None if aim.order.penetrated else Reason("cas.attack.armour", "no penetration")
    else:
        assert aim.reach
        damage, blast = aim.reach.damage, hits.blast_of(rules, face, aim.chance)
        damage = nearest(damage * aim.advantage.damage_percent, 100)
        stopped = hits.penetrates(rules, aim.reach, target)
        if weapon.role == "asw":
            damage = hits.blast_damage(rules, damage, blast)
        elif weapon.role == "light_aa":
            damage = nearest(damage * ship.light_aa, 100)
    if weapon.role == "torpedo":
        return hits.torpedo_hit(rules, source, damage, aim.order.run, target)
    if weapon.role == "asw":
        return hits.depth_charge_hit(source, damage, blast)
    return hits.shell_hit(rules, source, damage, stopped)


class Fall(NamedTuple):
    """How an attack came out."""

    faces: tuple[int, ...]
    passed_under: int
    struck: tuple[Hit, ...]
    explain: tuple[Reason, ...]


def _roll(play: CasPlay, aim: Aim) -> Fall:
    """cas.attack.roll: a D100 for each mount, which hits on the chance or less."""
    ship, weapon_id, _, target = aim.engagement
    shot = f"{ship.id}/{target.id}/{weapon_id}"
    logged = isinstance(aim.order, WorkedOut) and aim.chance == 100
    faces = () if logged else play.dice.needing(f"{aim.chance} or less").roll(f"{shot}/to-hit", aim.shots, "d100")
    if faces and min(faces) > aim.chance:
        return Fall(faces, 0, (), aim.reasons)
    outcomes = [
        _outcome(play.setup.rules, aim, f"{shot}/mount-{n}", face)
        for n, face in enumerate(faces or (100,) * aim.shots, 1)
        if face <= aim.chance
    ]
    struck = tuple([outcome.hit for outcome in outcomes if outcome.hit])
    explain = (*aim.reasons, *dict.fromkeys(outcome.reason for outcome in outcomes if outcome.reason))
    return Fall(faces, len(outcomes) - len(struck), struck, explain)


def _fire(play: CasPlay, aim: Aim) -> None:
    (ship, weapon_id, weapon, target), (faces, under, struck, explain) = aim.engagement, _roll(play, aim)
    play.record(
        Fired(
            ship.id,
            target.id,
            len(struck),
            weapon_id,
            weapon.name,
            aim.distance,
            aim.chance,
            faces,
            under,
            struck,
            explain=explain,
        )
    )


def run_torpedoes(play: CasPlay) -> None:
    """cas.torpedo.run: each spread that has caught up with its target is rolled for."""
    for spread in play.state.spreads:
        if aim := spreads.arrival(play.setup, play.state, spread):
            faces, under, struck, explain = _roll(play, aim)
            play.record(TorpedoesArrived(spread, aim.distance or 0, aim.chance, faces, under, struck, explain=explain))


def attack(play: CasPlay, side: str, order: Attack) -> None:
    for aim in aims_in(play.setup, play.state, side, order):
        give_away(play, aim.engagement.ship.id)
        if spreads.takes_time(play.setup.rules, aim):
            spreads.launch(play, aim)
        else:
            _fire(play, aim)
        note_target(play, aim.order.unit, aim.order.target)
    play.record(AttacksMade(side))
