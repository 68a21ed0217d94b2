"""A flexible regression on some variables: splines, pairwise products, and cells of categories.

An array here has a row for each term and a column for each observation.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations

import numpy as np

from .._base.types import Flags, Floats, Ints
from .._graph.structure import Variable
from .data_table import DataTable

# Below this mean square, what is left of a standardised term is rounding error.
TINY = 1e-10
_FEW_VALUES = 5
_FEW_KNOTS = np.linspace(0.02, 0.98, 4)
# The rarer categories of a tested variable are taken together.
_MOST_DUMMIES = 7
_ROWS_PER_TERM, _MOST_TERMS = 6, 160
_KEPT_NUMBERS = 2 * 10**7


class Terms:
    """Each variable as the terms that regressions take. They are 0 where it is missing."""

    def __init__(self, table: DataTable) -> None:
        self.table, self.columns, self.rows = table, table.columns, table.rows
        rows = table.rows
        knots = int(np.clip(rows**0.3 + 1.5, 4, 12))
        # Closer in the tails, where a curve that is missed would pass for a dependence.
        self._knots = (1 - np.cos(np.linspace(0, np.pi, knots))) / 2
        self.values, self.few_codes = cache(self._values), cache(self._few_codes)
        self.missing, self.short = cache(self._missing), cache(self._short)
        self.long = lru_cache(max(_KEPT_NUMBERS // (rows * knots), 8))(self._long)

    def is_number(self, variable: Variable) -> bool:
        return self.columns[variable.column].levels is None

    def complete(self, variables: Iterable[Variable]) -> Flags:
        known = np.ones(self.rows, dtype=bool)
        for variable in variables:
            known[self.missing(variable)] = False
        return known

    def plain(self, variable: Variable) -> Floats:
        """A number itself, or a category's dummies."""
        return self.short(variable)[: 1 if self.is_number(variable) else None]

    def _values(self, variable: Variable) -> Floats:
        values = self.columns[variable.column].values
        return self.table.timeline.lagged(values, variable.lag) if variable.lag else values

    def _missing(self, variable: Variable) -> Ints:
        return np.flatnonzero(np.isnan(self.values(variable)))

    def _few_codes(self, variable: Variable) -> Ints | None:
        """Of a category, or of a number with so few values that a mean for each describes it."""
        values = self.values(variable)
        distinct = np.unique(values[~np.isnan(values)])
        is_many = self.is_number(variable) and len(distinct) > _FEW_VALUES
        return None if is_many else np.searchsorted(distinct, values)

    def _short(self, variable: Variable) -> Floats:
        if self.is_number(variable):
            return spline(self.values(variable))
        return dummies(self.values(variable), _MOST_DUMMIES)

    def _long(self, variable: Variable) -> Floats:
        is_curved = self.few_codes(variable) is None
        return spline(self.values(variable), self._knots) if is_curved else self.short(variable)


def dummies(values: Floats, most: int) -> Floats:
    """A term for each of the most frequent categories. The rarest is left to the intercept."""
    codes = np.nan_to_num(values, nan=-1).astype(int)
    ranked = np.argsort(-np.bincount(codes[codes >= 0], minlength=1), kind="stable")
    return np.asarray(codes == ranked[:-1][:most, None], dtype=float)


def spline(values: Floats, knots: Floats = _FEW_KNOTS) -> Floats:
    """The standardised values, and then the curved terms of a natural spline at these quantiles."""
    known = ~np.isnan(values)
    x = values[known] - (values[known].mean() if known.any() else 0)
    x /= np.sqrt((x**2).sum() / max(len(x), 1)) or 1
    at = np.unique(np.sort(x)[np.round(knots * (len(x) - 1)).astype(int)]) if len(x) else x
    terms = x[None]
    if len(at) > 2:
        cubes = np.maximum(x - at[:, None], 0)
        cubes *= cubes * cubes
        slopes = (np.eye(len(at))[:-1] - np.eye(len(at))[-1]) / (at[-1] - at[:-1, None])
        curves, line = (slopes[:-1] - slopes[-1]) @ cubes, np.vstack([np.ones(len(x)), x])
        curves -= (curves @ line.T / len(x)) @ line
        terms = np.vstack([x, orthonormal(curves) * np.sqrt(len(x))])
    if known.all():
        return terms
    padded = np.zeros((len(terms), len(values)))
    padded[:, known] = terms
    return padded


def orthonormal(terms: Floats) -> Floats:
    """Rows for the same space, without the redundant ones."""
    sizes, vectors = np.linalg.eigh(terms @ terms.T)
    kept = sizes > TINY * max(terms.shape[1], sizes.max(initial=0) / 1000)
    basis: Floats = (vectors[:, kept] / np.sqrt(sizes[kept])).T @ terms
    return basis


def cluster_sums(scores: Floats, clusters: Ints) -> Floats:
    """Add up the scores of each cluster's rows. The rows are along the last axis."""
    sums = [np.bincount(clusters, each) for each in scores.reshape(-1, len(clusters))]
    return np.array(sums, dtype=float).reshape(*scores.shape[:-1], -1)


@dataclass(frozen=True, eq=False)
class Design:
    """It has a mean for each cell, and `basis` is orthonormal within the cells."""

    rows: Flags
    cell: Ints
    sizes: Ints
    basis: Floats

    @classmethod
    def of(cls, terms: Terms, given: Sequence[Variable], rows: Flags) -> Design:
        """As flexible as these rows allow. There must be at least one."""
        count = int(rows.sum())
        cell, absorbed = np.zeros(count, dtype=np.int64), list[Variable]()
        # Cells of a row or two would leave nothing to test, so the rest then get dummies.
        coded = [(v, codes) for v in given if (codes := terms.few_codes(v)) is not None]
        for variable, codes in sorted(coded, key=lambda each: -each[1].max()):
            finer = np.unique(cell * (codes.max() + 1) + codes[rows], return_inverse=True)[1]
            if not absorbed or finer.max() < count / 2:
                cell, absorbed = finer, [*absorbed, variable]
        design = cls(rows, cell, np.bincount(cell), np.empty((0, count)))
        rest = [variable for variable in given if variable not in absorbed]
        if not rest:
            return design
        room = min((count - len(design.sizes)) // _ROWS_PER_TERM, _MOST_TERMS)
        pairs = [
            (terms.plain(a), terms.plain(b)) for a, b in combinations(given, 2) if {a, b} & {*rest}
        ]
        products = sum(len(a) * len(b) for a, b in pairs)
        kind: Callable[[Variable], Floats]
        for kind, extra in ((terms.long, products), (terms.short, products), (terms.short, 0)):
            if sum(len(kind(variable)) for variable in rest) + extra <= room:
                break
        else:
            kind = terms.plain
        parts = [kind(variable) for variable in rest]
        parts += [(a[:, None] * b).reshape(-1, terms.rows) for a, b in pairs if extra]
        return cls(rows, cell, design.sizes, orthonormal(design.residuals(*parts)))

    @property
    def spare(self) -> int:
        """The residual degrees of freedom."""
        return len(self.cell) - len(self.sizes) - len(self.basis)

    def freedom(self) -> Floats:
        """One less each row's leverage: the share of its variance that its residual keeps."""
        leverage = 1 / self.sizes[self.cell] + np.einsum("ij,ij->j", self.basis, self.basis)
        return np.asarray((1 - leverage).clip(min=1e-6))

    def cell_means(self, terms: Floats) -> Floats:
        """Of terms on the design's own rows, for each of those rows."""
        if len(self.sizes) == 1:
            return np.asarray(terms.mean(axis=1, keepdims=True))
        sums = np.array([np.bincount(self.cell, term) for term in terms])
        return np.asarray((sums.reshape(-1, len(self.sizes)) / self.sizes)[:, self.cell])

    def residuals(self, *terms: Floats) -> Floats:
        """What the regression leaves of terms on all the table's rows, one below the other."""
        left = np.concatenate(terms)
        left = left if len(self.cell) == left.shape[1] else left[:, self.rows]
        left -= self.cell_means(left)
        if len(self.basis):
            left -= (left @ self.basis.T) @ self.basis
        return left
