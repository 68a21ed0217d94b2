"""Shortening long names so that they can still be told apart."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

# A word has the space before it. A long one comes in pieces, so that a part of it can be kept.
_WORDS = re.compile(
    r"\s?(?:[(（][^()（）]{1,8}[)）]|[0-9.]{1,8}(?:e-?[0-9]{1,3})?|[A-Z]?[a-z]{1,10}|[A-Z]{1,8}|.)",
    re.DOTALL,
)
_Words = tuple[str, ...]


def columns(text: str) -> int:
    """How wide a text is, with a Japanese character counting twice."""
    return len(text) + sum(unicodedata.east_asian_width(c) in "WF" for c in text if c > "\x7f")


def shortened(names: Iterable[str], most: int) -> dict[str, str]:
    """Give each name a distinct text of about `most` columns that keeps the words that differ."""
    short = {name: name for name in names}
    if all(columns(name) <= most for name in short):
        return short
    split = [tuple(_WORDS.findall(name)) for name in short]
    for name, words, telling in zip(short, split, _telling_places(split), strict=True):
        if columns(name) > most:
            short[name] = _abridged(words, telling, most)
    taken = {name for name, text in short.items() if name == text}
    for number, (name, text) in enumerate(short.items(), 1):
        while name != short[name] and short[name] in taken:
            short[name] = text = f"{text} #{number}"
        taken.add(text)
    return short


def _telling_places(split: list[_Words]) -> Iterator[list[int]]:
    """Where each name parts from the others, last first, and then where those of its form vary."""
    starts = [list(accumulate(words, lambda *both: hash(both), initial=0)) for words in split]
    after, in_form = defaultdict(set), defaultdict(set)
    for words, own in zip(split, starts, strict=True):
        for i, word in enumerate((*words, "")):
            after[own[i]].add(word)
            in_form[words[:1], len(words), i].add(word)
    for words, own in zip(split, starts, strict=True):
        places = range(1, len(words))
        forks = [i for i in reversed(places) if len(after[own[i]]) > 1]
        varying = [i for i in places if len(in_form[words[:1], len(words), i]) > 1]
        yield list(dict.fromkeys(forks + varying))


def _abridged(words: _Words, telling: list[int], most: int) -> str:
    """Keep the words that tell it apart, then its end, and then as much of its start as fits."""
    places = range(len(words))
    numbers = [i for i in telling if words[i][-1].isdigit()]
    # A number means little without the words before it, as in alpha=0.01.
    before = [range(i - 1, max(i - 3, 0), -1) for i in numbers]
    widths = accumulate(map(columns, reversed(words)))
    end = places[::-1][: max(1, sum(width <= most // 3 for width in widths))]
    kept: set[int] = set()
    for run in (telling[:1], [0], *([i] for i in numbers + telling), *before, end, places):
        for i in run:
            if columns(_joined(words, kept | {i})) > most:
                break
            kept.add(i)
    return _joined(words, kept)


def _joined(words: _Words, kept: set[int]) -> str:
    text = "".join(("…" if i and i - 1 not in kept else "") + words[i] for i in sorted(kept))
    return text if len(words) - 1 in kept else f"{text}…"


def first_few(texts: Sequence[str], most: int) -> list[str]:
    """Return so many of the texts, and then an ellipsis if there are more."""
    return [*texts[:most], "…"] if len(texts) > most else list(texts)
