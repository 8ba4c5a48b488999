"""The `rules` check: decide each request again, with the very functions that the server used, and compare."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import shorten
from typing import Any

from msgspec import UNSET

from decklog_domain.errors import Refusal
from decklog_domain.kit.dice import Dice, faces_of
from decklog_domain.kit.differences import differences
from decklog_domain.kit.facts import Fact, Reason
from decklog_domain.kit.names import ORGANISER
from decklog_domain.log import acts, clocks, commanders, disputes, draws, orders, remedies, signing, take_backs
from decklog_domain.log import events as e
from decklog_domain.log.audit.report import Findings
from decklog_domain.log.audit.wording import worded_as
from decklog_domain.log.authority import StrikeCheck, check_sides_may_strike
from decklog_domain.log.decisions import Decision, attributed, not_once_closed
from decklog_domain.log.game import Game
from decklog_domain.log.narrative import in_words
from decklog_domain.log.revisions import LogFix
from decklog_domain.log.seat_view import SeatView

_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z")


class _RecordedDice(Dice):
    """Where the log lacks a roll, this makes one up, so that the comparison stops at that very place."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        self._rolls = {roll.purpose: roll.faces for roll in facts if isinstance(roll, e.DiceRolled)}

    def _fall(self, purpose: str, die: str, count: int) -> tuple[int, ...]:
        sides = faces_of(die)
        faces = [face for face in self._rolls.get(purpose, ()) if face in sides][:count]
        # Varied, or a tie that is rolled again would never be broken.
        return (*faces, *(sides[sum(f"{purpose}{n}".encode()) % len(sides)] for n in range(count - len(faces))))


def _order_again(game: Game, seat: str, facts: Sequence[Any]) -> Decision:
    asked = facts[0]
    # The seed is the dice check's business; here it only has to be in its place.
    reveal = next((f for f in facts if isinstance(f, e.SeedRevealed)), e.SeedRevealed("", asked.request_id, ""))
    dice = _RecordedDice(facts), reveal if game.created.dice == "server" else None
    if game.head.is_lodged:
        return orders.decide_lodged(game, lambda: dice)
    by_device = next((fact.device_dice for fact in facts if isinstance(fact, e.OrderGiven)), ())
    given = e.OrderGiven(asked.order, asked.request_id, asked.given_by, device_dice=by_device)
    return orders.decide(game, seat, given, lambda: dice)


def _decided_again(game: Game, actor: str, at: str, facts: Sequence[Any]) -> Decision:
    fact, then = facts[0], facts[1] if facts[1:] else None
    if not isinstance(fact, e.SeedsRetired):
        not_once_closed(game)
    # Logs from before that rule stay valid, and their reports say what the sides struck.
    may_strike: StrikeCheck = check_sides_may_strike if game.since(LogFix.SIDES_STRIKE_ONLY_PLAY) else lambda *_: None
    match fact:
        case acts.OrderAct():
            return _order_again(game, actor, facts)
        case acts.SeatClaimed():
            return signing.claim(game, actor, fact.public_key)
        case acts.CommanderAppointed():
            return commanders.appoint(game, actor, fact.seat, fact.name, fact.units, fact.built_in)
        case acts.UnitsHandedOver():
            return commanders.hand_over(game, actor, fact.seat, fact.units)
        case acts.CommanderDismissed():
            return commanders.dismiss(game, actor, fact.seat)
        case e.DrawOffered():
            return draws.offer(game, actor)
        case e.DrawAccepted():
            return draws.accept(game, actor, fact.draw)
        case e.DrawRefused():
            return draws.refuse(game, actor, fact.draw)
        case e.DrawWithdrawn():
            return draws.withdraw(game, actor, fact.draw)
        case e.Unsealed():
            return remedies.unseal(game, actor, fact.reason)
        case e.WitnessRuled():
            return remedies.rule_on_witness(game, actor, fact.reason, fact.witness, fact.number)
        case e.Undone(dispute=None):
            return remedies.undo(game, actor, None, fact.to_seq, fact.reason, fact.dice)
        case e.Amended(dispute=None):
            return remedies.amend(game, actor, fact.amendments, fact.reason)
        case e.Conceded():
            return remedies.concede(game, actor, fact.reason)
        case e.TimeCalled():
            return remedies.call_time(game, actor, fact.reason)
        case e.ForfeitAwarded():
            return remedies.award_forfeit(game, actor, fact.against, fact.reason, fact.scores)
        case e.TokenReplaced():
            return remedies.replace_token(game, actor, fact.seat, fact.reason)
        case e.DisputeRaised():
            return disputes.raise_dispute(game, actor, fact.turn, fact.reason)
        case e.DisputeWithdrawn():
            return disputes.withdraw(game, actor, fact.dispute, fact.reason)
        case e.DisputeAccepted():
            return disputes.accept(game, actor, fact.dispute, fact.reason, may_strike)
        case e.TakeBackAsked():
            return take_backs.ask(game, actor, may_strike)
        case e.TakeBackAccepted():
            return take_backs.accept(game, actor, fact.take_back, may_strike)
        case e.TakeBackRefused():
            return take_backs.refuse(game, actor, fact.take_back)
        case e.TakeBackWithdrawn():
            return take_backs.withdraw(game, actor, fact.take_back)
        case e.ClockExpired():
            return clocks.expire(game, actor, at)
        case e.TimeSetBack():
            return clocks.set_back(game, actor, at)
        case e.OutageAllowed():
            return clocks.allow_outage(game, actor, fact.milliseconds, at)
        case e.TimeGiven():
            return clocks.give_time(game, actor, fact.side, fact.seconds, fact.reason)
        case e.TurnedUp():
            return remedies.turn_up(game, actor, fact.side)
        case e.GameStopped():
            return remedies.stop(game, actor, fact.reason)
        case e.GameResumed():
            return remedies.resume(game, actor, fact.reason)
        case e.GameClosed():
            return remedies.close(game, actor, fact.reason)
        case e.DisputeRuled():
            dice, to_seq = (then.dice, then.to_seq) if isinstance(then, e.Undone) else (None, None)
            amendments = then.amendments if isinstance(then, e.Amended) else ()
            return disputes.rule(game, actor, fact.dispute, fact.decision, fact.reason, dice, to_seq, amendments)
        case e.SeedsRetired() if actor == ORGANISER:
            if (fact.commitment is None) != (game.commitment is None):
                raise Refusal(
                    "malformed_request", "A game with server dice always has a commitment, and no other does."
                )
            return Decision(game.head.turn, [fact])
    raise Refusal("wrong_seat", f"No request by {actor} begins with {type(fact).__name__}.")


def _shown(value: Any) -> str:
    """A value as a reader would write it, never as JSON."""
    if isinstance(value, dict) and {"rule", "text"} <= value.keys():
        return str(Reason(**value))
    if isinstance(value, dict):
        return "(" + ", ".join(f"{key.replace('_', ' ')} {_shown(inner)}" for key, inner in value.items()) + ")"
    if isinstance(value, list):
        return ", ".join(map(_shown, value)) or "none"
    return "none" if value is None else ("no", "yes")[value] if isinstance(value, bool) else str(value)


def _first_difference(key: str, should: Any, has: Any) -> tuple[str, Any, Any]:
    """Inside lists of structs too, so that one wrong number is told as one number."""
    if isinstance(should, list) and isinstance(has, list) and len(should) == len(has):
        for number, (one, other) in enumerate(zip(should, has, strict=True), 1):
            if one != other and isinstance(one, dict) and isinstance(other, dict):
                inner, one, other = differences(one, other)[0]
                return _first_difference(f"{key} {number}: {inner}", one, other)
    return key, should, has


def _reasons(fact: Fact) -> str:
    told = (why.rule if why.value is None else f"{why.rule} {why.value:+}" for why in fact.explain)
    return shorten(", ".join(told), 300, placeholder=" …") or "none"


def _wrong_fields(due: Fact, found: Fact) -> list[str]:
    wrong = []
    for difference in differences(due, found):
        key, *values = _first_difference(*difference)
        if difference[0] == "explain":
            wrong.append(f"The rules and modifiers cited should be {_reasons(due)}, not {_reasons(found)}")
        elif key != "salt":
            should, has = (shorten(_shown(value), 120, placeholder=" …") for value in values)
            wrong.append(f"`{key}` should be {should}, not {has}")
    return wrong


def _should_be(game: Game, decided: Decision, actor: str, fact: Fact) -> str:
    if isinstance(fact, e.DiceRolled):
        return f"a roll of {len(fact.faces)} × {fact.die} for {fact.purpose}"
    words = in_words(
        game, e.Event(0, decided.turn, actor, "", "", fact), SeatView.of_an_export(game).names(game.head.state)
    )
    return type(fact).__name__ + (f" (“{words}”)" if words else "")


def _fault(
    game: Game, decided: Decision, actor: str, due: Fact | None, event: e.Event | None, reworded: list[tuple[str, str]]
) -> str | None:
    if due is None:
        assert event
        return f"The rules give no {type(event.data).__name__} here: the request was complete without it."
    if event is None:
        return f"An event is missing here: there should be {_should_be(game, decided, actor, due)}."
    found = event.data
    if type(found) is not type(due):
        return f"There should be {_should_be(game, decided, actor, due)} here, not {type(found).__name__}."
    if found != due and (wrong := _wrong_fields(worded_as(due, found, reworded), found)):
        return f"{'; '.join(wrong[:3])}. The rules give {_should_be(game, decided, actor, due)}."
    if (event.turn, event.actor) != (decided.turn, actor):
        return f"This event belongs to turn {decided.turn} and {actor}, not to turn {event.turn} and {event.actor}."
    return None


class EnvelopeCheck:
    """What the server adds to a decision: its time, its salt, and a request id that the seat has not used."""

    def __init__(self, findings: Findings) -> None:
        self._findings, self._request_ids = findings, set[tuple[str, str]]()

    def check(self, events: Sequence[e.Event], continues: bool) -> None:
        """A request `continues` one that was lodged, whose id it repeats."""
        for event in events:
            fact, fault = event.data, None
            if not _TIME.fullmatch(event.at):
                fault = "`at` must be a time in RFC 3339, in UTC."
            elif fact.seen_by is not UNSET and not re.fullmatch("[0-9a-f]{32}", fact.salt or ""):
                fault = "A secret event must hold 16 bytes of salt."
            elif event is events[0] and isinstance(fact, acts.OrderAct) and not continues:
                if (used := (fact.commander or event.actor, fact.request_id)) in self._request_ids:
                    fault = "This side has used that request id before, so this should have been taken for a retry."
                self._request_ids.add(used)
            if fault:
                self._findings.add("rules", event.seq, event.turn, fault)


def check_request(game: Game, events: Sequence[e.Event], findings: Findings) -> None:
    first = events[0]
    seat = getattr(first.data, "commander", None) or first.actor
    try:
        decided = _decided_again(game, seat, first.at, [event.data for event in events])
        decided = attributed(game, seat, decided, getattr(first.data, "signed", None))
    except Refusal as refusal:
        findings.add("rules", first.seq, first.turn, f"This should have been refused: {refusal.detail}")
        return
    finishes = game.head.is_lodged and isinstance(first.data, e.OrderGiven)
    for due, event in zip_longest(decided.facts, events):
        reworded: list[tuple[str, str]] = []
        fault = _fault(game, decided, game.head.actor if finishes else game.side_of(seat), due, event, reworded)
        if event and reworded and not fault:
            findings.reword(event.seq, *reworded[0])
        if fault:
            findings.add("rules", event.seq if event else events[-1].seq + 1, first.turn, fault)
            return


def _fork_faults(game: Game, forked: Sequence[e.Event]) -> Iterator[str]:
    created, head = game.created, game.head
    if bool(forked) != bool(created.forked_from):
        yield "A fork names its origin and gives its position, and no other game does either."
    for event in forked:
        if created.fixture or created.clock or created.billing != e.Labels(created.billing.title):
            yield "A fork has no clock, no players' names and no place in a tournament."
        if event.data.seen_by != (() if game.has_secrets else UNSET):
            yield "A fork's position is secret in a game with secrets, and in no other."
        if head.turn not in (head.state.turns_played, head.state.turn):
            yield f"A fork's position is of turn {head.state.turn}, but its events say turn {head.turn}."


def check_creation(game: Game, events: Sequence[e.Event], findings: Findings) -> None:
    faults = list(game.ruleset.check(game.setup, game.deployment))
    if game.setup.rules.revision != game.created.revision:
        faults.append(f"The game is under revision {game.created.revision}, but its tables name another.")
    if any((event.turn, event.actor) != (game.head.turn, ORGANISER) for event in events):
        faults.append("A game is created by the organiser, in turn 0 unless it is a fork.")
    if (game.created.format == e.WITNESSED_FORMAT) != bool(game.created.witness):
        faults.append(f"A game is in format {e.WITNESSED_FORMAT} if it names a witness, and not otherwise.")
    if game.created.witness and game.created.dice != "server":
        faults.append("Only the server's dice can be witnessed.")
    faults += _fork_faults(game, events[2:])
    if events[1].data.seen_by != (() if game.ruleset.deploys_in_secret(game.setup, game.deployment) else UNSET):
        faults.append("The deployment is secret where the ruleset hides the fleets or their places, and nowhere else.")
    for fault in faults:
        findings.add("rules", events[0].seq, 0, fault)
