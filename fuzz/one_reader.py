"""Fuzzes one reader in this process: `python -m fuzz.one_reader READER FINDINGS [libFuzzer's arguments]`."""

import sys
import traceback
from pathlib import Path
from random import Random

import atheris

# Tracing the rules as well would slow every input several times over.
_RULES = [f"decklog_domain.{part}" for part in ("rulesets", "table", "analysis")]
with atheris.instrument_imports(include=["decklog", "decklog_domain", "decklog_infra"], exclude=_RULES):
    from fuzz.mutations import mutated
    from fuzz.readers import read

reader, findings = sys.argv[1], Path(sys.argv[2])


def try_one(data):
    """The shortest input is kept for each place that fails, and the run goes on."""
    try:
        read(reader, data)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        kept = findings / f"{reader}-{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"
        if not kept.exists() or len(data) < kept.stat().st_size:
            kept.write_bytes(data)
            kept.with_suffix(".txt").write_text(traceback.format_exc(), errors="backslashreplace")


def mutate(data, longest, seed):
    return (data[:1] + mutated(data[1:], Random(seed), lambda some: atheris.Mutate(some, len(some) + 64)))[:longest]


atheris.Setup([sys.argv[0], *sys.argv[3:]], try_one, custom_mutator=mutate)
atheris.Fuzz()
