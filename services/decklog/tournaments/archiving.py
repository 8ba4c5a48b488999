"""Packing a tournament's archive: every log, sealed at one time, and the standings that follow from them."""

import asyncio
import io
import zipfile
from typing import NamedTuple

from msgspec import json

from decklog.access.seats import Seat
from decklog.cache.games import GameCache
from decklog.clock import now
from decklog.tournaments.access import TournamentAccess, is_organiser
from decklog_domain.errors import Refusal
from decklog_domain.kit.names import slug
from decklog_domain.log.audit.signatures import Seal
from decklog_domain.log.chain import seal_text
from decklog_domain.tournament.audit.report import LOG, STANDINGS
from decklog_domain.tournament.records import Table
from decklog_domain.tournament.standings import Placing, as_rows, standings
from decklog_domain.tournament.state import Tournament
from decklog_domain.tournament.wording import place_of
from decklog_infra.files import as_csv
from decklog_infra.keyring import Keyring
from decklog_infra.stores.logs import PAGE, LogStore

LARGEST_ARCHIVE = 512 * 2**20


class Packed(NamedTuple):
    name: str
    content: bytes


def standings_csv(tournament: Tournament, placings: list[Placing]) -> bytes:
    return as_csv(list(as_rows(tournament, placings))).encode("utf-8-sig")


def _file_of(tournament: Tournament, table: Table) -> str:
    folder = "games" if tournament.counts(table) else "annulled"
    return f"{folder}/round-{table.round}-table-{table.number}-{table.game}.jsonl"


class Archiving:
    def __init__(self, access: TournamentAccess, logs: LogStore, games: GameCache, keyring: Keyring) -> None:
        self._access, self._logs, self._games, self._keyring = access, logs, games, keyring
        # A public archive is open to anyone, and strangers must not keep the organiser waiting.
        self._turns = {True: asyncio.Semaphore(2), False: asyncio.Semaphore(1)}

    async def _export(self, log: str, until: int | None, at: str) -> bytes:
        """Straight from the store, with no replay."""
        requests = page = await self._logs.read(log)
        while len(page) == PAGE:
            page = await self._logs.read(log, page[-1].last_seq + 1)
            requests = requests + page
        requests = [stored for stored in requests if until is None or stored.last_seq <= until]
        seq, head = requests[-1].last_seq, requests[-1].hash
        seal = Seal(log, seq, head, at, self._keyring.public_key, self._keyring.sign(seal_text(log, seq, head, at)))
        return b"\n".join([*(stored.lines for stored in requests), json.encode({"seal": seal}), b""])

    async def _snapshot(
        self, seat: Seat | None, tournament_id: str
    ) -> tuple[int, bytes, list[tuple[str, str, int | None]]]:
        """The tournament's seq, its standings, and each game's file, id and seq, all as they stood together."""
        for _ in range(20):
            tournament, _ = await self._access.read(seat, tournament_id)
            seq, tables = tournament.seq, tournament.open_round.tables if tournament.open_round else []
            heads = {}
            async for game in self._games.several([table.game for table in tables]):
                if game.is_blind:
                    place = place_of(tournament.games[game.id])
                    detail = f"The game of {place} is blind, so there is no archive until it has a result or is closed."
                    raise Refusal("wrong_seat", detail)
                heads[game.id] = game.head
            tournament, _ = await self._access.read(seat, tournament_id)
            if tournament.seq == seq:
                placings = standings(tournament, {game: head.result for game, head in heads.items()})
                games = [
                    (_file_of(tournament, table), game, heads[game].seq if game in heads else None)
                    for game, table in tournament.games.items()
                ]
                return seq, standings_csv(tournament, placings), games
        raise Refusal("too_many_requests", "The tournament keeps changing. Ask again.")

    async def pack(self, seat: Seat | None, tournament_id: str) -> Packed:
        """Until the end it holds secrets, and is the organiser's alone."""
        tournament, reader = await self._access.read(seat, tournament_id)
        if not (tournament.closed or is_organiser(reader)):
            code = "wrong_seat" if reader else "unauthorised" if seat is None else "not_found"
            raise Refusal(code, "Until the tournament has ended, only its organiser may have the archive.")
        async with self._turns[is_organiser(reader)]:
            at, (seq, placings, games) = now(), await self._snapshot(seat, tournament_id)
            packed = io.BytesIO()
            with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
                archive.writestr(STANDINGS, placings)
                for file, log, until in [(LOG, tournament_id, seq), *games]:
                    await asyncio.to_thread(archive.writestr, file, await self._export(log, until, at))
                    if packed.tell() > LARGEST_ARCHIVE:
                        raise Refusal("too_large", f"The archive is over {LARGEST_ARCHIVE // 2**20} MiB.")
        return Packed(slug(tournament.settings.name, fallback="tournament"), packed.getvalue())
