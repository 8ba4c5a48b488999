"""Text in one of the old one-byte encodings, which no file declares.

Detectors that go by letter frequencies need more text than a list of names has, so this goes by spelling.
"""

import re
from contextlib import suppress
from itertools import pairwise

from decklog_domain.errors import Refusal

_CODE_PAGES = {"cp1252": "Windows-1252", "cp1250": "Windows-1250", "mac_roman": "Mac Roman"}
_ALPHABETS = (
    *("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíñóúü", "áàâãçéêíóôõú", "àèéìíòóùú", "åæøéü", "åäöé", "áéíóúýðþæö", "àçèéíïòóúü"),
    *("ąćęłńóśźż", "áäčďéěíĺľňóôŕřšťúůýž", "áéíóöőúüű", "čćđšž", "ăâîşţ", "äõöüšž", "çöüşâî"),
)
_WORD = re.compile(r"[^\W\d_]+")
_OUT_OF_PLACE = re.compile(
    # A sign that is never part of a word, though m² and m³ are fine.
    r"[^\W\d_][†‡ˆ‰˜¢£¤¥¦¨¬¯±¸¹¼¾¿÷ƒ˝˛˘ˇ˙√∞≤≥∂∑∏π∫Ω≈∆◊⁄]|[†‡ˆ‰˜¢£¤¥¦¨¬¯±¸¹³¼¾÷ƒ˝˛˘ˇ˙][^\W\d_]|[^\W\d_]{3}³"
    r"|[^\W\d_][‹›‚„•™][^\W\d_]"
    # Mac Roman's ö and ü, as the others read them.
    r"|(?i:[b-df-hj-np-qstv-z][šź][b-df-hj-np-tv-xz])"
)


def _could_be_spelt(word: str) -> bool:
    accented = {letter for letter in word.lower() if not letter.isascii()} - set("ºªµ²³¹½¼¾")
    miscased = any(a.islower() and b.isupper() and not (a + b).isascii() for a, b in pairwise(word))
    shouted = word[:2].isupper() and not word[1:2].isascii() and word[2:].islower()
    return not (miscased or shouted) and any(accented <= set(alphabet) for alphabet in _ALPHABETS)


def _reads_well(text: str) -> bool:
    words = {word for word in _WORD.findall(text) if not word.isascii()}
    return not _OUT_OF_PLACE.search(text) and all(map(_could_be_spelt, words))


def decode(content: bytes) -> str:
    """As Windows-1252, unless that garbles a word and just one of the others does not."""
    readings = {}
    for code_page in _CODE_PAGES:
        with suppress(UnicodeError):
            readings[code_page] = content.decode(code_page)
    if "cp1252" in readings and _reads_well(readings["cp1252"]):
        return readings["cp1252"]
    fitting = {text: code_page for code_page, text in readings.items() if _reads_well(text)}
    if len(fitting) == 1:
        return next(iter(fitting))
    if fitting:
        one, other = (text.split() for text in fitting)
        words = next(pair for pair in zip(one, other, strict=False) if pair[0] != pair[1])
        doubt = " or ".join(
            f"“{word[:60]}” ({_CODE_PAGES[page]})" for word, page in zip(words, fitting.values(), strict=True)
        )
        raise Refusal("unreadable_file", f"The file's encoding is in doubt: it may say {doubt}. Save it as UTF-8.")
    if "cp1252" in readings:
        return readings["cp1252"]
    known = ", ".join(_CODE_PAGES.values())
    raise Refusal("unreadable_file", f"The file is not text in UTF-8, UTF-16, {known}. Save it as UTF-8.")
