"""All that Decklog asks of a ruleset."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from typing import Any, Generic, Literal, TypeAlias, Union, get_type_hints

import msgspec
from msgspec import Struct

from decklog_domain.kit.campaign import Campaign
from decklog_domain.kit.choices import Choice, Roles, Simple
from decklog_domain.kit.club import Vocabulary
from decklog_domain.kit.clues import Clues
from decklog_domain.kit.coaching import Coaching
from decklog_domain.kit.commands import Command
from decklog_domain.kit.dice import Dice
from decklog_domain.kit.facts import Fact, Order, Result, leader
from decklog_domain.kit.names import Names
from decklog_domain.kit.objectives import in_words
from decklog_domain.kit.play import Play
from decklog_domain.kit.reckoning import Reckoning
from decklog_domain.kit.roles import with_roles
from decklog_domain.kit.scene import Preview, Scene
from decklog_domain.kit.score import ScoreItem, totals
from decklog_domain.kit.setup import Data, Placed, SetupT, StatLine, StatLineT
from decklog_domain.kit.state import StateT
from decklog_domain.kit.steering import Manoeuvre


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    """`reading` is set where we had to choose one. `tables` are the keys of the numbers that the rule uses."""

    id: str
    title: str
    origin: Literal["source", "base", "decklog"]
    text: str
    reading: str | None = None
    tables: tuple[str, ...] = ()


@dataclass(frozen=True)
class Procedure:
    """One rule that can be called alone: `run(rules, input, dice)`, which calls the very function that games do."""

    name: str
    summary: str
    input: type[Data]
    result: type[Struct]
    run: Callable[[Any, Any, Dice], Struct]
    example: Mapping[str, Any]


def _open_table(setup: Any) -> bool:
    return False


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset(Generic[SetupT, StatLineT, StateT]):
    """One revision of one game. `package` holds `tables.toml`, `rulebook.toml` and `scenarios/<id>.toml`.

    An earlier revision is a `dataclasses.replace` of the latest, and has its tables and scenarios in `revisions/<n>/`.
    """

    id: str
    revision: int
    name: str
    summary: str
    credit: str
    unit: Literal["inch", "cm", "yard"]
    package: str
    scenario_ids: tuple[str, ...]
    terrain_kinds: tuple[str, ...] = ()
    procedures: tuple[Procedure, ...]

    setup_type: type[SetupT]
    stat_line_type: type[StatLineT]
    state_type: type[StateT]
    orders: tuple[type[Order], ...]
    facts: tuple[type[Fact], ...]

    # Fleets. `design(rules, particulars)` gives a stat line. `foreign_sheet` is handed a sheet's headings, in
    # lower case with underscores, and explains if they belong to some other edition or game.
    particulars_type: type[StatLine] | None = None
    design: Callable[[Any, Any], StatLineT] | None = None
    foreign_sheet: Callable[[frozenset[str]], str | None] = lambda headings: None
    check: Callable[[SetupT, Sequence[Placed[StatLineT]]], Sequence[str]] = lambda setup, units: ()
    """Every reason why that scenario can't be played."""
    points: Callable[[Any, StatLineT], int]
    """`points(rules, line)`: what the unit is worth by the formula. Callers want `kit.points.worth`."""
    typed_points: Callable[[StatLineT], int | None] = lambda line: getattr(line, "points", None)
    """The worth that its fleet sheet gives it, if any."""

    vocabulary: Vocabulary
    campaign: Campaign

    start: Callable[[SetupT, Sequence[Placed[StatLineT]]], StateT]
    decide: Callable[[Play[SetupT, StateT], str, Any], None]
    """Raise IllegalOrder, before the first die, or record what happens. Only a side that is waited for gets here."""
    evolve: Callable[[StateT, Any], StateT]
    """Apply a fact. No rules, tables or dice, so that replay is fast and old games outlive rule changes."""
    waiting_for: Callable[[SetupT, StateT], tuple[str, ...]]
    """Never empty until `Play.finish` is called."""
    phase: Callable[[StateT], str | None] = lambda state: None
    """The part of the turn, where every unit goes through one before the next begins. None comes twice in a turn."""
    units_to_act: Callable[[StateT, str], Sequence[str]]
    """The units of a side that is waited for which its next order may be for. None, if that order is the side's own."""
    narrowed: Callable[[StateT, Command], StateT]
    """A view in which the side's other units seem to have acted, so that choices and suggestions are this command's."""
    itemised: Callable[[SetupT, StateT], Sequence[ScoreItem]]
    """The score as things stand. Given a view, it lists what that seat can know of."""
    scoring_in_words: Callable[[SetupT], Sequence[str]] = lambda setup: ()
    """What scores in that game, other than its objectives."""

    amendable: Callable[[SetupT, StateT, str], tuple[Simple, ...]]
    """What an umpire may set on that unit, with its present values as defaults."""
    amend: Callable[[Play[SetupT, StateT], str, Mapping[str, Any]], None]
    """Record some of those changes, already checked against their bounds, and what follows. There are no dice."""

    has_secrets: Callable[[SetupT], bool] = _open_table
    hides_fleets: Callable[[SetupT], bool] = _open_table
    """If so, the deployment is a secret event, and units get ids that say nothing about them."""
    hides_places: Callable[[SetupT, Sequence[Placed[StatLineT]]], bool] = lambda setup, units: False
    """If so, the deployment is a secret event, though the fleets are known."""
    view: Callable[[SetupT, StateT, str | None], StateT] = lambda setup, state, side: state
    """What that side may see, or with None what every side may. It must hold after any event, even in mid-order."""

    # These are given a view, never the whole position, so they can't leak a secret.
    imagine: Callable[[SetupT, StateT, str, Clues], StateT] = lambda setup, view, side, clues: view
    """A whole position of which the side would have that very view, with guesses in place of the secrets."""
    choices: Callable[[SetupT, StateT, str], Sequence[Choice]]
    roles: Roles = field(default_factory=dict)
    manoeuvres: Callable[[SetupT, StateT, Any, Order | None], Sequence[Manoeuvre]]
    """The ways in which that unit can move, plainest first, keeping what they can of an order that is begun."""
    nothing_hidden: Callable[[SetupT, StateT], bool] = lambda setup, view: False
    """In a game with secrets, whether a side with that view may see what an order would lead to."""
    suggest: Callable[[SetupT, StateT, str], Order]
    """A legal order that plays to win, and is always the same in the same position."""
    no_choice: Callable[[SetupT, StateT, str], Order | None] | None = None
    """For `routine`, where a ruleset knows of more than a lone form with no fields."""
    still_meant: Callable[[StateT, Order], Order | None] = lambda view, order: order
    """A standing order, less what it says of units that are since lost; None if nothing is left of it."""
    preview: Callable[[SetupT, StateT, str, Any], Preview]
    """For an order that `decide` did not refuse."""
    scene: Callable[[SetupT, StateT], Scene]
    describe: Callable[[Any, Names], str]
    """An order or a fact as a sentence, or "" for a fact that is mere bookkeeping."""
    reckoning: Reckoning
    coaching: Coaching = field(default_factory=Coaching)

    def deploys_in_secret(self, setup: SetupT, units: Sequence[Placed[StatLineT]]) -> bool:
        return self.hides_fleets(setup) or self.hides_places(setup, units)

    def offer(self, setup: SetupT, view: StateT, side: str) -> list[Choice]:
        """The choices, with their roles."""
        forms = self.choices(setup, view, side)
        return [with_roles(form, self.roles.get(form.type, {}), setup.tracked) for form in forms]

    def routine(self, setup: SetupT, view: StateT, side: str) -> Order | None:
        """The order with nothing to decide in it, if that is what the side is waited for."""
        if self.no_choice:
            return self.no_choice(setup, view, side)
        match self.choices(setup, view, side):
            case [only] if not only.fields:
                order: Order = msgspec.convert({"type": only.type} | only.given, self.order_type)
                return order
        return None

    def _read(self, name: str) -> str:
        kept = files(self.package).joinpath(f"revisions/{self.revision}/{name}")
        return (kept if kept.is_file() else files(self.package).joinpath(name)).read_text("utf-8")

    @cached_property
    def tables_text(self) -> str:
        return self._read("tables.toml")

    @cached_property
    def tables(self) -> dict[str, Any]:
        """The numbers and charts before any house rule. Not to be changed."""
        return tomllib.loads(self.tables_text)

    @cached_property
    def rules(self) -> Any:
        return msgspec.convert(self.tables | {"revision": self.revision}, self.part_type("rules"))

    @cached_property
    def rulebook(self) -> tuple[Rule, ...]:
        """An entry with `since` or `until` belongs only to the revisions from, or up to, that one."""
        entries = tomllib.loads(self._read("rulebook.toml"))["rule"]
        ours = [e for e in entries if e.pop("since", 1) <= self.revision <= e.pop("until", self.revision)]
        return msgspec.convert(ours, tuple[Rule, ...])

    def scenario_text(self, scenario: str) -> str:
        return self._read(f"scenarios/{scenario}.toml")

    @cached_property
    def scenarios(self) -> dict[str, dict[str, Any]]:
        return {scenario: tomllib.loads(self.scenario_text(scenario)) for scenario in self.scenario_ids}

    @cached_property
    def order_type(self) -> Any:
        return Union[self.orders]  # noqa: UP007

    @cached_property
    def order_kinds(self) -> dict[str, type[Order]]:
        return {str(kind.__struct_config__.tag): kind for kind in self.orders}

    @cached_property
    def order_decoder(self) -> msgspec.json.Decoder[Any]:
        return msgspec.json.Decoder(self.order_type)

    def part_type(self, part: Literal["rules", "conditions", "scoring"]) -> Any:
        return get_type_hints(self.setup_type)[part]

    def how_to_win(self, setup: SetupT) -> list[str]:
        ending = f"The side with more points wins, after turn {setup.turn_limit} at the latest."
        return [*(in_words(setup, each) for each in setup.objectives), *self.scoring_in_words(setup), ending]

    def scores(self, setup: SetupT, state: StateT) -> dict[str, int]:
        return totals(setup.side_ids, self.itemised(setup, state))

    def result(self, setup: SetupT, state: StateT, by: Any, summary: str) -> Result:
        """The game scored as it stands."""
        scores = dict(sorted(self.scores(setup, state).items()))
        return Result(leader(scores), scores, by, summary)


AnyRuleset: TypeAlias = Ruleset[Any, Any, Any]
