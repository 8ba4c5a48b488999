"""Fuzzes each reader in turn, under a cap on time and memory. It fails if anything is found."""

import argparse
import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

from fuzz.readers import READERS
from fuzz.samples import samples

FOLDER = Path(".fuzz")
MOST_MEGABYTES, MOST_SECONDS_AN_INPUT, LONGEST_INPUT = 1024, 20, 2**18


def keep_samples():
    if not (FOLDER / "corpus").exists():
        for reader, data in list(samples()):
            (corpus := FOLDER / "corpus" / reader).mkdir(parents=True, exist_ok=True)
            (corpus / sha256(data).hexdigest()).write_bytes(data)


def fuzz(reader, seconds):
    """Whether the reader held."""
    (findings := FOLDER / "findings").mkdir(exist_ok=True)
    for earlier in findings.glob(f"{reader}-*"):
        earlier.unlink()
    limits = f"-max_total_time={seconds} -rss_limit_mb={MOST_MEGABYTES} -timeout={MOST_SECONDS_AN_INPUT}"
    options = f"{limits} -max_len={LONGEST_INPUT} -len_control=0 -print_final_stats=1".split()
    command = [sys.executable, "-m", "fuzz.one_reader", reader, findings, FOLDER / "corpus" / reader, *options]
    with (log := FOLDER / f"{reader}.log").open("w") as output:
        ended = subprocess.run([*command, f"-artifact_prefix={findings}/{reader}-"], stdout=output, stderr=output)
    found = sorted(path for path in findings.glob(f"{reader}-*") if not path.suffix)
    tried = re.search(r"number_of_executed_units: (\d+)", log.read_text(errors="replace"))
    print(f"{reader}: {tried[1] if tried else 'no'} inputs, {len(found)} findings", *found, sep="\n  ", flush=True)
    if ended.returncode:
        print(f"  It was cut short: see {log}.")
    return not (found or ended.returncode)


parser = argparse.ArgumentParser("make fuzz", description=__doc__)
parser.add_argument("readers", nargs="*", metavar="READER", help=f"of {', '.join(READERS)}; by default all")
parser.add_argument("--seconds", type=int, default=120, help="for each reader")
asked = parser.parse_args()
if not set(asked.readers) <= set(READERS) or asked.seconds < 1:
    parser.error(f"give a second or more, and readers among {', '.join(READERS)}")
keep_samples()
held = [fuzz(reader, asked.seconds) for reader in asked.readers or READERS]
sys.exit(not all(held))
