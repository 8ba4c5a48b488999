"""An audit's report, for people."""

import re

from decklog_domain.kit.wording import counted
from decklog_domain.log.audit.report import Report


def printable(text: str) -> str:
    """What people typed must not steer a terminal, or fake a line of a report."""
    return re.sub("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]", " ", text)


def headline(name: str, report: Report) -> str:
    if report.valid and report.game and (origin := report.game.forked_from):
        return f"VALID FORK  {printable(name)}: a trial played on from game {origin.game}, and not that game."
    if report.valid:
        return f"VALID  {printable(name)}: every check holds."
    if not report.findings:
        return f"UNKNOWN SIGNER  {printable(name)}: the log agrees with itself, but anyone could have written it."
    failed = dict.fromkeys(finding.check for finding in report.findings)
    return f"NOT VALID  {printable(name)}: it fails on {', '.join(failed)}."


def verdict(name: str, report: Report) -> str:
    lines = [headline(name, report)]
    if game := report.game:
        lines.append(
            f"{game.title.rstrip('.')} ({game.ruleset}, game {game.id}): "
            f"{counted(game.turns, 'turn')}, {counted(game.events, 'event')}."
        )
        lines.append(game.outcome if report.valid else f"The file claims: {game.outcome}")

    def section(heading: str, items: list[str]) -> None:
        if items:
            lines.extend(["", heading, *(f"  - {item}" for item in items)])

    places = [f"{'Event' if f.turn is None else f'Turn {f.turn}, event'} {f.seq}" for f in report.findings]
    section("Faults", [f"{place} ({f.check}): {f.message}" for place, f in zip(places, report.findings, strict=True)])
    section("What this rests on", report.rests_on)
    section("Notes", report.notes[len(report.rests_on) :])
    section("Dice that stand", [luck.text for luck in report.dice if not luck.struck])
    section("Dice that were struck", [luck.text for luck in report.dice if luck.struck])
    if report.dice:
        lines += ["", "High is not always good, and with fair dice about one such line in 20 is uncommon."]
    return "\n".join(map(printable, lines))
