"""Shortening long names so that they can still be told apart."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

_WORDS = re.compile(r"[0-9.]+(?:e-?[0-9]+)?|[A-Z]?[a-z]+|[A-Z]+|.", re.DOTALL)
_LEAST_START, _SHARED_START = 2, 8


def columns(text: str) -> int:
    """How wide a text is, with a Japanese character counting twice."""
    return len(text) + sum(unicodedata.east_asian_width(c) in "WF" for c in text if c > "\x7f")


def shortened(names: Iterable[str], most: int) -> dict[str, str]:
    """Give each name a distinct text of about `most` columns that keeps the part that differs."""
    short = dict.fromkeys(names, "")
    alike = defaultdict(list)
    for name in short:
        alike[_start(name, min(_SHARED_START, most - 1))].append(name)
    for group in alike.values():
        parts = _differing_parts(group) if len(group) > 1 else [""]
        shared = [len(set(own)) == 1 for own in zip(*map(_WORDS.findall, group), strict=False)]
        start = "".join(_WORDS.findall(group[0])[: [*shared, False].index(False)])
        for name, part in zip(group, parts, strict=True):
            own = start if part and start else name
            short[name] = name if columns(name) <= most else _around(own, part, name, most)
    taken = {name for name, text in short.items() if name == text}
    for number, (name, text) in enumerate(short.items(), 1):
        while name != short[name] and short[name] in taken:
            short[name] = text = f"{text} #{number}"
        taken.add(text)
    return short


def _differing_parts(names: list[str]) -> list[str]:
    """Each name's words that not all of the names have at that place, from either end."""
    split = [_WORDS.findall(name) for name in names]
    if len(set(map(len, split))) == 1:
        differs = [len(set(words)) > 1 for words in zip(*split, strict=True)]
    else:
        shared = [len(set(words)) == 1 for words in zip(*split, strict=False)]
        differs = [False] * [*shared, False].index(False)
    parts = []
    for words in split:
        kept = [i for i in range(len(words)) if i >= len(differs) or differs[i]]
        # A number means little without the word before it, as in alpha=0.01.
        if kept and len(kept) < 3:
            kept = sorted({*range(max(0, kept[0] - 2), kept[0]), *kept})
        text = "".join(("" if i - 1 in kept else "…") + words[i] for i in kept)
        parts.append(text + ("…" if kept and kept[-1] < len(words) - 1 else ""))
    return parts


def _around(start: str, part: str, name: str, most: int) -> str:
    """Keep as much of a name's shared `start` as leaves room for its own part."""
    # Where nothing is known to differ, the end is the likeliest to matter.
    room = most - _LEAST_START if part else most // 2
    part = part or name
    if columns(part) > room:
        part = "…" + _start(part[::-1], room - 1)[::-1]
    return _start(start, most - columns(part)) + part


def _start(text: str, most: int) -> str:
    text = text[:most]
    while columns(text) > most:
        text = text[:-1]
    return text


def first_few(texts: Sequence[str], most: int) -> list[str]:
    """Return so many of the texts, and then an ellipsis if there are more."""
    return [*texts[:most], "…"] if len(texts) > most else list(texts)
