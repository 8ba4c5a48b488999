"""Claiming a seat, and sharing a side's units among commanders."""

import secrets
from typing import Annotated

from msgspec import Meta, Struct

from decklog.access.attempts import Attempt
from decklog.games.recording import GameRecorder
from decklog.games.requests import Accepted, Write
from decklog.games.umpiring import TokenIssued
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import Id, Name
from decklog_domain.log import commanders, signing
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.log.chain import receipt_text
from decklog_domain.log.decisions import Decision
from decklog_domain.log.game import Game
from decklog_infra.keyring import Keyring, is_public_key

Units = Annotated[list[Id], Meta(max_length=1000)]


class NewClaim(Write, kw_only=True):
    """With a `public_key`, which is Ed25519 in hex, the seat must sign every act from now on."""

    public_key: Annotated[str, Meta(pattern="^[0-9a-fA-F]{64}$")] | None = None


def checked_key(public_key: str | None) -> str | None:
    """Refuse a key that nobody could sign with, before it locks its player out."""
    if public_key is not None and not is_public_key(public_key):
        raise Refusal("malformed_request", "`public_key` is not an Ed25519 public key. Is it the private one?")
    return public_key and public_key.lower()


class NewUnits(Write, kw_only=True):
    units: Units


class NewCommander(NewUnits, kw_only=True):
    """With `built_in`, the built-in player leads those units."""

    name: Name
    built_in: bool = False


class CommanderSeated(TokenIssued):
    """`commander` is the id of his seat."""

    commander: str


class CommanderLink(Struct):
    """There is no `token` once he has claimed his seat."""

    commander: str
    name: str
    units: tuple[str, ...]
    built_in: bool
    token: str | None


class CommanderList(Struct):
    commanders: list[CommanderLink]


class ReceiptList(Struct):
    receipts: list[Receipt]


class SeatDesk:
    def __init__(self, recorder: GameRecorder, keyring: Keyring) -> None:
        self._recorder, self._keyring = recorder, keyring

    async def claim(self, game_id: str, attempt: Attempt, asked: NewClaim) -> TokenIssued:
        seat = attempt.seat.name

        def decide(game: Game, at: str) -> Decision:
            if game.created.fixture and seat in game.sides:
                raise Refusal("wrong_seat", "A tournament's player claims all his seats at once, in the tournament.")
            asked.check(game)
            return signing.claim(game, seat, checked_key(asked.public_key))

        game, checkpoint, done = await self._recorder.record(game_id, attempt, decide)
        token = self._keyring.token(game.id, seat, checkpoint.seating.token(seat).number)
        return TokenIssued(done.events, done.receipt, token)

    async def appoint(self, game_id: str, attempt: Attempt, asked: NewCommander) -> CommanderSeated:
        def decide(game: Game, at: str) -> Decision:
            asked.check(game)
            seat = f"cdr-{secrets.token_hex(5)}"
            return commanders.appoint(game, attempt.seat.name, seat, asked.name, asked.units, asked.built_in)

        game, checkpoint, done = await self._recorder.record(game_id, attempt, decide)
        seat = game.read(checkpoint.lines)[0].data.seat
        return CommanderSeated(done.events, done.receipt, self._keyring.token(game.id, seat), seat)

    async def hand_over(self, game: str, commander: str, attempt: Attempt, asked: NewUnits) -> Accepted:
        return await self._recorder.act(game, attempt, asked, commanders.hand_over, commander, asked.units)

    async def dismiss(self, game: str, commander: str, attempt: Attempt, asked: Write) -> Accepted:
        return await self._recorder.act(game, attempt, asked, commanders.dismiss, commander)

    def commanders(self, game: Game, side: str) -> CommanderList:
        if side not in game.sides:
            raise Refusal("wrong_seat", "Only a side's own seat may have its commanders' links.")
        seating = game.seating

        def token(seat: str) -> str | None:
            return None if seat in seating.claims else self._keyring.token(game.id, seat, seating.token(seat).number)

        listed = seating.commanders_of(side)
        return CommanderList([CommanderLink(c.id, c.name, c.units, c.built_in, token(c.id)) for c in listed])

    def receipts(self, game: Game, seat: str) -> ReceiptList:
        """Sign again for each request that the seat made, by the log as it is now."""
        own = [each for each in game.line_of_play.checkpoints if each.seat == seat and not each.is_lodged]
        signed = ((game.id, each.seq, each.hash) for each in own)
        return ReceiptList([Receipt(*each, self._keyring.sign(receipt_text(*each))) for each in signed])
