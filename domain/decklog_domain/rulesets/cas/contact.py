"""Who can see whom, and the signals that pass a contact on."""

from collections import Counter

from decklog_domain.rulesets.cas.hazards import grades_on
from decklog_domain.rulesets.cas.sonar import holding_range
from decklog_domain.rulesets.cas.state import Ship
from decklog_domain.rulesets.cas.tables import CasSetup, Rules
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
    if ship.lost("bridge") or ship.depth not in ("surface", "periscope"):
        return 0
    return rules.sighting.messages // 2 if ship.lost("signals") else rules.sighting.messages


def contact_range(setup: CasSetup, turn: int, ship: Ship, target: Ship) -> Distance:
    """cas.attack.contact: how far off she can hold that target by her own means; negative if she can't at all."""
    sighting = setup.rules.sighting
    if target.submerged:
        return holding_range(setup.rules, target.depth) if ship.sensors("sonar") else -UNIT
    ranges = [sighting.sonar if ship.sensors("sonar") else -1]
    if not ship.submerged or (ship.depth == "periscope" and ship.sensors("periscope")):
        ranges += [visibility(setup, turn), sighting.day if illuminated(setup, target) else -1]
    if not ship.submerged:
        ranges += [
            sighting.radar if ship.sensors("radar") else -1,
            sighting.searchlight if setup.conditions.night and ship.sensors("searchlight") else -1,
            sighting.esm if ship.sensors("esm") and target.sensors("radar") else -1,
            sighting.hf_df if ship.sensors("hf_df") and message_capacity(setup.rules, target) else -1,
        ]
    return max(ranges) * UNIT


class Signals:
    """cas.attack.reports: one side's contact reports in one turn. Each takes a message from sender and receiver."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._used = Counter[str]()
        self._reports: dict[tuple[str, str], Ship] = {}

    def report(self, spotters: list[Ship], ship: Ship, target: Ship) -> Ship | None:
        """The consort that tells her of that target, if any of those can."""
        if told := self._reports.get((ship.id, target.id)):
            return told
        for spotter in spotters:
            if all(self._used[end.id] < message_capacity(self._rules, end) for end in (spotter, ship)):
                self._used.update((spotter.id, ship.id))
                self._reports[ship.id, target.id] = spotter
                return spotter
        return None
