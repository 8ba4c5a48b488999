"""Speed bands, and items 1 to 3: how a vessel may move, and where that takes it."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from decklog_domain.errors import IllegalOrder
from decklog_domain.rulesets.cruel_seas.fixes import Fix
from decklog_domain.rulesets.cruel_seas.measuring import place, sea_room
from decklog_domain.rulesets.cruel_seas.orders import Move, Turn
from decklog_domain.rulesets.cruel_seas.stat_lines import CraftLine
from decklog_domain.rulesets.cruel_seas.state import Craft
from decklog_domain.rulesets.cruel_seas.tables import Band, Rules, Size, Waters
from decklog_domain.table.edges import Edge
from decklog_domain.table.measures import UNIT, Distance, Heading, nearest
from decklog_domain.table.point import Point, advance

BANDS: tuple[Band, ...] = ("stopped", "slow", "combat", "full")
EFFECTS = "cruel-seas.damage.criticals"


class Course(Struct, frozen=True):
    """Where a move leads. With declared positions the track is empty."""

    track: tuple[Point, ...]
    heading: Heading
    aground: bool = False
    leaves: Edge | None = None
    collides: str | None = None


@lru_cache(512)
def band_limits(top: int) -> tuple[int, int, int, int]:
    """cruel-seas.move.speed: the fastest speed of each band, in thirds of the top speed."""
    return 0, min(top, max(1, nearest(top, 3))), nearest(2 * top, 3), top


def band_of(line: CraftLine, speed: int) -> Band:
    return BANDS[bisect_left(band_limits(line.speed), speed, hi=3)]


def top_speed(craft: Craft) -> int:
    if not craft.troubles:
        return craft.line.speed
    return nearest(craft.line.speed * max(0, 100 - sum(trouble.speed for trouble in craft.troubles)), 100)


def speeds(craft: Craft) -> tuple[int, int]:
    """cruel-seas.move.speed: the least and the most, within one band of the last. Damaged engines come first."""
    if craft.line.aircraft:
        return nearest(craft.line.speed, 2), craft.line.speed
    least = most = craft.speed
    if not craft.bridge_hit:
        limits, band = band_limits(craft.line.speed), BANDS.index(band_of(craft.line, craft.speed))
        least = limits[band - 2] + 1 if band >= 2 else 0
        most = next((limit for limit in limits[band + 1 :] if limit > limits[band]), craft.line.speed)
    top = top_speed(craft)
    return min(least, top), min(most, top)


@lru_cache(1024)
def _equal_parts(speed: int, parts: int) -> tuple[Distance, ...]:
    return tuple([nearest(speed * UNIT * part, parts) for part in range(1, parts + 1)])


def turn_points(rules: Rules, size: Size, speed: int) -> tuple[Distance, ...]:
    """cruel-seas.item-1.turning: after each equal part of the move that is actually made."""
    return _equal_parts(speed, rules.sizes[size].turns if speed else rules.sizes[size].turns_stopped)


def turn_angle(rules: Rules, line: CraftLine) -> int:
    """cruel-seas.item-2.red-warships: unless its card says otherwise a big ship turns at Yellow, a boat at Red."""
    big = line.size in ("large", "huge")
    if big and not line.merchant and rules.turning.red_for_large_warships:
        return rules.turning.red
    return rules.turning.red if (line.turn or ("yellow" if big else "red")) == "red" else rules.turning.yellow


def _why_no_turn(rules: Rules, craft: Craft) -> tuple[str, str] | None:
    """The rule that keeps a vessel on its heading, and the words for it."""
    if craft.bridge_hit or (craft.troubles and any(trouble.steering for trouble in craft.troubles)):
        return EFFECTS, f"its {'bridge' if craft.bridge_hit else 'steering'} is hit"
    if rules.since(Fix.MOORED) and not top_speed(craft):
        return "cruel-seas.move.moored", "it has no engines to turn with"
    return None


def can_turn(rules: Rules, craft: Craft) -> bool:
    return _why_no_turn(rules, craft) is None


def check_speed(craft: Craft, speed: int) -> None:
    least, most = speeds(craft)
    if not least <= speed <= most:
        damaged = craft.bridge_hit or top_speed(craft) < speed <= craft.line.speed
        rule = "cruel-seas.air.flight" if craft.line.aircraft else EFFECTS if damaged else "cruel-seas.move.speed"
        allowed = f"{least}" if least == most else f"{least} to {most}"
        raise IllegalOrder(rule, f"{craft.name} may move {allowed} cm, not {speed}")


def check_turns(rules: Rules, craft: Craft, order: Move) -> None:
    if (order.turned or any(turn.degrees for turn in order.turns)) and (held := _why_no_turn(rules, craft)):
        raise IllegalOrder(held[0], f"{craft.name} can't turn: {held[1]}")
    count, angle = len(turn_points(rules, craft.line.size, order.speed)), turn_angle(rules, craft.line)
    rule = "cruel-seas.item-2.large-ships" if craft.line.size in ("large", "huge") else "cruel-seas.item-1.turning"
    if not order.speed:
        rule = "cruel-seas.item-3.turning-on-the-spot"
    points = [turn.point for turn in order.turns]
    for turn in order.turns:
        if not 1 <= turn.point <= count:
            has = f"{count} turning point{'' if count == 1 else 's'}"
            raise IllegalOrder(rule, f"{craft.name} has {has} in this move, so it can't turn at point {turn.point}")
        if points.count(turn.point) > 1:
            raise IllegalOrder(rule, f"{craft.name} may turn only once at point {turn.point}")
        if abs(turn.degrees) > angle:
            raise IllegalOrder("cruel-seas.move.angle", f"{craft.name} may turn {angle}°, not {abs(turn.degrees)}°")


def plot(waters: Waters, craft: Craft, speed: int, turns: Sequence[Turn]) -> Course:
    """cruel-seas.move.land: the move ends early at the land or beyond the edge."""
    points = turn_points(waters.rules, craft.line.size, speed)
    helm = [0] * len(points)
    for turn in turns:
        helm[turn.point - 1] = turn.degrees
    track, heading, run = [place(craft)], craft.heading, 0
    for after, degrees in zip(points, helm, strict=True):
        if after > run and (degrees or after == points[-1]):
            room = sea_room(waters, track[-1], heading, after - run) if waters.shores else after - run
            end = advance(track[-1], heading, room)
            if not waters.on_table(end):
                return Course((*track, waters.nearest_on_table(end)), heading, leaves=waters.edge_left([end]))
            track.append(end)
            if room < after - run:
                return Course(tuple(track), heading, aground=True)
            run = after
        heading = (heading + degrees) % 360
    return Course(tuple(track), heading)


def flight(waters: Waters, craft: Craft, speed: int, heading: Heading) -> Course:
    """cruel-seas.air.flight: a straight line on any heading."""
    end = advance(place(craft), heading, speed * UNIT)
    return Course((place(craft), waters.nearest_on_table(end)), heading, leaves=waters.edge_left([end]))
