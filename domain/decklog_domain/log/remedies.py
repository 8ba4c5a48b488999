"""Ways to repair or end a game. Each is an event with a reason, and each can be undone."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from decklog_domain.errors import Refusal
from decklog_domain.kit.choices import fault_in
from decklog_domain.kit.facts import Fact, Result
from decklog_domain.kit.names import ORGANISER, SPECTATOR, UMPIRE, did_you_mean
from decklog_domain.kit.play import Play
from decklog_domain.kit.state import find
from decklog_domain.log import events as e
from decklog_domain.log.decisions import Decision, Seeds, check_side, not_while_paused, only_a_side, only_the_umpire
from decklog_domain.log.dice import commitment_to
from decklog_domain.log.game import Game
from decklog_domain.log.line_of_play import Checkpoint
from decklog_domain.log.orders import NoDice
from decklog_domain.log.seat_view import SeatView


def check_turn_begun(game: Game, turn: int, code: str) -> None:
    if turn < 1:
        raise Refusal(code, "Turn 0 is the set-up; play begins with turn 1.")
    if turn > game.head.turn:
        raise Refusal(code, f"Turn {turn} has not begun: the game is in turn {game.head.turn}.")


def undo_target(game: Game, turn: int | None, to_seq: int | None) -> Checkpoint:
    if to_seq is not None and turn is None:
        return game.checkpoint_ending(to_seq)
    if to_seq is not None or turn is None:
        raise Refusal("malformed_request", "Give either `turn` or `to_seq`.")
    check_turn_begun(game, turn, "invalid_undo")
    target = game.line_of_play.end_of_turn(turn - 1)
    assert target
    return target


def undo(game: Game, actor: str, turn: int | None, to_seq: int | None, reason: str, dice: e.DiceRuling) -> Decision:
    only_the_umpire(actor, "undo")
    not_while_paused(game)
    target = undo_target(game, turn, to_seq)
    return Decision(target.turn, [e.Undone(target.seq, reason, dice)])


def _amend_unit(game: Game, play: Play[Any, Any], unit: str, changes: dict[str, Any]) -> None:
    # A blind umpire must not learn of a hidden unit by trying to amend it.
    in_sight = SeatView(game, UMPIRE).state(play.state).units
    if not find(in_sight, unit):
        hint = did_you_mean(unit, [known.id for known in in_sight])
        raise Refusal("invalid_amendment", f"There is no unit `{unit}`. {hint}")
    form = {field.name: field for field in game.ruleset.amendable(game.setup, play.state, unit)}
    for name, value in changes.items():
        if name not in form:
            raise Refusal("invalid_amendment", f"`{name}` can't be amended on {unit}. {did_you_mean(name, form)}")
        if fault := fault_in(form[name], value):
            raise Refusal("invalid_amendment", f"`{name}` of {unit} must be {fault}.")
    try:
        game.ruleset.amend(play, unit, dict(sorted(changes.items())))
    except Refusal as refusal:
        raise Refusal("invalid_amendment", refusal.detail, **refusal.more) from None


def _sees_whole(game: Game, state: Any, side: str, units: Sequence[str]) -> bool:
    view = game.ruleset.view(game.setup, state, side)
    return all(find(view.units, unit) == find(state.units, unit) for unit in units)


def amendments_of(game: Game, amendments: Sequence[e.Amendment], reason: str, dispute: int | None) -> list[Fact]:
    ruleset, setup, result = game.ruleset, game.setup, game.head.result
    play = Play(setup, game.head.state, NoDice(), ruleset.evolve)
    verdict, units = None, []
    for amendment in amendments:
        if amendment.result and amendment.unit is None and amendment.changes is None:
            verdict = amendment.result
            for side in filter(None, (verdict.winner, *(verdict.scores or ()))):
                check_side(game.sides, side, "invalid_amendment")
        elif amendment.unit and amendment.changes and not amendment.result:
            _amend_unit(game, play, amendment.unit, amendment.changes)
            units.append(amendment.unit)
        else:
            raise Refusal("invalid_amendment", "An amendment has either a `unit` and its `changes`, or a `result`.")

    standing = ruleset.result(setup, play.state, "play", play.ending or "")
    if verdict:
        scores = (result.scores if result and not units else standing.scores) | (verdict.scores or {})
        play.facts.append(e.GameEnded(Result(verdict.winner, scores, "amendment", "The umpire set the result.")))
    elif result and result.by in ("play", "time"):
        # A result that came from the score follows the score; one that was conceded or awarded stands.
        # Why it ended may no longer be so, as when a sunken ship is raised.
        summary = "The game was scored again after the umpire's amendment."
        play.facts.append(e.GameEnded(Result(standing.winner, standing.scores, result.by, summary)))
    elif play.ending and not result:
        play.facts.append(e.GameEnded(standing))

    audience = tuple(sorted(side for side in game.sides if _sees_whole(game, play.state, side, units)))
    seen_by = UNSET if len(audience) == len(game.sides) else audience
    return [e.Amended(tuple(amendments), reason, dispute, seen_by=seen_by), *play.facts]


def amend(game: Game, actor: str, amendments: Sequence[e.Amendment], reason: str) -> Decision:
    only_the_umpire(actor, "amend")
    not_while_paused(game)
    return Decision(game.head.turn, amendments_of(game, amendments, reason, None))


def end_game(
    game: Game,
    cause: Fact,
    by: Any,
    summary: str,
    loser: str | None = None,
    scores: e.Scores | None = None,
    drawn: bool = False,
) -> Decision:
    not_while_paused(game)
    if game.head.result:
        raise Refusal("game_finished", "The game is finished already. The umpire can amend its result, or undo.")
    result = game.ruleset.result(game.setup, game.head.state, by, summary)
    if loser:
        result = replace(result, winner=game.setup.enemy_of(loser), scores=result.scores | (scores or {}))
    return Decision(game.head.turn, [cause, e.GameEnded(replace(result, winner=None) if drawn else result)])


def concede(game: Game, side: str, reason: str) -> Decision:
    only_a_side(game, side, "concede")
    return end_game(game, e.Conceded(reason), "concession", f"{game.name_of(side)} conceded.", side)


def call_time(game: Game, actor: str, reason: str) -> Decision:
    only_the_umpire(actor, "call time")
    return end_game(game, e.TimeCalled(reason), "time", "The umpire called time.")


def award_forfeit(game: Game, actor: str, against: str, reason: str, scores: e.Scores | None = None) -> Decision:
    only_the_umpire(actor, "award a forfeit")
    for side in (against, *(scores or ())):
        check_side(game.sides, side, "unknown_seat")
    cause = e.ForfeitAwarded(against, reason, scores)
    return end_game(game, cause, "forfeit", f"{game.name_of(against)} forfeited.", against, scores)


def replace_token(game: Game, actor: str, seat: str, reason: str) -> Decision:
    only_the_umpire(actor, "replace a token")
    commanders = [each.id for side in game.sides for each in game.seating.commanders_of(side)]
    seats = (*game.sides, *commanders, UMPIRE, SPECTATOR)
    if seat not in seats:
        raise Refusal("unknown_seat", f"This game has no seat `{seat}`. {did_you_mean(seat, seats)}")
    if seat == actor:
        # Or whoever found the umpire's link could lock the umpire out.
        raise Refusal("wrong_seat", "Only the organiser may replace the umpire's token.")
    return Decision(game.head.turn, [e.TokenReplaced(seat, reason)])


def retire_seed(game: Game, reason: str, seeds: Seeds, at: str, former_key: str | None = None) -> Decision:
    """Drop the promised seed for a new one, as the operator does after a restore or a leak."""
    promise = commitment_to(seeds.seed(game.id, game.hash_before_request, at)) if game.commitment else None
    return Decision(game.head.turn, [e.SeedsRetired(reason, promise, former_key)])


def unseal(game: Game, actor: str, reason: str) -> Decision:
    only_the_umpire(actor, "unseal a game")
    if not game.is_blind:
        raise Refusal("not_blind", "The umpire sees all of this game already.")
    return Decision(game.head.turn, [e.Unsealed(reason)])


def rule_on_witness(game: Game, actor: str, reason: str, witness: e.Witness | None, number: int) -> Decision:
    """Go on with that witness, or with none. `number` is the last that the witness has signed for this log."""
    only_the_umpire(actor, "rule on the witness")
    if game.created.witness is None:
        raise Refusal("not_witnessed", "This game began without a witness, so it can't be given one.")
    return Decision(game.head.turn, [e.WitnessRuled(reason, max(number, game.witnessing.number), witness)])


def _only_the_tournament(game: Game, actor: str) -> None:
    if actor != ORGANISER or not game.created.fixture:
        raise Refusal("wrong_seat", "Only its tournament may stop, resume or close a game.")


def turn_up(game: Game, actor: str, side: str) -> Decision:
    _only_the_tournament(game, actor)
    check_side(game.sides, side, "unknown_seat")
    return Decision(game.head.turn, [e.TurnedUp(side)])


def stop(game: Game, actor: str, reason: str) -> Decision:
    _only_the_tournament(game, actor)
    return Decision(game.head.turn, [e.GameStopped(reason)])


def resume(game: Game, actor: str, reason: str) -> Decision:
    _only_the_tournament(game, actor)
    return Decision(game.head.turn, [e.GameResumed(reason)])


def close(game: Game, actor: str, reason: str) -> Decision:
    _only_the_tournament(game, actor)
    return Decision(game.head.turn, [e.GameClosed(reason)])
