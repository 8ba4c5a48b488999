"""What a verdict rests on: whose word each thing in the log is. A reader sees these lines first."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from decklog_domain.kit.names import Names
from decklog_domain.kit.wording import counted
from decklog_domain.log.acts import SeatClaimed
from decklog_domain.log.audit.acts import ActCheck, SeatRecord
from decklog_domain.log.audit.report import SeatReport
from decklog_domain.log.audit.signatures import Receipt, Seal
from decklog_domain.log.audit.witness import WitnessCheck
from decklog_domain.log.events import Conceded, DrawAccepted
from decklog_domain.log.game import Game


def events_in_words(seqs: Sequence[int]) -> str:
    return f"event{'s' * (len(seqs) > 1)} {', '.join(map(str, seqs[:20]))}{' and more' * (len(seqs) > 20)}"


def signer_line(seal: Seal, known_as: str | None) -> str:
    if known_as:
        return f"The log was sealed by {seal.public_key}, {known_as}."
    return (
        f"The signer, {seal.public_key}, is unknown, and anyone can sign a log with a key of his own. "
        "Compare it with the server's, from /v1/key."
    )


def _seats(game: Game) -> list[str]:
    commanders = game.seating.commanders.values()
    return [seat for side in game.sides for seat in (side, *(each.id for each in commanders if each.side == side))]


def seat_reports(game: Game, acts: ActCheck) -> list[SeatReport]:
    reports = []
    for seat in _seats(game):
        record = acts.record(seat)
        since, key = (record.claims[0][0], record.claims[-1][1]) if record.claims else (0, None)
        reports.append(SeatReport(seat, key, len(record.signed), sum(seq > since for seq in record.unsigned)))
    return reports


def _is_built_in(game: Game, seat: str) -> bool:
    commander = game.seating.commanders.get(seat)
    return game.side_of(seat) in game.created.built_in or bool(commander and commander.built_in)


def _key_line(game: Game, seat: str, who: str, record: SeatRecord) -> str:
    keys = [f"from event {seq}, {key}" for seq, key in record.claims if key]
    if keys:
        return f"{who} signed {counted(len(record.signed), 'act')}. Its key was, {'; then '.join(keys)}."
    if _is_built_in(game, seat):
        return f"{who} was played by the server, and had no key."
    acts = f"{counted(len(record.unsigned), 'act')} in that name"
    if record.claims:
        return f"{who} claimed the seat with no key. The log has {acts}, on the word of whoever runs the server."
    return f"{who} had no key, and made no claim. The log has {acts}, and whoever gave out its link could act there."


def seat_lines(game: Game, acts: ActCheck, names: Names) -> Iterator[str]:
    records = {seat: acts.record(seat) for seat in _seats(game)}
    for seat, record in records.items():
        yield _key_line(game, seat, names[seat], record)
    for seat, record in records.items():
        for freed in record.freed:
            after = sorted(seq for seq in (*record.signed, *record.unsigned) if seq > freed)
            acted = f"{counted(len(after), 'act')} in its name came after that"
            which = f": {events_in_words(after)}" if after else ""
            yield f"{names[seat]}'s seat was freed at event {freed}, and {acted}{which}."
    for seat, record in records.items():
        if record.unsigned and any(key for _, key in record.claims):
            count = counted(len(record.unsigned), "act")
            yield f"{names[seat]} did not sign {count}: {events_in_words(record.unsigned)}."
    for each in takewhile(lambda checkpoint: checkpoint.result, game.line_of_play.back_from(game.head)):
        if each.opener in (Conceded, DrawAccepted):
            how = "signed" if each.first_seq in acts.record(each.seat).signed else "not signed"
            what = "concession" if each.opener is Conceded else "acceptance of a draw"
            yield f"The game ended with {names[each.seat]}'s {what}, which was {how}."


def secrets_lines(game: Game) -> Iterator[str]:
    if game.has_secrets and not game.created.blind:
        yield "The umpire was not blind: he and the organiser could read every secret during play."
    elif game.has_secrets and not game.unsealed:
        yield "The umpire was blind until there was a result. Whoever holds the database could still read the secrets."
    reopened = (now for before, now in pairwise(game.line_of_play.checkpoints) if before.result and not now.result)
    if game.has_secrets and (undo := next(reopened, None)):
        yield f"Event {undo.seq} reopened a finished game, whose export, with every secret, both sides could read."


def dice_line(game: Game, witness: WitnessCheck) -> str:
    if game.created.dice == "entered":
        return "The dice were entered by the players. The log shows what they reported, not what they rolled."
    if not game.created.witness:
        return "The dice are the server's word alone: whoever holds its secret could have foreseen or chosen them."
    named = f"its witness, {game.created.witness.url[:200]}, whose key is {game.created.witness.public_key[:64]}"
    but = f" The dice of {events_in_words(witness.unwitnessed)} are the server's word alone." * bool(
        witness.unwitnessed
    )
    return f"The dice were made by the server together with {named}. Neither could choose them alone.{but}"


def uncovered_acts(game: Game, receipts: Sequence[Receipt], names: Names) -> Iterator[str]:
    """Name the acts of the receipts' seats for which there is none, as when somebody else made them."""
    held, checkpoints = {receipt.seq for receipt in receipts}, game.line_of_play.checkpoints
    for seat in _seats(game):
        own = [each for each in checkpoints if each.seat == seat]
        # A tournament's player claims his seats in its log, and has his receipt from there.
        due = [each for each in own if not (each.opener is SeatClaimed and game.created.fixture)]
        missing = [each.first_seq for each in due if each.seq not in held]
        if missing and any(each.seq in held for each in own):
            acts = counted(len(missing), "act")
            yield f"The receipts don't cover {acts} in the name of {names[seat]}: {events_in_words(missing)}."
