"""How much room a name needs, estimated without any font so that every machine agrees."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

FONT_SIZE = 15
LINE_HEIGHT = 18
FONTS = 'Helvetica, Arial, "Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", sans-serif'

WRAP_AT = 150

# The width of a text at FONT_SIZE.
Measure = Callable[[str], float]

# A name may be this much too wide, and still keep to one line.
_LEEWAY = 1.2
_LONGEST_WORD = 260
_MOST_LINES = 4
_KANJI = re.compile("[一-鿿]")
_BETWEEN_WORDS = re.compile(
    r"""
      (?<=[\s_/・、])(?=[^\s_/])
    | (?<=[-.])(?=[^\W\d])                # but not within x(t-1) or 0.5
    | (?<=[a-z]{2})(?=[A-Z])              # CamelCase, but not pH or mRNA
    | (?<=[a-z][A-Z][a-z])(?=[A-Z])       # WarmUpExercises
    | (?<=[A-Z]{2})(?=[A-Z][a-z]{2})      # HTTPServer
    | (?<=[^\s(（])(?=（|\(t[-)])          # before a remark or a lag
    | (?<=[ぁ-ゖ])(?=[ァ-ヺ一-鿿A-Za-z0-9])  # after a particle
    | (?<=[A-Za-z]{2})(?=[ァ-ヺ])
    | (?<=[一-鿿])(?=[ァ-ヺ]) | (?<=[ァ-ー])(?=[一-鿿]{2})
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Box:
    lines: tuple[str, ...]
    width: int
    height: int

    @property
    def size(self) -> complex:
        return complex(self.width, self.height)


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
    return measured_box(name, WRAP_AT, text_width)


@lru_cache(4096)
def lagged_box(name: str) -> Box:
    """A narrow one, with the lag under the variable."""
    variable, bracket, lag = name.rpartition("(")
    if not variable.strip():
        return box(name)
    lines = (*box(variable).lines, bracket + lag)
    return Box(
        lines, max(40, round(max(map(text_width, lines))) + 10), 6 + LINE_HEIGHT * len(lines)
    )


def measured_box(name: str, wrap_at: float, measure: Measure) -> Box:
    """A node's box, with its name in lines of about `wrap_at` that break between words."""
    lines = [name]
    if len(name) > 100 or not name.isprintable() or measure(name) > wrap_at * _LEEWAY:
        bounded = name if len(name) <= 400 else name[:300] + name[-100:]
        lines = _lines(re.sub(r"[\x00-\x1f\x7f]", " ", bounded), wrap_at, measure)
    width = max(map(measure, lines))
    return Box(tuple(lines), max(40, round(width) + 14), 10 + LINE_HEIGHT * len(lines))


def wrapped(text: str, width: float, measure: Measure) -> list[str]:
    pieces = re.findall(r"[!-~]+ *|.[、。）」]? *", text, re.DOTALL)
    return _filled(_cut(pieces, width, measure), width, measure)


def _lines(name: str, wrap_at: float, measure: Measure) -> list[str]:
    words = []
    for word in _BETWEEN_WORDS.split(name):
        # Kanji may be parted anywhere, and other words only when they are absurdly long.
        longest = max(wrap_at * _LEEWAY, 6 * FONT_SIZE) if _KANJI.match(word) else _LONGEST_WORD
        words += _cut([word], longest, measure)
    width = max(wrap_at, *(measure(word.strip()) for word in words))
    lines = _filled(words, width, measure)
    if len(lines) > _MOST_LINES and wrap_at < WRAP_AT:
        return _lines(name, min(WRAP_AT, 1.25 * wrap_at), measure)
    if len(lines) > _MOST_LINES:
        # Long names mostly differ at the end, so it is the middle that goes.
        ending = name.strip()[-60:]
        while measure(ending) > width:
            ending = ending[1:]
        return [*lines[: _MOST_LINES - 1], "…" + ending]
    # Lines of like length make a narrower box, and leave no letter alone on the last.
    while (width := width - FONT_SIZE / 2) > 0:
        narrower = _filled(words, width, measure)
        if len(narrower) > len(lines):
            break
        lines = narrower
    return lines


def _cut(words: list[str], longest: float, measure: Measure) -> list[str]:
    """The words, with each that is too long as single characters."""
    return [
        piece for word in words for piece in ([word] if measure(word.strip()) <= longest else word)
    ]


def _filled(words: list[str], width: float, measure: Measure) -> list[str]:
    lines = [""]
    for word in words:
        if lines[-1].strip() and word.strip() and measure((lines[-1] + word).rstrip()) > width:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines]
