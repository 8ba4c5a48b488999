"""One tournament on a server, as the `decklog tournament` commands see it."""

from collections.abc import Callable
from functools import cached_property, wraps
from pathlib import Path
from typing import Any

import click

from decklog.cli.client import connect, key_option, url_option
from decklog.cli.common import Failure, about, read_file, say
from decklog_domain.importing.people import Namesakes, bare_name, same_player
from decklog_domain.kit.wording import listed

Json = dict[str, Any]


def _chosen(tournaments: list[Json], wanted: str | None) -> str:
    if wanted is None:
        found = [each for each in tournaments if not each["closed"]] or tournaments[-1:]
    else:
        found = [each for each in tournaments if same_player(wanted) in (each["id"], same_player(each["name"]))]
    if len(found) > 1:
        choices = listed(f"{each['id']} ({each['name']})" for each in found[-10:])
        raise Failure(f"There are several tournaments. Choose one with --tournament: {choices}.")
    if not found:
        raise Failure(f"There is no tournament{f' {wanted}' if wanted else ''}. `decklog tournament new` creates one.")
    return str(found[0]["id"])


class RemoteTournament:
    def __init__(self, url: str | None, key: str | None, wanted: str | None) -> None:
        client = connect(url, key)
        self.id = _chosen(list(client.tournaments()), wanted)
        remote = client.tournament(self.id)
        self.get, self.post, self.download = remote.get, remote.post, remote.download

    def read(self, path: str, file: Path) -> Any:
        """Has the server read a file, and prints its notes."""
        with about(file):
            answer = self.post(path, read_file(file))
        for note in answer["notes"]:
            say(f"{file}: {note}", err=True)
        return answer

    @cached_property
    def view(self) -> Any:
        return self.get()

    @cached_property
    def names(self) -> dict[str, str]:
        return {player["id"]: player["label"] for player in self.view["players"]}

    def player(self, wanted: str) -> str:
        """The id of the player with that id or name."""
        for plain in (same_player, bare_name):
            players = self.view["players"]
            found = [
                p["id"] for p in players if wanted == p["id"] or plain(wanted) in map(plain, (p["name"], p["label"]))
            ]
            if len(found) > 1:
                raise Failure(
                    f"{len(found)} players are called {wanted}. Say which: {listed(self.names[id] for id in found)}."
                )
            if found:
                return str(found[0])
        near = Namesakes(self.names.values()).of(wanted)
        hint = f"Did you mean {near[0]}?" if near else "`decklog tournament players` lists them."
        raise Failure(f"Nobody is entered as {wanted}. {hint}")

    def round(self, number: int | None = None) -> Any:
        """The last, unless another is named."""
        rounds = self.view["rounds"]
        if not 1 <= (number or len(rounds)) <= len(rounds):
            raise Failure(f"There is no round {number}." if number else "No round has been paired yet.")
        return rounds[(number or len(rounds)) - 1]


def on_a_tournament(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options that find its tournament, and that tournament as its first argument."""

    @click.option(
        "-t",
        "--tournament",
        envvar="DECKLOG_TOURNAMENT",
        help="Its id or name. By default, the only one that has not ended.",
    )
    @url_option
    @key_option
    @wraps(command)
    def run(tournament: str | None, url: str | None, key: str | None, **given: Any) -> None:
        command(RemoteTournament(url, key, tournament), **given)

    return run
