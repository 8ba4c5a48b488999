"""A file that only begins like an export costs little, however long it is."""

import json

import pytest

from tests.support.forgery import forged, report_on
from tests.support.logbook import Logbook, refusal

FIRST_LINE = Logbook().export().partition(b"\n")[0] + b"\n"


@pytest.mark.parametrize(
    ("line", "stops_by"),
    [
        (b"{}", 5002),
        (b'{"seal":0}', 5002),
        (b'{"seq":2,"type":"Deployed","data":{},"hash":""}', 5002),
        (json.dumps({"a": [{}] * 100_000}).encode(), 4),
    ],
    ids=["empty", "seals", "events", "long"],
)
def test_the_audit_gives_up_on_junk_without_reading_the_rest(line, stops_by):
    content = FIRST_LINE + b'{"seq":9}\n' + (line + b"\n") * (stops_by + 10) + b"not JSON, which would be refused"
    report = report_on(content)
    assert not report.valid
    assert int(report.notes[0].partition("stopped at line ")[2].partition(",")[0]) <= stops_by + 1


def test_thousands_of_well_hashed_events_of_unknown_types_are_refused():
    events = Logbook().events()
    with refusal("unreadable_export", "no type that this Decklog knows"):
        report_on(forged(events + [{"type": "Noise", "data": {}}] * 5001))


@pytest.mark.parametrize(
    ("value", "saying"),
    [
        ({f"k{n:05}": 0 for n in range(1001)}, "over 1,000 in one object"),
        ({"a": [{"k": 0}] * 50_001}, "over 50,000 keys"),
        ({"a": [0] * 500_002}, "over 500,000 values"),
    ],
)
def test_a_line_with_too_many_keys_or_values_is_refused_by_its_number(value, saying):
    with refusal("unreadable_export", saying) as raised:
        report_on(FIRST_LINE + b"{}\n{}\n \r\n" + json.dumps(value).encode())
    assert "Line 5" in raised.value.detail
