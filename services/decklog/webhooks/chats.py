"""Words as Discord and Slack take them: within their lengths, with users' text as text, and mentioning nobody
but the one person who asked for it.
"""

import re
from collections.abc import Callable
from typing import Any

from decklog.webhooks.words import Words

DISCORD_LONGEST, SLACK_LONGEST = 2000, 4000
_LONGEST_LINE = 300
_SUPPRESS_EMBEDS = 1 << 2


def _length(text: str) -> int:
    """In UTF-16 units, the stricter way to count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _fitted(words: Words, escape: Callable[[str], str], headline: str, link: str, longest: int) -> str:
    def line(text: str) -> str:
        text = " ".join(text.split())
        cut = min(len(text), _LONGEST_LINE)
        # Cut before escaping, so that no escape is cut in two.
        while _length(shown := escape(text[:cut]) + "…" * (cut < len(text))) > longest // 3:
            cut = cut * 3 // 4
        return shown

    first, story = headline.format(line(words.headline)), [line(text) for text in words.story]
    for start in range(len(story) + 1):
        if _length(text := "\n".join([first, *["…"] * bool(start), *story[start:], link])) <= longest:
            return text
    return first


def for_discord(words: Words, mention: str | None = None) -> dict[str, Any]:
    def escape(text: str) -> str:
        return re.sub(r"^[-+]|[\\*_~`|<>#@\[\]]", r"\\\g<0>", text)

    content = _fitted(words, escape, f"<@{mention}> " * bool(mention) + "**{}**", f"<{words.link}>", DISCORD_LONGEST)
    allowed = {"parse": [], **({"users": [mention]} if mention else {})}
    return {"content": content, "allowed_mentions": allowed, "flags": _SUPPRESS_EMBEDS}


def for_slack(words: Words, mention: str | None = None) -> dict[str, Any]:
    def escape(text: str) -> str:
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    # Slack finds mentions only within angle brackets, unless it is asked to link names.
    text = _fitted(words, escape, f"<@{mention}> " * bool(mention) + "{}", f"<{escape(words.link)}>", SLACK_LONGEST)
    return {"text": text, "mrkdwn": False, "link_names": False, "unfurl_links": False, "unfurl_media": False}
