"""What this game adds to the score."""

from decklog_domain.kit.score import ScoreItem
from decklog_domain.rulesets.fleet_action import victory
from decklog_domain.rulesets.ironclads.state import IroncladState
from decklog_domain.rulesets.ironclads.tables import IroncladSetup


def itemised(setup: IroncladSetup, state: IroncladState) -> list[ScoreItem]:
    """victory.wooden-afloat, victory.passage."""
    rules, scoring, own, through = setup.rules, setup.scoring, [], []
    for ship in state.units:
        if ship.in_action and ship.line.wooden and not ship.ashore:
            own.append(
                victory.share(rules, "victory.wooden-afloat", ship.side, ship, scoring.wooden_afloat, "still afloat")
            )
        elif scoring.passage and ship.through:
            own.append(victory.share(rules, "victory.passage", ship.side, ship, scoring.passage.percent, "got through"))
            through.append(ship.id)
    return victory.itemised(setup, state, own, through)


def in_words(setup: IroncladSetup) -> list[str]:
    told, scoring = [], setup.scoring
    if passage := scoring.passage:
        name = next(side.name for side in setup.sides if side.id == passage.side)
        told.append(f"A ship of {name} that leaves by the {passage.edge} edge scores {passage.percent}% of its value.")
    if scoring.wooden_afloat:
        told.append(f"A wooden ship still in action scores {scoring.wooden_afloat}% of its value for its own side.")
    return told + victory.in_words(setup)
