"""Arrows as people type them, with bullets, numbers, full stops and weights, in plain syntax."""

import re
import unicodedata
from collections.abc import Callable

from ..._base.errors import graph_error
from ..._base.messages import Message, listing, quote
from ..raw import MARK_SPELLINGS
from ..text import line_at

# A mark that starts or ends in the letter o needs a space there, or it is part of a name.
_MARKS = sorted(MARK_SPELLINGS.keys() - {"-", "—", "–"}, key=lambda mark: (-len(mark), mark))
ARROW = "(?=[{}])(?:{})".format(
    re.escape("".join({mark[0]: None for mark in _MARKS})),
    "|".join(
        ("(?<![^\\s\"'}])" if mark[0] == "o" else "")
        + re.escape(mark)
        + ("(?![^\\s\"'{])" if mark[-1] == "o" else "")
        for mark in _MARKS
    ),
)
STRING = r"""(?<!\\)"(?:[^"\\\n]|\\.)*+"|(?<![\w'\\)])'(?:[^'\\\n]|\\.){1,200}+'(?!\w)"""

_PUNCTUATION = {
    r"^[^\S\n]*+(?:#|//).*|(?<=[ \t;])(?:# |//).*": "",
    r"^[^\S\n]*+(?:[-*] |[・•]|[0-9０-９]++、)": "",
    "[、，]": ",",
    r"。[^\S\n]*+$|\ufe0f(?<=[➡⬅↔]\ufe0f)": "",
    "[；。]": ";",
    # After katakana this dash may be the end of a name.
    "(?<![ァ-ヶー])ー[＞>]": "->",
    r"\{(?<=\w\{)[^{}|\n]++(?:\|[^{}|\n]++)++\}": "",  # pyAgrum's states
}
_HASHED = re.compile(rf"(?m)^[^\S\n]*+(#\w++)(?=[^\S\n]*+(?:{ARROW}))")
_NUMBER = re.compile(r"\s*+(?:[(（]?\d++[)）]|\d++[.．:：]\s|\d++．|[①-⑳]|[a-z]\)\s)\s*+")
_COUNT = re.compile(r"\s*+(\d{1,9})(?:\s++|\.(?=[^\W\d]))")
_ARROWS = re.compile(f"({ARROW})|[;,]")
_TARGET = re.compile(
    rf"{STRING}|(?P<arrow>(?:{ARROW})\s*+)"
    rf'(?P<name>(?:{STRING}|\([^()]*+\)|\[[^\[\]]*+\]|(?!{ARROW})[^;,"])++)(?P<chain>(?={ARROW}))?'
)
_VALUE = r"[-+−＋－]?(?:\d++(?:[.,．]\d*+)?|\.\d++)(?:[eE][-+]?\d++)?"
_WEIGHT = re.compile(
    rf"(?P<open> \(|[(（])\s?(?P<label>(?:[wbβ]|beta|weight|coef)\s?=\s?)?"
    rf"(?P<value>{_VALUE}|[-+−＋－])\s?[)）]$|(?P<colon>: |[:：])\s?(?P<after>{_VALUE})$"
)
_SENTENCE_END = re.compile(r"(?<![A-Z][a-z])(?<!\bvs)(?<!\.\w)\. ")
_HAS_NUMBERS = re.compile(rf"^[^\S\n]*+(?:[(（]?\d++(?! ?{ARROW})|[①-⑳]|[a-z]\))", re.M)


def plain_punctuation(text: str) -> str:
    """Drop comments and bullets, and use ASCII separators. Quoted names stay as they are."""
    text = re.sub(r'“([^“”"\n]++)”', r'"\1"', text)
    for pattern, replacement in _PUNCTUATION.items():
        if re.search(pattern, text, re.M):
            text = re.sub(f"({STRING})|{pattern}", _unless_quoted(replacement), text, flags=re.M)
    return text


def with_hashes_quoted(text: str) -> str:
    """In "#a -> b" the sign makes a comment or starts a name. The other lines must tell which."""
    lines = list(_HASHED.finditer(text)) if "#" in text else []
    if not lines:
        return text
    words = set(re.findall(r"#?\w+", re.sub(r"(?m)^[^\S\n]*+(?:#|//).*", "", text)))
    for found in lines:
        if words.isdisjoint([found[1], found[1][1:]]):
            raise graph_error("error.hash", line_at(text, found.start()), name=quote(found[1]))
    return _HASHED.sub(lambda found: f'"{found[1]}"' if found[1] in words else found[0], text)


def _unless_quoted(replacement: str) -> Callable[[re.Match[str]], str]:
    return lambda found: found[1] or replacement


def without_numbers(text: str) -> str:
    """Drop the numbers of the lines. Where targets have them too, they are part of the names."""
    if not _HAS_NUMBERS.search(text) or re.search(
        f"(?:{ARROW})(?!\\s*+\\d+\\.\\s){_NUMBER.pattern}", text
    ):
        return text
    rows = text.split("\n")
    edges = [i for i, row in enumerate(rows) if re.search(ARROW, row)]

    def number(i: int, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(rows[i])
        return None if not found or re.match(ARROW, rows[i][found.end() :]) else found

    # A bare number could start a name, unless the numbers count the lines.
    offsets = {(found := number(i, _COUNT)) and int(found[1]) - n for n, i in enumerate(edges)}
    counts = len(edges) > 1 and len(offsets) == 1 and offsets <= set(range(100))
    counts = counts and not re.search(rf"(?:{ARROW})\s*+\d++[ .][^\W\d]", text)
    for i in edges:
        if found := number(i, _NUMBER) or (number(i, _COUNT) if counts else None):
            rows[i] = rows[i][found.end() :]
    return "\n".join(rows)


def without_endings(text: str) -> tuple[str, list[str]]:
    """Drop the full stops that end statements, and turn weights into attributes.

    A name that is written the same way where no statement ends keeps its ending.
    """
    if not re.search(r"[.．)）][^\S\n]*+(?:[;,]|$)|[:：]", text, re.M):
        return text, []
    rows = text.split("\n")
    inner: set[str] = set()
    lines = stops = 0
    for i, row in enumerate(rows):
        if row.rstrip().endswith((".", "．")) and len(re.findall(ARROW, row)) > 1:
            rows[i] = row = _TARGET.sub(_between_sentences, row)
        parts = _ARROWS.split(row)
        before, after = [None, *parts[1::2]], [*parts[1::2], None]
        inner.update(
            p.strip() for p, a, b in zip(parts[::2], before, after, strict=True) if b or not a
        )
        lines += any(after)
        stops += any(after) and row.rstrip().endswith((".", "．"))
    stripped: dict[str, None] = {}
    unclear: dict[str, None] = {}

    def without_stop(name: str) -> str:
        rest = name[:-1].rstrip()
        if not name.endswith((".", "．")) or not rest or rest.endswith("."):
            return name
        abbreviated = "." in rest and (lines == 1 or re.search(r"(?<!\w)\w\.\w$", rest))
        if rest in inner or rest[-1] in ")）]\"'" or (stops == lines and not abbreviated):
            stripped[name] = None
            return rest
        if "." not in rest:
            unclear[name] = None
        return name

    def plain(found: re.Match[str]) -> str:
        name = (found["name"] or "").strip()
        if not name or found["chain"] is not None or name in inner:
            return found[0]
        name = without_stop(name)
        return found["arrow"] + (name if name in inner else _with_weight(name, inner))

    text = "\n".join(_TARGET.sub(plain, row) for row in rows)
    notes: list[str] = [Message("note.full_stops", names=listing([*stripped]))] if stripped else []
    if unclear:
        notes.append(Message("warning.odd_names", names=listing([*unclear])))
    return text, notes


def _between_sentences(found: re.Match[str]) -> str:
    return found[0] if found["chain"] is None else _SENTENCE_END.sub(".; ", found[0], count=1)


def _with_weight(name: str, inner: set[str]) -> str:
    found = _WEIGHT.search(name, max(1, len(name) - 60))
    if found is None:
        return name
    rest = name[: found.start()].rstrip()
    value = unicodedata.normalize("NFKC", found["value"] or found["after"]).replace("−", "-")
    set_apart = found["open"] == " (" or found["colon"] == ": " or found["label"]
    if value in "+-":  # CD4(+) is a name
        is_weight, value = found["open"] != "(" or rest in inner, f"{value}1"
    else:  # and so is x(1)
        is_weight = bool(set_apart or "." in value)
    return f"{rest} [weight={value.replace(',', '.')}]" if is_weight else name
