"""A flexible regression on some variables: splines, pairwise products, and cells of categories.

An array here has a row for each term and a column for each observation.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from .._base.types import Array, Flags, Floats, Ints
from .._graph.structure import Variable
from .terms import TINY, Terms, orthonormal

# The rows that a test or an estimate needs beyond the terms that it fits.
LEAST_SPARE = 10
# Each term costs a row's worth of power, so a regression on few rows is less flexible.
_ROWS_PER_TERM, _ROWS_PER_CELL, _MOST_TERMS = 8, 5, 160
# A number with more means than this has cells, as categories do, and not dummies.
MANY_MEANS = 100


class Flexibility(NamedTuple):
    """Any other number than these has only a short curve."""

    splines: frozenset[Variable]
    # These also have a mean for each value.
    means: frozenset[Variable] = frozenset()


@dataclass(frozen=True, eq=False)
class Design:
    """It has a mean for each cell, and a slope in each cell for each of `slopes`.

    All cells share the coefficients of `basis`, which is orthonormal to all of that.
    """

    rows: Flags
    cell: Ints
    sizes: Ints
    basis: Floats
    slopes: tuple[Floats, ...] = ()
    # In a regression of changes, this is the row of the table before each of `rows`.
    previous: Ints | None = None

    @classmethod
    def of_cells(cls, rows: Flags, codes: Ints, changes_in: Ints | None = None) -> Design:
        """Make the design with only a mean for each code, of which every row of the table has one.

        With an order of rows as `changes_in`, it regresses the changes within each cell.
        """
        previous = None
        if changes_in is not None:
            order = changes_in[rows[changes_in]]
            order = order[np.argsort(codes[order], kind="stable")]
            is_within, before = np.diff(codes[order]) == 0, np.full(len(rows), -1)
            before[order[1:][is_within]] = order[:-1][is_within]
            rows, previous = before >= 0, before[before >= 0]
        counts = np.bincount(codes[rows])
        cell = (np.cumsum(counts > 0) - 1)[codes[rows]]
        return cls(rows, cell, counts[counts > 0], np.empty((0, len(cell))), (), previous)

    @classmethod
    def of(
        cls,
        terms: Terms,
        given: Sequence[Variable],
        rows: Flags,
        flexibility: Flexibility,
        changes_in: Ints | None,
    ) -> Design:
        """Make it as flexible as is asked, and as the rows allow."""
        given, in_cells = terms.ordered(given), list[Variable]()
        cells = np.zeros(terms.rows, dtype=int)
        for variable in given if changes_in is None else ():
            is_many = variable in flexibility.means and terms[variable].codes.max() > MANY_MEANS
            if terms[variable].is_discrete or is_many:
                codes = terms[variable].codes
                crossed = np.unique(cells * (codes.max() + 1) + codes, return_inverse=True)[1]
                count = np.count_nonzero(np.bincount(crossed[rows]))
                if not in_cells or count * _ROWS_PER_CELL <= rows.sum():
                    cells, in_cells = crossed, [*in_cells, variable]
        return cls.of_cells(rows, cells, changes_in).with_variables(
            terms, given, flexibility, in_cells
        )

    def with_variables(
        self,
        terms: Terms,
        variables: Sequence[Variable],
        flexibility: Flexibility,
        in_cells: Collection[Variable] = (),
    ) -> Design:
        """Add the dummies that the cells lack, and the curves and products that have room."""
        coded = [v for v in variables if terms[v].is_discrete or v in flexibility.means]
        dummies = [terms[v].dummies() for v in coded if v not in in_cells]
        numbers = [terms[v] for v in variables if not terms[v].is_discrete]
        covered = {v for v in in_cells if terms[v].is_discrete}
        pairs = [
            (terms[a].plain, terms[b].plain)
            for a, b in combinations(variables, 2)
            if not {a, b} <= covered
        ]
        products = sum(len(a) * len(b) for a, b in pairs)
        room = min((self.spare - sum(map(len, dummies))) // _ROWS_PER_TERM, _MOST_TERMS)
        splines = {terms[variable] for variable in flexibility.splines}
        curves = [terms.long(each) if each in splines else each.short for each in numbers]
        if sum(map(len, curves)) + products > room:
            curves = [each.short for each in numbers]
        if sum(map(len, curves)) + products > room:
            pairs = []
        if sum(map(len, curves)) > room:
            curves = [each.plain for each in numbers]
        parts = [*dummies, *curves, *((a[:, None] * b).reshape(-1, terms.rows) for a, b in pairs)]
        return self.with_terms(self.residuals(*parts)) if parts else self

    def with_terms(self, residuals: Floats) -> Design:
        """Add terms that have been through `residuals`."""
        added = orthonormal(residuals)
        return replace(self, basis=np.vstack([self.basis, added]) if len(self.basis) else added)

    def with_slopes(self, terms: Iterable[Floats]) -> Design:
        """Give each cell its own slope for each of these terms. It must have no basis yet."""
        design = self
        for term in terms:
            left = design.residuals(term[None])
            squares = design.cell_means(left**2)
            slope = left * (squares > TINY) / np.sqrt(squares.clip(min=TINY))
            design = replace(design, slopes=(*design.slopes, slope[0]))
        return design

    @property
    def spare(self) -> int:
        """This is the number of residual degrees of freedom."""
        return len(self.cell) - len(self.sizes) * (1 + len(self.slopes)) - len(self.basis)

    @cached_property
    def kept_variance(self) -> Floats:
        """Each row's residual keeps this share of its variance: one less its leverage."""
        in_cell = 1 + sum(slope**2 for slope in self.slopes)
        leverage = in_cell / self.sizes[self.cell] + np.einsum("ij,ij->j", self.basis, self.basis)
        return np.asarray((1 - leverage).clip(min=1e-6))

    def cell_means(self, terms: Floats) -> Floats:
        """Return each term's mean within each row's cell."""
        if len(self.sizes) == 1:
            return np.asarray(terms.mean(axis=1, keepdims=True))
        return np.asarray((sums_by(self.cell, terms) / self.sizes).take(self.cell, axis=1))

    def residuals(self, *terms: Floats) -> Floats:
        """Return what the regression leaves of terms that are given on all the table's rows."""
        left = np.concatenate(terms)
        if self.previous is not None:
            left = left.compress(self.rows, axis=1) - left.take(self.previous, axis=1)
        elif len(self.cell) < left.shape[1]:
            left = left.compress(self.rows, axis=1)
        left -= self.cell_means(left)
        for slope in self.slopes:
            left -= slope * self.cell_means(left * slope)
        if len(self.basis):
            left -= (left @ self.basis.T) @ self.basis
        return left

    def on_rows(self, values: Array) -> Array:
        return values if len(values) == len(self.cell) else values[self.rows]


def sums_by(codes: Ints, terms: Floats) -> Floats:
    """Add up each term over the rows of each code."""
    sums = np.array([np.bincount(codes, term) for term in terms], dtype=float)
    return sums if len(terms) else np.empty((0, codes.max() + 1))
