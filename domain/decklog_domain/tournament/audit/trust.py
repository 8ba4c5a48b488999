"""What an archive's verdict rests on: who held each player's seat, and whose word the rest is."""

from collections.abc import Iterable, Iterator, Mapping

from decklog_domain.kit.wording import counted, listed
from decklog_domain.log.audit.report import SeatReport
from decklog_domain.log.audit.trust import events_in_words
from decklog_domain.tournament.audit.games import AuditedGame
from decklog_domain.tournament.audit.own_log import OwnLog
from decklog_domain.tournament.state import Tournament


def seat_reports(tournament: Tournament, log: OwnLog, games: Mapping[str, AuditedGame]) -> list[SeatReport]:
    """Count each player's acts after any claim, in the tournament's own log and in his games."""
    counts = {}
    for player in tournament.players:
        record = log.seats[player]
        since = record.claims[0][0] if record.claims else 0
        counts[player] = [len(record.signed), sum(seq > since for seq in record.unsigned)]
    for game in games.values():
        table = tournament.games[game.game]
        players = {table.side_of(player): player for player in table.players}
        for seat in game.report.seats if game.report else ():
            if seat.seat in players:
                counts[players[seat.seat]][0] += seat.signed
                counts[players[seat.seat]][1] += seat.unsigned
    keys = {player: record.claims[-1][1] for player, record in log.seats.items() if record.claims}
    return [SeatReport(player, keys.get(player), *count) for player, count in counts.items()]


def _some(names: list[str]) -> str:
    return listed([*names[:30], *([f"{len(names) - 30} more"] if len(names) > 30 else [])])


def seat_lines(tournament: Tournament, log: OwnLog, seats: Iterable[SeatReport]) -> Iterator[str]:
    names, keyless, unclaimed = tournament.labels, list[str](), list[str]()
    for seat in seats:
        claims = log.seats[seat.seat].claims
        if keys := [f"{key}, from event {seq}" for seq, key in claims if key]:
            yield f"{names[seat.seat]} signed {counted(seat.signed, 'act')}, with the key {'; then '.join(keys)}."
        else:
            (keyless if claims else unclaimed).append(names[seat.seat])
    if keyless:
        yield f"Claimed with no key, so their acts are the word of whoever runs the server: {_some(keyless)}."
    if unclaimed:
        yield f"With no key and no claim, so the organiser could have acted in their names: {_some(unclaimed)}."
    for player in tournament.players:
        record = log.seats[player]
        for freed in record.freed:
            after = sorted(seq for seq in (*record.signed, *record.unsigned) if seq > freed)
            acted = f", and then acted at {events_in_words(after)}" if after else ""
            yield f"The seat of {names[player]} was freed at event {freed}{acted}. That holds for his later games too."
        if record.unsigned and any(key for _, key in record.claims):
            yield f"{names[player]} did not sign {events_in_words(record.unsigned)} of the tournament's log."
