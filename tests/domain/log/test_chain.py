import json

import rfc8785
from hypothesis import given
from hypothesis import strategies as st

from decklog_domain.log.chain import chained, withheld
from decklog_domain.log.events import Conceded, Event
from tests.support.forgery import hash_after
from tests.support.logbook import Logbook


def test_every_line_is_in_rfc_8785_form_and_chained_to_the_last():
    book, head = Logbook(), "0" * 64
    book.play()
    for seq, line in enumerate(book.export().split(b"\n")[:-2], 1):
        event = json.loads(line)
        head = hash_after(head, event)
        assert (event["seq"], event["hash"], line) == (seq, head, rfc8785.dumps(event))


@given(st.text() | st.sampled_from(['","hash":"', "\0\x7f\u2028", "\\u0000", "\n"]))
def test_any_text_is_written_canonically_and_can_be_withheld(text):
    event = Event(7, 2, "british", "2026-01-01T00:00:00.000000Z", "", Conceded(text))
    line = chained(event, "ab" * 32)
    assert line == rfc8785.dumps(json.loads(line))
    assert json.loads(line)["data"]["reason"] == text
    assert (
        event.hash
        == hash_after("ab" * 32, json.loads(line))
        == hash_after("ab" * 32, json.loads(withheld(line, event)))
    )
