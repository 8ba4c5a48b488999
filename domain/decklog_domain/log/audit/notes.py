"""What "valid" leaves out, and how the dice ran."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import erfc, sqrt
from random import Random
from statistics import fmean, pvariance
from typing import Any

from msgspec import to_builtins

from decklog_domain.errors import Refusal
from decklog_domain.importing.objectives import point
from decklog_domain.importing.scenario import set_up, shipped_scenario
from decklog_domain.kit.dice import faces_of
from decklog_domain.kit.differences import differences
from decklog_domain.kit.names import Names
from decklog_domain.kit.wording import counted
from decklog_domain.log.audit.report import Findings, Luck
from decklog_domain.log.audit.signatures import Receipt, Seal
from decklog_domain.log.game import Game
from decklog_domain.table.measures import UNIT

_ENOUGH_DICE = 20


def seal_notes(seal: Seal | None) -> list[str]:
    return [f"The server sealed this log at {seal.at}. Anything that happened later is not in it."] if seal else []


def receipt_notes(receipts: Sequence[Receipt], head: int, findings: Findings) -> list[str]:
    if not receipts:
        return []
    failed = {finding.seq for finding in findings.found if finding.check == "receipt"}
    checked = f"{counted(len(receipts), 'receipt')} checked against the server's signature and this log's hashes"
    if failed:
        return [f"{checked}: see the faults."]
    last = max(receipt.seq for receipt in receipts)
    reach = "the whole log is" if last == head else f"events 1 to {last} of {head} are"
    return [f"{checked}: {reach} as the server signed at the time."]


def wording_notes(findings: Findings) -> list[str]:
    """The last comes first among the examples, because it is where a result's summary would be."""
    examples = [
        f"event {seq} says “{found}” for “{due}”" for seq, (found, due) in list(findings.reworded.items())[:-4:-1]
    ]
    if not examples:
        return []
    count = counted(len(findings.reworded), "event")
    return [f"The wording of {count} differs from this Decklog's, which is no fault: {'; '.join(examples)}."]


def _as_shipped(game: Game) -> bool:
    """Return whether the game is a shipped scenario. Its stations may have been dealt and scattered by lot."""
    try:
        written = shipped_scenario(game.ruleset, game.setup.scenario)
        sides = [{**side, "units": [unit | {"scatter": 0} for unit in side["units"]]} for side in written["sides"]]
        rules = to_builtins(game.setup.rules)
        setup, units = set_up(game.ruleset, written | {"sides": sides}, Random(0), game.setup.positions, rules)
    except Refusal:
        return False
    listed = [unit for side in written["sides"] for unit in side["units"] if "x" in unit]
    scatter = {point(unit["x"], unit["y"]): unit.get("scatter", 0) * UNIT for unit in listed}

    def fleets(placed: Sequence[Any]) -> Counter[Any]:
        return Counter((u.side, u.line, u.value, u.group, u.arrives) for u in placed)

    def fits(unit: Any, station: Any) -> bool:
        off = max(abs(unit.at.x - station.at.x), abs(unit.at.y - station.at.y))
        return (unit.side, unit.heading) == (station.side, station.heading) and off <= scatter.get(station.at, 0)

    return (
        bool(setup == game.setup)
        and fleets(units) == fleets(game.deployment)
        and all(any(fits(unit, station) for station in units) for unit in game.deployment)
        and all(any(fits(unit, station) for unit in game.deployment) for station in units)
    )


def game_notes(game: Game, made_up_ids: int) -> list[str]:
    notes = []
    if origin := game.created.forked_from:
        notes.append(
            f"This is a fork of game {origin.game}, from its event {origin.seq}: a trial that counts for nothing. "
            "The position that it starts from is the server's word."
        )
    if made_up_ids:
        notes.append(
            f"{counted(made_up_ids, 'order')} that rolled dice came without an Idempotency-Key, so the server made up "
            "the request id, and could have chosen those dice."
        )
    if not game.setup.tracked:
        notes.append("Positions were declared: ranges, arcs and other measurements are the players' word.")
    if changed := [key for key, _, _ in differences(game.ruleset.rules, game.setup.rules)]:
        notes.append(f"The game's tables differ from those of its ruleset's revision: {', '.join(changed[:30])}.")
    if not _as_shipped(game):
        notes.append(
            f"The scenario, `{game.setup.scenario}`, is not one as this Decklog ships it. Its fleets, table and "
            "conditions are the organiser's word, in the first two events."
        )
    if game.open_dispute:
        notes.append(f"Dispute {game.open_dispute.id} is still open.")
    return notes + _unused_kept_rolls(game)


def _unused_kept_rolls(game: Game) -> list[str]:
    if not game.pool:
        return []
    standing = {
        roll.kept_from or seq
        for checkpoint in game.line_of_play.checkpoints
        if checkpoint.index not in game.line_of_play.struck_by
        for seq, roll in game.rolls(checkpoint)
    }
    unused = defaultdict[int, list[str]](list)
    for (turn, purpose, _), kept in game.pool.items():
        if kept.first_fell not in standing:
            unused[turn].append(f"{purpose} ({', '.join(map(str, kept.faces))}, from event {kept.first_fell})")
    return [f"Turn {turn}: {_why_unused(game, turn)}: {'; '.join(rolls)}." for turn, rolls in sorted(unused.items())]


def _why_unused(game: Game, turn: int) -> str:
    head = game.head
    if turn <= head.state.turns_played or (turn == head.turn and head.result and head.result.by == "play"):
        return "kept rolls went unused, as when a player avoids one that he has seen"
    if head.result:
        return "the game ended before this turn was played out again, so these kept rolls went unused"
    return "this turn has not been played out again yet, so these kept rolls are still waiting"


def _how_they_ran(faces: list[int], die: str) -> str:
    sides, count = faces_of(die), len(faces)
    ran = f"{count} × {die} averaged {fmean(faces):.2f}; fair dice average {fmean(sides):.2f}."
    if count < _ENOUGH_DICE or len(sides) == 1:
        return f"{ran} That is too few dice to judge."
    # The normal approximation to the total, less half a pip because totals are whole.
    gap = max(0, abs(sum(faces) - count * fmean(sides)) - 0.5)
    chance = erfc(gap / sqrt(2 * count * pvariance(sides)))
    if chance >= 0.05:
        return f"{ran} Ordinary: fair dice stray this far or more in about {round(chance * 100)} games out of 100."
    rarity = f"about 1 game in {round(1 / chance):,}" if chance > 1e-4 else "fewer than 1 game in 10,000"
    return f"{ran} Uncommon: fair dice stray this far or more in {rarity}. That alone is no proof of cheating."


def luck(game: Game, actors: dict[int, str], names: Names) -> list[Luck]:
    """Each die counts once, where it first fell, for the side whose unit its purpose names first."""
    owners = {unit.id: unit.side for unit in game.deployment} | {side: side for side in game.sides}
    fallen = defaultdict[tuple[bool, str, str], list[int]](list)
    reused = set()
    # Backwards, so that a struck roll which was kept and used again is known to stand.
    for checkpoint in reversed(game.line_of_play.checkpoints):
        for seq, roll in game.rolls(checkpoint):
            if roll.source == "kept" and checkpoint.index not in game.line_of_play.struck_by:
                reused.add(roll.kept_from)
            elif roll.source != "kept":
                named = (owners[word] for word in roll.purpose.split("#")[0].split("/") if word in owners)
                struck = checkpoint.index in game.line_of_play.struck_by and seq not in reused
                fallen[struck, next(named, actors[checkpoint.index]), roll.die] += roll.faces
    return [
        Luck(side, die, struck, len(faces), sum(faces), f"{names[side]}: {_how_they_ran(faces, die)}")
        for (struck, side, die), faces in sorted(fallen.items())
        if faces and _is_die(die)
    ]


def _is_die(die: str) -> bool:
    try:
        return bool(faces_of(die))
    except ValueError:
        return False
