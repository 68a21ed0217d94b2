"""Rows that are no observations: sums and means below the data, and a matrix of correlations."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np

from .._base.errors import GraphError
from .._base.lazy import pd
from .._base.types import Floats
from .._graph.nodes import node_name
from .._inputs.data_cells import read_cells, tidied
from .._inputs.tables.cells import is_text

_MOST_SUMMARIES, _MOST_COLUMNS = 12, 6
# Beside or around a matrix of correlations stand names, means, SDs and counts.
_MOST_MARGINS = 6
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
    "n|validn|count|件数": lambda columns: np.isfinite(columns).sum(axis=1),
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
    for count in range(most, 0, -1):
        above = numbers[:, :-count]
        # Below the first, a row with a label of its own may hold any statistic.
        if _sums_up(numbers[:, -count], labels[-count], above) and all(
            _is_apart(frame, row) or _sums_up(numbers[:, row], labels[row], above)
            for row in range(1 - count, 0)
        ):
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


def _is_apart(frame: pd.DataFrame, row: int) -> bool:
    """Whether a row is blank, or has a word that no row above it has in that place."""
    cells = [frame.index[row], *frame.iloc[row]]
    columns = [frame.index, *(column for _, column in frame.items())]
    return not any(map(node_name, cells[1:])) or any(
        isinstance(cell, str) and is_text(cell) and cell not in column.tolist()[:row]
        for cell, column in zip(cells, columns, strict=True)
    )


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
    of_columns = cache(lambda labels: _STATISTICS[labels](above))
    mean, spread = map(of_columns, _UNLABELLED[1:3])
    is_outside = (row < np.nanmin(above, axis=1)) | (row > np.nanmax(above, axis=1))
    is_far = is_outside & (np.abs(row - mean) > 3 * spread)
    for labels in _STATISTICS:
        is_labelled = bool(re.fullmatch(labels, label))
        if not (is_labelled or labels in _UNLABELLED):
            continue
        figures = of_columns(labels)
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
    """Whether all but the table's margins is a symmetric matrix, or one triangle of it."""
    if abs(frame.shape[0] - frame.shape[1]) > _MOST_MARGINS or min(frame.shape) < 2:
        return False
    numbers = np.array([_numbers(column, decimal) for _, column in frame.items()]).T
    for top, left in product(range(_MOST_MARGINS), repeat=2):
        size = min(frame.shape[0] - top, frame.shape[1] - left)
        is_large = size >= max(max(frame.shape) - _MOST_MARGINS, min(len(frame), 3))
        if is_large and _is_symmetric(numbers[top : top + size, left : left + size]):
            return True
    return False


def _is_symmetric(matrix: Floats) -> bool:
    """A few rows of whole numbers may be symmetric by chance, so it must hold fractions."""
    is_known, is_diagonal = np.isfinite(matrix), np.eye(len(matrix), dtype=bool)
    if not (is_known | is_known.T | is_diagonal).all() or (np.diag(matrix) <= 0).any():
        return False
    both, others = is_known & is_known.T, matrix[is_known & ~is_diagonal]
    return bool((others % 1).any() and np.allclose(matrix[both], matrix.T[both]))
