"""One pass over an export, in which every check runs whatever another has found."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import msgspec

from decklog_domain.errors import Refusal
from decklog_domain.kit.names import ROLES, Names
from decklog_domain.kit.registry import Registry
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.log import events as e
from decklog_domain.log.acts import CommanderAppointed
from decklog_domain.log.audit import notes, rules, trust
from decklog_domain.log.audit.acts import ActCheck
from decklog_domain.log.audit.dice import DiceCheck
from decklog_domain.log.audit.export import ExportLine, read_export, unreadable
from decklog_domain.log.audit.report import Findings, Report, Summary, verdict_of
from decklog_domain.log.audit.signatures import Chain, Receipt, Verify, check_receipts, check_seal, how_known
from decklog_domain.log.audit.unasked import UnaskedNotes
from decklog_domain.log.audit.witness import WitnessAnswer, WitnessCheck
from decklog_domain.log.chain import canonical
from decklog_domain.log.codec import data_types, decoder, ruleset_of
from decklog_domain.log.game import Game
from decklog_domain.log.narrative import intervention, result_in_words
from decklog_domain.log.seat_view import SeatView

MOST_ODD_LINES, MOST_ODD_BYTES = 5000, 2**20
"""A line is odd if it is at fault, a seal, or of an unknown type. Past these limits the file is junk, not a log."""

# What a rule raises when a forged event leaves it a position that play could never reach.
_NONSENSE = (
    Refusal,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    AssertionError,
    ArithmeticError,
    StopIteration,
)
_RULINGS = (
    e.Undone,
    e.Amended,
    e.ForfeitAwarded,
    e.TimeCalled,
    e.ClockExpired,
    e.TimeGiven,
    e.Unsealed,
    e.WitnessRuled,
)
"""What the umpire or the server decided, which a verdict rests on."""


class Replay:
    """Gathers an export's events into requests, checks each, and then folds it as recorded."""

    def __init__(
        self, registry: Registry, verify: Verify, findings: Findings, players: Mapping[str, str] | None
    ) -> None:
        self._registry, self._findings, self.players = registry, findings, players
        self._ruleset: AnyRuleset | None = None
        self._events: list[e.Event] = []
        self._lines: list[bytes] = []
        self._dice: DiceCheck | None = None
        self._envelopes = rules.EnvelopeCheck(findings)
        self._lost = False
        self.game: Game | None = None
        self.names = Names()
        self.actors: dict[int, str] = {}
        self.interventions: list[str] = []
        self.rulings: list[str] = []
        self.acts, self.witness = ActCheck(verify, findings), WitnessCheck(verify, findings)
        self.former_keys: list[str] = []
        self.unknown = Counter[str]()
        self.made_up_ids = 0
        self.unasked = UnaskedNotes()

    def take(self, event: dict[str, Any], seq: int) -> bool:
        """Returns whether it is an event that this Decklog knows."""
        kind, data = event.get("type"), event.get("data")
        try:
            if not isinstance(kind, str) or not isinstance(data, dict):
                raise msgspec.ValidationError("it lacks its type or its data")
            line = canonical(event)
            if self._ruleset is None and kind == "GameCreated":
                self._ruleset = ruleset_of(self._registry, line)
            if self._ruleset is None:
                if seq == 1:
                    self._findings.add("rules", 1, 0, f"A log begins with GameCreated, not {kind[:40]}.")
                return False
            if kind not in data_types(self._ruleset):
                self.unknown[kind[:40]] += 1
                return False
            if e.opens_request(kind, data, type(self._events[-1].data) if self._events else None):
                self.end_request()
            self._events.append(decoder(self._ruleset).decode(line))
            self._lines.append(line)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            self._findings.add("rules", seq, event.get("turn"), f"This is no well-formed {kind}: {error}.")
            return False
        return True

    def end_request(self) -> None:
        events, lines = self._events, b"\n".join(self._lines)
        self._events, self._lines = [], []
        if not events:
            return
        if self._dice is None and isinstance(events[0].data, e.GameCreated):
            self._dice = DiceCheck(events[0].data, self._findings)
        if self._dice:
            self._dice.request(events, self.game.pool if self.game else {})
        if self._lost:
            return
        try:
            self._check_and_fold(events, lines)
        except _NONSENSE:
            self._lost = True
            message = "The game can't be replayed from this request on: its events make no possible position."
            self._findings.add("rules", events[0].seq, events[0].turn, message)

    def _check_and_fold(self, events: list[e.Event], lines: bytes) -> None:
        assert self._ruleset
        self._envelopes.check(events, continues=bool(self.game and self.game.head.is_lodged))
        if self.game is None:
            game = Game(self._ruleset, lines, events)
            rules.check_creation(game, events, self._findings)
            self.game, self.names = game, SeatView.of_an_export(game).names(game.head.state)
            self.players = game.created.billing.players if self.players is None else self.players
            self.names.update({side: f"{self.names[side]} ({name})" for side, name in self.players.items()})
            return
        self.acts.request(self.game, events)
        self.witness.request(self.game, events)
        rules.check_request(self.game, events, self._findings)
        self.unasked.take(self.game, events)
        self.actors[self.game.add(lines, events).index] = events[0].actor
        for event in events:
            self._note(self.game, event)

    def _note(self, game: Game, event: e.Event) -> None:
        match fact := event.data:
            case e.SeedRevealed():
                made_up = fact.request_id.startswith("server:") and not game.head.given_by
                self.made_up_ids += made_up and not fact.witness
            case e.SeedsRetired(former_key=str(former_key)):
                self.former_keys.append(former_key)
            case CommanderAppointed():
                self.names[fact.seat] = f"{fact.name} ({game.name_of(event.actor)})"
        if isinstance(fact, e.PLAIN_EVENTS) and (text := intervention(game, event, self.names)):
            is_ruling = isinstance(fact, _RULINGS) and event.actor in ROLES
            (self.rulings if is_ruling else self.interventions).append(f"Event {event.seq}: {text}")


def _summary(game: Game, events: int, names: Names, players: Mapping[str, str]) -> Summary:
    result, created = game.head.result, game.created
    outcome = result_in_words(result, names) if result else "The game is not finished."
    title = created.billing.title or game.setup.title
    told = events, game.head.turn, result, outcome, dict(players), created.forked_from
    return Summary(game.id, title, created.ruleset, created.revision, *told)


def _read(content: bytes, chain: Chain, replay: Replay, findings: Findings) -> tuple[list[ExportLine], Any, int | None]:
    """Returns the seals, the game's id, and the line at which it gave up, if it did."""
    seals: list[ExportLine] = []
    game_id, odd_lines, odd_bytes = None, 0, 0
    for line in read_export(content):
        faults, known = findings.count, False
        if "seal" in line.value and "seq" not in line.value:
            seals.append(line)
        else:
            chain.follow(line)
            if seals:
                findings.add("seal", chain.seq, line.value.get("turn"), "This event comes after the seal.")
            if game_id is None and isinstance(data := line.value.get("data"), dict):
                game_id = data.get("game")
            known = replay.take(line.value, chain.seq)
        if not known or findings.count > faults:
            odd_lines, odd_bytes = odd_lines + 1, odd_bytes + line.size
            if odd_lines > MOST_ODD_LINES or (odd_bytes > MOST_ODD_BYTES and odd_lines > 1):
                return seals, game_id, line.number
    return seals, game_id, None


def audit(
    content: bytes,
    registry: Registry,
    verify: Verify,
    key: str | None = None,
    receipts: Sequence[Receipt] = (),
    players: Mapping[str, str] | None = None,
    known_keys: Collection[str] = (),
    ask_witness: Callable[[str], WitnessAnswer] | None = None,
) -> tuple[Report, Game | None]:
    """Raises a Refusal if the export can't be read, or its format or revision is unknown.

    The signer must be `key`, if that is given; otherwise `known_keys` are those that the reader trusts. `players`
    names the sides' players, in place of the names in the log. `ask_witness` is given the log's first hash.
    """
    findings = Findings()
    chain, replay = Chain(findings), Replay(registry, verify, findings, players)
    seals, game_id, stopped_at = _read(content, chain, replay, findings)
    seal, known_as, signers = None, None, list[str]()
    if stopped_at and not findings.found:
        raise unreadable(f"By line {stopped_at}, too much of this file is of no type that this Decklog knows.")
    if stopped_at:
        told = [f"So much is wrong that the audit stopped at line {stopped_at}, before the seal and any receipts."]
    else:
        replay.end_request()
        seal = check_seal(seals, chain, game_id, key, verify, findings)
        known_as = how_known(seal, key, receipts, known_keys, verify)
        signers = [each.lower() for each in (key, seal.public_key if seal else None, *replay.former_keys) if each]
        check_receipts(receipts, chain, game_id, signers, verify, findings)
        told = notes.seal_notes(seal) + notes.receipt_notes(receipts, chain.seq, findings)

    game, names, rests_on = replay.game, replay.names, [trust.signer_line(seal, known_as)] if seal else []
    told += replay.interventions + notes.wording_notes(findings)
    if game is None:
        findings.add("rules", 1, 0, "The log does not begin with GameCreated and Deployed, so it can't be replayed.")
    else:
        rests_on += [*trust.seat_lines(game, replay.acts, names), *replay.rulings, *replay.unasked.overruled]
        rests_on += [*trust.secrets_lines(game), trust.dice_line(game, replay.witness)]
        rests_on += replay.witness.finish(game, signers, ask_witness(game.witnessing.log) if ask_witness else None)
        rests_on += trust.uncovered_acts(game, receipts, names)
        told += notes.game_notes(game, replay.made_up_ids) + replay.unasked.notes(names)
    if replay.unknown:
        told.append(f"Events of unknown types were hashed and otherwise ignored: {sorted(replay.unknown)[:10]!a}.")
    verdict = verdict_of(bool(findings.found), bool(known_as))
    report = Report(
        valid=verdict == "valid",
        findings=sorted(findings.found, key=lambda finding: finding.seq),
        notes=rests_on + told,
        game=_summary(game, chain.seq, names, replay.players or {}) if game else None,
        dice=notes.luck(game, replay.actors, names) if game else [],
        verdict=verdict,
        rests_on=rests_on,
        seats=trust.seat_reports(game, replay.acts) if game else [],
    )
    return report, game
