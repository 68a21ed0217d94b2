"""How much room a name needs, estimated without any font so that every machine agrees."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

FONT_SIZE = 15
LINE_HEIGHT = 18
FONTS = 'Helvetica, Arial, "Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", sans-serif'

_WRAP_AT = 150
_MOST_LINES = 4


@dataclass(frozen=True)
class Box:
    lines: tuple[str, ...]
    width: int
    height: int


def text_width(text: str, size: float = FONT_SIZE) -> float:
    return size * sum(map(_ems, text))


def _ems(character: str) -> float:
    if character in "iljtfrI.,:;'|!()[]/- ":
        return 0.33
    if character in "mwMW@%":
        return 0.9
    if not character.isascii():
        if unicodedata.combining(character):
            return 0.0
        if unicodedata.east_asian_width(character) in "WF" or character > "\u2000":
            return 1.0
    return 0.72 if character.isupper() else 0.58


@lru_cache(4096)
def box(name: str) -> Box:
    """A node's box, with its name wrapped, between words where possible."""
    width = text_width(name[:100])
    lines = [name]
    if width > _WRAP_AT * 1.2 or len(name) > 100 or not name.isprintable():
        bounded = name if len(name) <= 400 else name[:300] + name[-100:]
        lines = _wrap(re.sub(r"[\x00-\x1f\x7f]", " ", bounded))
        width = max(map(text_width, lines))
    return Box(tuple(lines), max(40, round(width) + 14), 10 + LINE_HEIGHT * len(lines))


def _wrap(name: str) -> list[str]:
    lines = [""]
    for word in re.findall(r"[^\s_/-]*[\s_/-]|[^\s_/-]+", name):
        for piece in [word] if text_width(word) <= _WRAP_AT else word:
            if lines[-1] and text_width(lines[-1] + piece) > _WRAP_AT:
                lines.append("")
            lines[-1] += piece
    if len(lines) > _MOST_LINES:
        # Long names mostly differ at the end, so it is the middle that goes.
        ending = "".join(lines[-2:])
        while text_width(ending) > _WRAP_AT:
            ending = ending[1:]
        lines[_MOST_LINES - 1 :] = ["…" + ending]
    return lines
