"""When the action ends, and who has won it."""

from collections.abc import Iterator

from decklog_domain.kit.objectives import Objectives, Standing, got_through, why_it_ends
from decklog_domain.kit.score import ScoreItem, enough_to_lead
from decklog_domain.rulesets.cruel_seas.fixes import Fix
from decklog_domain.rulesets.cruel_seas.points import worth
from decklog_domain.rulesets.cruel_seas.state import Craft, Game, Sea
from decklog_domain.rulesets.cruel_seas.tables import Rules, Waters
from decklog_domain.rulesets.cruel_seas.wrecks import has_salvage
from decklog_domain.table.measures import nearest

POINTS = "cruel-seas.victory.points"


def _standing(craft: Craft) -> Standing:
    return "in_action" if craft.status == "fighting" else "left" if craft.status == "left" else "out"


def objectives(rules: Rules) -> Objectives:
    return Objectives("cruel-seas.victory.objectives", _standing, lambda craft: worth(rules, craft.line))


def _sides_unseen(sea: Sea) -> set[str]:
    """Those with a craft still to arrive or, in a view, a marker."""
    return {craft.side for craft in sea.reserves} | {marker.side for marker in sea.markers}


def in_the_fight(sea: Sea, side: str) -> bool:
    """cruel-seas.victory.end: while it has a craft fighting or still to arrive, or a torpedo running."""
    for craft in sea.units:
        if craft.side == side and craft.status == "fighting":
            return True
    return side in _sides_unseen(sea) or any(torpedo.side == side for torpedo in sea.torpedoes)


def finish_if_over(game: Game) -> None:
    """cruel-seas.victory.end: short of the turn limit, not while there is a wreck to board or a crew to save."""
    waters, sea = game.setup, game.state
    gone = [side for side in waters.sides if not in_the_fight(sea, side.id)]
    if gone and not (waters.rules.since(Fix.AFTERMATH) and has_salvage(sea)):
        beaten = f"No craft of {' or '.join(side.name for side in gone)} is still fighting on the table."
        through = [craft.id for craft in sea.units if craft.status == "left" and _got_through(waters, sea, craft)]
        game.finish(why_it_ends(waters, sea, gone[0], beaten, through))
    game.finish_at_turn_limit()


def _got_through(waters: Waters, sea: Sea, craft: Craft) -> bool:
    return got_through(waters, sea, craft) or (craft.line.merchant and craft.left_by == waters.scoring.exit_edge)


def _to_the_enemy(waters: Waters, sea: Sea, craft: Craft, value: int) -> tuple[int, str]:
    scoring, hull = waters.scoring, craft.line.hull
    if craft.status == "captured":
        return value + nearest(value * scoring.prize_percent, 100), "taken as a prize"
    if craft.lost:
        return 0 if craft.status == "expended" else value, craft.status.replace("_", " ")
    damaged = nearest(value * min(craft.damage, hull) * scoring.damaged_percent, hull * 100), "damaged"
    if waters.rules.victory and craft.status == "left" and not _got_through(waters, sea, craft):
        return max(damaged, (nearest(value * waters.rules.victory.withdrawn, 100), "driven off"))
    return damaged


def _items_of(waters: Waters, sea: Sea, craft: Craft) -> Iterator[ScoreItem]:
    scoring, value = waters.scoring, objectives(waters.rules).value(craft)
    points, why = _to_the_enemy(waters, sea, craft, value)
    # cruel-seas.club.campaigns
    points = max(
        0, points - nearest(value * craft.line.starting_damage * scoring.damaged_percent, craft.line.hull * 100)
    )
    yield ScoreItem(waters.enemy_of(craft.side), points, f"{craft.name} {why}", POINTS, craft.id)
    through = craft.status == "left" and craft.left_by == scoring.exit_edge
    if craft.line.merchant and (through or craft.status == "fighting"):
        why = f"{craft.name} {'got through' if through else 'still afloat'}"
        yield ScoreItem(craft.side, nearest(value * scoring.merchant_percent, 100), why, POINTS, craft.id)
    if craft.rescued:
        who = "pilot" if craft.status == "expended" else "survivors"
        yield ScoreItem(craft.side, scoring.rescue, f"The {who} of {craft.name} rescued", POINTS, craft.id)


def itemised(waters: Waters, sea: Sea) -> list[ScoreItem]:
    """cruel-seas.victory.points. A side that alone has lost everything has lost, whatever it sank."""
    items = [item for craft in sea.units for item in _items_of(waters, sea, craft) if item.points]
    fighting = [side for side in waters.side_ids if in_the_fight(sea, side)]
    items += objectives(waters.rules).items(waters, sea, fighting[0] if len(fighting) == 1 else None)
    left = _sides_unseen(sea) | {craft.side for craft in sea.units if not craft.lost}
    if len(left) == 1:
        items += enough_to_lead(waters.side_ids, items, left.pop(), "The only side with a craft left", POINTS)
    return items


def in_words(waters: Waters) -> list[str]:
    scoring, victory = waters.scoring, waters.rules.victory
    told = [
        f"An enemy craft that is wrecked, sunk or shot down scores its points, and a prize {scoring.prize_percent}% "
        f"more. Damage scores in proportion, up to {scoring.damaged_percent}%.",
        f"Each crew or pilot rescued scores {scoring.rescue}.",
    ]
    if victory:
        told.append(f"An enemy craft that runs from the table scores {victory.withdrawn}% of its points.")
    if scoring.merchant_percent:
        gone = f" or has left to the {scoring.exit_edge}" if scoring.exit_edge else ""
        told.append(f"A merchant ship that is still afloat{gone} scores {scoring.merchant_percent}% for its own side.")
    return [*told, "A side that has lost every craft loses."]
