"""What a log has to tell since a cursor. Every server finds the same messages, and gives them the same ids."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import Literal, NamedTuple

from msgspec import Struct, json

from decklog.games.standing_orders import Plan
from decklog.games.talk import TalkMessage
from decklog_domain.log.events import DisputeRaised, Unsealed
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import checkpoints_after
from decklog_domain.log.shared_orders import awaited_since, seats_awaited

Kind = Literal[
    "game.waiting",
    "game.running_out",
    "game.take_back_asked",
    "game.draw_offered",
    "game.disputed",
    "game.unsealed",
    "game.finished",
    "game.talk",
    "round.paired",
]

_NEWS: dict[type, Kind] = {DisputeRaised: "game.disputed", Unsealed: "game.unsealed"}


class WebhookMessage(Struct):
    """`data` has `game` and `seq`, and any `side` and `commander` that must act; or `tournament` and `round`.

    For talk it has `game`, the message's `id`, `seat`, `name` and `to`, and its `text` if that is for the table.
    """

    type: Kind
    timestamp: str
    data: dict[str, str | int]


class Message(NamedTuple):
    log: str
    seq: int
    body: WebhookMessage

    def id(self, webhook: str) -> str:
        named = f"{webhook} {self.log} {self.seq} {self.body.type} {self.body.data.get('side')}"
        # A restore winds the numbers of talk back, but not its ids.
        named += str(self.body.data.get("id", ""))
        return "msg_" + sha256(named.encode()).hexdigest()[:32]


def about(game: Game, kind: Kind, seq: int, seat: str | None = None) -> Message:
    """Make the message about that request, for the seat that must act, if any."""
    data: dict[str, str | int] = {"game": game.id, "side": game.side_of(seat)} if seat else {"game": game.id}
    data |= {"commander": seat} if seat and seat not in game.sides else {}
    return Message(game.id, seq, WebhookMessage(kind, game.checkpoint_ending(seq).at, data | {"seq": seq}))


def _news(game: Game, told: int, since: str) -> Iterator[Message]:
    checkpoints = game.line_of_play.checkpoints
    for checkpoint in checkpoints_after(game, told):
        if checkpoint.at >= since and checkpoint.index:
            if kind := _NEWS.get(checkpoint.opener):
                yield about(game, kind, checkpoint.seq)
            elif checkpoint.result and checkpoint.result != checkpoints[checkpoint.index - 1].result:
                yield about(game, "game.finished", checkpoint.seq)


def _waits(game: Game, plans: Mapping[str, Plan], seat: str | None) -> Iterator[Message]:
    wait_state = game.wait_state
    for side in wait_state.running:
        if seat is None and not all(plans[each].built_in for each in seats_awaited(game, game.head, side)):
            yield about(game, "game.waiting", wait_state.awaited_since[side], side)
        elif seat and game.side_of(seat) == side and not plans[seat].built_in and (seq := awaited_since(game, seat)):
            yield about(game, "game.waiting", seq, seat)
    if (asked := wait_state.take_back) and (rival := game.setup.enemy_of(asked.side)) not in game.created.built_in:
        yield from [about(game, "game.take_back_asked", asked.id, rival)] * (not seat or game.side_of(seat) == rival)
    # A commander may answer a take-back, but a draw is for the side's own seat.
    if (draw := wait_state.draw) and seat in (None, rival := game.setup.enemy_of(draw.side)):
        yield about(game, "game.draw_offered", draw.id, rival)


def of_a_game(game: Game, plans: Mapping[str, Plan], seat: str | None, told: int, since: str) -> list[Message]:
    """For one seat, or for all. Of what happened before the time `since`, only the waits that still stand."""
    found = (*_news(game, told, since), *_waits(game, plans, seat))
    return sorted((message for message in found if message.seq > told), key=lambda message: message.seq)


def of_talk(game: str, number: int, said: TalkMessage) -> Message:
    data: dict[str, str | int] = {"game": game, "id": said.id, "seat": said.seat, "name": said.name, "to": said.to}
    data |= {"text": said.text} if said.to == "table" else {}
    return Message(f"talk:{game}", number, WebhookMessage("game.talk", said.at, data))


def of_a_tournament(tournament: str, lines: bytes) -> Iterator[Message]:
    for event in json.Decoder().decode_lines(lines):
        if event["type"] == "RoundPaired":
            data = {"tournament": tournament, "round": event["data"]["round"]}
            yield Message(tournament, event["seq"], WebhookMessage("round.paired", event["at"], data))
