"""What this game adds to the score."""

from decklog_domain.kit.score import ScoreItem
from decklog_domain.rulesets.fleet_action import victory
from decklog_domain.rulesets.vas.state import VasState
from decklog_domain.rulesets.vas.tables import VasSetup


def itemised(setup: VasSetup, state: VasState) -> list[ScoreItem]:
    """victory.merchants: a scenario may pay a side for the merchants that it keeps afloat."""
    saved = [
        victory.share(setup.rules, "victory.merchants", ship.side, ship, setup.scoring.merchant_afloat, "still afloat")
        for ship in state.units
        if ship.in_action and "merchant" in ship.line.traits
    ]
    return victory.itemised(setup, state, saved)


def in_words(setup: VasSetup) -> list[str]:
    percent = setup.scoring.merchant_afloat
    merchants = f"A merchant that is still in action scores {percent}% of its value for its own side."
    return [merchants] * bool(percent) + victory.in_words(setup)
