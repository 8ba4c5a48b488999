"""Changes that get past a file's outer checks: of values, of cells, inside a zip, and in a log that is sealed again."""

import io
import json
import re
import tomllib
import zipfile
from contextlib import suppress

from decklog_domain.log.chain import seal_text
from decklog_infra.keyring import Keyring
from tests.support.damage import places, put_at, value_at
from tests.support.forgery import as_file, hash_after
from tests.support.server import SECRET

_KEYRING = Keyring(SECRET)
_NUMBERS = [0, 1, -1, 2, 7, 100, 360, 1000, 10**6, 2**31, 2**53 - 1, 10**30, 0.5, -0.001, 1e308]
_WORDS = ["", " ", "x", "0", "-1", "²", "٣", "½", "1/0", "1e999", "nan", "9" * 5000, "d0", "0d6", "99d99", "6-1"]
_WORDS += ["\ud800", "\0", "İß", "{}", "%s", "bye", "total", "0000-00-00T00:00:00.000Z", "9999-12-31T23:59:59.999Z"]
_VALUES = [*_NUMBERS, *_WORDS, None, True, False, [], {}, [[]], [{}], [0], [""]]


def _value(document, random):
    found = places(document)
    place = random.choice(found)
    old, holder = value_at(document, place), value_at(document, place[:-1])
    alike = [other for other in found if other[-1] == place[-1] or type(value_at(document, other)) is type(old)]
    match random.randrange(6):
        case 0:
            del holder[place[-1]]
        case 1 if isinstance(holder, list):
            holder.insert(random.randrange(len(holder)), old)
        case 2 | 3:
            put_at(document, place, json.loads(json.dumps(value_at(document, random.choice(alike)))))
        case 4 if type(old) is int:
            put_at(document, place, random.choice(_NUMBERS))
        case _:
            put_at(document, place, random.choice(_VALUES))
    return document


def _log(content, random):
    """As one who holds the server's secret could forge it."""
    *events, last = map(json.loads, content.splitlines())
    at = random.choice([n for n, event in enumerate(events) if event["type"] == random.choice(events)["type"]] or [0])
    if random.random() < 0.2:
        events[at : at + 1] = random.choice([[], [events[at], random.choice(events)]])
    else:
        _value(events[at], random)
    chained, head, seal = [], "0" * 64, last["seal"]
    for seq, event in enumerate(events, 1):
        head = hash_after(head, event | {"seq": seq})
        chained.append(event | {"seq": seq, "hash": head})
    signature = _KEYRING.sign(seal_text(seal["game"], len(chained), head, seal["at"]))
    seal |= {"seq": len(chained), "hash": head, "signature": signature}
    return as_file(chained, json.dumps(_value(last, random) if random.random() < 0.05 else last).encode())


def _zip(content, random, mutate_bytes):
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        members = {name: packed.read(name) for name in packed.namelist()}
    name = random.choice([*members, *(name for name in members if re.search("tournament|sheet1", name))])
    members[name] = mutated(members[name], random, mutate_bytes)
    method = random.choice([zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]) if random.random() < 0.02 else zipfile.ZIP_DEFLATED
    with zipfile.ZipFile(again := io.BytesIO(), "w", method) as packed:
        for name, member in members.items():
            packed.writestr(name, member)
    return again.getvalue()


def _cell(content, random):
    cells = list(re.finditer(rb"[^,;\t\r\n<>=]+", content))
    cell, word = random.choice(cells), str(random.choice([*_NUMBERS, *_WORDS])).encode(errors="ignore")
    return content[: cell.start()] + random.choice([word, random.choice(cells)[0]]) + content[cell.end() :]


def mutated(content, random, mutate_bytes):
    # What an earlier change has damaged can only be changed as bytes.
    with suppress(Exception):
        if random.random() < 0.25:
            return mutate_bytes(content)
        if content.startswith(b"PK"):
            return _zip(content, random, mutate_bytes)
        if b'{"seal"' in content:
            return _log(content, random)
        with suppress(ValueError):
            document = json.loads(content) if content.startswith(b"{") else tomllib.loads(content.decode())
            return json.dumps(_value(document, random)).encode()
        return _cell(content, random)
    return mutate_bytes(content)
