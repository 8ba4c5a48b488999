"""What a log has to tell since a cursor. Every server finds the same messages, and gives them the same ids."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from msgspec import Struct, json

from decklog.games.standing_orders import Plan
from decklog_domain.log.events import DisputeRaised
from decklog_domain.log.game import Game
from decklog_domain.log.seat_view import checkpoints_after


class WebhookMessage(Struct):
    """`data` has `game` and `seq`, and any `side` that must act; or `tournament` and `round`."""

    type: Literal["game.waiting", "game.take_back_asked", "game.disputed", "game.finished", "round.paired"]
    timestamp: str
    data: dict[str, str | int]


class Message(NamedTuple):
    log: str
    seq: int
    body: WebhookMessage

    def id(self, webhook: str) -> str:
        named = f"{webhook} {self.log} {self.seq} {self.body.type} {self.body.data.get('side')}"
        return "msg_" + sha256(named.encode()).hexdigest()[:32]


def of_a_game(game: Game, plans: Mapping[str, Plan], side: str | None, told: int, since: str) -> list[Message]:
    """For one side, or for all. Of what happened before the time `since`, only the waits that still stand."""
    messages, checkpoints, wait_state = [], game.line_of_play.checkpoints, game.wait_state

    def tell(kind: Any, seq: int, at: str, **more: str) -> None:
        messages.append(Message(game.id, seq, WebhookMessage(kind, at, {"game": game.id, **more, "seq": seq})))

    for checkpoint in checkpoints_after(game, told):
        if checkpoint.at >= since and checkpoint.index:
            if checkpoint.opener is DisputeRaised:
                tell("game.disputed", checkpoint.seq, checkpoint.at)
            elif checkpoint.result and checkpoint.result != checkpoints[checkpoint.index - 1].result:
                tell("game.finished", checkpoint.seq, checkpoint.at)
    for awaited in wait_state.running:
        seq = wait_state.awaited_since[awaited]
        if seq > told and side in (None, awaited) and not plans[awaited].built_in:
            tell("game.waiting", seq, game.checkpoint_ending(seq).at, side=awaited)
    if (asked := wait_state.take_back) and asked.id > told:
        rival = game.setup.enemy_of(asked.side)
        if side in (None, rival) and rival not in game.created.built_in:
            tell("game.take_back_asked", asked.id, game.checkpoint_ending(asked.id).at, side=rival)
    return sorted(messages, key=lambda message: message.seq)


def of_a_tournament(tournament: str, lines: bytes) -> Iterator[Message]:
    for event in json.Decoder().decode_lines(lines):
        if event["type"] == "RoundPaired":
            data = {"tournament": tournament, "round": event["data"]["round"]}
            yield Message(tournament, event["seq"], WebhookMessage("round.paired", event["at"], data))
