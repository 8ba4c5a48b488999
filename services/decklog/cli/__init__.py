"""The `decklog` command."""

import io
import sys
from typing import Any

import click

from decklog.cli import (
    auditing,
    bot,
    importing,
    learning,
    operating,
    playing,
    publishing,
    simulating,
    tournament,
    trying,
)
from decklog.cli.common import Failure
from decklog.client.errors import BotFailed, Unreachable
from decklog.settings import CannotStart
from decklog_domain.errors import Refusal
from decklog_domain.rulesets import SHIPPED
from decklog_infra.databases.base import StoreUnavailable


class _Decklog(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # A console that lacks "−" should show "?", not a traceback.
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise Failure.of(refusal) from None
        except (CannotStart, StoreUnavailable, Unreachable, BotFailed) as error:
            raise Failure(str(error)) from None


@click.group(cls=_Decklog, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="decklog")
@click.pass_context
def main(context: click.Context) -> None:
    """Decklog umpires tabletop wargames, and keeps a log that the loser can check."""
    context.obj = SHIPPED


for _module in (operating, playing, bot, tournament, auditing, learning, publishing, importing, trying, simulating):
    for _command in _module.COMMANDS:
        main.add_command(_command)
