"""The dice bag, and with it the turn."""

from decklog_domain.kit.arrivals import bring_on
from decklog_domain.rulesets.cruel_seas import torpedoes
from decklog_domain.rulesets.cruel_seas.facts import DieDrawn, TorpedoDieDrawn, TurnEnded
from decklog_domain.rulesets.cruel_seas.scoring import finish_if_over, objectives
from decklog_domain.rulesets.cruel_seas.sighting import look_out
from decklog_domain.rulesets.cruel_seas.state import Game, Sea
from decklog_domain.rulesets.cruel_seas.tables import Waters


def contents(waters: Waters, sea: Sea) -> list[str | None]:
    """cruel-seas.turn.bag: the first side's dice, the second's, and then the torpedoes' (None)."""
    dice: list[str | None] = [side for side in waters.side_ids for _ in sea.yet_to_act(side)]
    return dice if sea.torpedo_die_drawn else [*dice, None]


def waiting_for(waters: Waters, sea: Sea) -> tuple[str, ...]:
    """cruel-seas.turn.drawing: the sides take it in turns to hold the bag."""
    if sea.phase == "torpedoes":
        return (torpedoes.due(sea)[0].side,)
    return (sea.drawn or waters.side_ids[sea.turns_played % 2],)


def _draw(game: Game, bag: list[str | None]) -> None:
    sea = game.state
    purpose = f"bag/draw-{len(sea.activated) + sea.torpedo_die_drawn + 1}"
    side = bag[0] if bag[0] == bag[-1] else bag[game.dice.one(purpose, f"d{len(bag)}") - 1]
    game.record(TorpedoDieDrawn(len(sea.torpedoes)) if side is None else DieDrawn(side, len(bag)))


def finished(game: Game) -> bool:
    finish_if_over(game)
    return game.ending is not None


def carry_on(game: Game) -> None:
    """Draw until someone has something to do, or the bag is empty and the turn ends."""
    look_out(game)
    while not finished(game) and game.state.phase == "draw":
        if bag := contents(game.setup, game.state):
            _draw(game, bag)
            continue
        torpedoes.reload(game)
        objectives(game.setup.rules).end_turn(game)
        game.record(TurnEnded(game.state.turn))
        if not finished(game):
            bring_on(game, "cruel-seas.turn.arrivals")
        look_out(game)
        return
