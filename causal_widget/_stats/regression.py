"""The regressions of a test of groups, and a score test that holds whatever the noise is."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from .._base.types import Flags, Floats, Ints
from .._graph.structure import Variable
from .data_table import DataTable
from .design import Terms, dummies, spline

# Below this share of the largest, a direction of a matrix is rounding error.
_RANK = 1e-9
_MOST_DUMMIES = 11
_ROWS_PER_KNOT, _MOST_KNOTS = 20, 5


class Bases:
    """A table's columns, by position, as regressors with a row for each observation."""

    def __init__(self, table: DataTable, rows: int) -> None:
        """`rows` is how many the smallest regression will have."""
        self._terms = Terms(table)
        self._variables = [Variable(name, 0) for name in table.nodes.names]
        self._knots = np.linspace(0.05, 0.95, min(_MOST_KNOTS, rows // _ROWS_PER_KNOT))
        # A spare column, such as one of dates, may not have been read.
        self.positions = [i for i, v in enumerate(self._variables) if v.column in table.columns]
        self.basis = cache(self._basis)

    def complete(self, columns: Iterable[int]) -> Flags:
        """The rows in which none of these is missing."""
        return self._terms.complete(self._variables[column] for column in columns)

    def bases(self, columns: Iterable[int], *, curved: bool) -> Floats:
        """The bases of the columns side by side, after a column of ones."""
        ones = np.ones((self._terms.rows, 1))
        return np.hstack([ones, *(self.basis(column, curved) for column in columns)])

    def response(self, column: int, curved: bool) -> Floats:
        """A few whole numbers may be codes, so each may have a dummy. Other numbers stay."""
        is_coded = self._terms.few_codes(self._variables[column]) is not None
        return self.basis(column, curved and is_coded)

    def _basis(self, column: int, curved: bool) -> Floats:
        """A category's dummies; or a number, with a natural spline of it if it may be curved."""
        variable = self._variables[column]
        values, codes = self._terms.values(variable), self._terms.few_codes(variable)
        if codes is not None and (curved or not self._terms.is_number(variable)):
            return dummies(np.where(np.isnan(values), np.nan, codes), _MOST_DUMMIES).T
        return spline(values, self._knots if curved else self._knots[:0]).T


def span(design: Floats) -> Floats:
    """Orthonormal columns for the same space, without the redundant ones."""
    vectors, sizes, _ = np.linalg.svd(design, full_matrices=False)
    kept: Floats = vectors[:, sizes > _RANK * max(sizes.max(initial=0), 1)]
    return kept


def residuals(values: Floats, space: Floats) -> Floats:
    """What is left of each column after its regression on a `span`."""
    return values - space @ (space.T @ values)


def row_scores(response: Floats, terms: Floats, space: Floats) -> Floats:
    """Each row's part in the evidence that the terms add to the regression on `space`."""
    return _products(span(residuals(response, space)), span(residuals(terms, space)))


def _products(a: Floats, b: Floats) -> Floats:
    """Each column of one times each column of the other."""
    return (a[:, :, None] * b[:, None, :]).reshape(len(a), a.shape[1] * b.shape[1])


def score_test(
    response: Floats, terms: Floats, given: Floats, members: Sequence[Ints], *, shared: bool
) -> float:
    """The p-value for each group having coefficients of its own for the terms.

    Under the null hypothesis the groups share those, or else they are 0. Each group has its own for
    `given`, and `members` are its rows. This is the robust score test (Wooldridge 1990). A row's
    residual is too small by its leverage, so its variance is raised by that. The groups are worked
    on one at a time, since a design with columns for them all would grow with their square.
    """
    from scipy.special import chdtrc

    response, terms, leverage = response.copy(), terms.copy(), np.zeros(len(terms))
    for rows in members:
        own = span(given[rows])
        response[rows], terms[rows] = residuals(response[rows], own), residuals(terms[rows], own)
        leverage[rows] = (own**2).sum(axis=1)
    terms = span(terms)
    if shared:
        response, leverage = residuals(response, terms), leverage + (terms**2).sum(axis=1)
    errors, width = span(response), terms.shape[1]
    scores = len(errors) * _products(terms, errors)
    if not scores.size:
        return 1.0
    # What the shared coefficients take from each group's terms, side by side.
    taken = np.hstack([terms[rows].T @ terms[rows] for rows in members])
    roots, total = [], np.zeros(len(members) * scores.shape[1])
    for g, rows in enumerate(members):
        left = np.eye(width, taken.shape[1], g * width) - (taken if shared else 0)
        to_all = np.kron(left, np.eye(errors.shape[1]))
        weighted = scores[rows] / np.sqrt((1 - leverage[rows]).clip(min=_RANK))[:, None]
        roots.append(np.linalg.qr(weighted, mode="r") @ to_all)
        total += scores[rows].sum(axis=0) @ to_all
    _, sizes, directions = np.linalg.svd(np.vstack(roots), full_matrices=False)
    kept = sizes > _RANK * max(sizes.max(), 1)
    statistic = ((directions[kept] @ total / sizes[kept]) ** 2).sum()
    return float(chdtrc(kept.sum(), statistic)) if kept.any() else 1.0
