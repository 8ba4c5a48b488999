"""Who can see whom, and the signals that pass a contact on."""

from decklog_domain.rulesets.cas.hazards import grades_on
from decklog_domain.rulesets.cas.sonar import holding_range
from decklog_domain.rulesets.cas.state import Ship
from decklog_domain.rulesets.cas.tables import CasSetup, Rules
from decklog_domain.rulesets.cas.terms import Sensor
from decklog_domain.table.measures import UNIT, Distance


def illuminated(setup: CasSetup, ship: Ship) -> bool:
    """cas.fire.illumination: a major or severe fire lights her up at night."""
    return setup.conditions.night and any(grade.illuminates for _, _, grade in grades_on(setup.rules, ship))


def visibility(setup: CasSetup, turn: int) -> int:
    if (given := setup.conditions.visibility_in(turn)) is not None:
        return given
    return setup.rules.sighting.night if setup.conditions.night else setup.rules.sighting.day


def message_capacity(rules: Rules, ship: Ship) -> int:
    """cas.critical.communications: none while the bridge is out, and half ever after."""
    if (ship.troubles and ship.lost("bridge")) or ship.depth not in ("surface", "periscope"):
        return 0
    return rules.sighting.messages // 2 if ship.troubles and ship.lost("signals") else rules.sighting.messages


def contact_range(setup: CasSetup, turn: int, ship: Ship, target: Ship) -> Distance:
    """cas.attack.contact: how far off she can hold that target by her own means; negative if she can't at all."""
    sighting, fitted, furthest = setup.rules.sighting, ship.line.sensors, -1
    if target.submerged:
        return holding_range(setup.rules, target.depth) if ship.sensors("sonar") else -UNIT
    if ship.depth == "surface" or (ship.depth == "periscope" and ship.sensors("periscope")):
        furthest = visibility(setup, turn)
        if target.fires or target.floods:
            furthest = max(furthest, sighting.day if illuminated(setup, target) else -1)
    for sensor in fitted:
        if sensor != "periscope" and (reach := getattr(sighting, sensor)) > furthest:
            furthest = reach if ship.sensors(sensor) and _picks_up(setup, sensor, ship, target) else furthest
    return furthest * UNIT


def _picks_up(setup: CasSetup, sensor: Sensor, ship: Ship, target: Ship) -> bool:
    """Whether a sensor that works is of any use against that target on the surface."""
    if sensor == "sonar" or ship.submerged:
        return sensor == "sonar"
    if sensor == "esm":
        return target.sensors("radar") > 0
    if sensor == "hf_df":
        return message_capacity(setup.rules, target) > 0
    return sensor == "radar" or setup.conditions.night


class Signals:
    """cas.attack.reports: one side's contact reports in one turn. Each takes a message from sender and receiver."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._used: dict[str, int] = {}
        self._reports: dict[tuple[str, str], Ship] = {}

    def report(self, spotters: list[Ship], ship: Ship, target: Ship) -> Ship | None:
        """The consort that tells her of that target, if any of those can."""
        if told := self._reports.get((ship.id, target.id)):
            return told
        for spotter in spotters:
            if all(self._used.get(end.id, 0) < message_capacity(self._rules, end) for end in (spotter, ship)):
                self._used |= {end.id: self._used.get(end.id, 0) + 1 for end in (spotter, ship)}
                self._reports[ship.id, target.id] = spotter
                return spotter
        return None
