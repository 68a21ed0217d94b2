"""A variable as the terms that regressions take: a line, curves, and dummies.

An array of terms has a row for each term and a column for each observation. A term is 0 where its
variable is missing.
"""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np

from .._base.types import Flags, Floats, Ints
from .._graph.structure import Variable
from .data_table import DataTable

# Below this mean square, what is left of a standardised term is rounding error.
TINY = 1e-10
# A number with no more values than this has a mean for each, as a category does.
_FEW_VALUES = 5
# A category has up to this many dummies where it is multiplied by other terms.
_FEW_DUMMIES = 7
_FEW_KNOTS = np.array([0.02, 0.34, 0.66, 0.98])
# A variable has a long tail when its range is so many times that of its middle half.
_LONG_TAIL = 12
# A value in this share of the rows, such as a zero or a ceiling, always has a mean of its own.
_COMMON = 0.1
# The limits on the dummies of one variable, and on the numbers in any one array of terms.
MOST_DUMMIES, MOST_NUMBERS = 300, 2 * 10**7


class Regressor:
    """One variable. A category's `values` are the positions of its levels."""

    def __init__(self, values: Floats, *, is_number: bool) -> None:
        self.values, self.is_number = values, is_number
        self._is_known = ~np.isnan(values)
        self.missing = np.flatnonzero(~self._is_known)
        self._known = values[self._is_known] if len(self.missing) else values
        self._distinct, self._counts = np.unique(self._known, return_counts=True)
        self.count = len(self._distinct)
        self.is_discrete = not is_number or self.count <= _FEW_VALUES
        self.has_more_categories = not is_number and self.count > _FEW_DUMMIES + 1
        alone = np.count_nonzero(self._counts == 1)
        uncommon = self._counts[self._counts < _COMMON * len(self._known)].sum()
        # Whether a mean for each value is in reach, as it is for codes or ages in years.
        self.has_shared_values = self.is_discrete or bool(4 * alone <= uncommon)

    @cached_property
    def key(self) -> tuple[float, ...]:
        """This puts variables in an order that their names have no part in."""
        shape = np.abs(self.plain).sum() if self.is_number else 0
        spread = float(self._counts @ self._counts)
        return -self.count, spread, round(shape, 6), zlib.crc32(self.values.tobytes())

    @cached_property
    def codes(self) -> Ints:
        """Each row's value by number, or else its narrow range of values. A missing one has 0."""
        rows, order = len(self._known), np.argsort(self._known)
        labels = np.arange(self.count)
        if not self.has_shared_values:
            middles = np.cumsum(self._counts) - self._counts / 2
            labels = (middles // max(rows**0.5 / 2, 12)).astype(int)
        codes = np.zeros(len(self.values), dtype=int)
        codes[np.flatnonzero(self._is_known)[order]] = np.repeat(labels, self._counts)
        return codes

    @cached_property
    def wide_ranges(self) -> Ints:
        """This has the number of each row's range, of a few that are narrower in the tails."""
        return np.searchsorted(self._quantiles(_closer_in_tails(17))[1:-1], self.values)

    @cached_property
    def plain(self) -> Floats:
        """A number has one term, its standardised values. A category has a few dummies."""
        if self.is_number:
            return self._padded(_standardised(self._known)[None])
        return self.dummies(_FEW_DUMMIES)

    @cached_property
    def short(self) -> Floats:
        """These are the plain terms, and for a number up to two curves after them."""
        if not self.is_number or self.count < 3:
            return self.plain
        line, tamed = _standardised(self._known), self._tamed(self._known)
        knots = self._tamed(self._quantiles(_FEW_KNOTS))
        curves = _natural_curves(tamed, knots)
        if self.has_long_tail:
            curves = np.vstack([tamed, curves])
        curves -= curves.mean(axis=1, keepdims=True)
        curves -= np.outer(curves @ line / len(line), line)
        return self._padded(np.vstack([line, orthonormal(curves) * len(line) ** 0.5]))

    def long(self) -> Floats:
        """Make the terms of a spline that follows nearly any smooth curve."""
        from scipy.interpolate import BSpline

        count = int(np.clip(len(self._known) ** 0.3 - 0.5, 2, 10))
        knots = self._quantiles(_closer_in_tails(count))
        low, high = self._distinct[[0, -1]]
        knots = np.r_[[low] * 4, knots[(low < knots) & (knots < high)], [high] * 4]
        parts: list[Floats] = [BSpline.design_matrix(self._known, knots, 3).toarray().T[1:]]
        if self.has_long_tail:
            parts.append(_standardised(self._tamed(self._known))[None])
        common = self._distinct[self._counts >= _COMMON * len(self._known)]
        return self._padded(np.vstack([*parts, self._known == common[:, None]]))

    def dummies(self, most: int = MOST_DUMMIES) -> Floats:
        """Make a term for each of the most frequent codes. The rarest is left to the intercept."""
        counts = np.bincount(self.codes[self._is_known], minlength=1)
        most = min(most, max(MOST_NUMBERS // len(self.values), _FEW_DUMMIES))
        frequent = np.argsort(-counts, kind="stable")[: max(np.count_nonzero(counts) - 1, 0)]
        return np.asarray((self.codes == frequent[:most, None]) & self._is_known, dtype=float)

    def _quantiles(self, shares: Floats) -> Floats:
        """A common value counts for less, so that a column of mostly zeros has knots elsewhere."""
        totals = np.minimum(self._counts, math.ceil(_COMMON * len(self._known))).cumsum()
        return np.unique(self._distinct[np.searchsorted(totals, shares * totals[-1])])

    @cached_property
    def has_long_tail(self) -> bool:
        middle = self._quantiles(np.array([0.25, 0.75]))
        return bool(self._distinct[-1] - self._distinct[0] > _LONG_TAIL * np.ptp(middle) > 0)

    def _tamed(self, values: Floats) -> Floats:
        """Put values on a scale like the logarithm's if the variable has a long tail."""
        low, high = self._distinct[[0, -1]]
        if not self.has_long_tail:
            return np.asarray((values - low) / (high - low))
        median = np.median(self._distinct)
        end = low if median - low < high - median else high
        is_one_sided = abs(median - end) < (high - low) / _LONG_TAIL / 2
        origin, share = (end, 0.01) if is_one_sided else (median, 0.5)
        unit = np.quantile(np.abs(self._distinct[self._distinct != origin] - origin), share)
        return np.asarray(np.arcsinh((values - origin) / unit))

    def _padded(self, terms: Floats) -> Floats:
        if not len(self.missing):
            return terms
        padded = np.zeros((len(terms), len(self.values)))
        padded[:, self._is_known] = terms
        return padded


class Terms:
    """The variables of one table. Each is worked out once, as far as memory allows."""

    def __init__(self, table: DataTable) -> None:
        self.table, self.rows = table, table.rows
        self._regressors: dict[Variable, Regressor] = {}
        self.long = lru_cache(max(MOST_NUMBERS // (12 * self.rows), 8))(Regressor.long)

    def __getitem__(self, variable: Variable) -> Regressor:
        if variable not in self._regressors:
            values, levels, _ = self.table.column(variable.column)
            if variable.lag:
                values = self.table.timeline.lagged(values, variable.lag)
            self._regressors[variable] = Regressor(values, is_number=levels is None)
        return self._regressors[variable]

    def complete(self, variables: Iterable[Variable]) -> Flags:
        """Flag the rows in which none of these is missing."""
        known = np.ones(self.rows, dtype=bool)
        for variable in variables:
            known[self[variable].missing] = False
        return known

    def ordered(self, variables: Iterable[Variable]) -> list[Variable]:
        """Sort variables by their values alone, so that renaming a column changes no result."""
        return sorted(variables, key=lambda each: (self[Variable(each.column)].key, each.lag))


def _closer_in_tails(count: int) -> Floats:
    """Return shares from 0 to 1. A curve that is missed in a tail would pass for a dependence."""
    return np.asarray((1 - np.cos(np.linspace(0, np.pi, count))) / 2)


def _natural_curves(values: Floats, knots: Floats) -> Floats:
    """Return the terms of a natural cubic spline with these knots, without its line."""
    if len(knots) < 3:
        return np.empty((0, len(values)))
    cubes = np.maximum(values - knots[:, None], 0)
    cubes *= cubes * cubes
    slopes = (cubes[:-1] - cubes[-1]) / (knots[-1] - knots[:-1, None])
    curves: Floats = slopes[:-1] - slopes[-1]
    return np.asarray(curves / np.abs(curves).max(axis=1, keepdims=True))


def orthonormal(terms: Floats) -> Floats:
    """Return orthonormal rows for the same space, without the redundant ones."""
    sizes, vectors = np.linalg.eigh(terms @ terms.T)
    kept = sizes > TINY * max(terms.shape[1], sizes.max(initial=0) / 1000)
    basis: Floats = (vectors[:, kept] / np.sqrt(sizes[kept])).T @ terms
    return basis


def _standardised(values: Floats) -> Floats:
    if not len(values):
        return values
    centred = values - values.mean()
    return np.asarray(centred / (np.sqrt(centred @ centred / len(values)) or 1))
