"""A request's events, from being decided to being written."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from msgspec import UNSET, Struct
from msgspec.structs import replace

from decklog_domain.errors import Refusal
from decklog_domain.kit.facts import Fact
from decklog_domain.kit.names import ORGANISER, UMPIRE, did_you_mean
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_domain.kit.setup import Placed, Setup
from decklog_domain.log.acts import Act, Signed
from decklog_domain.log.chain import NO_HASH, chained
from decklog_domain.log.dice import commitment_to
from decklog_domain.log.events import (
    FORMAT,
    WITNESSED_FORMAT,
    Deployed,
    DiceMode,
    Event,
    Fixture,
    GameCreated,
    Labels,
    Level,
    OrderGiven,
    SeedsRetired,
    TimeControl,
    Witness,
    WitnessRuled,
)
from decklog_domain.log.game import Game
from decklog_domain.log.revisions import LOG_REVISION


class Seeds(Protocol):
    def seed(self, game: str, after: str, at: str) -> bytes:
        """The seed that a game promises in the request that follows the hash `after`, at that time.

        Because it depends on the log so far, a restored backup never leads to a seed that was seen before.
        """


class Decision(Struct, frozen=True):
    turn: int
    facts: Sequence[Fact]
    state: Any = None


class Written(Struct, frozen=True):
    events: list[Event]
    lines: bytes


def write(
    decided: Decision, actor: str, at: str, salt: Callable[[], str], seq: int = 0, head: str = NO_HASH
) -> Written:
    """Number, salt and chain the decision's events after that head."""
    events, lines = [], []
    for number, fact in enumerate(decided.facts, seq + 1):
        event = Event(
            number, decided.turn, actor, at, "", fact if fact.seen_by is UNSET else replace(fact, salt=salt())
        )
        lines.append(chained(event, head))
        events.append(event)
        head = event.hash
    return Written(events, b"\n".join(lines))


def attributed(game: Game, seat: str, decided: Decision, signed: Signed | None = None) -> Decision:
    """Name the commander and his signature in the event that records his act. The audit comes here too."""
    first, *rest = decided.facts
    if game.head.is_lodged:
        # The order that was lodged has them already.
        if not isinstance(first, OrderGiven | SeedsRetired | WitnessRuled):
            not_while_lodged(game)
    elif isinstance(first, Act) and (signed or seat in game.seating.commanders):
        first = replace(first, commander=seat if seat in game.seating.commanders else None, signed=signed)
        return replace(decided, facts=[first, *rest])
    return decided


def write_next(
    game: Game, seat: str, decided: Decision, at: str, salt: Callable[[], str], signed: Signed | None = None
) -> Written:
    """Write a seat's request after the game's head."""
    return write(attributed(game, seat, decided, signed), game.side_of(seat), at, salt, game.head.seq, game.head.hash)


def create(
    game: str,
    ruleset: AnyRuleset,
    setup: Any,
    units: Sequence[Placed[Any]],
    *,
    dice: DiceMode,
    labels: Labels,
    disputes_allowed: int,
    seeds: Seeds,
    at: str,
    clock: TimeControl | None = None,
    built_in: Sequence[str] = (),
    level: Level = "captain",
    fixture: Fixture | None = None,
    blind: bool = False,
    witness: Witness | None = None,
) -> Decision:
    for side in (*labels.players, *built_in):
        check_side(setup.side_ids, side, "invalid_scenario")
    if built_in or (clock and clock.expiry == "suggestion"):
        check_server_can_play(dice, setup, "The built-in player")
    commitment = commitment_to(seeds.seed(game, NO_HASH, at)) if dice == "server" else None
    created = GameCreated(
        game,
        WITNESSED_FORMAT if witness else FORMAT,
        ruleset.id,
        ruleset.revision,
        dice,
        disputes_allowed,
        labels,
        setup,
        commitment,
        clock,
        tuple(sorted(set(built_in))),
        fixture,
        level=level,
        log_revision=LOG_REVISION,
        blind=blind,
        witness=witness,
    )
    deployed = Deployed(tuple(units), seen_by=() if ruleset.deploys_in_secret(setup, units) else UNSET)
    return Decision(0, [created, deployed])


def check_side(sides: Sequence[str] | Mapping[str, Any], side: str, code: str) -> None:
    if side not in sides:
        raise Refusal(code, f"This game has no side `{side}`. {did_you_mean(side, sides)}")


def check_server_can_play(dice: DiceMode, setup: Setup, what: str) -> None:
    if dice == "entered" or not setup.tracked:
        cannot = "roll a real die" if dice == "entered" else "measure a real table"
        raise Refusal("needs_a_player", f"{what} needs server dice and tracked positions: the server can't {cannot}.")


def only_a_side(game: Game, seat: str, deed: str) -> None:
    """Let through a side's own seat, and none of its commanders."""
    if seat not in game.sides:
        who = "one of its commanders" if seat in game.seating.commanders else f"the {seat}"
        raise Refusal("wrong_seat", f"Only a side may {deed}, not {who}.")


def side_of_player(game: Game, seat: str, deed: str) -> str:
    """Let through a side's own seat or a commander, and give the side that he acts for."""
    commander = game.seating.commanders.get(seat)
    if commander and not commander.dismissed:
        return commander.side
    only_a_side(game, seat, deed)
    return seat


def only_the_umpire(actor: str, deed: str) -> None:
    if actor not in (UMPIRE, ORGANISER):
        raise Refusal("wrong_seat", f"Only the umpire may {deed}.")


def not_once_closed(game: Game) -> None:
    if game.closed:
        raise Refusal("round_closed", "This game's round is closed. The organiser can still set its table's result.")


def not_while_paused(game: Game) -> None:
    if dispute := game.open_dispute:
        detail = f"The game is paused until {game.name_of(dispute.side)}'s dispute is settled."
        raise Refusal("game_paused", detail, dispute=dispute.id)


def not_while_lodged(game: Game) -> None:
    if game.head.is_lodged:
        detail = "An order is stored, and waits for the witness to sign for its dice. Play goes on when it has."
        raise Refusal("witness_unavailable", detail)
