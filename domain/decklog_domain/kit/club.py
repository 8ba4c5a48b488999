"""A club's own traits, and its modifiers to hit, to damage and to initiative. They are data, and never code."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from decklog_domain.kit.facts import Fact, Reason
from decklog_domain.kit.names import Id, Name, Text
from decklog_domain.kit.play import Play
from decklog_domain.kit.setup import Data, StatLine
from decklog_domain.kit.state import Engaged, State, StateT
from decklog_domain.table.measures import UNIT, Distance

Roll: TypeAlias = Literal["hit", "damage", "initiative"]
Traits: TypeAlias = Annotated[tuple[Id, ...], Meta(max_length=40)]
Figure: TypeAlias = Annotated[int, Meta(ge=0, le=1_000_000)]


class Band(Data, frozen=True, omit_defaults=True):
    """More than `over`, and no more than `up_to`. Either may be left out."""

    over: Figure | None = None
    up_to: Figure | None = None

    def __post_init__(self) -> None:
        if self.over is None and self.up_to is None:
            raise ValueError("a band needs `over`, `up_to` or both")
        if self.over is not None and self.up_to is not None and self.over >= self.up_to:
            raise ValueError(f"nothing is both over {self.over} and up to {self.up_to}")

    def holds(self, value: int, scale: int = 1) -> bool:
        return (self.over is None or value > self.over * scale) and (self.up_to is None or value <= self.up_to * scale)


class Parties(Data, frozen=True, kw_only=True):
    """Who attacks whom, with what and when. Only a club's modifiers read these."""

    unit_has: Traits = ()
    target_has: Traits = ()
    weapon_has: Traits = ()
    speed: Figure = 0
    turn: Figure = 1
    same_target: bool = False


ANYONE = Parties()


class Occasion(Parties, frozen=True, kw_only=True):
    """All that a club's modifiers read, for a procedure that has no range or speed of its own."""

    distance: Annotated[int, Meta(ge=0, le=10**9)] = 0
    target_speed: Figure = 0


class Modifier(Data, frozen=True, kw_only=True, omit_defaults=True):
    """Adds its `value` to a roll whenever every condition that it gives holds."""

    name: Name
    to: Roll
    value: Annotated[int, Meta(ge=-100, le=100)]
    unit_has: Traits = ()
    unit_lacks: Traits = ()
    target_has: Traits = ()
    target_lacks: Traits = ()
    weapon_has: Traits = ()
    weapon_lacks: Traits = ()
    range: Band | None = None
    speed: Band | None = None
    target_speed: Band | None = None
    turn: Band | None = None
    same_target: bool | None = None

    def applies(self, parties: Parties, distance: Distance, target_speed: int) -> bool:
        traits = (
            (self.unit_has, self.unit_lacks, parties.unit_has),
            (self.target_has, self.target_lacks, parties.target_has),
            (self.weapon_has, self.weapon_lacks, parties.weapon_has),
        )
        bands = (
            (self.range, distance, UNIT),
            (self.speed, parties.speed, 1),
            (self.target_speed, target_speed, 1),
            (self.turn, parties.turn, 1),
        )
        return (
            all({*has} <= {*held} and {*lacks}.isdisjoint(held) for has, lacks, held in traits)
            and all(band is None or band.holds(value, scale) for band, value, scale in bands)
            and self.same_target in (None, parties.same_target)
        )


class Club(Data, frozen=True, omit_defaults=True):
    """The `club` section of the tables. `traits` gives each word that a sheet may use, with what it stands for."""

    traits: Annotated[dict[Id, Text], Meta(max_length=40)] = {}
    modifiers: Annotated[tuple[Modifier, ...], Meta(max_length=40)] = ()

    def reasons(
        self, book: str, roll: Roll, parties: Parties, distance: Distance = 0, target_speed: int = 0
    ) -> tuple[Reason, ...]:
        """Return the modifiers that apply to a roll, citing the rulebook of the ruleset whose id is `book`."""
        if not self.modifiers:
            return ()
        applying = [
            each for each in self.modifiers if each.to == roll and each.applies(parties, distance, target_speed)
        ]
        return tuple([Reason(f"{book}.club.modifiers", each.name, each.value) for each in applying])

    def for_initiative(self, book: str, turn: int, units: Iterable[Collection[str]]) -> tuple[Reason, ...]:
        """Return each modifier to initiative, once, that applies to any of the units whose traits are given."""
        each_unit = [Parties(unit_has=tuple(traits), turn=turn) for traits in units]
        return tuple(
            Reason(f"{book}.club.modifiers", modifier.name, modifier.value)
            for modifier in self.modifiers
            if modifier.to == "initiative" and any(modifier.applies(parties, 0, 0) for parties in each_unit)
        )


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    """A ruleset's own traits that a condition may name, and the largest value for each roll that it has."""

    unit: tuple[str, ...]
    weapon: tuple[str, ...]
    rolls: Mapping[Roll, int]


def parties_in(
    state: State, unit: str, target: str, traits: tuple[Iterable[str], Iterable[str], Iterable[str]], speed: int
) -> Parties:
    """Describe an attack in a game, given the traits of the unit, of its target and of the weapon."""
    unit_has, target_has, weapon_has = map(tuple, traits)
    again = Engaged(state.turn - 1, unit, target) in state.engaged
    return Parties(
        unit_has=unit_has, target_has=target_has, weapon_has=weapon_has, speed=speed, turn=state.turn, same_target=again
    )


class TargetEngaged(Fact, frozen=True):
    """A unit attacked a target, which a house rule will ask about in the next turn."""

    unit: str
    target: str


def note_target(play: Play[Any, Any], unit: str, target: str) -> None:
    modifiers: tuple[Modifier, ...] = play.setup.rules.club.modifiers
    asked = modifiers and any(each.same_target is not None for each in modifiers)
    if asked and Engaged(play.state.turn, unit, target) not in play.state.engaged:
        play.record(TargetEngaged(unit, target))


def _engaged(state: StateT, fact: TargetEngaged) -> StateT:
    recent = [each for each in state.engaged if each.turn >= state.turn - 1]
    return replace(state, engaged=tuple(sorted([*recent, Engaged(state.turn, fact.unit, fact.target)])))


STEPS: dict[type[Fact], Callable[[Any, Any], Any]] = {TargetEngaged: _engaged}


def in_words(reasons: Iterable[Reason], measure: str) -> tuple[Reason, ...]:
    """Return modifiers to damage with their values in their text, to stand beside those to hit without being added."""
    return tuple([Reason(reason.rule, f"{reason}{measure}") for reason in reasons])


def title_of(trait: str) -> str:
    return trait.replace("_", " ").title()


def on_card(line: StatLine) -> list[str]:
    """Return the lines of a unit's card that show the club's traits, its weapons' included."""
    weapons = [weapon for weapon in getattr(line, "weapons", ()) if weapon.club_traits]
    armed = [f"{weapon.name}: {', '.join(map(title_of, weapon.club_traits))}" for weapon in weapons]
    return [*map(title_of, line.club_traits), *armed]


def conditions_in_words(modifier: Modifier) -> str:
    told = [
        f"the {who} {verb} {title_of(trait)}"
        for who in ("unit", "target", "weapon")
        for verb in ("has", "lacks")
        for trait in getattr(modifier, f"{who}_{verb}")
    ]
    measures = ("range", "unit's speed", "target's speed", "turn")
    for what, band in zip(
        measures, (modifier.range, modifier.speed, modifier.target_speed, modifier.turn), strict=True
    ):
        ends = (("over", band.over), ("up to", band.up_to)) if band else ()
        if said := [f"{word} {end:,}" for word, end in ends if end is not None]:
            told.append(f"the {what} is {' and '.join(said)}")
    if modifier.same_target is not None:
        told.append(f"the unit {'attacked' if modifier.same_target else 'did not attack'} that target last turn")
    return "; ".join(told) or "always"
