"""Rows that are no observations: sums and means below the data, and a matrix of correlations."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.errors import GraphError
from .._base.types import Floats
from .._graph.nodes import node_name
from .._inputs.data_cells import read_cells, tidied

if TYPE_CHECKING:
    import pandas as pd

_MOST_SUMMARIES, _MOST_COLUMNS = 8, 12
_TOTAL = re.compile(
    r"(grand|sub)?totals?|sum|summe|gesamt|somme|suma|mean|average|mittelwert|moyenne"
    r"|(合|総|小|総合)?計|平均値?"
)
# Each statistic of the columns, by its labels. These may also be a state or a person, so their
# rows have to hold what they say. The first four are looked for under any label or none.
_STATISTICS: dict[str, Callable[[Floats], Any]] = {
    "sum": partial(np.nansum, axis=1),
    "avg": partial(np.nanmean, axis=1),
    "sd|std|stdev|標準偏差": partial(np.nanstd, axis=1, ddof=1),
    "sd|std|stdevp|標準偏差": partial(np.nanstd, axis=1),
    "var|variance|分散": partial(np.nanvar, axis=1, ddof=1),
    "min|minimum|最小値?": partial(np.nanmin, axis=1),
    "25%": partial(np.nanquantile, q=0.25, axis=1),
    "median|50%|中央値": partial(np.nanmedian, axis=1),
    "75%": partial(np.nanquantile, q=0.75, axis=1),
    "max|maximum|最大値?": partial(np.nanmax, axis=1),
    "n|count|件数": lambda columns: np.isfinite(columns).sum(axis=1),
}
_UNLABELLED = list(_STATISTICS)[:4]
_LABEL = re.compile("|".join([_TOTAL.pattern, *_STATISTICS]))
# The chance with which an ordinary row may come as close to the figures of the rows above it.
_COINCIDENCE = 1e-5


def count_summaries(frame: pd.DataFrame, decimal: str | None) -> int:
    """How many rows at the foot of a table hold sums, means or the like of the rows above."""
    most = min(_MOST_SUMMARIES, len(frame) - 3)
    if most < 1:
        return 0
    # A sum may stand under one column alone, so those that the last row fills come first.
    is_empty = [not node_name(cell) for cell in frame.iloc[-1]]
    columns = (_numbers(frame.iloc[:, j], decimal) for j in np.argsort(is_empty, kind="stable"))
    numeric = (column for column in columns if np.isfinite(column).sum() > most)
    chosen = [column for _, column in zip(range(_MOST_COLUMNS), numeric, strict=False)]
    numbers = np.array(chosen).reshape(len(chosen), len(frame))
    labels = [_label(frame, row) for row in range(-most, 0)]
    is_blank = [not any(map(node_name, frame.iloc[row])) for row in range(-most, 0)]
    for count in range(most, 0, -1):
        above = numbers[:, :-count]
        filled = [row for row in range(-1, -count - 1, -1) if not is_blank[row]]
        if filled and all(_sums_up(numbers[:, row], labels[row], above) for row in filled):
            return count
    return 0


def _numbers(cells: pd.Series[Any], decimal: str | None) -> Floats:
    """The cells that are numbers, with NaN for all others."""
    if cells.dtype.kind in "iuf":
        return cells.to_numpy(dtype=float, na_value=np.nan)
    # A column is refused only if it is used, and one of text need not be read to its end.
    with suppress(GraphError):
        if np.isfinite(read_cells(list(map(node_name, cells.iloc[:50])), decimal)[0]).any():
            return read_cells(list(map(node_name, cells.tolist())), decimal)[0]
    return np.full(len(cells), np.nan)


def _label(frame: pd.DataFrame, row: int) -> str:
    """A word such as "total" in the row or its index, unless it is a category of the rows above."""
    for j, cell in enumerate([frame.index[row], *frame.iloc[row]]):
        word = re.sub(r"[\s.:()]", "", tidied(cell)).casefold() if isinstance(cell, str) else ""
        if _LABEL.fullmatch(word):
            column = frame.iloc[:, j - 1] if j else frame.index
            if cell not in column.tolist()[:row]:
                return word
    return ""


def _sums_up(row: Floats, label: str, above: Floats) -> bool:
    """Whether most of a row's numbers are one statistic of the columns above them."""
    if _TOTAL.fullmatch(label):
        return True
    filled = np.isfinite(row) & (np.isfinite(above).sum(axis=1) > 1) & ~np.isinf(above).any(axis=1)
    if not filled.any():
        return False
    row, above = row[filled], above[filled]
    rounding = np.array(list(map(_rounding, row)))
    spread = np.nanstd(above, axis=1, ddof=1)
    is_outside = (row < np.nanmin(above, axis=1)) | (row > np.nanmax(above, axis=1))
    is_far = is_outside & (np.abs(row - np.nanmean(above, axis=1)) > 3 * spread)
    for labels, statistic in _STATISTICS.items():
        is_labelled = bool(re.fullmatch(labels, label))
        if not (is_labelled or labels in _UNLABELLED):
            continue
        figures = statistic(above)
        # A file may hold its cells as they were shown, and its sums as they were before rounding.
        tolerance = np.maximum(rounding, np.where(is_far, 1e-3, 1e-9) * np.abs(figures))
        agrees = (np.abs(row - figures) <= tolerance) & (spread > 0)
        chances = np.where(is_far, 1e-6, 2 * tolerance / spread.clip(min=1e-300)).clip(max=1)
        is_most = 2 * agrees.sum() > (spread > 0).sum()
        # On a scale of 1 to 5, an answer of 1 from South Dakota is a rounded SD too.
        is_plain = (agrees | (spread == 0)).all() and (label != "sd" or (row % 1).any())
        if is_most and ((is_labelled and is_plain) or chances[agrees].prod() < _COINCIDENCE):
            return True
    return False


def _rounding(number: float) -> float:
    """Half a unit of the number's last digit."""
    decimals = np.format_float_positional(number).partition(".")[2]
    return 0.5 * 10.0 ** -len(decimals)


def is_covariance_matrix(frame: pd.DataFrame, decimal: str | None) -> bool:
    """Whether the table is square and symmetric, or is one triangle of such a matrix."""
    size = len(frame)
    if size < 2 or frame.shape[1] - size not in (0, 1):  # a first column may hold the names
        return False
    matrix = np.array([_numbers(frame.iloc[:, j], decimal) for j in range(-size, 0)])
    is_known = np.isfinite(matrix)
    if not (is_known | is_known.T).all() or not (np.diag(matrix) > 0).all():
        return False
    both = is_known & is_known.T
    return bool(np.allclose(matrix[both], matrix.T[both]))
