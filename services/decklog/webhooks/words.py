"""A message as a person would want it in a chat."""

from collections import deque
from typing import NamedTuple

from decklog.clock import as_time
from decklog.games.standing_orders import Plan
from decklog.webhooks.messages import Message
from decklog_domain.log.events import ORDER_EVENTS
from decklog_domain.log.game import Game
from decklog_domain.log.narrative import narrate
from decklog_domain.log.seat_view import SeatView

_MOST_LINES, _MOST_REQUESTS = 25, 40
_HEADLINES = {
    "game.disputed": "A turn is disputed",
    "game.finished": "The game is over",
    "game.take_back_asked": "A take-back awaits an answer",
    "game.draw_offered": "A draw is offered",
    "game.unsealed": "The umpire now sees every secret",
}


class Words(NamedTuple):
    """`story` is oldest first, and loses its first lines where a service has no room. `link` holds no token."""

    headline: str
    story: list[str]
    link: str


def _since_own_order(game: Game, seat: str) -> int:
    for count, checkpoint in enumerate(reversed(game.line_of_play.checkpoints)):
        is_own = checkpoint.opener in ORDER_EVENTS and checkpoint.seat == seat
        if count == _MOST_REQUESTS or (is_own and not checkpoint.given_by):
            return checkpoint.seq
    return game.line_of_play.checkpoints[0].seq


def _story(reader: SeatView, after: int, until: int) -> list[str]:
    told = (entry for entry in narrate(reader, after) if entry.kind == "sentence" and not entry.struck)
    return list(deque((entry.text for entry in told if entry.seq <= until), _MOST_LINES))


def about_a_game(message: Message, reader: SeatView, own: Plan | None, link_base: str) -> Words:
    """`own` are the standing orders of the seat whose webhook it is."""
    game, labels = reader.game, reader.game.created.billing
    title, link = (labels.title or game.setup.title).rstrip("."), f"{link_base}/games/{game.id}"
    if message.body.type == "game.talk":
        name, text = message.body.data["name"], message.body.data.get("text")
        return Words(
            f"{name} {'says' if text else 'has a message for your side'}, in {title}:", [str(text)] * bool(text), link
        )
    if message.body.type not in ("game.waiting", "game.running_out"):
        what = _HEADLINES[message.body.type]
        first = game.checkpoint_ending(message.seq).first_seq
        return Words(f"{what}: {title}.", _story(reader, first - 1, message.seq), link)
    side = str(message.body.data["side"])
    who = f"{player} ({game.name_of(side)})" if (player := labels.players.get(side)) else game.name_of(side)
    seat = str(message.body.data.get("commander", side))
    who = who if seat == side else f"{game.name_of(seat)} ({game.name_of(side)})"
    call = "Your move" if message.body.type == "game.waiting" else "It is still your move"
    headline = f"{call}, {who}: {title}, turn {game.head.state.turn}."
    if (clocks := game.wait_state.clocks) and side in game.wait_state.running:
        headline += f" Your time runs out at {as_time(clocks.read_at + clocks.left[side])[:16].replace('T', ' ')} UTC."
    story = _story(reader, _since_own_order(game, seat), game.head.seq)
    if own and own.shown().refusal:
        story.append("Your next standing order was refused. Open the game to see why.")
    return Words(headline, story, link)


def about_a_round(message: Message, name: str, link_base: str) -> Words:
    return Words(
        f"Round {message.body.data['round']} of {name} is paired.", [], f"{link_base}/tournaments/{message.log}"
    )
