"""A game in this process, and the turn that a bot is handed."""

from collections.abc import Mapping
from functools import cached_property
from random import Random
from typing import Any

from decklog.client.documents import Document, File, Fleets, Json, as_json, content_of, document, written_scenario
from decklog.client.errors import publicly, refused
from decklog.pictures.drawing import Subject, draw
from decklog_domain.analysis.candidates import candidates
from decklog_domain.analysis.moments import start_at
from decklog_domain.analysis.playouts import MatchedDice
from decklog_domain.analysis.trial import Trial
from decklog_domain.analysis.viewpoint import Viewpoint
from decklog_domain.importing.orders import read_order
from decklog_domain.importing.scenario import set_up
from decklog_domain.kit.facts import Order
from decklog_domain.kit.state import find
from decklog_domain.kit.steering import nearest_move
from decklog_domain.log.audit.auditor import audit
from decklog_domain.log.decisions import check_side
from decklog_domain.log.forks import starting_checkpoint
from decklog_domain.log.frames import Frame
from decklog_domain.log.orders import check_legal
from decklog_domain.rulesets import SHIPPED
from decklog_domain.table.measures import UNIT
from decklog_domain.table.point import Point
from decklog_infra.keyring import verify


class Table:
    """A game in this process, with no log. The same seed and orders give the same game.

    `scenario` is a shipped one's id. It, `house_rules` and each side's fleet may also be a file or what one holds.
    Views, choices and orders are the API's JSON. Whatever can't be done raises `Refused`, and changes nothing.
    """

    def __init__(
        self,
        ruleset: str,
        scenario: Document | None = None,
        seed: int = 0,
        house_rules: Document | None = None,
        *,
        fleets: Fleets | None = None,
    ) -> None:
        with publicly():
            chosen, changes = SHIPPED.latest(ruleset), None if house_rules is None else document(house_rules)
            written = written_scenario(chosen, scenario, fleets or {}, changes)
            self._begin(
                Trial(chosen, *set_up(chosen, written, Random(f"lots/{seed}"), house_rules=changes)), f"new/{seed}"
            )

    def _begin(self, trial: Trial, dice: str) -> None:
        """`dice` says how the table was made, so that a copy under the same seed can't foretell the original's."""
        self._trial, self._dice = trial, MatchedDice(dice, trial)

    @classmethod
    def _of(cls, trial: Trial, dice: str) -> "Table":
        table = cls.__new__(cls)
        table._begin(trial, dice)
        return table

    @classmethod
    def from_export(
        cls, export: File | bytes, *, turn: int | None = None, at: int | None = None, seed: int = 0
    ) -> "Table":
        """Set out a logged game as it stood at the end of a `turn`, after the event `at`, or else at its end."""
        with publicly():
            report, game = audit(export if isinstance(export, bytes) else content_of(export), SHIPPED, verify)
            if game is None or report.findings:
                raise refused("not_valid", "This log fails its audit. `decklog audit` says where.")
            return cls._of(Trial.at(game.ruleset, start_at(game, starting_checkpoint(game, at, turn))), f"new/{seed}")

    def copy(self, seed: int = 0) -> "Table":
        """Return the same position, with dice of its own."""
        return self._of(self._trial.copy(), f"copy/{seed}/{len(self._trial.past)}")

    @property
    def sides(self) -> list[str]:
        return list(self._trial.setup.side_ids)

    @property
    def waiting_for(self) -> list[str]:
        return list(self._trial.waiting_for)

    @property
    def turn(self) -> int:
        """The turn of the last order, or 0 before the first."""
        return self._trial.turn

    @property
    def result(self) -> Json | None:
        """None until the end, and then the `winner`, the `scores` and a `summary`."""
        return as_json(self._trial.result) if self._trial.result else None

    @property
    def score(self) -> dict[str, int]:
        """Each side's points as things stand."""
        return self._trial.ruleset.scores(self._trial.setup, self._trial.state)

    def _is_awaited(self, side: str) -> bool:
        if side in self._trial.waiting_for:
            return True
        with publicly():
            check_side(self.sides, str(side), "unknown_seat")
        return False

    def _check_turn(self, side: str) -> None:
        if not self._is_awaited(side):
            waiting = self.waiting_for
            detail = f"The game is waiting for {' and '.join(waiting)}." if waiting else "The game is finished."
            raise refused("not_your_turn", detail, waiting_for=waiting)

    def _seen_by(self, side: str) -> Any:
        self._is_awaited(side)
        return self._trial.view(side)

    def view(self, side: str) -> Json:
        """Return the `state` that the side sees."""
        view: Json = as_json(self._seen_by(side))
        return view

    def choices(self, side: str) -> list[Json]:
        """Return a form for each kind of order that is legal now, or none if the side is not waited for."""
        trial = self._trial
        return as_json(trial.ruleset.offer(trial.setup, trial.view(side), side)) if self._is_awaited(side) else []

    def suggested(self, side: str) -> Json | None:
        """Return the order that the captain would give, or None if the side is not waited for."""
        return as_json(self._trial.suggestion(side)) if self._is_awaited(side) else None

    def candidates(self, side: str) -> list[Json]:
        """Return a few dozen legal orders at most, which span what the side can do, with the suggestion first."""
        return self.turn_of(side).candidates if self._is_awaited(side) else []

    def turn_of(self, side: str) -> "Turn":
        """Return what a bot would be handed now, so that `table.give(side, play(table.turn_of(side)))` runs one."""
        self._check_turn(side)
        return Turn(Viewpoint.of(self._trial, side))

    def give(self, side: str, order: Mapping[str, Any] | None) -> None:
        """Give an order, and roll its dice."""
        with publicly():
            typed = read_order(self._trial.ruleset, order)
            self._check_turn(side)
            self._trial.give(side, typed, self._dice)

    def _legal(self, side: str, order: Mapping[str, Any]) -> Order:
        trial = self._trial
        with publicly():
            typed = read_order(trial.ruleset, order)
            self._check_turn(side)
            check_legal(trial.ruleset, trial.setup, trial.state, side, typed)
        return typed

    def dry_run(self, side: str, order: Mapping[str, Any]) -> Json:
        """Return where an order would move its units, and what its weapons can expect. Nothing is rolled."""
        trial, typed = self._trial, self._legal(side, order)
        preview: Json = as_json(trial.ruleset.preview(trial.setup, trial.view(side), side, typed))
        return preview

    def towards(self, side: str, unit: str, to: Mapping[str, float], order: Mapping[str, Any] | None = None) -> Json:
        """Return the legal order that ends the unit's move nearest the point `to`, keeping any `order` begun."""
        self._check_turn(side)
        trial, view = self._trial, self._trial.view(side)
        with publicly():
            begun, mover = None if order is None else read_order(trial.ruleset, order), find(view.named, unit)
        if mover is None or mover.side != side or mover.at is None:
            raise refused("cannot_steer", f"You have no unit `{unit}` on the table.")
        ways = trial.ruleset.manoeuvres(trial.setup, view, mover, begun)
        ending = nearest_move(ways, mover.at, Point(round(to["x"]), round(to["y"])))
        if ending is None:
            raise refused("cannot_steer", f"`{unit}` has no such move to make now.")
        move: Json = as_json(ending.order)
        self._legal(side, move)
        return move

    def picture(self, side: str | None = None) -> str:
        """Draw the table as SVG: as that side sees it, or else with nothing hidden."""
        trial, setup = self._trial, self._trial.setup
        state = trial.state if side is None else self._seen_by(side)
        scene = trial.ruleset.scene(setup, state)
        frame = Frame(
            seq=0,
            turn=trial.turn,
            phase=scene.phase,
            result=trial.result,
            pieces=scene.pieces,
            marks=scene.marks,
            notes=scene.notes,
            tracks=[],
            fire=[],
            rolls=[],
            turn_over=state.turn > trial.turn,
            struck=False,
            score=list(trial.ruleset.itemised(setup, state)),
        )
        board = setup.width * UNIT, setup.depth * UNIT, setup.sides, setup.terrain, setup.objectives
        return draw(Subject(setup.title, trial.ruleset.unit, *board, frame)).decode()

    def _repr_svg_(self) -> str:
        return self.picture()

    def __repr__(self) -> str:
        doing = f"waiting for {' and '.join(self.waiting_for)}" if self.waiting_for else "finished"
        return f"<Table {self._trial.ruleset.id} {self._trial.setup.scenario}, turn {self.turn}, {doing}>"


class Turn:
    """What a bot's `play` is handed: all that its `side` knows, and no more. It is the same on a table and a server."""

    def __init__(self, viewpoint: Viewpoint) -> None:
        self.side, self._viewpoint = viewpoint.side, viewpoint

    @cached_property
    def view(self) -> Json:
        """The `state` that the side sees."""
        view: Json = as_json(self._viewpoint.view)
        return view

    @cached_property
    def choices(self) -> list[Json]:
        """A form for each kind of order that is legal now."""
        return list(as_json(self._viewpoint.forms))

    @cached_property
    def suggested(self) -> Json:
        """The order that the captain would give."""
        suggested: Json = as_json(self._viewpoint.suggested)
        return suggested

    @cached_property
    def candidates(self) -> list[Json]:
        """A few dozen legal orders at most, with the suggestion first."""
        return list(as_json(candidates(self._viewpoint)))

    def imagine(self, seed: int = 0) -> Table:
        """Return a table that agrees with all that the side knows. The seed guesses the rest, and rolls its dice."""
        return Table._of(self._viewpoint.imagine(seed), f"imagined/{seed}")
