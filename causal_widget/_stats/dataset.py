"""A table's columns as the numbers that regressions take."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.types import Flags, Floats

if TYPE_CHECKING:
    import pandas as pd


# A column of numbers with no more values than this is as well described by a mean for each.
_FEW_VALUES = 5
# Rarer categories than this many are taken together.
_MOST_CATEGORIES = 12
_ROWS_PER_KNOT, _MOST_KNOTS = 20, 5


class Dataset:
    """Columns go by position. `rows` is how many the smallest regression will have."""

    def __init__(self, table: pd.DataFrame, rows: int) -> None:
        self._columns = [column for _, column in table.items()]
        self._knots = min(_MOST_KNOTS, rows // _ROWS_PER_KNOT)
        self._is_known = table.notna().to_numpy()
        self._is_coded = [column.nunique() <= _FEW_VALUES for column in self._columns]
        self.size = len(self._columns)
        self.basis = cache(self._basis)

    def complete(self, columns: Iterable[int]) -> Flags:
        """The rows in which none of these is missing."""
        return np.asarray(self._is_known[:, list(columns)].all(axis=1))

    def bases(self, columns: Iterable[int], *, curved: bool) -> Floats:
        """Those of the columns side by side, after a column of ones."""
        ones = np.ones((len(self._is_known), 1))
        return np.hstack([ones, *(self.basis(column, curved) for column in columns)])

    def response(self, column: int, curved: bool) -> Floats:
        """A few whole numbers may be codes, so each may have a dummy. Other numbers stay."""
        return self.basis(column, curved and self._is_coded[column])

    def _basis(self, column: int, curved: bool) -> Floats:
        """A category's dummies; or a number, with a natural spline of it if it may be curved."""
        values = self._columns[column]
        if values.dtype.kind not in "biuf" or (curved and self._is_coded[column]):
            return _dummies(values)
        x: Floats = values.to_numpy(dtype=float, na_value=np.nan)
        x = np.nan_to_num((x - np.nanmean(x)) / (np.nanstd(x) or 1))
        knots = np.unique(np.quantile(x, np.linspace(0.05, 0.95, self._knots if curved else 0)))
        if len(knots) < 3:
            return x[:, None]
        cubes = (x[:, None] - knots).clip(min=0) ** 3
        slopes = (cubes[:, :-1] - cubes[:, -1:]) / (knots[-1] - knots[:-1])
        return np.column_stack([x, slopes[:, :-1] - slopes[:, -1:]])


def _dummies(values: pd.Series[Any]) -> Floats:
    """For all categories but the most frequent."""
    codes, _ = values.factorize()
    counts = np.bincount(codes[codes >= 0], minlength=1)
    rank = np.argsort(np.argsort(-counts, kind="stable")).clip(max=_MOST_CATEGORIES - 1)
    return np.asarray(rank[codes][:, None] == np.arange(1, rank.max() + 1), dtype=float)
