"""The command line, run in this process."""

from click.testing import CliRunner

from decklog.cli import main


def decklog(words, *more, status=0):
    done = CliRunner().invoke(main, [*words.split(), *map(str, more)], catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output
