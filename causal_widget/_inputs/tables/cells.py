"""Numbers as they are written in cells."""

import math
import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from numbers import Complex, Real
from typing import Any

import msgspec
import numpy as np

from ..._base.errors import graph_error
from ..._base.messages import quote
from ..._base.types import Floats
from ..._graph.nodes import node_name

_WORDS = {"true": 1.0, "false": 0.0, "": np.nan, "na": np.nan, "nan": np.nan}
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|\.\d+)(e[+-]?\d+)?")
# 1,234 is a thousand or so in English and a little over one in German.
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
MISSING = ("NA", "NaN", "nan", "#N/A", "<NA>", "None", "NULL")
DASHES = frozenset("-—–−－―ー")
_TICKS = dict.fromkeys(["○", "〇", "◯", "●", "◎", "✓", "✔", "yes", "有", "あり", "はい"], "1")
_TICKS |= dict.fromkeys(["×", "✕", "✖", "✗", "✘", "no", "無", "なし", "いいえ"], "0")


def tick(cell: object) -> str | None:
    """ "1" for ○ or yes, and "0" for × or no. Only in a matrix's body are they never names."""
    return _TICKS.get(cell.strip().lower()) if isinstance(cell, str) else None


def to_number(cell: object) -> float | None:
    """The number in a cell, NaN for a blank one, and None for text."""
    if isinstance(cell, Real | np.bool_):
        with suppress(OverflowError):
            return float(cell)
        return None
    if isinstance(cell, Complex):
        return None
    if isinstance(cell, str) and _NUMBER.fullmatch(cell):
        return float(cell.replace(",", "."))
    text = unicodedata.normalize("NFKC", node_name(cell)).strip().lower().replace("−", "-")
    if text in _WORDS:
        return _WORDS[text]
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def is_number(cell: str) -> bool:
    value = to_number(cell)
    return value is not None and not math.isnan(value)


def check_decimal_commas(cells: Collection[str]) -> None:
    """Refuse numbers whose commas, or whose points among decimal commas, could group thousands."""
    commas = (cell for cell in cells if "," in cell and is_number(cell))
    if not (first := next(commas, "")):
        return
    if _GROUPED.fullmatch(first) and all(map(_GROUPED.fullmatch, commas)):
        raise graph_error("error.grouped_number", found=quote(first))
    for cell in cells:
        if "." in cell and _GROUPED.fullmatch(cell.replace(".", ",")):
            raise graph_error("error.mixed_decimals", point=quote(cell), comma=quote(first))


def plain_numbers(cells: Sequence[Any]) -> Floats | None:
    """Programs write numbers as JSON does, whose parser rounds as `float` does, and is faster."""
    with suppress(TypeError, msgspec.DecodeError):
        parts = (",".join(cells[i : i + 10_000]) for i in range(0, len(cells) or 1, 10_000))
        values = np.concatenate([msgspec.json.decode(f"[{p}]", type=list[float]) for p in parts])
        return values if len(values) == len(cells) else None
    return None


def to_numbers(
    cells: Sequence[object], location: Callable[[int], str], diagonal: int | None = None
) -> Floats:
    """The numbers in a row or column. `location` names a cell by its position, for the error."""
    if (plain := plain_numbers(cells)) is not None:
        return plain
    values = np.empty(len(cells))
    known: dict[str, float | None] = {}
    for i, cell in enumerate(cells):
        if not isinstance(cell, str):
            value = to_number(cell)
        elif i == diagonal and cell in DASHES:
            value = np.nan
        elif (value := known.get(cell)) is None:
            value = to_number(cell if diagonal is None else tick(cell) or cell)
            if len(known) < 1000:
                known[cell] = value
        if value is None or abs(value) == np.inf:
            raise graph_error("error.number", location(i), found=quote(cell))
        values[i] = value
    return values


def is_text(cell: object) -> bool:
    return to_number(cell) is None


def is_node_number(cell: object) -> bool:
    value = to_number(cell)
    return value is not None and value >= 0 and value.is_integer()
