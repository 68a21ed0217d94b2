"""The text in the cells of a table of data, as numbers."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import numpy as np

from .._base.errors import graph_error
from .._base.messages import quote
from .._base.types import Floats
from .tables.cells import DASHES, check_decimal_commas, plain_numbers, to_number

# What Tetrad, Weka and SAS write for a missing value.
MISSING_MARKS = frozenset("*?.")
# "None" is left out, since it is a common category.
_BLANK = {"", "na", "n/a", "#n/a", "nan", "<na>", "null"}
_THOUSANDS = {
    mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}([{mark}]\d{{3}})+([{decimal}]\d+)?")
    for mark, decimal in {" ": ".,", "'": ".,", "’": ".,", ",": ".", ".": ","}.items()
}
_PLAIN = re.compile(r"[+-]?\d+(\.\d+)?")
_NEGATIVE = re.compile(r"\((.*\d)\)|(.*\d)-|[▲△] ?(.*\d)")
_UNIT = re.compile(r"^([+-]?)[$¥€£]\s*|\s*[%円€]$")
# A number whose mark cannot be one that groups thousands.
_DECIMAL = {
    mark: re.compile(
        rf"[+-]?(\d+[{mark}](\d{{1,2}}|\d{{4,}})|(0|\d{{4,}})[{mark}]\d+"
        rf"|\d{{1,3}}([{other}]\d{{3}})+[{mark}]\d+)"
    )
    for mark, other in (".,", ",.")
}


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of a file, if its numbers clearly have one and never the other."""
    texts = {_bare_number(cell) for cell in set(cells) if "," in cell or "." in cell}
    found = [mark for mark, number in _DECIMAL.items() if any(map(number.fullmatch, texts))]
    return found[0] if len(found) == 1 else None


def read_cells(
    cells: Sequence[Any], decimal: str | None = None, blanks: Collection[str] = ()
) -> tuple[Floats, list[int]]:
    """The numbers in a column of text, with NaN for the rest; and where its words stand.

    `decimal` is the file's decimal mark, and `blanks` are further words for a missing value.
    """
    if decimal != "," and (plain := plain_numbers(cells)) is not None:
        if decimal is None:
            _check_points(cells)
        return plain, []
    tidy = {cell: tidied(cell) for cell in set(cells)}
    texts = {cell: "" if text in blanks else _bare_number(text) for cell, text in tidy.items()}
    for mark, grouped in _THOUSANDS.items():
        own = [text for text in texts.values() if mark in text]
        # 1,234 could be either, unless another cell has a second mark, decimals or no mark at all.
        other = "," if mark == "." else "."
        is_clear = decimal == other or any(text.count(mark) > 1 or other in text for text in own)
        is_clear |= mark not in ".," or (mark == "," and any(map(_PLAIN.fullmatch, texts.values())))
        if own and is_clear and mark != decimal and all(map(grouped.fullmatch, own)):
            texts = {cell: text.replace(mark, "") for cell, text in texts.items()}
    numbers = {cell: _number(text) for cell, text in texts.items()}
    if None not in numbers.values() and decimal != ",":
        check_decimal_commas(texts.values())
        if decimal is None:
            _check_points(texts.values())
    words = [i for i, cell in enumerate(cells) if numbers[cell] is None]
    return np.array([numbers[cell] for cell in cells], dtype=float), words


def _check_points(cells: Collection[str]) -> None:
    """Refuse 1.234 beside 987, where nothing else in the file says what the point means."""
    pointed = {cell for cell in cells if "." in cell}
    if pointed and all(map(_THOUSANDS["."].fullmatch, pointed)):
        whole = {int(cell) for cell in cells if cell.isdecimal()}
        if whole and max(abs(float(cell)) for cell in pointed) < 100 <= max(whole) < 1000:
            raise graph_error("table.points", found=quote(min(pointed)), other=quote(max(whole)))


def tidied(cell: str) -> str:
    """Use one kind of space and one width of letter."""
    return " ".join(unicodedata.normalize("NFKC", cell).split())


def is_blank(text: str) -> bool:
    return text.lower() in _BLANK or text.endswith(": #N/A\u2063")


def _number(text: str) -> float | None:
    """Return NaN for a blank, and None for a word."""
    if is_blank(text) or text in DASHES:
        return np.nan
    return None if text.isalpha() else to_number(text)


def _bare_number(text: str) -> str:
    """Drop the unit, and put a minus in front of an accountant's (12), 12- or ▲12."""
    negative = _NEGATIVE.fullmatch(text)
    text = _UNIT.sub(
        lambda sign: sign[1] or "", negative[negative.lastindex or 0] if negative else text
    )
    return f"-{text}" if negative else text


def shown_cell(cell: object) -> str:
    return quote(str(cell).strip("\u2063"))
