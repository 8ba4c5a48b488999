"""Playing a bot through a game, or a whole tournament, on a server."""

from collections.abc import Callable
from contextlib import closing

from decklog.client.bots import Bot
from decklog.client.client import Client
from decklog.client.documents import Json
from decklog.client.errors import BotFailed, IllegalOrder, OutOfTurn, Refused, refused
from decklog.client.seat import Seat, is_awaited, is_over
from decklog.client.table import Turn

_LOOK_FOR_THE_END = 5.0
"""The feed tells of games alone, so the end of the event is looked for whenever it has been quiet for so long."""


def _check_playable(view: Json) -> None:
    if view["side"] is None:
        raise refused("wrong_seat", f"That link is the {view['seat']}'s. A bot needs a side's or a commander's.")
    if view["dice"] == "entered" or view["positions"] == "declared":
        raise refused("needs_a_player", "A bot needs server dice and tracked positions: it can't roll or measure.")


def _ending(view: Json) -> str:
    if not (result := view["result"]):
        return f"{view['title']}: the round has closed."
    outcome = "A draw" if not result["winner"] else "You won" if result["winner"] == view["side"] else "You lost"
    ours = result["scores"].get(view["side"], 0)
    return f"{view['title']}: {outcome}, {ours} to {sum(result['scores'].values()) - ours}. {result['summary']}"


class Runner:
    """`tell` is given a line of news, and `keep` each receipt. With `fallback` the captain covers for a failure."""

    def __init__(self, bot: Bot, tell: Callable[[str], None], keep: Callable[[Json], None], fallback: bool) -> None:
        self._bot, self._tell, self._keep, self._fallback = bot, tell, keep, fallback
        self._told: dict[str, int] = {}

    def _send(self, seat: Seat, turn: Turn, order: Json, seq: int) -> None:
        try:
            seat.give(order, expected_seq=seq)
        except OutOfTurn:
            return
        except Refused as refusal:
            if isinstance(refusal, IllegalOrder) or refusal.code == "malformed_request":
                raise self._bot.rejected(turn, order, refusal) from None
            raise
        self._keep(seat.receipts.pop())

    def _give_one(self, seat: Seat) -> None:
        """If the game moves while the bot thinks, its order is refused as stale, and it is asked again."""
        if (turn := seat.turn()) is None:
            return
        view = seat._last_view
        if self._told.get(seat.id) != (number := turn._viewpoint.view.turn):
            self._told[seat.id] = number
            name = next(each["name"] for each in view["seats"] if each["seat"] == view["seat"])
            self._tell(f"{view['title']}: turn {number} of {view['turn_limit']}, as {name}.")
        try:
            self._send(seat, turn, self._bot.order_for(turn)[0], view["seq"])
        except BotFailed as failure:
            if not self._fallback:
                clock = f" A clock runs out at {view['due_at']}." if view["due_at"] else ""
                advice = "No order was given. Mend the bot and run this again, or add --fallback."
                raise BotFailed(f"{failure}\n{advice}{clock}") from None
            self._tell(f"{failure}\nThe captain gives this order.")
            # The bot may have changed the one that it was shown.
            self._send(seat, turn, Turn(turn._viewpoint).suggested, view["seq"])

    def play_game(self, seat: Seat) -> None:
        _check_playable(seat.view())
        while not is_over(view := seat.wait()):
            self._give_one(seat)
        self._tell(_ending(view))

    def _attend(self, seat: Seat) -> bool:
        """Give every order that the game is waiting for, and tell whether it goes on."""
        while not is_over(view := seat.view()) and is_awaited(view):
            _check_playable(view)
            self._give_one(seat)
        if is_over(view):
            self._tell(_ending(view))
        return not is_over(view)

    def play_tournament(self, client: Client, id: str) -> None:
        """Play each of a player's games as it waits for him, until the event has ended."""
        tournament, going_on = client.tournament(id), dict[str, Seat]()
        if not (player := (view := tournament.view())["player"]):
            raise refused("wrong_seat", "That link is not a player's. A bot needs the link that he was given on entry.")
        self._tell(f"Playing in {view['name']}, until it ends.")

        def attend(game: str) -> None:
            try:
                if self._attend(going_on.setdefault(game, client.seat(game))):
                    return
            except Refused as refusal:
                # The organiser has seated somebody else at that table.
                if refusal.code != "not_found":
                    raise
            del going_on[game]

        def has_news(summary: Json) -> bool:
            seat = going_on.get(summary["id"])
            if is_over(summary):
                return seat is not None
            awaited = player in (summary["player_ids"][side] for side in summary["waiting_for"])
            # While the bot was busy, the feed went on telling of the orders that it gave.
            return awaited and (seat is None or summary["seq"] > seat._last_view["seq"])

        while not tournament.view()["closed"]:
            with closing(client._connection.messages("/v1/feed", _LOOK_FOR_THE_END)) as feed:
                for summary in feed:
                    if has_news(summary):
                        attend(summary["id"])
            for game in list(going_on):
                attend(game)
        place = next(each for each in tournament.standings() if each["player"] == player)
        self._tell(f"{view['name']} has ended. {place['name']} is ranked {place['rank']}.")
