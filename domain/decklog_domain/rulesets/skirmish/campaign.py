"""A unit's losses and spent grenades, from one battle to the next."""

from msgspec.structs import replace

from decklog_domain.kit.campaign import Campaign, worn
from decklog_domain.rulesets.skirmish.state import SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishSetup
from decklog_domain.rulesets.skirmish.troops import Troops

OFFICER, GRENADE = "officer-killed", "grenade"


def _survivor(setup: SkirmishSetup, state: SkirmishState, unit: Squad) -> Troops | None:
    """skirmish.club.campaigns: those who routed come back. Nobody starts the next battle aboard a transport."""
    line, left = unit.line, unit.figures - unit.casualties
    if left <= 0:
        return None
    killed = {OFFICER: int(line.officer > 0 and not unit.officer_alive)}
    return replace(worn(line, line.figures - left, killed, {GRENADE: line.grenades - unit.grenades}), rides_in=None)


CAMPAIGN = Campaign(
    strength=lambda line: line.figures,
    criticals=lambda rules, line: {OFFICER: 1} if line.officer else {},
    stores=lambda line: {GRENADE: line.grenades} if line.grenades else {},
    survivor=_survivor,
)
