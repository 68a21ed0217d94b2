"""The marks of an edge list's rows, from whichever columns state them."""

from collections.abc import Callable, Sequence
from itertools import takewhile

import numpy as np

from ..._base.errors import graph_error
from ..._base.messages import listing, quote
from ..._base.types import Ints
from ..._graph import marks
from ..raw import MARK_SPELLINGS
from .cells import DASHES, to_number
from .edge_layout import Columns, Layout
from .headers import answer, kind_in

Place = Callable[[int], str]

_ENDS = dict.fromkeys(["tail", "none", "-"], marks.TAIL)
_ENDS |= dict.fromkeys(["arrow", "arrowhead", "head", "normal", ">", "<"], marks.ARROW)
_ENDS |= dict.fromkeys(["circle", "odot", "o"], marks.CIRCLE)
# The answer with which a column of that role makes an edge no plain arc, and what it then is.
_FLAGS = {
    "directed": ("no", marks.UNDIRECTED),
    "undirected": ("yes", marks.UNDIRECTED),
    "bidirected": ("yes", marks.BIDIRECTED),
}


def kinds_in(layout: Layout, columns: Columns, labels: Sequence[str], place: Place) -> Ints | None:
    if layout.mark is not None:
        return _meanings(columns[layout.mark], kind_in, "error.mark", place)
    if layout.endpoints:
        ends = [columns[i] for i in layout.endpoints]
        meaning = _endpoints({*ends[0], *ends[1]}, [labels[i] for i in layout.endpoints])
        return np.asarray(
            marks.kind_of(*(_meanings(e, meaning, "error.endpoint", place) for e in ends))
        )
    if not layout.flags:
        return _in_labels(layout, columns)
    kinds = np.full(len(columns[0]), marks.FORWARD)
    for role, i in layout.flags.items():
        special, kind = _FLAGS[role]
        known = {cell: answer(cell) == special for cell in set(columns[i]) if answer(cell)}
        known |= {"": False} if special == "yes" else {}
        kinds[_meanings(columns[i], known.get, "error.mark", place) == 1] = kind
    return kinds


def _meanings(
    cells: Sequence[str], meaning: Callable[[str], int | None], fault: str, place: Place
) -> Ints:
    known = {cell: meaning(cell) for cell in dict.fromkeys(cells)}
    for cell in (cell for cell, value in known.items() if value is None):
        raise graph_error(fault, place(cells.index(cell)), found=quote(cell))
    return np.fromiter(map(known.__getitem__, cells), np.int8, len(cells))


def _endpoints(cells: set[str], labels: list[str]) -> Callable[[str], int | None]:
    """Words mean one thing. Codes do if the one for a tail is among them."""
    codes = set(map(to_number, cells))
    if None in codes or not codes:
        return lambda cell: _ENDS.get(cell.lower().removeprefix("endpoint."))
    for ends in marks.END_CODES.values():
        if codes <= ends.keys() and marks.TAIL in (ends[int(code or 0)] for code in codes):
            return {cell: ends[int(to_number(cell) or 0)] for cell in cells}.get
    raise graph_error("error.endpoint_codes", columns=listing(labels))


def _in_labels(layout: Layout, columns: Columns) -> Ints | None:
    """A label such as "a <-> b" on every row states the marks too."""
    for i in layout.unused:
        rows = zip(columns[layout.source], columns[layout.target], columns[i], strict=True)
        between = (label.removeprefix(a).removesuffix(b).strip() for a, b, label in rows)
        kinds = list(takewhile(lambda mark: mark in MARK_SPELLINGS and mark not in DASHES, between))
        if kinds and len(kinds) == len(columns[i]):
            return np.array([MARK_SPELLINGS[mark] for mark in kinds])
    return None
