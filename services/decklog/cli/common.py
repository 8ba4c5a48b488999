"""What several commands share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from decklog.workers import files
from decklog.workers.audit_text import printable
from decklog_domain.errors import Refusal
from decklog_domain.importing.house_rules import rules_with
from decklog_domain.importing.scenario import with_fleets
from decklog_domain.kit.registry import Registry
from decklog_domain.kit.ruleset import AnyRuleset
from decklog_infra.files import LARGEST_FILE

T = TypeVar("T")
FILE = click.Path(path_type=Path)

house_rules_option = click.option("--house-rules", type=FILE, metavar="FILE", help="A TOML or JSON file.")
fleet_option = click.option(
    "--fleet", "fleets", multiple=True, metavar="[SIDE=]FILE", help="A side's units, as CSV, xlsx or JSON. Repeatable."
)


class Failure(click.ClickException):
    """Exit status 1 is kept for a log that is not valid."""

    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__("\n".join(map(printable, message.split("\n"))))

    @classmethod
    def of(cls, refusal: Refusal, of: object = "") -> "Failure":
        """Tell of a refusal, or list its problems. `of` names the file that they are in."""
        problems = refusal.more.get("problems") or [refusal.detail]
        if len(problems) == 1:
            return cls(f"{of}: {problems[0]}" if of else problems[0])
        return cls("\n  - ".join([f"{of or 'There'} {'has' if of else 'are'} {len(problems)} problems:", *problems]))


def registry() -> Registry:
    """The rulesets that the command was started with."""
    rulesets: Registry = click.get_current_context().obj
    return rulesets


def say(text: str = "", **style: Any) -> None:
    click.secho(printable(text), **style)


def read_file(path: Path, most: int = LARGEST_FILE) -> bytes:
    """`-` is standard input."""
    try:
        if not (path.is_file() and path.stat().st_size > most):
            with click.open_file(str(path), "rb") as file:
                content: bytes = file.read(most + 1)
            if len(content) <= most:
                return content
    except OSError as error:
        raise Refusal("unreadable_file", f"{error.strerror}.") from None
    raise Refusal("too_large", f"The file is over the limit of {most // 2**20} MiB.")


def write_file(path: str, content: bytes) -> None:
    """`-` is standard output."""
    try:
        with click.open_file(path, "wb", atomic=path != "-") as file:
            file.write(content)
    except OSError as error:
        raise Failure(f"Can't write {path}: {error.strerror}.") from None


@contextmanager
def about(path: object) -> Iterator[None]:
    """Name the file in whatever goes wrong."""
    try:
        yield
    except Refusal as refusal:
        raise Failure.of(refusal, path) from None


def read_house_rules(ruleset: AnyRuleset, path: Path | None) -> dict[str, Any] | None:
    if path is None:
        return None
    with about(path):
        document = files.read_table_of_keys(read_file(path))
        rules_with(ruleset, document)
    return document


def read_scenario(
    ruleset: AnyRuleset, scenario: str | None, fleets: Sequence[str], house_rules: dict[str, Any] | None
) -> Any:
    """A shipped scenario's id or a written one, with any fleet files in place of its units."""
    written: Any = scenario
    if scenario and scenario not in ruleset.scenario_ids and (Path(scenario).exists() or Path(scenario).suffix):
        with about(scenario):
            written = files.read_table_of_keys(read_file(Path(scenario)))
    units = {}
    for fleet in fleets:
        side, _, name = ("", "", fleet) if Path(fleet).exists() or "=" not in fleet else fleet.partition("=")
        side = side or Path(name).stem
        if side in units:
            raise Failure(f"Two fleets are for the side {side}. Name each: --fleet SIDE=FILE.")
        with about(name):
            read = files.read_fleet(registry(), ruleset.id, read_file(Path(name)), house_rules)
        units[side] = read.units
        for note in read.notes:
            say(f"{name}: {note}", err=True)
    return with_fleets(ruleset, written, units)


def with_progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    """On a terminal only, and apart from the output."""
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    yield from track(items, label, total, console=console, transient=True, disable=not console.is_terminal)


def print_rows(rows: Sequence[Sequence[Any]]) -> None:
    widths = [max(len(str(row[n])) for row in rows) for n in range(len(rows[0]))]
    for number, row in enumerate(rows):
        say(
            "  ".join(str(cell).ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip(),
            bold=number == 0,
        )
